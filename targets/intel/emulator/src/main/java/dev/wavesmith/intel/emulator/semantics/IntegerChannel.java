package dev.wavesmith.intel.emulator.semantics;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.run.fault.Fault;

/** One channel of an instruction on integers. Sources come extended to 64 bits, and the result is not yet cut. */
final class IntegerChannel {
    private IntegerChannel() {}

    static long compute(
            XeInstruction instruction, HardwareThread thread, int channel, long a, long b, long c, boolean first) {
        int bytes = instruction.source(0).type().bytes();
        return switch (instruction.opcode()) {
            case MOV -> a;
            case SEL -> (instruction.isPredicated() ? first : compare(instruction, a, b)) ? a : b;
            case CSEL -> holds(instruction.condition(), Long.signum(c)) ? a : b;
            case ADD -> a + b;
            case ADD3 -> a + b + c;
            case AVG -> (a + b + 1) >> 1;
            case MUL -> a * b;
            case MAD -> a + b * c;
            case MACL, MACH, ADDC, SUBB -> accumulate(instruction, thread, channel, a, b);
            case NOT -> ~a;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case BFN -> lookUp(instruction.truthTable(), a, b, c);
            case SHL -> a << count(instruction, b);
            case SHR -> DataType.integer(bytes, false).extend(a) >>> count(instruction, b);
            case ASR -> DataType.integer(bytes, true).extend(a) >> count(instruction, b);
            case ROL -> rotate(a, b, bytes);
            case ROR -> rotate(a, -b, bytes);
            case LZD -> Integer.numberOfLeadingZeros((int) a);
            case FBH -> firstHigh((int) (a < 0 ? ~a : a));
            case FBL -> (int) a == 0 ? -1 : Integer.numberOfTrailingZeros((int) a);
            case CBIT -> Long.bitCount(DataType.integer(bytes, false).extend(a));
            case BFREV -> Integer.reverse((int) a);
            default -> throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of this on integers");
        };
    }

    static boolean compare(XeInstruction instruction, long a, long b) {
        boolean isUnsigned = instruction.source(0).type() == DataType.UQ;
        return holds(instruction.condition(), isUnsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b));
    }

    /** Whether a condition holds between two numbers, given the sign of their difference. */
    static boolean holds(ConditionModifier condition, int order) {
        return switch (condition) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case GT -> order > 0;
            case GE -> order >= 0;
            case LT -> order < 0;
            case LE -> order <= 0;
            default -> throw new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of this condition");
        };
    }

    private static int count(XeInstruction shift, long count) {
        int bytes = Math.max(
                shift.destination().type().bytes(), shift.source(0).type().bytes());
        return (int) count & (bytes == Long.BYTES ? Long.SIZE : Integer.SIZE) - 1;
    }

    private static long rotate(long value, long distance, int bytes) {
        int bits = bytes * Byte.SIZE;
        int left = (int) distance & bits - 1;
        long plain = DataType.integer(bytes, false).extend(value);
        return plain << left | plain >>> (bits - left);
    }

    private static long firstHigh(int value) {
        return value == 0 ? -1 : Integer.numberOfLeadingZeros(value);
    }

    private static long lookUp(int table, long a, long b, long c) {
        long result = 0;
        for (int row = 0; row < Byte.SIZE; row++) {
            if ((table >> row & 1) != 0) {
                result |= ((row & 1) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 4) != 0 ? c : ~c);
            }
        }
        return result;
    }

    /**
     * The multiplier takes 32 bits by 16. A {@code mul} leaves the product with the low half of the second source in the
     * accumulator, and {@code macl} or {@code mach} adds that with the high half. The accumulator's element is the one
     * that lies where the destination's does.
     */
    private static long accumulate(XeInstruction instruction, HardwareThread thread, int channel, long a, long b) {
        int slot = instruction.destination().offset() / Integer.BYTES + channel;
        long wide = switch (instruction.opcode()) {
            case ADDC -> (a + b) >>> Integer.SIZE;
            case SUBB -> a < b ? 1 : 0;
            default -> thread.wideAccumulators[slot] + a * (b >> Short.SIZE << Short.SIZE);
        };
        thread.wideAccumulators[slot] = wide;
        thread.accumulators.store((long) slot * Integer.BYTES, Integer.BYTES, wide);
        return switch (instruction.opcode()) {
            case ADDC -> a + b;
            case SUBB -> a - b;
            case MACH -> wide >> Integer.SIZE;
            default -> wide;
        };
    }
}
