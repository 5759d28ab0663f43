package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Flow;
import org.jspecify.annotations.Nullable;

/**
 * On a GPU without flat instructions, makes an access through a flat pointer test which memory that leads into. Such a
 * GPU has no apertures either, so selection marks the pointers into LDS and private memory itself.
 */
record DispatchFlatAccesses(Target target) implements Expansion {
    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isMemoryAccess() && !target.has(Feature.FLAT_INSTRUCTIONS);
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction access) {
        if (!handles(access.opcode()) || access.pointer().type().addressSpace() != AmdgpuSpace.FLAT) {
            return null;
        }
        Value isShared = b.intrinsic(Intrinsic.AMDGCN_IS_SHARED, Type.I1, access.pointer());
        Value isPrivate = b.intrinsic(Intrinsic.AMDGCN_IS_PRIVATE, Type.I1, access.pointer());
        Value isGlobal = b.not(b.or(isShared, isPrivate));
        Value result = access.type().isVoid() ? access : b.poison(access.type());
        result = accessIf(b, access, isShared, AmdgpuSpace.LDS, result);
        result = accessIf(b, access, isPrivate, AmdgpuSpace.PRIVATE, result);
        return accessIf(b, access, isGlobal, AmdgpuSpace.GLOBAL, result);
    }

    private static Value accessIf(Builder b, Instruction access, Value condition, int space, Value otherwise) {
        if (access.type().isVoid()) {
            Flow.ifThen(b, access, condition, "flat");
            return in(b, access, space);
        }
        return Flow.valueIf(b, access, condition, "flat", otherwise, () -> in(b, access, space));
    }

    private static Value in(Builder b, Instruction access, int space) {
        Instruction copy = access.copy();
        copy.setOperand(
                access.pointerIndex(),
                b.addrSpaceCast(access.pointer(), b.types().pointer(space)));
        return b.insert(copy);
    }
}
