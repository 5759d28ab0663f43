package dev.wavesmith.testkit.filecheck;

/** An input that may be read only so often. Java's regular expressions backtrack, which can take exponential time. */
final class MeteredText implements CharSequence {

    /** A fraction of a second. Beyond it, a search may read each character as often as a long line has characters. */
    private static final long FREE_READS = 10_000_000;

    private static final long READS_PER_CHARACTER = 2_000;

    private final String text;
    private final CheckPlace pattern;
    private long readsLeft;

    MeteredText(String text, int searchedLength, CheckPlace pattern) {
        this.text = text;
        this.pattern = pattern;
        this.readsLeft = FREE_READS + READS_PER_CHARACTER * searchedLength;
    }

    @Override
    public char charAt(int index) {
        if (--readsLeft < 0) {
            throw new CheckFailure(pattern, "this pattern has too many ways to match; remove a nested repetition");
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
