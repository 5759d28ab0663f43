package dev.wavesmith.intel.emulator.rules;

import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.ExecutionPipe;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.encoding.XeEncoder;
import dev.wavesmith.intel.isa.syntax.XePrinter;
import dev.wavesmith.run.fault.Fault;
import org.jspecify.annotations.Nullable;

/** An instruction whose operands are legal, with what the scoreboard asks about it. */
public record CheckedInstruction(
        XeInstruction instruction,
        int address,
        @Nullable ExecutionPipe pipe,
        RegisterBytes reads,
        RegisterBytes writes,
        boolean isIndirect) {

    /** Throws a fault unless the instruction is legal for a thread with so many registers. */
    public static CheckedInstruction of(XeInstruction instruction, int address, int registers) {
        OperandRestrictions.check(instruction);
        CheckedInstruction checked = describe(instruction, address, null);
        if (checked.reads.reachesPast(registers) || checked.writes.reachesPast(registers)) {
            throw new Fault(Fault.Kind.REGISTER, "an operand lies past the kernel's " + registers + " registers");
        }
        return checked;
    }

    /** With the registers that its indirect operands now stand for. */
    CheckedInstruction resolved(HardwareThread thread) {
        return isIndirect ? describe(instruction, address, thread) : this;
    }

    private static CheckedInstruction describe(
            XeInstruction instruction, int address, @Nullable HardwareThread thread) {
        RegisterBytes reads = new RegisterBytes();
        RegisterBytes writes = new RegisterBytes();
        if (instruction.message() instanceof XeInstruction.Message message) {
            writes.addRegisters(instruction.destination(), message.resultRegisters());
            reads.addRegisters(instruction.source(0), message.addressRegisters());
            reads.addRegisters(instruction.source(1), message.dataRegisters());
            if (message.extendedRegister() >= 0) {
                reads.add(RegisterBytes.ADDRESS_START + message.extendedRegister() * Integer.BYTES, Integer.BYTES);
            }
        } else if (instruction.product() instanceof XeInstruction.Product product) {
            writes.add(
                    instruction.destination().address(),
                    product.bytes(0, instruction.destination().type()));
            for (int index = 0; index < instruction.sourceCount(); index++) {
                XeOperand source = instruction.source(index);
                reads.add(source.address(), source.isNull() ? 0 : product.bytes(index + 1, source.type()));
            }
        } else {
            int channels = instruction.opcode().isArithmetic() ? instruction.channels() : 2;
            add(instruction, instruction.destination(), channels, thread, writes, reads);
            for (XeOperand source : instruction.sources()) {
                add(instruction, source, channels, thread, reads, reads);
            }
            if (instruction.opcode().isArithmetic()) {
                addImplied(instruction, thread, reads, writes);
            }
        }
        boolean isIndirect = instruction.destination().file() == XeOperand.File.INDIRECT
                || instruction.sources().stream().anyMatch(source -> source.file() == XeOperand.File.INDIRECT);
        return new CheckedInstruction(instruction, address, pipeOf(instruction), reads, writes, isIndirect);
    }

    private static void addImplied(
            XeInstruction instruction, @Nullable HardwareThread thread, RegisterBytes reads, RegisterBytes writes) {
        if (instruction.isPredicated()) {
            reads.addFlag(instruction);
        }
        if (instruction.writesFlag()) {
            writes.addFlag(instruction);
        }
        // A byte is written by reading and writing more than it.
        if (instruction.destination().type().bytes() == 1) {
            add(instruction, instruction.destination(), instruction.channels(), thread, reads, reads);
        }
    }

    private static void add(
            XeInstruction instruction,
            XeOperand operand,
            int channels,
            @Nullable HardwareThread thread,
            RegisterBytes bytes,
            RegisterBytes reads) {
        if (operand.file() != XeOperand.File.INDIRECT) {
            boolean isWhole = instruction.isMacro() && operand.file() == XeOperand.File.GENERAL;
            bytes.addRegion(isWhole ? XeOperand.general(operand.number(), 0, operand.type(), 1) : operand, channels);
        } else if (thread != null) {
            int words = operand.rowStride() == XeOperand.ADDRESS_PER_ROW ? Math.max(1, channels / operand.width()) : 1;
            reads.add(RegisterBytes.ADDRESS_START + operand.number() * Short.BYTES, words * Short.BYTES);
            for (int rest = thread.enabled(instruction); rest != 0; rest &= rest - 1) {
                bytes.add(
                        thread.place(operand, Integer.numberOfTrailingZeros(rest)),
                        operand.type().bytes());
            }
        }
    }

    /** The type of the result decides. Branches take a place in the integer pipe. */
    private static @Nullable ExecutionPipe pipeOf(XeInstruction instruction) {
        if (!instruction.opcode().isArithmetic()) {
            return instruction.opcode().isBranch() ? ExecutionPipe.INTEGER : null;
        }
        return instruction.opcode() == XeOpcode.MATH
                ? ExecutionPipe.MATH
                : pipeOf(instruction.destination().type());
    }

    static ExecutionPipe pipeOf(DataType type) {
        return type == DataType.DF ? ExecutionPipe.LONG : type.isFloat() ? ExecutionPipe.FLOAT : ExecutionPipe.INTEGER;
    }

    public int size() {
        return instruction.has(XeInstruction.Option.COMPACTED) ? XeEncoder.COMPACT_BYTES : XeEncoder.FULL_BYTES;
    }

    @Override
    public String toString() {
        return XePrinter.print(instruction, address);
    }
}
