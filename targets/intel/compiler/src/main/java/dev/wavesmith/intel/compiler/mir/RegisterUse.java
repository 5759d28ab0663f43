package dev.wavesmith.intel.compiler.mir;

import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;

/** The registers that an instruction reads and writes, by number. The special ones follow the general ones. */
public final class RegisterUse {
    public static final int ADDRESS = XeGpu.REGISTERS;
    /** With the registers that extend exponents. */
    public static final int ACCUMULATOR = ADDRESS + 1;

    public static final int FIRST_FLAG = ACCUMULATOR + 1;
    public static final int COUNT = FIRST_FLAG + XeGpu.FLAGS;

    /** No instruction has more of either than a message with three full operands. */
    private final int[] reads = new int[64];

    private final int[] writes = new int[32];
    private int readCount;
    private int writeCount;

    public int read(int index) {
        return reads[index];
    }

    public int write(int index) {
        return writes[index];
    }

    public int readCount() {
        return readCount;
    }

    public int writeCount() {
        return writeCount;
    }

    private static int bit(int register) {
        return 1 << (register - ADDRESS);
    }

    private static int special(XeOperand operand) {
        if (operand.file() == XeOperand.File.INDIRECT || operand.is(ArchitectureRegister.ADDRESS)) {
            return bit(ADDRESS);
        }
        if (operand.is(ArchitectureRegister.FLAG)) {
            return bit(FIRST_FLAG + operand.number() - ArchitectureRegister.FLAG.number());
        }
        return operand.is(ArchitectureRegister.ACCUMULATOR) ? bit(ACCUMULATOR) : 0;
    }

    /** A bit for each special register, from {@link #ADDRESS} on. */
    public static int specialReads(KernelInstruction instruction) {
        int bits = instruction.isPredicated() ? bit(FIRST_FLAG + instruction.flag() / 2) : 0;
        bits |= instruction.opcode().has(XeOpcode.Trait.ACCUMULATES) ? bit(ACCUMULATOR) : 0;
        bits |= instruction.message() != null && instruction.message().extendedRegister() >= 0 ? bit(ADDRESS) : 0;
        for (XeOperand source : instruction.sources()) {
            bits |= special(source);
        }
        return bits;
    }

    public static int specialWrites(KernelInstruction instruction) {
        return special(instruction.destination())
                | (instruction.writesFlag() ? bit(FIRST_FLAG + instruction.flag() / 2) : 0);
    }

    /** Describes an instruction whose registers have been allocated. */
    public void of(KernelInstruction instruction) {
        readCount = 0;
        writeCount = 0;
        for (int index = 0; index < instruction.operandCount(); index++) {
            XeOperand operand = instruction.operand(index);
            if (operand.file() == XeOperand.File.GENERAL) {
                for (int step = instruction.firstRegister(index); step <= instruction.lastRegister(index); step++) {
                    add(index == 0, operand.number() + step);
                    if (index == 0
                            && instruction.opcode().isArithmetic()
                            && operand.type().bytes() == 1) {
                        // The hardware writes a byte by reading what lies around it.
                        add(false, operand.number() + step);
                    }
                }
            }
        }
        boolean changesAccumulator =
                instruction.isMacro() || instruction.opcode().has(XeOpcode.Trait.ACCUMULATES);
        addSpecial(false, specialReads(instruction));
        addSpecial(true, specialWrites(instruction) | (changesAccumulator ? bit(ACCUMULATOR) : 0));
    }

    private void addSpecial(boolean isWritten, int bits) {
        for (int rest = bits; rest != 0; rest &= rest - 1) {
            add(isWritten, ADDRESS + Integer.numberOfTrailingZeros(rest));
        }
    }

    private void add(boolean isWritten, int register) {
        if (isWritten) {
            writes[writeCount++] = register;
        } else {
            reads[readCount++] = register;
        }
    }
}
