package dev.wavesmith.amdgpu.compiler.mir.text;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import dev.wavesmith.amdgpu.isa.syntax.RegisterNames;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.internal.Names;
import java.util.List;
import java.util.Locale;

/** Prints machine IR, at any stage, in the form that {@link MachineParser} reads. */
public final class MachinePrinter {
    private static final int LARGEST_DECIMAL = 64;

    private final MachineFunction function;
    private final StringBuilder out = new StringBuilder();

    private MachinePrinter(MachineFunction function) {
        this.function = function;
    }

    public static String print(MachineFunction function) {
        MachinePrinter printer = new MachinePrinter(function);
        printer.printFunction();
        return printer.out.toString();
    }

    /** One instruction of a function, without a line break. */
    public static String print(MachineInstruction instruction, MachineFunction function) {
        MachinePrinter printer = new MachinePrinter(function);
        printer.printInstruction(instruction);
        return printer.out.toString();
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private void printFunction() {
        CallingConvention convention = function.function().callingConvention();
        out.append("function ").append(convention == CallingConvention.C ? "" : convention.keyword() + " ");
        out.append('@').append(Names.quote(function.function().name()));
        out.append(
                        function.frame().size() == 0
                                ? ""
                                : " frame:" + function.frame().size())
                .append('\n');
        for (MachineBlock block : function.blocks()) {
            printHeader(block);
            for (MachineInstruction instruction : block.code()) {
                out.append("  ");
                printInstruction(instruction);
                out.append('\n');
            }
        }
    }

    private void printHeader(MachineBlock block) {
        String name = block.name();
        out.append("bb.").append(block.index()).append(':');
        out.append(name == null || name.isEmpty() ? "" : " " + Names.stringLiteral(name));
        out.append(block.loopDepth() == 0 ? "" : " depth:" + block.loopDepth());
        if (!block.waveSuccessors().isEmpty()) {
            printSuccessors(" ->", block.waveSuccessors());
        }
        if (!block.laneSuccessors().equals(block.waveSuccessors())) {
            printSuccessors(" lanes->", block.laneSuccessors());
        }
        out.append('\n');
    }

    private void printSuccessors(String arrow, List<MachineBlock> successors) {
        out.append(arrow);
        for (MachineBlock successor : successors) {
            out.append(" bb.").append(successor.index());
        }
    }

    private void printInstruction(MachineInstruction instruction) {
        GpuOpcode opcode = instruction.opcode();
        if ((opcode == GpuOpcode.S_WAITCNT || opcode == GpuOpcode.S_DELAY_ALU)
                && instruction.operand(0) instanceof Bits bits) {
            new Printer(function.target()).print(GpuInstruction.of(opcode, Immediate.of(bits.value())), out);
            return;
        }
        printOperands(instruction, 0, instruction.resultCount());
        out.append(instruction.resultCount() == 0 ? "" : " = ").append(word(opcode));
        out.append(instruction.operandCount() == instruction.resultCount() ? "" : " ");
        printOperands(instruction, instruction.resultCount(), instruction.operandCount());
        printSettings(instruction);
        MachineInstruction second = instruction.second();
        if (second != null) {
            out.append(" :: ");
            printInstruction(second);
        }
    }

    private void printSettings(MachineInstruction instruction) {
        for (Field field : Field.values()) {
            if (instruction.fields().has(field)) {
                out.append(' ').append(word(field)).append(':').append(instruction.get(field));
            }
        }
        Encoding encoding = instruction.chosenEncoding();
        if (encoding != null && encoding != Encoding.DUAL) {
            out.append(" encoding:").append(word(encoding));
        }
        AccessedMemory access = instruction.memory();
        if (access != null) {
            out.append(" space:").append(access.addressSpace());
            out.append(access.kind() == AccessedMemory.Kind.PLAIN ? "" : " access:" + word(access.kind()));
        }
    }

    private void printOperands(MachineInstruction instruction, int from, int to) {
        for (int i = from; i < to; i++) {
            out.append(i == from ? "" : ", ");
            printOperand(instruction.operand(i));
        }
    }

    private void printOperand(Operand operand) {
        if (operand instanceof Registers registers) {
            printRegisters(registers);
        } else if (operand instanceof Bits bits) {
            long value = bits.value();
            boolean isSmall = value >= -LARGEST_DECIMAL && value <= LARGEST_DECIMAL;
            out.append(isSmall ? Long.toString(value) : (value < 0 ? "-0x" : "0x") + Long.toHexString(Math.abs(value)));
        } else if (operand instanceof MachineBlock block) {
            out.append("bb.").append(block.index());
        } else if (operand instanceof SymbolOperand symbol) {
            SymbolReference reference = symbol.reference();
            out.append('@')
                    .append(Names.quote(reference.symbol()))
                    .append(reference.kind().suffix());
            out.append(reference.addend() < 0 ? "" : "+").append(reference.addend());
        } else {
            out.append("off");
        }
    }

    private void printRegisters(Registers registers) {
        if (!registers.isVirtual()) {
            RegisterNames.print(registers.physical(), out);
            return;
        }
        Registers whole = function.whole(registers.unit());
        out.append('%').append(word(whole.bank()).charAt(0)).append(whole.unit() - Units.FIRST_VIRTUAL);
        out.append(whole.dwords() == 1 ? "" : "x" + whole.dwords());
        if (registers.dwords() != whole.dwords()) {
            int first = registers.unit() - whole.unit();
            out.append('[').append(first);
            out.append(registers.dwords() == 1 ? "" : ":" + (first + registers.dwords() - 1))
                    .append(']');
        }
    }
}
