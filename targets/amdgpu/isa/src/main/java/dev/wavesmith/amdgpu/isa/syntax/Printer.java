package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Label;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.amdgpu.isa.Variant;
import java.util.List;

/** Writes an instruction as {@code llvm-mc} does, without indentation or a line end. Safe to share between threads. */
public final class Printer {
    private final Target target;
    private final boolean showsSigns;

    public Printer(Target target) {
        this(target, false);
    }

    private Printer(Target target, boolean showsSigns) {
        this.target = target;
        this.showsSigns = showsSigns;
    }

    /**
     * A printer that writes a negative 16-bit constant with its sign. LLVM writes {@code 0xff88}, but reads that back as a
     * number which its own verifier refuses, so compiled code could not be checked with it.
     */
    public static Printer withSigns(Target target) {
        return new Printer(target, true);
    }

    public String print(GpuInstruction instruction) {
        StringBuilder text = new StringBuilder();
        print(instruction, text);
        return text.toString();
    }

    /**
     * Appends the text of an instruction.
     *
     * @throws IllegalArgumentException if the target lacks the opcode
     */
    public void print(GpuInstruction instruction, StringBuilder out) {
        Variant variant = instruction.opcode().variant(target.gpu());
        if (variant == null) {
            throw new IllegalArgumentException(target.gpu() + " has no " + instruction.opcode());
        }
        printMnemonic(instruction, variant, out);
        printOperands(instruction, out);
        new FieldPrinter(instruction, target, out).print(variant);
        GpuInstruction second = instruction.second();
        if (second != null) {
            print(second, out.append(" :: "));
        }
    }

    private void printMnemonic(GpuInstruction instruction, Variant variant, StringBuilder out) {
        String mnemonic = variant.mnemonic();
        if (instruction.encoding() == Encoding.DUAL) {
            out.append("v_dual_").append(mnemonic, "v_".length(), mnemonic.length());
            return;
        }
        boolean ambiguous = variant.has(Encoding.E32) && variant.has(Encoding.E64);
        out.append(mnemonic)
                .append(
                        switch (instruction.encoding()) {
                            case PLAIN, DUAL -> "";
                            case E32 -> ambiguous && !instruction.operands().isEmpty() ? "_e32" : "";
                            case E64 -> ambiguous ? "_e64" : "";
                            case SDWA ->
                                instruction.opcode().is(Flag.COMPARE) && !target.has(Feature.SDWA_SCALAR_OPERANDS)
                                        ? ""
                                        : "_sdwa";
                            case DPP, DPP8 -> instruction.opcode().is(Flag.COMPARE) ? "" : "_dpp";
                            case E64_DPP, E64_DPP8 -> "_e64_dpp";
                        });
    }

    private void printOperands(GpuInstruction instruction, StringBuilder out) {
        List<OperandSpec> specs = instruction.opcode().operands();
        String separator = " ";
        for (int i = 0; i < specs.size(); i++) {
            if (isWritten(instruction, specs.get(i))) {
                printOperand(instruction, specs.get(i), instruction.operand(i), out.append(separator));
                separator = specs.get(i).type() == ValueType.EXPORT_TARGET ? " " : ", ";
            }
        }
    }

    private boolean isWritten(GpuInstruction instruction, OperandSpec spec) {
        if (spec.isTied()) {
            return instruction.operand(0) == Off.OFF;
        }
        if (spec.isLaneMask()) {
            boolean writesOnlyExec =
                    instruction.opcode().is(Flag.WRITES_EXEC) && target.has(Feature.CMPX_WRITES_ONLY_EXEC);
            return !writesOnlyExec && instruction.encoding() != Encoding.DUAL;
        }
        return spec.slot() != Slot.DST || instruction.operand(0) != Off.OFF;
    }

    private void printOperand(GpuInstruction instruction, OperandSpec spec, GpuOperand operand, StringBuilder out) {
        if (spec.slot() == Slot.SCALAR_OFFSET && operand == Off.OFF) {
            int unit = target.has(Feature.SCALAR_OFFSET_IN_DWORDS) ? Integer.BYTES : 1;
            Numbers.signedHex(instruction.get(Field.OFFSET) / unit, out);
            return;
        }
        int bit = spec.isResult() || instruction.opcode().is(Flag.PACKED) ? 0 : spec.fieldBit();
        boolean negated = (instruction.get(Field.NEG) & bit) != 0;
        boolean absolute = (instruction.get(Field.ABS) & bit) != 0;
        // A minus sign before a constant would read as part of it.
        boolean negatedByName = negated && !absolute && operand instanceof Immediate;
        boolean extended = (instruction.get(Field.SEXT) & bit) != 0;
        out.append(extended ? "sext(" : negatedByName ? "neg(" : negated ? "-" : "")
                .append(absolute ? "|" : "");
        if (operand instanceof Immediate immediate && (negated || absolute) && isDoubleLiteral(immediate, spec)) {
            // The assembler refuses modifiers on the high half in hexadecimal.
            out.append(Double.longBitsToDouble(immediate.bits()));
        } else {
            printValue(instruction, spec, operand, out);
        }
        out.append(absolute ? "|" : "").append(extended || negatedByName ? ")" : "");
    }

    private boolean isDoubleLiteral(Immediate immediate, OperandSpec spec) {
        return spec.type() == ValueType.F64
                && !InlineConstants.isInline(immediate.bits(), spec.type(), target)
                && Double.isFinite(Double.longBitsToDouble(immediate.bits()));
    }

    @SuppressWarnings("IfChainToSwitch") // A pattern switch is linked at first use, which slows start-up.
    private void printValue(GpuInstruction instruction, OperandSpec spec, GpuOperand operand, StringBuilder out) {
        if (operand instanceof Register register) {
            RegisterNames.print(register, out);
            boolean high = (instruction.get(Field.OP_SEL) & spec.fieldBit()) != 0;
            boolean named = target.has(Feature.HALF_REGISTER_NAMES)
                    || (high && !instruction.encoding().isLong());
            if (register.isVector() && named && spec.isHalf(instruction.opcode(), target)) {
                out.append(high ? ".h" : ".l");
            }
        } else if (showsSigns
                && spec.type() == ValueType.SIGNED_16
                && operand instanceof Immediate constant
                && (short) constant.bits() < 0) {
            out.append((short) constant.bits());
        } else if (operand instanceof Immediate immediate) {
            ImmediatePrinter.print(immediate, spec, target, out);
        } else if (operand instanceof Label label) {
            out.append(label.name());
        } else if (operand instanceof SymbolReference symbol) {
            out.append(symbol.symbol()).append(symbol.kind().suffix());
            if (symbol.addend() != 0) {
                out.append(symbol.addend() > 0 ? "+" : "").append(symbol.addend());
            }
        } else if (operand instanceof RegisterList list) {
            for (int i = 0; i < list.registers().size(); i++) {
                RegisterNames.print(list.registers().get(i), out.append(i == 0 ? "[" : ", "));
            }
            out.append(']');
        } else {
            out.append("off");
        }
    }
}
