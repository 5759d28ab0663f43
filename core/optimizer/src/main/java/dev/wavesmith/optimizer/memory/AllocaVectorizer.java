package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces a small array that is indexed at run time with an alloca of one vector, which is loaded and stored whole. */
final class AllocaVectorizer {
    /** Each indexed access becomes a select for every lane, which past this costs more than memory does. */
    private static final int MAX_LANES = 32;

    private final AllocaUses uses;
    private final Type element;
    private final int laneBytes;
    private final Builder b;
    private final SlotPieces pieces;
    private final Instruction vector;

    private AllocaVectorizer(AllocaUses uses, Type element) {
        this.uses = uses;
        this.element = element;
        this.laneBytes = element.bits() / Byte.SIZE;
        this.b = Builder.before(uses.alloca);
        this.pieces = new SlotPieces(b);
        this.vector = b.alloca(
                b.types().vector(element, (int) (uses.size / laneBytes)),
                b.i32(1),
                uses.alloca.type().addressSpace());
        vector.setName(uses.alloca.name());
    }

    /** Returns whether the alloca was replaced. */
    static boolean vectorize(AllocaUses uses) {
        Type element = elementType(uses);
        if (element == null) {
            return false;
        }
        AllocaVectorizer vectorizer = new AllocaVectorizer(uses, element);
        for (AllocaUses.Access access : uses.accesses) {
            vectorizer.rewrite(access);
        }
        uses.erase();
        return true;
    }

    /** The narrowest scalar that is accessed, if every access covers whole lanes of it. */
    private static @Nullable Type elementType(AllocaUses uses) {
        Type element = null;
        for (AllocaUses.Access access : uses.accesses) {
            if (!access.isTransfer()) {
                Type type = access.instruction().accessType();
                if (type.scalar().bits() < Byte.SIZE
                        || Integer.bitCount(type.scalar().bits()) != 1
                        || type.scalar().bits() > Long.SIZE) {
                    return null;
                }
                element = element == null || type.scalar().bits() < element.bits() ? type.scalar() : element;
            }
        }
        int laneBytes = element == null ? 0 : element.bits() / Byte.SIZE;
        if (laneBytes == 0
                || uses.size % laneBytes != 0
                || uses.size < 2L * laneBytes
                || uses.size > (long) MAX_LANES * laneBytes) {
            return null;
        }
        for (AllocaUses.Access access : uses.accesses) {
            boolean startsAtLane = access.isIndexed()
                    ? !access.isTransfer()
                            && Math.min(access.instruction().alignment(), uses.alloca.alignment()) >= laneBytes
                    : access.offset() % laneBytes == 0;
            if (!startsAtLane || access.size() % laneBytes != 0) {
                return null;
            }
        }
        return element;
    }

    private void rewrite(AllocaUses.Access access) {
        Instruction instruction = access.instruction();
        b.placeBefore(instruction);
        Value first = access.isIndexed() ? firstLane(access) : b.i32((int) (access.offset() / laneBytes));
        Value contents = b.load(vector.sourceType(), vector);
        boolean writes = instruction.opcode() == Opcode.STORE || (access.isTransfer() && access.operand() == 0);
        List<Value> loaded = new ArrayList<>();
        for (int lane = 0; lane < access.size() / laneBytes; lane++) {
            Value index = lane == 0
                    ? first
                    : first instanceof ConstantInt start ? b.i32((int) start.signedValue() + lane) : b.add(first, lane);
            long offset = (long) lane * laneBytes;
            if (writes) {
                Value value = access.isTransfer()
                        ? Transfers.read(instruction, offset, element, b)
                        : pieces.extract(instruction.operand(0), offset, element);
                contents = b.insertElement(contents, value, index);
            } else if (access.isTransfer()) {
                Transfers.write(instruction, offset, b.extractElement(contents, index), b);
            } else {
                loaded.add(b.extractElement(contents, index));
            }
        }
        if (writes) {
            b.store(contents, vector);
        } else if (!access.isTransfer()) {
            instruction.replaceAllUsesWith(pieces.join(loaded, instruction.type()));
        }
    }

    private Value firstLane(AllocaUses.Access access) {
        List<Value> indices = new ArrayList<>();
        List<Long> strides = new ArrayList<>();
        long unit = DataLayout.alignmentAt(laneBytes, access.offset());
        for (Instruction step = (Instruction) access.instruction().pointer();
                step != uses.alloca;
                step = (Instruction) step.operand(0)) {
            long[] own = step.opcode() == Opcode.GETELEMENTPTR ? Address.strides(step, b.dataLayout()) : new long[0];
            for (int i = 1; i < own.length; i++) {
                if (!(step.operand(i) instanceof ConstantInt)) {
                    indices.add(step.operand(i));
                    strides.add(own[i]);
                    unit = DataLayout.alignmentAt(unit, own[i]);
                }
            }
        }
        Value sum = b.i32((int) (access.offset() / unit));
        for (int i = 0; i < indices.size(); i++) {
            Value index = b.sextOrTrunc(indices.get(i), Type.I32);
            Value term = strides.get(i) == unit ? index : b.mul(index, strides.get(i) / unit);
            sum = Patterns.isZero(sum) ? term : b.add(term, sum);
        }
        return unit == laneBytes
                ? sum
                : b.lshr(sum, Long.numberOfTrailingZeros(laneBytes / unit)).setFlags(Flags.EXACT);
    }
}
