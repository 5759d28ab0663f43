package dev.wavesmith.run.check;

/** What running a kernel both ways showed, with the evidence or the reason in words. */
public record Verdict(Kind kind, String detail) {
    /** The three answers. */
    public enum Kind {
        SAME,
        DIFFERENT,
        INCONCLUSIVE
    }

    static Verdict inconclusive(String reason) {
        return new Verdict(Kind.INCONCLUSIVE, reason);
    }
}
