package dev.wavesmith.api;

import dev.wavesmith.base.WavesmithException;
import dev.wavesmith.run.fault.Fault;

/** A program could not be loaded or launched, or one of its kernels went wrong. The message says where and why. */
public final class RunException extends WavesmithException {
    private static final long serialVersionUID = 1;

    RunException(String file, Fault fault) {
        super(file + ": " + fault.getMessage(), fault);
    }
}
