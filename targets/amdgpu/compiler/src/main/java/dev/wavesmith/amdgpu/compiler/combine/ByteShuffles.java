package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_AND_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CNDMASK_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHLREV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHL_OR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_LSHRREV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERM_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;

/**
 * Follows each byte of a result back through masks, shifts and ors. If all come from at most two registers, one
 * instruction gathers them. This is how vectors of 8 and 16 bits are packed, transposed and widened.
 */
final class ByteShuffles {
    // Where a byte comes from: one of these, or four times a unit and the number of its byte.
    private static final int ZERO = -1;
    private static final int ONES = -2;
    private static final int UNKNOWN = -3;

    // The selectors of v_perm_b32 above those of the eight bytes.
    private static final int SELECT_ZERO = 0x0c;
    private static final int SELECT_ONES = 0x0d;

    static final int LOW_HALVES = 0x05040100;

    /** Deep enough for a shift of a mask of a shift of a load. */
    private static final int DEPTH = 4;

    private static final int BYTE_MASK = 0xff;
    private static final Bits HALF_SHIFT = Bits.of(Short.SIZE);

    private final Combining code;
    private final HalfPairs pairs;
    private final boolean hasPermute;

    // The result at hand: its bytes, and the units that they come from, or 0.
    private final int[] bytes = new int[Integer.BYTES];
    private int first;
    private int second;
    private boolean opensMerges;

    ByteShuffles(Combining code) {
        this.code = code;
        this.pairs = new HalfPairs(code, this::apply);
        this.hasPermute = V_PERM_B32.existsOn(code.target());
    }

    HalfPairs pairs() {
        return pairs;
    }

    void apply(MachineInstruction instruction) {
        if (!hasPermute) {
            return;
        }
        if (instruction.opcode() == V_CNDMASK_B32) {
            shiftAfterSelect(instruction);
        }
        if (!hasProducedSource(instruction)
                || !(gather(instruction, true) || gather(instruction, false))
                || first == 0) {
            return;
        }
        Registers result = instruction.registers(0);
        if (second != 0 && selector() == LOW_HALVES) {
            code.rewrite(instruction, simplest(result));
            pairs.apply(instruction, vgpr(first), vgpr(second));
        } else if (freesSource(instruction)) {
            code.rewrite(instruction, simplest(result));
        } else {
            return;
        }
        if (instruction.opcode() == V_PERM_B32 && instruction.operand(3) instanceof Bits selector) {
            code.setSource(instruction, 3, code.asSource(selector));
        }
    }

    /** A shift after a select can join the shuffle or the store that follows, as when a float is rounded to a bfloat. */
    private void shiftAfterSelect(MachineInstruction select) {
        for (int arm = 1; arm <= 2 && select.fields().isEmpty(); arm++) {
            MachineInstruction shift = code.foldable(select.operand(arm));
            Bits other = shift == null ? null : code.constant(select.operand(3 - arm));
            if (shift != null
                    && shift.opcode() == V_LSHRREV_B32
                    && Combining.isPlain(shift)
                    && shift.operand(1).equals(HALF_SHIFT)
                    && Combining.isVgpr(shift.operand(2))
                    && other != null
                    && other.value() >>> Short.SIZE == 0
                    && !InlineConstants.isInline(other.value(), ValueType.B32, code.target())) {
                Bits raised = Bits.of((int) other.value() << Short.SIZE);
                Registers chosen = code.newRegister(Bank.VGPR);
                MachineInstruction early = new MachineInstruction(
                        V_CNDMASK_B32, chosen, shift.operand(2), shift.operand(2), select.operand(3));
                early.setOperand(
                        3 - arm, select.operand(3 - arm) instanceof Bits ? raised : code.in(Bank.VGPR, raised));
                code.insert(early);
                code.rewrite(select, new MachineInstruction(V_LSHRREV_B32, select.operand(0), HALF_SHIFT, chosen));
                return;
            }
        }
    }

    private boolean hasProducedSource(MachineInstruction instruction) {
        if (!isMerge(instruction)
                && instruction.opcode() != V_AND_B32
                && instruction.opcode() != V_LSHLREV_B32
                && instruction.opcode() != V_LSHRREV_B32) {
            return false;
        }
        for (int index = 1; index < instruction.operandCount(); index++) {
            if (code.producer(instruction.operand(index)) != null) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMerge(MachineInstruction instruction) {
        return switch (instruction.opcode()) {
            case V_OR_B32, V_OR3_B32, V_LSHL_OR_B32, V_AND_OR_B32, V_ALIGNBIT_B32, V_PERM_B32 -> true;
            default -> false;
        };
    }

    /** Finds the bytes, and returns whether two registers hold them all. */
    private boolean gather(MachineInstruction instruction, boolean throughMerges) {
        opensMerges = throughMerges;
        first = 0;
        second = 0;
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = through(instruction, index, DEPTH);
            int unit = bytes[index] / Integer.BYTES;
            if (bytes[index] == UNKNOWN || (second != 0 && unit > 0 && unit != first && unit != second)) {
                return false;
            }
            if (first == 0) {
                first = unit;
            } else if (unit > 0 && unit != first) {
                second = unit;
            }
        }
        return true;
    }

    private boolean freesSource(MachineInstruction instruction) {
        for (int index = 1; index < instruction.operandCount(); index++) {
            if (code.foldable(instruction.operand(index)) instanceof MachineInstruction producer
                    && producer.unit() == Unit.VALU) {
                int unit = instruction.registers(index).unit();
                if (unit != first && unit != second) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Shifts need no selector, which may take an instruction of its own. */
    private MachineInstruction simplest(Registers result) {
        for (int distance = 1 - Integer.BYTES; second == 0 && distance < Integer.BYTES; distance++) {
            if (isShifted(first, distance, 0, Integer.BYTES)) {
                return distance == 0
                        ? new MachineInstruction(COPY, result, vgpr(first))
                        : new MachineInstruction(
                                distance > 0 ? V_LSHLREV_B32 : V_LSHRREV_B32,
                                result,
                                Bits.of(Math.abs(distance) * Byte.SIZE),
                                vgpr(first));
            }
        }
        for (int distance = 1;
                second != 0 && distance < Integer.BYTES && V_LSHL_OR_B32.existsOn(code.target());
                distance++) {
            if (isShifted(first, 0, 0, distance)
                    && isShifted(second, distance, distance, Integer.BYTES)
                    && isZeroFrom(first, distance)) {
                return new MachineInstruction(
                        V_LSHL_OR_B32, result, vgpr(second), Bits.of(distance * Byte.SIZE), vgpr(first));
            }
        }
        return new MachineInstruction(
                V_PERM_B32, result, vgpr(second == 0 ? first : second), vgpr(first), Bits.of(selector()));
    }

    /** Whether some of the bytes are those of a register, moved up by so many places. */
    private boolean isShifted(int unit, int distance, int from, int to) {
        for (int index = from; index < to; index++) {
            int source = index - distance;
            boolean isOwn = source >= 0 && source < Integer.BYTES && bytes[index] == unit * Integer.BYTES + source;
            if (!isOwn && (bytes[index] != ZERO || trace(vgpr(unit), source, DEPTH) != ZERO)) {
                return false;
            }
        }
        return true;
    }

    private boolean isZeroFrom(int unit, int from) {
        for (int index = from; index < Integer.BYTES; index++) {
            if (trace(vgpr(unit), index, DEPTH) != ZERO) {
                return false;
            }
        }
        return true;
    }

    private int selector() {
        int selector = 0;
        for (int index = 0; index < bytes.length; index++) {
            int choice = bytes[index] == ZERO
                    ? SELECT_ZERO
                    : bytes[index] == ONES
                            ? SELECT_ONES
                            : bytes[index] % Integer.BYTES
                                    + (bytes[index] / Integer.BYTES == first ? 0 : Integer.BYTES);
            selector |= choice << (index * Byte.SIZE);
        }
        return selector;
    }

    private static Registers vgpr(int unit) {
        return new Registers(Bank.VGPR, unit, 1);
    }

    /** Where a byte of an operand comes from. Those beyond its ends are zero. */
    private int trace(Operand operand, int index, int depth) {
        if (index < 0 || index >= Integer.BYTES) {
            return ZERO;
        }
        if (code.constant(operand) instanceof Bits bits) {
            long value = bits.value() >> (index * Byte.SIZE) & BYTE_MASK;
            return value == 0 ? ZERO : value == BYTE_MASK ? ONES : UNKNOWN;
        }
        if (!Combining.isVgpr(operand)) {
            return UNKNOWN;
        }
        MachineInstruction producer = depth > 0 ? code.producer(operand) : null;
        int found = producer == null || !Combining.isPlain(producer) ? UNKNOWN : through(producer, index, depth - 1);
        boolean isOpen = found == ZERO || (found != UNKNOWN && producer != null && (opensMerges || !isMerge(producer)));
        return isOpen ? found : ((Registers) operand).unit() * Integer.BYTES + index;
    }

    private int through(MachineInstruction made, int index, int depth) {
        return switch (made.opcode()) {
            case V_AND_B32 -> and(made, index, depth);
            case V_OR_B32 -> or(trace(made.operand(1), index, depth), made.operand(2), index, depth);
            case V_OR3_B32 ->
                or(
                        or(trace(made.operand(1), index, depth), made.operand(2), index, depth),
                        made.operand(3),
                        index,
                        depth);
            case V_AND_OR_B32 -> or(and(made, index, depth), made.operand(3), index, depth);
            case V_LSHL_OR_B32 ->
                or(shifted(made.operand(1), made.operand(2), 1, index, depth), made.operand(3), index, depth);
            case V_CNDMASK_B32 ->
                made.fields().isEmpty()
                                && trace(made.operand(1), index, depth) == ZERO
                                && trace(made.operand(2), index, depth) == ZERO
                        ? ZERO
                        : UNKNOWN;
            case V_LSHLREV_B32 -> shifted(made.operand(2), made.operand(1), 1, index, depth);
            case V_LSHRREV_B32 -> shifted(made.operand(2), made.operand(1), -1, index, depth);
            case V_BFE_U32 -> {
                int width = made.operand(3) instanceof Bits bits ? (int) bits.value() % Integer.SIZE : -1;
                yield width < 0
                        ? UNKNOWN
                        : index * Byte.SIZE >= width
                                ? ZERO
                                : (index + 1) * Byte.SIZE > width
                                        ? UNKNOWN
                                        : shifted(made.operand(1), made.operand(2), -1, index, depth);
            }
            case V_ALIGNBIT_B32 ->
                made.operand(3) instanceof Bits bits && bits.value() % Byte.SIZE == 0
                        ? ofPair(made, index + ((int) bits.value() & (Integer.SIZE - 1)) / Byte.SIZE, depth)
                        : UNKNOWN;
            case V_PERM_B32 ->
                code.constant(made.operand(3)) instanceof Bits bits
                        ? ofPair(made, (int) bits.value() >> (index * Byte.SIZE) & BYTE_MASK, depth)
                        : UNKNOWN;
            default -> index >= HalfOpcodes.zeroExtendedBytes(made.opcode()) ? ZERO : UNKNOWN;
        };
    }

    private int and(MachineInstruction made, int index, int depth) {
        int left = trace(made.operand(1), index, depth);
        int right = trace(made.operand(2), index, depth);
        return left == ZERO || right == ONES ? left : right == ZERO || left == ONES ? right : UNKNOWN;
    }

    private int or(int left, Operand operand, int index, int depth) {
        if (left == UNKNOWN) {
            return UNKNOWN;
        }
        int right = trace(operand, index, depth);
        return left == ZERO ? right : right == ZERO ? left : UNKNOWN;
    }

    /** Up if the direction is 1, and down if it is -1. */
    private int shifted(Operand value, Operand amount, int direction, int index, int depth) {
        if (!(amount instanceof Bits bits)) {
            return UNKNOWN;
        }
        int distance = (int) bits.value() & (Integer.SIZE - 1);
        int source = index - direction * (distance / Byte.SIZE);
        return distance % Byte.SIZE == 0 || source < 0 || source >= Integer.BYTES
                ? trace(value, source, depth)
                : UNKNOWN;
    }

    /** A byte of the first two sources, of which the second is the lower. */
    private int ofPair(MachineInstruction made, int selector, int depth) {
        if (selector >= Long.BYTES) {
            return selector == SELECT_ZERO ? ZERO : selector >= SELECT_ONES ? ONES : UNKNOWN;
        }
        return trace(made.operand(selector < Integer.BYTES ? 2 : 1), selector % Integer.BYTES, depth);
    }
}
