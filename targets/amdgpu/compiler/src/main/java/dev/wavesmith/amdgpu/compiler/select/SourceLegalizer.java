package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.OperandClass;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import org.jspecify.annotations.Nullable;

/** Makes an instruction's sources fit its operand classes, its one literal and the constant bus. */
final class SourceLegalizer {
    private static final int MOST_BUS_READS = 4;

    private final MachineBuilder builder;
    private final Target target;

    // What the instruction at hand has used up so far.
    private final Operand[] onBus = new Operand[MOST_BUS_READS];
    private int busReads;
    private @Nullable Operand literal;

    SourceLegalizer(MachineBuilder builder, Target target) {
        this.builder = builder;
        this.target = target;
    }

    void legalize(MachineInstruction instruction) {
        boolean isVector = instruction.unit() == Unit.VALU;
        boolean takesLiteral = !isVector || target.has(Feature.VOP3_LITERAL) || shortenForLiteral(instruction);
        GpuOpcode opcode = instruction.opcode();
        int busLimit = isVector ? OperandRules.constantBusLimit(opcode, target) : MOST_BUS_READS;
        literal = null;
        busReads = 0;
        if (opcode.is(Flag.READS_VCC)) {
            onBus[busReads++] = Registers.vcc(target);
        }
        // Sources that cannot move to a VGPR have the first claim on the bus.
        for (int index = instruction.resultCount(); index < opcode.operandCount(); index++) {
            OperandSpec spec = opcode.operand(index);
            if (!spec.operandClass().allowsVgpr()) {
                instruction.setOperand(index, scalarSource(instruction.operand(index), spec, isVector));
            }
        }
        for (int index = instruction.resultCount(); index < opcode.operandCount(); index++) {
            OperandSpec spec = opcode.operand(index);
            if (spec.operandClass().allowsVgpr()) {
                instruction.setOperand(index, anySource(instruction.operand(index), spec, takesLiteral, busLimit));
            }
        }
    }

    /** Before VOP3 could hold a literal, only the first source of a short form could be one. */
    private boolean shortenForLiteral(MachineInstruction instruction) {
        GpuOpcode opcode = instruction.opcode();
        int sources = opcode.operandCount() - 1;
        if (opcode.resultCount() != 1
                || sources > 2
                || sources < 1
                || opcode.operand(0).isLaneMask()
                || !instruction.fields().isEmpty()
                || !opcode.hasEncoding(Encoding.E32, target)) {
            return false;
        }
        if (sources == 2 && needsLiteral(instruction, 2) && OperandRules.isVgpr(instruction.operand(1))) {
            OperandRules.commute(instruction, target);
        }
        if (!needsLiteral(instruction, 1) || (sources == 2 && !OperandRules.isVgpr(instruction.operand(2)))) {
            return false;
        }
        instruction.setEncoding(Encoding.E32);
        return true;
    }

    private boolean needsLiteral(MachineInstruction instruction, int index) {
        return instruction.operand(index) instanceof Bits
                && !isInline(instruction.operand(index), instruction.opcode().operand(index));
    }

    private Operand scalarSource(Operand source, OperandSpec spec, boolean isVector) {
        if (spec.slot() == Slot.SCALAR_OFFSET
                && source instanceof Bits
                && target.has(Feature.BUFFER_OFFSET_IN_REGISTER)) {
            return source.equals(Bits.ZERO) ? Registers.NULL : builder.in(Bank.SGPR, source, 1);
        }
        OperandClass allowed = spec.operandClass();
        if (source == OFF
                || spec.slot().isImmediate()
                || (allowed != OperandClass.IMMEDIATE && isInline(source, spec))) {
            return source;
        }
        if (spec.slot() == Slot.LITERAL || (!isVector && canBeLiteral(source, spec))) {
            literal = source;
            return claimBus(source);
        }
        return claimBus(builder.in(Bank.SGPR, source, width(source, spec)));
    }

    private Operand anySource(Operand source, OperandSpec spec, boolean takesLiteral, int busLimit) {
        if (source == OFF || OperandRules.isVgpr(source) || isInline(source, spec)) {
            return source;
        }
        if (!spec.operandClass().allowsSgpr() || (busReads >= busLimit && !isOnBus(source))) {
            return builder.in(Bank.VGPR, source, width(source, spec));
        }
        if (takesLiteral && canBeLiteral(source, spec)) {
            literal = source;
            return claimBus(source);
        }
        return claimBus(builder.in(Bank.SGPR, source, width(source, spec)));
    }

    private int width(Operand source, OperandSpec spec) {
        return source instanceof Registers registers ? registers.dwords() : Math.max(spec.dwords(target), 1);
    }

    private boolean isInline(Operand source, OperandSpec spec) {
        return source instanceof Bits bits
                && spec.operandClass().allowsInlineConstant()
                && InlineConstants.isInline(bits.value(), spec.type(), target);
    }

    private boolean canBeLiteral(Operand source, OperandSpec spec) {
        return source instanceof Bits bits
                && spec.operandClass().allowsLiteral()
                && (literal == null || (literal.equals(bits) && spec.type().bits() == Integer.SIZE))
                && InlineConstants.fitsLiteral(bits.value(), spec.type(), target);
    }

    private boolean isOnBus(Operand source) {
        for (int index = 0; index < busReads; index++) {
            if (onBus[index].equals(source)) {
                return true;
            }
        }
        return false;
    }

    private Operand claimBus(Operand source) {
        if (!isOnBus(source)) {
            onBus[busReads++] = source;
        }
        return source;
    }
}
