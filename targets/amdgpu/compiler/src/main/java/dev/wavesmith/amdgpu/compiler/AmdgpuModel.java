package dev.wavesmith.amdgpu.compiler;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.flow.Waterfall;
import dev.wavesmith.amdgpu.compiler.flow.WaveDivergence;
import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.lower.InferUnusedInputs;
import dev.wavesmith.amdgpu.compiler.lower.IntrinsicIdentities;
import dev.wavesmith.amdgpu.compiler.lower.KernelArgumentLoads;
import dev.wavesmith.amdgpu.compiler.lower.KnownGrid;
import dev.wavesmith.amdgpu.compiler.lower.PackedOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the optimizer needs to know about an AMD GPU. */
public record AmdgpuModel(Target target) implements TargetModel {
    private static final int WIDEST_SCALAR_LOAD_BYTES = 64;
    /** The share of a function's VGPRs that its dynamically indexed arrays may take. */
    private static final int ARRAY_SHARE_DIVISOR = 4;
    /** Each dynamic index costs a select for every element. */
    private static final int LONGEST_ARRAY_DWORDS = 32;

    @Override
    public long knownZeroBits(Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_WORKITEM_ID_X -> above(call, 0);
            case AMDGCN_WORKITEM_ID_Y -> above(call, 1);
            case AMDGCN_WORKITEM_ID_Z -> above(call, 2);
            default -> 0;
        };
    }

    private long above(Instruction id, int dimension) {
        int largest = FunctionLimits.of(id.function(), target).maxWorkItemId(dimension);
        return largest == 0 ? -1 : -2L * Integer.highestOneBit(largest);
    }

    @Override
    public boolean allowsAccess(Instruction access, int bytes, long alignment) {
        int widest = switch (access.pointer().type().addressSpace()) {
            case AmdgpuSpace.CONSTANT, AmdgpuSpace.CONSTANT_32_BIT -> WIDEST_SCALAR_LOAD_BYTES;
            case AmdgpuSpace.PRIVATE -> ScratchAccess.widestBytes(target);
            default -> MemoryOpcodes.WIDEST_BYTES;
        };
        return bytes <= widest && (alignment >= Integer.BYTES || toleratesAnyAlignment(access));
    }

    /** Under HSA the driver lets global memory be accessed at any address. */
    private boolean toleratesAnyAlignment(Instruction access) {
        return access.pointer().type().addressSpace() == AmdgpuSpace.GLOBAL
                && !target.has(Feature.STRICT_ALIGNMENT_MODE)
                && Platform.of(access.module()).isHsa();
    }

    @Override
    public int vectorBudget(Function function) {
        int dwords = FunctionLimits.of(function, target).vgprBudget() / ARRAY_SHARE_DIVISOR;
        return Math.min(dwords, LONGEST_ARRAY_DWORDS) * Integer.BYTES;
    }

    @Override
    public boolean hostPassesGlobalPointers() {
        return true;
    }

    @Override
    public boolean castKeepsBits(int from, int to) {
        return from == to || (isFullAddress(from) && isFullAddress(to));
    }

    private static boolean isFullAddress(int space) {
        return space == AmdgpuSpace.FLAT || space == AmdgpuSpace.GLOBAL || space == AmdgpuSpace.CONSTANT;
    }

    @Override
    public Value originOf(Value pointer) {
        return Objects.requireNonNullElse(KernelArgumentLoads.argumentOf(pointer), pointer);
    }

    @Override
    public AddressSpaces.Region memoryOf(Instruction call) {
        Intrinsic intrinsic = call.intrinsic();
        boolean usesDescriptor =
                intrinsic.isImage() || (intrinsic.isBuffer() && intrinsic != Intrinsic.AMDGCN_BUFFER_LOAD_LDS);
        return usesDescriptor ? AddressSpaces.Region.GLOBAL : AddressSpaces.Region.UNKNOWN;
    }

    @Override
    public boolean isBarrier(Instruction instruction) {
        return switch (instruction.intrinsic()) {
            case AMDGCN_S_BARRIER,
                    AMDGCN_S_BARRIER_SIGNAL,
                    AMDGCN_S_BARRIER_WAIT,
                    AMDGCN_WAVE_BARRIER,
                    AMDGCN_SCHED_BARRIER,
                    AMDGCN_SCHED_GROUP_BARRIER,
                    AMDGCN_IGLP_OPT -> true;
            default -> false;
        };
    }

    @Override
    public boolean liesWithinGroup(String syncScope) {
        return syncScope.startsWith("workgroup")
                || syncScope.startsWith("wavefront")
                || syncScope.startsWith("singlethread");
    }

    @Override
    public boolean isUniformCall(Instruction call) {
        return WaveDivergence.leavesScalars(call);
    }

    @Override
    public boolean isDivergentCall(Instruction call) {
        return Waterfall.serves(call);
    }

    @Override
    public boolean isMarkedUnwritten(Instruction load) {
        return load.metadata("amdgpu.noclobber") != null;
    }

    @Override
    public boolean worksOnPairs(Instruction operation) {
        return PackedOpcodes.of(operation, target) != null;
    }

    @Override
    public @Nullable Value simplify(Builder b, Instruction instruction) {
        return instruction.is(Opcode.LOAD)
                ? KnownGrid.fold(b, instruction)
                : IntrinsicIdentities.simplify(b, instruction);
    }

    @Override
    public Map<String, Pass> ownPasses() {
        return Map.of("amdgpu-attributor", new InferUnusedInputs());
    }
}
