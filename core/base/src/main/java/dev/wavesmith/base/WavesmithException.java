package dev.wavesmith.base;

/** Whatever is wrong with an input, a launch or a kernel. Its message is for the user, and says where and why. */
public abstract class WavesmithException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    protected WavesmithException() {}

    protected WavesmithException(String message, Throwable cause) {
        super(message, cause);
    }
}
