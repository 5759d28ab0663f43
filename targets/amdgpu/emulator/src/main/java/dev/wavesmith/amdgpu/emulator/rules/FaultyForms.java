package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.List;

/** The instructions that some GPUs get wrong by themselves, whatever stands around them. */
public final class FaultyForms {
    private static final List<Encoding> DPP_ENCODINGS =
            List.of(Encoding.DPP, Encoding.DPP8, Encoding.E64_DPP, Encoding.E64_DPP8);

    private FaultyForms() {}

    /** Throws a fault if this is one. {@code isStrict} is as for {@link Rules}. */
    public static void check(GpuInstruction instruction, Target target, boolean isStrict) {
        GpuOpcode opcode = instruction.opcode();
        boolean widensByte = opcode == GpuOpcode.V_CVT_F32_FP8 || opcode == GpuOpcode.V_CVT_F32_BF8;
        if (widensByte && instruction.encoding() == Encoding.E32 && target.has(Feature.HAZARD_FP8_CONVERSION)) {
            throw Rules.hazard("this conversion works only in its SDWA form");
        }
        if (opcode.is(Flag.MATRIX)
                && target.has(Feature.HAZARD_MATRIX_CONSTANT_ADDEND)
                && instruction.operand(Slot.SRC2) instanceof Immediate) {
            throw Rules.hazard("the addend of a matrix product must not be a constant");
        }
        if (opcode.unit() == Unit.FLAT && target.has(Feature.FLAT_OFFSET_BUG) && instruction.isSet(Field.OFFSET)) {
            throw Rules.hazard("the offset of a flat instruction is ignored for global memory");
        }
        if (opcode.unit() == Unit.BRANCH
                && target.has(Feature.BRANCH_OFFSET_3F_BUG)
                && instruction.operands().equals(List.of(Immediate.of(0x3f)))) {
            throw Rules.hazard("a branch over 63 dwords goes astray");
        }
        if (opcode == GpuOpcode.V_INTERP_P1_F32
                && target.has(Feature.SIXTEEN_LDS_BANKS)
                && instruction.operand(Slot.DST).equals(instruction.operand(Slot.SRC1))) {
            throw Rules.hazard("with 16 banks of LDS, an interpolation must not overwrite its source");
        }
        if (opcode.unit() == Unit.IMAGE
                && target.has(Feature.ALIGNED_VECTOR_TUPLES)
                && instruction.operand(Slot.ADDRESS) instanceof Register address
                && address.index() % 2 != 0) {
            throw Rules.hazard("the address of an image access must start in an even VGPR");
        }
        if (opcode.unit() == Unit.SCRATCH) {
            checkScratchOffset(instruction, target);
        }
        if (isStrict && instruction.second() instanceof GpuInstruction second) {
            checkPair(instruction, second, target);
        }
        if (isStrict && opcode.is(Flag.REVERSED) && DPP_ENCODINGS.contains(instruction.encoding())) {
            throw Rules.hazard("DPP may move the second source of a reversed instruction instead of the first");
        }
        if (isStrict && target.has(Feature.HAZARD_PACKED_SINGLES_SELECT) && selectsWrongly(instruction)) {
            throw Rules.hazard("with this op_sel the low half of the result is sometimes lost");
        }
    }

    private static void checkScratchOffset(GpuInstruction access, Target target) {
        int offset = access.get(Field.OFFSET);
        boolean hasVectorAddress = access.operand(Slot.ADDRESS) instanceof Register;
        boolean isFaulty = hasVectorAddress
                ? target.has(Feature.NEGATIVE_SCRATCH_OFFSET_BUG) && offset % Integer.BYTES != 0
                : !target.has(Feature.WAVE32);
        if (offset < 0 && isFaulty) {
            throw Rules.hazard("this scratch access goes wrong with a negative offset");
        }
    }

    private static void checkPair(GpuInstruction x, GpuInstruction y, Target target) {
        for (Slot slot : List.of(Slot.SRC0, Slot.SRC1, Slot.SRC2)) {
            if (!(y.operand(slot) instanceof Register second) || !second.isVector()) {
                continue;
            }
            if (target.has(Feature.HAZARD_VOPD_OVERWRITE) && second.equals(x.operand(Slot.DST))) {
                throw Rules.hazard("the first half of a pair overwrites a source of the second");
            }
            if (target.has(Feature.HAZARD_VOPD_SOURCE_PARITY)
                    && x.operand(slot) instanceof Register first
                    && first.isVector()
                    && (first.index() + second.index()) % 2 == 0) {
                throw Rules.hazard("the halves of a pair read v" + first.index() + " and v" + second.index()
                        + ", which have the same parity");
            }
        }
    }

    private static boolean selectsWrongly(GpuInstruction instruction) {
        int lowSelects = instruction.get(Field.OP_SEL);
        return switch (instruction.opcode()) {
            case V_PK_ADD_F32, V_PK_MUL_F32 -> lowSelects % 4 == 2;
            case V_PK_FMA_F32 -> lowSelects > 1;
            default -> false;
        };
    }
}
