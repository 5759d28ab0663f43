package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_INREG_P2_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P10_F16_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P10_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P10_RTZ_F16_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P2_F16_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P2_RTZ_F16_F32;

import dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions;
import dev.wavesmith.amdgpu.compiler.lanes.QuadNeeds;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** Sends the intrinsics of graphics stages to their selectors, and follows where helper lanes are needed. */
final class Graphics extends Selector {
    // Which sources of an interpolation hold two halves.
    private static final int FIRST_AND_THIRD = 0b101;
    private static final int FIRST = 0b001;

    private final Quads quads;
    private final StrictRegions regions;
    private final Exports exports;
    private final Interpolation interpolation;
    private final RayTracing rays;
    private final OrderedCounts counts;
    private final ArgumentSums sums;

    Graphics(Selection selection, WholeWaveRegions plan, Addresses addresses) {
        super(selection);
        quads = new Quads(selection);
        regions = new StrictRegions(selection, plan);
        exports = new Exports(selection);
        interpolation = new Interpolation(selection, quads);
        rays = new RayTracing(selection);
        counts = new OrderedCounts(selection, addresses);
        sums = new ArgumentSums(selection);
    }

    void enter(Block block) {
        quads.enter(block);
    }

    /** Follows the arrival of the arguments. */
    void start() {
        CallingConvention convention = selection.function().callingConvention();
        if (convention == CallingConvention.AMDGPU_PS) {
            interpolation.start();
        } else if (convention.isShader()) {
            sums.start();
        }
    }

    /** Sees every instruction first, and returns whether it has selected it. */
    boolean select(Instruction instruction) {
        if (instruction.opcode().isTerminator()) {
            quads.leave(instruction.block());
        }
        boolean isSelected = regions.select(instruction) || (instruction.is(Opcode.CALL) && selectCall(instruction));
        if (isSelected) {
            selection.machineFunction().markLaneModes();
        }
        return isSelected || (instruction.is(Opcode.ADD) && sums.includes(instruction));
    }

    void after(Instruction instruction) {
        if (QuadNeeds.isNeededBy(instruction) && !instruction.is(Intrinsic.AMDGCN_WQM)) {
            quads.markNeed(instruction);
            selection.machineFunction().markLaneModes();
        }
    }

    private boolean selectCall(Instruction call) {
        switch (call.intrinsic()) {
            case AMDGCN_WQM, AMDGCN_SOFTWQM -> quads.selectCopy(call);
            case AMDGCN_KILL, AMDGCN_WQM_DEMOTE -> quads.selectDiscard(call);
            case AMDGCN_INIT_EXEC, AMDGCN_INIT_EXEC_FROM_INPUT, AMDGCN_INIT_WHOLE_WAVE ->
                quads.selectInitialLanes(call);
            case AMDGCN_EXP, AMDGCN_EXP_ROW, AMDGCN_EXP_COMPR -> exports.select(call);
            case AMDGCN_S_WAIT_EVENT_EXPORT_READY -> counts.awaitExportReady();
            case AMDGCN_IMAGE_BVH_INTERSECT_RAY -> rays.intersect(call);
            case AMDGCN_IMAGE_BVH_DUAL_INTERSECT_RAY ->
                rays.intersectSeveral(call, GpuOpcode.IMAGE_BVH_DUAL_INTERSECT_RAY);
            case AMDGCN_IMAGE_BVH8_INTERSECT_RAY -> rays.intersectSeveral(call, GpuOpcode.IMAGE_BVH8_INTERSECT_RAY);
            case AMDGCN_DS_BVH_STACK_RTN, AMDGCN_DS_BVH_STACK_PUSH4_POP1_RTN ->
                rays.pushAndPop(call, GpuOpcode.DS_BVH_STACK_RTN_B32);
            case AMDGCN_DS_BVH_STACK_PUSH8_POP1_RTN -> rays.pushAndPop(call, GpuOpcode.DS_BVH_STACK_PUSH8_POP1_RTN_B32);
            case AMDGCN_DS_BVH_STACK_PUSH8_POP2_RTN -> rays.pushAndPop(call, GpuOpcode.DS_BVH_STACK_PUSH8_POP2_RTN_B64);
            default -> {
                Operand result = compute(call);
                if (result != null) {
                    values.defineParts(call, result);
                }
                return result != null;
            }
        }
        return true;
    }

    private @Nullable Operand compute(Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_PS_LIVE, AMDGCN_LIVE_MASK ->
                builder.append(builder.prepare(GpuOpcode.LIVE_LANES)).operand(0);
            case AMDGCN_WQM_VOTE -> quads.vote(call);
            case AMDGCN_INTERP_MOV -> interpolation.constant(call);
            case AMDGCN_INTERP_P1 -> interpolation.first(call);
            case AMDGCN_INTERP_P2 -> interpolation.second(call);
            case AMDGCN_INTERP_P1_F16 -> interpolation.firstOfHalf(call);
            case AMDGCN_INTERP_P2_F16 -> interpolation.secondOfHalf(call);
            case AMDGCN_LDS_PARAM_LOAD, AMDGCN_LDS_DIRECT_LOAD -> interpolation.load(call);
            case AMDGCN_INTERP_INREG_P10 -> interpolation.fromRegisters(call, V_INTERP_P10_F32, 0);
            case AMDGCN_INTERP_INREG_P2 -> interpolation.fromRegisters(call, V_INTERP_INREG_P2_F32, 0);
            case AMDGCN_INTERP_INREG_P10_F16 ->
                interpolation.fromRegisters(call, V_INTERP_P10_F16_F32, FIRST_AND_THIRD);
            case AMDGCN_INTERP_INREG_P2_F16 -> interpolation.fromRegisters(call, V_INTERP_P2_F16_F32, FIRST);
            case AMDGCN_INTERP_P10_RTZ_F16 ->
                interpolation.fromRegisters(call, V_INTERP_P10_RTZ_F16_F32, FIRST_AND_THIRD);
            case AMDGCN_INTERP_P2_RTZ_F16 -> interpolation.fromRegisters(call, V_INTERP_P2_RTZ_F16_F32, FIRST);
            case AMDGCN_DS_ORDERED_ADD, AMDGCN_DS_ORDERED_SWAP -> counts.count(call);
            case AMDGCN_DS_ADD_GS_REG_RTN -> counts.updateStreamRegister(call, GpuOpcode.DS_ADD_GS_REG_RTN);
            case AMDGCN_DS_SUB_GS_REG_RTN -> counts.updateStreamRegister(call, GpuOpcode.DS_SUB_GS_REG_RTN);
            case AMDGCN_GLOBAL_ATOMIC_ORDERED_ADD_B64 -> counts.addInMemory(call);
            case AMDGCN_POPS_EXITING_WAVE_ID -> counts.exitingWave();
            default -> null;
        };
    }
}
