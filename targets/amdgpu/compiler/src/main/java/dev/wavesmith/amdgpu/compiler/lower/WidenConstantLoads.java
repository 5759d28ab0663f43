package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Scalars;
import dev.wavesmith.optimizer.legalize.Words;
import org.jspecify.annotations.Nullable;

/** Loads whole dwords of constant memory in place of smaller pieces, since scalar loads have no smaller size. */
final class WidenConstantLoads implements Expansion {
    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.LOAD;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction load) {
        if (!load.is(Opcode.LOAD)
                || !isConstantMemory(load.pointer())
                || !load.isSimple()
                || load.type().isAggregate()) {
            return null;
        }
        int size = Math.toIntExact(b.dataLayout().storeSize(load.type()));
        if (size % Words.BYTES == 0) {
            return null;
        }
        Address address = load.alignment() < Words.BYTES
                ? Address.of(load.pointer(), b.dataLayout())
                : new Address(load.pointer(), 0);
        Value base = address.base();
        long offset = address.offset();
        int skipped = Math.floorMod(offset, Words.BYTES);
        if (load.alignment() < Words.BYTES && (!isDwordAligned(base, b.dataLayout()) || skipped + size > Words.BYTES)) {
            return null;
        }
        Type dwords = b.types().scalarOrVector(Type.I32, Math.ceilDiv(size, Words.BYTES));
        Instruction wide =
                b.load(dwords, b.pointerAdd(base, offset - skipped), Math.max(load.alignment(), Words.BYTES));
        wide.setMetadata("invariant.load", load.metadata("invariant.load"));
        Value[] words = Words.lanes(b, wide);
        words[0] = Scalars.lshr(b, words[0], skipped * Byte.SIZE);
        return Words.assemble(b, words, load.type());
    }

    private static boolean isConstantMemory(Value pointer) {
        int space = pointer.type().addressSpace();
        return AmdgpuSpace.isConstant(space);
    }

    private static boolean isDwordAligned(Value base, DataLayout layout) {
        if (base instanceof GlobalVariable variable) {
            return layout.alignment(variable) >= Words.BYTES;
        }
        Argument argument = base instanceof Argument own ? own : KernelArgumentLoads.argumentOf(base);
        return (argument != null && argument.attributes().alignment() >= Words.BYTES)
                || base.is(Intrinsic.AMDGCN_IMPLICITARG_PTR)
                || base.is(Intrinsic.AMDGCN_KERNARG_SEGMENT_PTR)
                || base.is(Intrinsic.AMDGCN_DISPATCH_PTR)
                || base.is(Intrinsic.AMDGCN_QUEUE_PTR);
    }
}
