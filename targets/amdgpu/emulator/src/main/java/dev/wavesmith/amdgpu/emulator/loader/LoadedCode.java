package dev.wavesmith.amdgpu.emulator.loader;

import java.nio.ByteBuffer;

/** Instructions at their addresses. */
public interface LoadedCode {
    long textStart();

    long textEnd();

    /** The bytes up to the end of the code, indexed by address. */
    ByteBuffer text();

    /** Whether LLVM compiled it, which leaves symbols for each function's resources, or Clang's name. */
    boolean isFromLlvm();

    /** An address of code, with its function and its source position where the file has them. */
    String describe(long address);
}
