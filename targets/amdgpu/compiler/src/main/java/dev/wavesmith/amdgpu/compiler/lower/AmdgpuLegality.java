package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.ReciprocalDivision;
import dev.wavesmith.optimizer.legalize.SignificantBits;
import dev.wavesmith.optimizer.legalize.TargetLegality;
import dev.wavesmith.optimizer.legalize.Words;
import java.util.List;

/** The types and operations that an AMD GPU has, and the rules for what only AMD's IR holds. */
public record AmdgpuLegality(Target target, Platform platform, LdsLayout lds) implements TargetLegality {
    private static final int WIDEST_ACCESS_BYTES = 64;
    private static final int WIDEST_BUFFER_ACCESS_BYTES = 16;

    @Override
    public boolean lacks(Family family, Instruction instruction) {
        return switch (family) {
            // The rule for widths has left just those that have an instruction.
            case INTEGER_INTRINSIC -> false;
            case INTRINSIC_WIDTH -> !isSaturatingSum(instruction);
            case FLOAT_INTRINSIC ->
                !isSaturatingConversion(instruction) && !FloatOperations.isExtremumWithInstruction(instruction, target);
            case FLOAT_FORMAT -> !roundsToBfloat(instruction);
            default -> true;
        };
    }

    private boolean isSaturatingSum(Instruction call) {
        return (call.is(Intrinsic.SADD_SAT)
                        || call.is(Intrinsic.SSUB_SAT)
                        || call.is(Intrinsic.UADD_SAT)
                        || call.is(Intrinsic.USUB_SAT))
                && call.type() == Type.I32
                && GpuOpcode.V_SUB_NC_I32.existsOn(target);
    }

    private boolean roundsToBfloat(Instruction cast) {
        return cast.is(Opcode.FPTRUNC)
                && cast.type() == Type.BFLOAT
                && cast.operand(0).type() == Type.FLOAT
                && GpuOpcode.V_CVT_PK_BF16_F32.existsOn(target);
    }

    /** The instruction that turns a {@code float} into an {@code i32} saturates by itself, and gives zero for a NaN. */
    private static boolean isSaturatingConversion(Instruction call) {
        return call.is(Intrinsic.FPTOSI_SAT)
                && call.type() == Type.I32
                && call.operand(0).type() == Type.FLOAT;
    }

    @Override
    public boolean holdsScalar(Type type) {
        if (type.isPointer()) {
            return !AmdgpuSpace.isBuffer(type.addressSpace());
        }
        return !type.isInteger() || type == Type.I32 || type == Type.I1 || type == Type.I64;
    }

    @Override
    public boolean packsLanes() {
        return true;
    }

    @Override
    public boolean worksOnPairs(Instruction operation) {
        return PackedOpcodes.of(operation, target) != null;
    }

    @Override
    public boolean hasHalfArithmetic() {
        return target.has(Feature.INSTRUCTIONS_16_BIT);
    }

    @Override
    public boolean hasCarries() {
        return true;
    }

    @Override
    public int widestAccess(int space, long alignment) {
        if (alignment < Words.BYTES && !toleratesAnyAlignment(space)) {
            return (int) alignment;
        }
        return space == AmdgpuSpace.BUFFER_POINTER ? WIDEST_BUFFER_ACCESS_BYTES : WIDEST_ACCESS_BYTES;
    }

    /** Under HSA the driver allows any address, unless it says otherwise. A buffer checks its bounds by the dword. */
    private boolean toleratesAnyAlignment(int space) {
        boolean inLds = target.has(Feature.UNALIGNED_LDS_ACCESS)
                && (target.cuMode() || !target.has(Feature.LDS_MISALIGNED_BUG));
        boolean inScratch = target.has(Feature.UNALIGNED_SCRATCH_ACCESS);
        return platform.isHsa()
                && !target.has(Feature.STRICT_ALIGNMENT_MODE)
                && switch (space) {
                    case AmdgpuSpace.GLOBAL, AmdgpuSpace.CONSTANT -> true;
                    case AmdgpuSpace.LDS -> inLds;
                    case AmdgpuSpace.PRIVATE -> inScratch;
                    case AmdgpuSpace.FLAT -> inLds && inScratch;
                    default -> false;
                };
    }

    @Override
    public List<Expansion> rulesForWholeValues() {
        return List.of(
                new DerivedIntrinsics(target, lds),
                new FloatEnvironment(),
                new WaveReductions(target),
                new LaneIntrinsics(),
                new DispatchFlatAccesses(target),
                new AtomicLowering(target));
    }

    @Override
    public List<Expansion> rulesForAccesses() {
        return List.of(new WidenConstantLoads());
    }

    @Override
    public List<Expansion> rulesForScalars(SignificantBits significantBits) {
        return List.of(
                new BufferPointers(),
                new ReciprocalDivision(significantBits, Intrinsic.AMDGCN_RCP),
                new FloatOperations(target),
                new SelectedExtrema());
    }
}
