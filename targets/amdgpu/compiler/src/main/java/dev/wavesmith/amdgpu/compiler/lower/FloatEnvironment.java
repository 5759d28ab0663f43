package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.HardwareField;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Words;
import org.jspecify.annotations.Nullable;

/** Reads and writes the floating-point mode and exception flags in the MODE and TRAPSTS hardware registers. */
final class FloatEnvironment implements Expansion.OfCalls {

    /** Rounding, denormals, clamping and IEEE mode; the exception enables; half-precision overflow. */
    private static final int FLOAT_MODE_BITS = 0x3ff | 0x7f << 12 | 1 << 23;

    /** C has four rounding modes. After a gap, LLVM numbers the twelve in which float and double differ. */
    private static final int STANDARD_MODES = 4;

    private static final int MODE_GAP = 4;
    private static final int ENTRY_BITS = 4;

    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        return switch (call.intrinsic()) {
            case GET_ROUNDING -> {
                Value index = lookUp(b, table(false), read(b, HardwareField.ROUNDING));
                yield b.select(b.icmp(Predicate.ULT, index, STANDARD_MODES), index, b.add(index, MODE_GAP));
            }
            case SET_ROUNDING -> {
                Value index = b.intrinsic(Intrinsic.UMIN, Type.I32, call.operand(0), b.add(call.operand(0), -MODE_GAP));
                write(b, HardwareField.ROUNDING, lookUp(b, table(true), index));
                yield call;
            }
            case GET_FPMODE ->
                call.type() == Type.I32 ? b.and(read(b, HardwareField.FLOAT_MODE), FLOAT_MODE_BITS) : null;
            case GET_FPENV ->
                call.type() == Type.I64
                        ? Words.join(b, read(b, HardwareField.ENVIRONMENT_MODE), read(b, HardwareField.EXCEPTION_FLAGS))
                        : null;
            case SET_FPENV -> {
                if (call.operand(0).type() != Type.I64) {
                    yield null;
                }
                write(b, HardwareField.ENVIRONMENT_MODE, Words.low(b, call.operand(0)));
                write(b, HardwareField.EXCEPTION_FLAGS, Words.high(b, call.operand(0)));
                yield call;
            }
            default -> null;
        };
    }

    static Value read(Builder b, HardwareField field) {
        return b.intrinsic(Intrinsic.AMDGCN_S_GETREG, Type.I32, b.i32(field.operand()));
    }

    private static void write(Builder b, HardwareField field, Value value) {
        b.intrinsic(
                Intrinsic.AMDGCN_S_SETREG,
                Type.VOID,
                b.i32(field.operand()),
                b.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, Type.I32, value));
    }

    private static Value lookUp(Builder b, long table, Value index) {
        Value shifted = b.lshr(b.i64(table), b.zext(b.mul(index, ENTRY_BITS), Type.I64));
        return b.and(b.trunc(shifted, Type.I32), (1 << ENTRY_BITS) - 1);
    }

    /** Maps between the hardware's two fields (nearest, up, down, zero) and LLVM's numbers without their gap. */
    private static long table(boolean toHardware) {
        long table = 0;
        int nextMixed = STANDARD_MODES;
        for (int single = 0; single < STANDARD_MODES; single++) {
            for (int other = 0; other < STANDARD_MODES; other++) {
                long hardware = (long) other * STANDARD_MODES + single;
                long number = single == other ? (single + 1) % STANDARD_MODES : nextMixed++;
                table |= toHardware ? hardware << (number * ENTRY_BITS) : number << (hardware * ENTRY_BITS);
            }
        }
        return table;
    }
}
