package dev.wavesmith.ir;

/** A target triple such as {@code amdgcn-amd-amdhsa}; empty if a module names none. */
public record Triple(String text) {
    /** The last part, which takes all that is left. */
    private static final int ENVIRONMENT = 3;

    public String architecture() {
        return part(0);
    }

    public String vendor() {
        return part(1);
    }

    /** The operating system, which may also stand in the vendor's place, as in {@code amdgcn-amdhsa}. */
    public String os() {
        boolean vendorOmitted = part(2).isEmpty() && !vendor().equals("amd") && !vendor().equals("unknown");
        return vendorOmitted ? vendor() : part(2);
    }

    public String environment() {
        return part(ENVIRONMENT);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public boolean isAmdgcn() {
        return architecture().equals("amdgcn");
    }

    /** Whether the architecture is one of {@code spir}, {@code spir64}, {@code spirv}, {@code spirv32} and so on. */
    public boolean isSpirv() {
        return text.startsWith("spir");
    }

    private String part(int index) {
        int start = 0;
        for (int i = 0; i < index; i++) {
            start = text.indexOf('-', start) + 1;
            if (start == 0) {
                return "";
            }
        }
        int end = index == ENVIRONMENT ? -1 : text.indexOf('-', start);
        return end < 0 ? text.substring(start) : text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
