package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.amdgpu.compiler.abi.FunctionAttribute.Bounds;
import dev.wavesmith.amdgpu.isa.Capacities;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;

/**
 * What a function's attributes say about its work-groups, and the registers that this leaves it.
 *
 * <p>All waves of a work-group have to be resident at once, so the larger a group may be, the fewer registers each wave
 * may have. Requests that contradict that, or the hardware, are passed over, as LLVM does.
 */
public final class FunctionLimits {
    /** The most work-items that any work-group has. */
    public static final int MAX_GROUP_SIZE = 1024;

    private static final int DIMENSIONS = 3;
    private static final int VCC_SGPRS = 2;
    /** Also what the widest matrix product needs. */
    private static final int CALLER_SAVED_AGPRS = 32;
    /** Work-groups of several waves that can wait at barriers on one compute unit. */
    private static final int BARRIERS_PER_COMPUTE_UNIT = 16;

    private final Function function;
    private final Target target;
    /** Zero where the size is not known. */
    private final int[] requiredSizes = new int[DIMENSIONS];

    private final int minGroupSize;
    private final int maxGroupSize;
    private final boolean statesGroupSize;
    private final int minWaves;
    private final int maxWaves;
    private final int vgprBudget;
    private final boolean capsVgprs;
    private final int agprBudget;

    /** The VGPRs that stay free for the padding of D16 image accesses; -1 until it is asked for, as it takes a walk. */
    private int imagePadding = -1;

    private final int sgprBudget;

    private FunctionLimits(Function function, Target target) {
        this.function = function;
        this.target = target;
        CallingConvention convention = function.callingConvention();
        boolean isGraphics = convention.isShader() && convention != CallingConvention.AMDGPU_CS;
        Bounds usualGroup = new Bounds(1, isGraphics ? target.waveSize() : MAX_GROUP_SIZE);
        int required = readRequiredSizes(function);
        Bounds group = required > 0
                ? new Bounds(required, required)
                : FunctionAttribute.GROUP_SIZE.bounds(function, usualGroup);
        boolean isValid = group.liesWithin(1, MAX_GROUP_SIZE);
        minGroupSize = isValid ? group.min() : usualGroup.min();
        maxGroupSize = isValid ? group.max() : usualGroup.max();
        statesGroupSize = isValid && (required > 0 || FunctionAttribute.GROUP_SIZE.isStated(function));

        Bounds usualWaves = new Bounds(
                Math.ceilDiv(wavesPerGroup(), target.simdsPerWorkgroup()),
                target.capacities().wavesPerSimd());
        Bounds asked = FunctionAttribute.WAVES.bounds(function, usualWaves);
        Bounds waves = asked.liesWithin(usualWaves.min(), usualWaves.max()) ? asked : usualWaves;
        minWaves = waves.min();
        maxWaves = waves.max();
        // The last VGPR is then left for the padding that the bug calls for.
        int padding = target.has(Feature.HAZARD_SHIFT_64_LAST_VGPR) ? 1 : 0;
        vgprBudget = lowerBy(function, FunctionAttribute.VGPRS, target.vgprsAtOccupancy(minWaves) - padding, 0);
        capsVgprs = vgprBudget < target.vgprsAtOccupancy(minWaves) - padding;
        agprBudget = target.has(Feature.AGPRS) ? agprsFor(convention) : 0;
        sgprBudget = lowerBy(
                function, FunctionAttribute.SGPRS, sgprsAtOccupancy(minWaves), specialSgprs(target, true, true));
    }

    public static FunctionLimits of(Function function, Target target) {
        return new FunctionLimits(function, target);
    }

    /** A cap on VGPRs covers the AGPRs of the same file. A callee takes only those that it need not save. */
    private int agprsFor(CallingConvention convention) {
        if (capsVgprs && target.has(Feature.UNIFIED_VECTOR_REGISTERS)) {
            return 0;
        }
        boolean isEntry = convention.isKernel() || convention.isShader();
        int most = isEntry ? Math.max(vgprBudget + 1 & ~1, CALLER_SAVED_AGPRS) : CALLER_SAVED_AGPRS;
        if (!isEntry
                && target.has(Feature.UNIFIED_VECTOR_REGISTERS)
                && FunctionAttribute.AGPRS.integer(function, -1) == 0) {
            return 0; // Its callers may have set none aside.
        }
        int fitting = agprsBeside(vgprBudget);
        return Math.min(
                target.has(Feature.MATRIX_SUMS_IN_AGPRS) ? Math.max(fitting, CALLER_SAVED_AGPRS) : fitting, most);
    }

    /** Returns the number of work-items in a group, or 0 if the function does not fix it. */
    private int readRequiredSizes(Function function) {
        MetadataNode sizes = function.metadata("reqd_work_group_size");
        if (sizes == null || sizes.operandCount() != DIMENSIONS) {
            return 0;
        }
        int product = 1;
        for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
            requiredSizes[dimension] = Math.clamp(sizes.integer(dimension, 0), 0, MAX_GROUP_SIZE);
            product *= requiredSizes[dimension];
        }
        return product;
    }

    private static int lowerBy(Function function, FunctionAttribute cap, int budget, int reserved) {
        long asked = cap.integer(function, 0) - reserved;
        return asked > 0 && asked < budget ? (int) asked : budget;
    }

    /** The SGPRs that VCC, FLAT_SCRATCH and XNACK_MASK take after the numbered ones. Each includes those before it. */
    public static int specialSgprs(Target target, boolean usesVcc, boolean usesFlatScratch) {
        if (!target.has(Feature.FIXED_SGPR_ALLOCATION)) {
            if (usesFlatScratch || target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) {
                return target.has(Feature.ROOM_FOR_XNACK_MASK) ? 6 : 4;
            } else if (target.xnack().mayBeOn()) {
                return 4;
            }
        }
        return usesVcc ? VCC_SGPRS : 0;
    }

    public int minGroupSize() {
        return minGroupSize;
    }

    public int maxGroupSize() {
        return maxGroupSize;
    }

    /** False if the group size is only the default, which is the usual reason for a small VGPR budget. */
    public boolean statesGroupSize() {
        return statesGroupSize;
    }

    /** The largest work-item id in a dimension from 0 to 2. */
    public int maxWorkItemId(int dimension) {
        return (requiredSizes[dimension] > 0 ? requiredSizes[dimension] : maxGroupSize) - 1;
    }

    public int wavesPerGroup() {
        return Math.ceilDiv(maxGroupSize, target.waveSize());
    }

    /** The occupancy that the function must reach. */
    public int minWaves() {
        return minWaves;
    }

    /** The occupancy beyond which the function wants no registers saved. */
    public int maxWaves() {
        return maxWaves;
    }

    /** The function may use the VGPRs below this number. */
    public int vgprBudget() {
        if (imagePadding < 0) {
            imagePadding = target.has(Feature.IMAGE_D16_GATHER_BUG) && hasHalfImageAccess() ? 2 : 0;
        }
        // A callee's frame is made last, and takes VGPRs that nothing else uses to save SGPRs in their lanes.
        int saveLanes = function.isKernel() || function.callingConvention().isShader()
                ? 0
                : Math.ceilDiv(sgprBudget, target.waveSize());
        return vgprBudget - imagePadding - saveLanes;
    }

    private boolean hasHalfImageAccess() {
        for (Instruction call : function.calls(
                callee -> callee == Intrinsic.AMDGCN_IMAGE_GATHER4 || callee == Intrinsic.AMDGCN_IMAGE_STORE)) {
            if (holdsHalves((call.is(Intrinsic.AMDGCN_IMAGE_STORE) ? call.operand(0) : call).type())) {
                return true;
            }
        }
        return false;
    }

    /** A gather that reports failures gives its texels as the first field of a struct. */
    private static boolean holdsHalves(Type data) {
        return (data.isAggregate() ? data.elementType(0) : data).scalar().bits() == Short.SIZE;
    }

    /** Values may be assigned the AGPRs below this number. */
    public int agprBudget() {
        return agprBudget;
    }

    /** The most AGPRs that fit beside so many VGPRs. */
    public int agprsBeside(int vgprs) {
        int shared = target.has(Feature.UNIFIED_VECTOR_REGISTERS)
                ? Math.ceilDiv(vgprs, target.vgprGranule()) * target.vgprGranule()
                : 0;
        int total = target.vgprsPerSimd() / minWaves / target.vgprGranule() * target.vgprGranule();
        return target.has(Feature.AGPRS) ? Math.clamp(total - (long) shared, 0, Target.ADDRESSABLE_VGPRS) : 0;
    }

    /** Whether {@code amdgpu-num-vgpr} is what limits the VGPRs. */
    public boolean capsVgprs() {
        return capsVgprs;
    }

    /** The function may use the numbered SGPRs below this number; the special ones are already taken off. */
    public int sgprBudget() {
        return sgprBudget;
    }

    /** The most numbered SGPRs that a wave may use if so many waves are to fit a SIMD. */
    public int sgprsAtOccupancy(int waves) {
        Capacities capacities = target.capacities();
        if (target.has(Feature.FIXED_SGPR_ALLOCATION)) {
            return capacities.addressableSgprs();
        }
        int allocated = capacities.sgprsPerSimd() / waves / capacities.sgprGranule() * capacities.sgprGranule();
        // Before XNACK came, the special SGPRs were taken out of the addressable ones.
        int usable = target.has(Feature.XNACK) ? allocated : Math.min(allocated, capacities.addressableSgprs());
        return Math.min(usable - specialSgprs(target, true, true), capacities.addressableSgprs());
    }

    /** Waves on a SIMD when each uses so many SGPRs, the special ones included. */
    public int occupancyWithSgprs(int sgprs) {
        Capacities capacities = target.capacities();
        if (target.has(Feature.FIXED_SGPR_ALLOCATION)) {
            return capacities.wavesPerSimd();
        }
        return Math.clamp(capacities.sgprsPerSimd() / Math.max(sgprs, 1), 1, capacities.wavesPerSimd());
    }

    /** Waves on a SIMD when whole work-groups of the largest size, each with so much LDS, fill the compute unit. */
    public int occupancyWithLds(int ldsBytes) {
        return occupancyOfGroups(target, maxGroupSize, ldsBytes);
    }

    /** The same for work-groups of any size. */
    public static int occupancyOfGroups(Target target, int groupSize, int ldsBytes) {
        int wavesPerGroup = Math.ceilDiv(groupSize, target.waveSize());
        int simds = target.simdsPerWorkgroup();
        int most = target.capacities().wavesPerSimd();
        int groups = most * simds / wavesPerGroup;
        if (wavesPerGroup > 1) {
            groups = Math.min(groups, BARRIERS_PER_COMPUTE_UNIT * (target.cuMode() ? 1 : 2));
        }
        groups = Math.min(groups, target.sharedLdsBytes() / Math.max(ldsBytes, 1));
        return Math.clamp(Math.ceilDiv(groups * wavesPerGroup, simds), 1, most);
    }

    /** Waves on a SIMD under all the hardware's limits together; {@code sgprs} includes the special ones. */
    public int occupancy(int vgprs, int sgprs, int ldsBytes) {
        return Math.min(
                Math.min(target.occupancyWithVgprs(vgprs), occupancyWithSgprs(sgprs)), occupancyWithLds(ldsBytes));
    }
}
