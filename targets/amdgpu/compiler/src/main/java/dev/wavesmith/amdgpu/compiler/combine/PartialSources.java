package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ASHRREV_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_MIX_F32;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import org.jspecify.annotations.Nullable;

/** Lets an instruction pick a byte or a half of a register itself: by SDWA, by OP_SEL, or as a store of the high half. */
final class PartialSources {
    // How SDWA numbers the halves, after the four bytes.
    static final int WORD_0 = 4;
    static final int WORD_1 = 5;

    private static final int BYTE_MASK = 0xff;
    private static final int HALF_MASK = 0xffff;

    /** A byte or a half of a register, extended to a dword. */
    private record Part(Operand register, int select, boolean isSigned) {}

    private final Combining code;
    private final Target target;

    PartialSources(Combining code) {
        this.code = code;
        target = code.target();
    }

    void applyToStore(MachineInstruction store) {
        GpuOpcode opcode = HalfOpcodes.ofHighHalf(store.opcode());
        int data = store.opcode().operandIndex(Slot.DATA);
        if (opcode != null
                && opcode.existsOn(target)
                && partOf(store.operand(data)) instanceof Part part
                && part.select() == WORD_1) {
            code.setSource(store, data, part.register());
            store.setOpcode(opcode);
        }
    }

    void apply(MachineInstruction instruction) {
        GpuOpcode opcode = instruction.opcode();
        if (instruction.resultCount() != 1
                || instruction.isCopy()
                || opcode.is(Flag.PACKED)
                || opcode.is(Flag.MIXED)
                || instruction.operandCount() != opcode.operandCount()) {
            return;
        }
        for (int index = 1; index < opcode.operandCount(); index++) {
            OperandSpec spec = opcode.operand(index);
            Part part = spec.sourceNumber() < 0 || spec.isTied() ? null : partOf(instruction.operand(index));
            if (part != null) {
                pick(instruction, index, part);
            }
        }
    }

    private void pick(MachineInstruction instruction, int index, Part part) {
        OperandSpec spec = instruction.opcode().operand(index);
        boolean isHalf = spec.type().bits() == Short.SIZE;
        if (isHalf && part.select() == WORD_0) {
            code.setSource(instruction, index, part.register());
        } else if (isHalf
                && part.select() == WORD_1
                && instruction.chosenEncoding() == null
                && requireNonNull(instruction.opcode().variant(target.gpu())).takesOpSel()) {
            instruction.set(Field.OP_SEL, instruction.get(Field.OP_SEL) | spec.fieldBit());
            code.setSource(instruction, index, part.register());
        } else if ((isHalf || code.readCount(instruction.operand(index)) == 1)
                && !(part.isSigned() && spec.takesModifiers())
                && fitsSdwa(instruction)) {
            instruction.setEncoding(Encoding.SDWA).set(index == 1 ? Field.SRC0_SEL : Field.SRC1_SEL, part.select());
            instruction.set(Field.SEXT, instruction.get(Field.SEXT) | (part.isSigned() ? spec.fieldBit() : 0));
            code.setSource(instruction, index, part.register());
        } else if (part.select() == WORD_1
                && instruction.opcode() == V_CVT_F32_F16
                && MixedSources.hasOnlySigns(instruction)
                && MixedSources.areUsable(code)) {
            code.rewrite(
                    instruction,
                    MixedSources.conversion(V_FMA_MIX_F32, instruction, instruction.operand(0), part.register(), true));
        }
    }

    /**
     * SDWA has no room for a literal or for a third source, and a comparison's mask must be in VCC before gfx9. The guides
     * allow inline constants, but LLVM's verifier does not, and we keep to the stricter.
     */
    private boolean fitsSdwa(MachineInstruction instruction) {
        boolean takesScalars = target.has(Feature.SDWA_SCALAR_OPERANDS);
        GpuOpcode opcode = instruction.opcode();
        if (!opcode.hasEncoding(Encoding.SDWA, target)
                || opcode.operandCount() > 3
                || (opcode.operand(0).isLaneMask() && !takesScalars)
                || instruction.isBarrier()
                || (instruction.get(Field.OP_SEL) | instruction.get(Field.OMOD)) != 0
                || !(Combining.isPlain(instruction) || instruction.chosenEncoding() == Encoding.SDWA)) {
            return false;
        }
        int scalars = 0;
        for (int index = 1; index < opcode.operandCount(); index++) {
            Operand source = instruction.operand(index);
            scalars += OperandRules.isVgpr(source) ? 0 : 1;
            if (!(source instanceof Registers)) {
                return false;
            }
        }
        return scalars == 0 || takesScalars;
    }

    private @Nullable Part partOf(Operand operand) {
        MachineInstruction made = code.producer(operand);
        if (made == null || !Combining.isPlain(made)) {
            return null;
        }
        return switch (made.opcode()) {
            case V_LSHRREV_B32, V_ASHRREV_I32 ->
                made.operand(1) instanceof Bits amount
                        ? part(
                                made.operand(2),
                                amount.value(),
                                Integer.SIZE - amount.value(),
                                made.opcode() == V_ASHRREV_I32)
                        : null;
            case V_BFE_U32, V_BFE_I32 ->
                made.operand(2) instanceof Bits offset && made.operand(3) instanceof Bits width
                        ? part(made.operand(1), offset.value(), width.value(), made.opcode() == V_BFE_I32)
                        : null;
            case V_AND_B32 -> {
                int mask = made.operand(1) instanceof Bits ? 1 : 2;
                long bits = made.operand(mask) instanceof Bits constant ? constant.value() : 0;
                yield bits == BYTE_MASK || bits == HALF_MASK
                        ? part(made.operand(3 - mask), 0, Long.bitCount(bits), false)
                        : null;
            }
            default -> null;
        };
    }

    private static @Nullable Part part(Operand register, long offset, long width, boolean isSigned) {
        if (!Combining.isVgpr(register)
                || (width != Byte.SIZE && width != Short.SIZE)
                || offset < 0
                || offset >= Integer.SIZE
                || offset % width != 0) {
            return null;
        }
        return new Part(register, (int) (offset / width) + (width == Short.SIZE ? WORD_0 : 0), isSigned);
    }
}
