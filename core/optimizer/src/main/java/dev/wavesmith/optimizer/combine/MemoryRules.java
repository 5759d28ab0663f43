package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.optimizer.analysis.AccessMetadata;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** Addresses and loads. */
final class MemoryRules {
    private final CombineContext context;
    private final Builder b;

    MemoryRules(CombineContext context) {
        this.context = context;
        this.b = context.builder;
    }

    /** Cuts indices down to the bits that count, and adds two constant offsets up. */
    @Nullable
    Value address(Instruction gep) {
        for (int i = 1; i < gep.operandCount() && gep.type().isPointer(); i++) {
            if (gep.operand(i) instanceof LocalValue index
                    && index.type() == Type.I64
                    && b.indexType(gep.type()) == Type.I32) {
                return b.insert(withOperand(gep, i, b.trunc(index, Type.I32)));
            }
        }
        Instruction inner = Patterns.match(gep.operand(0), Opcode.GETELEMENTPTR);
        if (inner == null
                || !gep.type().isPointer()
                || b.module().hasTypedPointers()
                || !Address.hasConstantIndices(gep)
                || !Address.hasConstantIndices(inner)) {
            return null;
        }
        long first = Address.constantOffset(inner, b.dataLayout());
        long second = Address.constantOffset(gep, b.dataLayout());
        return b.pointerAdd(inner.operand(0), b.constant(b.indexType(gep.type()), first + second))
                .setFlags(gep.flags() & inner.flags() & (Flags.INBOUNDS | Flags.NUW));
    }

    private static Instruction withOperand(Instruction instruction, int index, Value operand) {
        Instruction copy = instruction.copy();
        copy.setOperand(index, operand);
        return copy;
    }

    /** Leaves out the lanes at either end of a vector that nothing extracts. */
    @Nullable
    Value load(Instruction load) {
        Type type = load.type();
        if (!type.isVector()
                || !load.isSimple()
                || type.scalar().bits() < CombineContext.WORD
                || type.scalar().bits() % CombineContext.WORD != 0
                || b.module().hasTypedPointers()) {
            return null;
        }
        int first = type.lanes();
        int last = -1;
        for (int i = 0; i < load.useCount(); i++) {
            Instruction user = load.user(i);
            int lane = user.opcode() == Opcode.EXTRACTELEMENT ? Patterns.indexBelow(user.operand(1), type.lanes()) : -1;
            if (lane < 0) {
                return null;
            }
            first = Math.min(first, lane);
            last = Math.max(last, lane);
        }
        int laneBytes = type.scalar().bits() / Byte.SIZE;
        int count = last - first + 1;
        long offset = (long) first * laneBytes;
        long alignment = DataLayout.alignmentAt(load.alignment(), offset);
        // A load from constant memory is one instruction only if its size is a power of two.
        boolean wouldSplit = Integer.bitCount(count) > 1
                && 2 * count > type.lanes()
                && Integer.bitCount(type.lanes()) == 1
                && context.target.addressSpaces(b.module()).region(load.pointer()) == AddressSpaces.Region.CONSTANT;
        if (count == type.lanes()
                || wouldSplit
                || (count > 1 && !context.target.allowsAccess(load, count * laneBytes, alignment))) {
            return null;
        }
        Value pointer = offset == 0
                ? load.pointer()
                : b.pointerAdd(
                                load.pointer(),
                                b.constant(b.indexType(load.pointer().type()), offset))
                        .setFlags(Flags.INBOUNDS | Flags.NUW);
        Instruction narrow = b.load(b.types().scalarOrVector(type.scalar(), count), pointer, alignment);
        AccessMetadata.copy(load, narrow);
        for (Instruction extract : load.users()) {
            if (count == 1) {
                extract.replaceWith(narrow);
            } else {
                extract.setOperand(1, b.i32(Patterns.indexBelow(extract.operand(1), type.lanes()) - first));
                extract.setOperand(0, narrow);
            }
        }
        return narrow;
    }
}
