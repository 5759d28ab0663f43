package dev.wavesmith.amdgpu.isa.encoding;

/** An instruction that no bits stand for exactly. */
public final class EncodingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Without a stack trace, because {@link Encoder#canEncode} expects many of these. */
    EncodingException(String reason) {
        super(reason, null, false, false);
    }

    EncodingException(String instruction, EncodingException reason) {
        super("cannot encode " + instruction + ": " + reason.getMessage());
    }

    static void require(boolean condition, String reason) {
        if (!condition) {
            throw new EncodingException(reason);
        }
    }
}
