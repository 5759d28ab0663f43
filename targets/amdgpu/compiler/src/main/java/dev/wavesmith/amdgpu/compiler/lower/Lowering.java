package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.ExpandConstantExpressions;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import dev.wavesmith.optimizer.legalize.Hints;
import dev.wavesmith.optimizer.legalize.MemoryIntrinsics;

/** The optimizer's expansions, set up for an AMD GPU. */
public final class Lowering {

    private static final int COPY_CHUNK_BYTES = 16;
    private static final int LONGEST_UNROLLED_COPY = 256;

    private Lowering() {}

    public static FunctionPass expandMemoryIntrinsics() {
        return new ExpandOperations(
                "expand-memory-intrinsics", new Hints(), new MemoryIntrinsics(COPY_CHUNK_BYTES, LONGEST_UNROLLED_COPY));
    }

    public static FunctionPass placeLds(LdsLayout lds) {
        return new ExpandConstantExpressions("place-lds", (global, user) -> placeInLds(global, user, lds));
    }

    private static Value placeInLds(GlobalValue global, Function user, LdsLayout lds) {
        if (global instanceof GlobalAlias alias && alias.addressSpace() == AmdgpuSpace.LDS) {
            return alias.aliasee() instanceof GlobalValue named ? placeInLds(named, user, lds) : alias.aliasee();
        }
        return global instanceof GlobalVariable variable && LdsLayout.isOnChip(variable)
                ? lds.address(variable, user)
                : global;
    }
}
