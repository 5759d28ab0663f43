package dev.wavesmith.intel.emulator.rules;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.Arrays;

/** A small set of the bytes of a thread's registers. The architecture registers follow the general ones. */
public final class RegisterBytes {
    static final int GENERAL_END = 512;
    static final int ADDRESS_START = GENERAL_END * XeGpu.REGISTER_BYTES;
    static final int FLAG_START = ADDRESS_START + XeGpu.REGISTER_BYTES;
    static final int ACCUMULATOR_START = FLAG_START + XeGpu.REGISTER_BYTES;
    static final int END = ACCUMULATOR_START / XeGpu.REGISTER_BYTES + 32;

    private int[] registers = new int[4];
    private long[] masks = new long[4];
    private int count;
    /** A bit for each register, modulo 64, which rules out most overlaps at once. */
    private long summary;

    void add(int start, int size) {
        for (int place = start; place < start + size; place++) {
            int register = place / XeGpu.REGISTER_BYTES;
            if (count == 0 || registers[count - 1] != register) {
                registers = count < registers.length ? registers : Arrays.copyOf(registers, 2 * count);
                masks = Arrays.copyOf(masks, registers.length);
                registers[count++] = register;
                summary |= 1L << register;
            }
            masks[count - 1] |= 1L << place;
        }
    }

    void addRegisters(XeOperand first, int number) {
        add(first.address(), first.isNull() ? 0 : number * XeGpu.REGISTER_BYTES);
    }

    void addRegion(XeOperand operand, int channels) {
        int start;
        if (operand.file() == XeOperand.File.GENERAL) {
            start = operand.address();
        } else if (operand.is(ArchitectureRegister.ADDRESS)) {
            start = ADDRESS_START + operand.offset();
        } else if (operand.is(ArchitectureRegister.FLAG)) {
            start = FLAG_START + HardwareThread.architectureStart(operand);
        } else if (operand.is(ArchitectureRegister.ACCUMULATOR)) {
            start = ACCUMULATOR_START + HardwareThread.architectureStart(operand);
        } else {
            return;
        }
        for (int channel = 0; channel < (operand.isScalar() ? 1 : channels); channel++) {
            add(start + operand.distance(channel), operand.type().bytes());
        }
    }

    /** The bits of the flag that predicates an instruction or takes its condition. */
    void addFlag(XeInstruction instruction) {
        add(
                FLAG_START + instruction.flag() * Short.BYTES + instruction.firstChannel() / Byte.SIZE,
                Math.ceilDiv(instruction.channels(), Byte.SIZE));
    }

    boolean reachesPast(int generalRegisters) {
        return Arrays.stream(registers, 0, count)
                .anyMatch(register -> register >= generalRegisters && register < GENERAL_END);
    }

    /** A register before {@code end} in which both sets have the same byte, or -1. */
    int overlap(RegisterBytes other, int end) {
        for (int own = 0; own < count && (summary & other.summary) != 0; own++) {
            for (int index = 0; index < other.count; index++) {
                if (registers[own] == other.registers[index]
                        && (masks[own] & other.masks[index]) != 0
                        && registers[own] < end) {
                    return registers[own];
                }
            }
        }
        return -1;
    }

    static String name(int register) {
        int start = register * XeGpu.REGISTER_BYTES;
        if (start >= ACCUMULATOR_START) {
            return "acc" + (start - ACCUMULATOR_START) / XeGpu.REGISTER_BYTES;
        }
        return start == ADDRESS_START ? "a0" : start == FLAG_START ? "a flag" : "r" + register;
    }
}
