package dev.wavesmith.ir;

/** {@code void}, {@code label}, {@code metadata} or {@code token}. */
public final class SpecialType extends Type {
    private final String keyword;

    SpecialType(String keyword) {
        this.keyword = keyword;
    }

    @Override
    public boolean isSized() {
        return false;
    }

    @Override
    public String toString() {
        return keyword;
    }
}
