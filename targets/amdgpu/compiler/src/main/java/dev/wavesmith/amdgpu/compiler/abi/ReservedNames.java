package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.GlobalVariable;

/** The globals whose names LLVM IR reserves. */
public final class ReservedNames {
    private ReservedNames() {}

    /** Whether a variable is a message to the compiler, as {@code llvm.used} is. The tables of LDS addresses are data. */
    public static boolean isMessage(GlobalVariable variable) {
        return variable.name().startsWith("llvm.") && !variable.name().startsWith("llvm.amdgcn.");
    }
}
