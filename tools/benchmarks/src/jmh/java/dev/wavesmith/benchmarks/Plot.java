package dev.wavesmith.benchmarks;

import java.util.List;
import java.util.Locale;

/** Draws speed-ups as bars, with a line where both compilers are equally fast. */
final class Plot {
    private static final int WIDTH = 760;
    private static final int LABEL_WIDTH = 330;
    private static final int LONGEST_BAR = 370;
    private static final int TOP = 44;
    private static final int ROW = 28;

    record Bar(String label, double speedUp) {}

    private Plot() {}

    static String toSvg(List<Bar> bars) {
        double scale = LONGEST_BAR / bars.stream().mapToDouble(Bar::speedUp).reduce(1, Math::max);
        int bottom = TOP + ROW * bars.size();
        StringBuilder svg = new StringBuilder(String.format(Locale.ROOT, """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
            <rect width="100%%" height="100%%" fill="white"/>
            <text x="12" y="24" font-size="15" font-weight="bold">Compile speed, as a multiple of llc 22's</text>
            """, WIDTH, bottom + ROW));
        for (int index = 0; index < bars.size(); index++) {
            Bar bar = bars.get(index);
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <g transform="translate(%d %d)">
                    <text x="-8" y="15" text-anchor="end">%s</text>
                    <rect width="%.1f" height="20" fill="%s"/>
                    <text x="%.1f" y="15">%.2f</text>
                    </g>
                    """,
                    LABEL_WIDTH,
                    TOP + ROW * index,
                    bar.label(),
                    scale * bar.speedUp(),
                    bar.speedUp() >= 1 ? "#2b6cb0" : "#dd6b20",
                    scale * Math.max(1, bar.speedUp()) + 6,
                    bar.speedUp()));
        }
        return svg + String.format(Locale.ROOT, """
            <path d="M%1$.1f %2$d V%3$d" stroke="black" stroke-dasharray="4 3"/>
            <text x="%1$.1f" y="%4$d" text-anchor="middle">llc</text>
            </svg>
            """, LABEL_WIDTH + scale, TOP - 6, bottom, bottom + 15);
    }
}
