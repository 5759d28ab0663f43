package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.HiddenArgument;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Address;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers a kernel's loads of the hidden arguments that its own attributes fix: the size of a group, and of the last one. */
public final class KnownGrid {
    private static final List<HiddenArgument> SIZES =
            List.of(HiddenArgument.GROUP_SIZE_X, HiddenArgument.GROUP_SIZE_Y, HiddenArgument.GROUP_SIZE_Z);
    private static final List<HiddenArgument> REMAINDERS =
            List.of(HiddenArgument.REMAINDER_X, HiddenArgument.REMAINDER_Y, HiddenArgument.REMAINDER_Z);

    private KnownGrid() {}

    /** What a load gives, or null. */
    public static @Nullable Value fold(Builder b, Instruction load) {
        if (load.type() != Type.I16 || !load.isSimple() || !load.function().isKernel()) {
            return null;
        }
        Address address = Address.of(load.pointer(), b.dataLayout());
        if (!address.base().is(Intrinsic.AMDGCN_IMPLICITARG_PTR)) {
            return null;
        }
        Platform platform = Platform.of(b.module());
        MetadataNode sizes = load.function().metadata("reqd_work_group_size");
        for (int dimension = 0; dimension < SIZES.size() && platform.isHsa() && address.offset() >= 0; dimension++) {
            if (address.offset() == REMAINDERS.get(dimension).offset(platform)
                    && load.function().attributes().hasUniformGroups()) {
                return b.i16(0);
            }
            if (address.offset() == SIZES.get(dimension).offset(platform)
                    && sizes != null
                    && sizes.operandCount() == SIZES.size()
                    && sizes.integer(dimension, 0) > 0) {
                return b.i16((int) sizes.integer(dimension, 0));
            }
        }
        return null;
    }
}
