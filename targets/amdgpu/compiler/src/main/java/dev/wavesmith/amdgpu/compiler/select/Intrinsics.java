package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.BARRIER;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_APPEND;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_CONSUME;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_GWS_BARRIER;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_GWS_INIT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_GWS_SEMA_BR;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_GWS_SEMA_P;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_GWS_SEMA_RELEASE_ALL;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_GWS_SEMA_V;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_READ_B64_TR_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_READ_B64_TR_B4;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_READ_B64_TR_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_READ_B96_TR_B6;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_TR_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_TR_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BREV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SENDMSG;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SENDMSGHALT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_TTRACEDATA_IMM;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFREV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BITOP3_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_I32_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERMLANE16_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERMLANE16_SWAP_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERMLANE16_VAR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERMLANE32_SWAP_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERMLANEX16_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERMLANEX16_VAR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PRNG_B32;

import dev.wavesmith.amdgpu.compiler.abi.AddressSpace;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Sends each intrinsic to the selector of its family, and selects those that only read an input or signal. */
final class Intrinsics extends Selector {
    private final IntegerArithmetic integers;
    private final BitOperations bits;
    private final FloatArithmetic floats;
    private final Segments segments;
    private final Images images;
    private final Buffers buffers;
    private final LaneOperations lanes;
    private final Permutes permutes;
    private final DotProducts dots;
    private final MatrixProducts matrices;
    private final LdsTransfers ldsTransfers;
    private final MachineState state;
    private final Traps traps;
    private final SmallFloats smallFloats;
    private final TransposingLoads transposingLoads;

    Intrinsics(
            Selection selection,
            IntegerArithmetic integers,
            BitOperations bits,
            FloatArithmetic floats,
            Segments segments,
            Addresses addresses) {
        super(selection);
        this.integers = integers;
        this.bits = bits;
        this.floats = floats;
        this.segments = segments;
        this.images = new Images(selection);
        this.buffers = new Buffers(selection);
        this.lanes = new LaneOperations(selection);
        this.permutes = new Permutes(selection);
        this.dots = new DotProducts(selection);
        this.matrices = new MatrixProducts(selection);
        this.ldsTransfers = new LdsTransfers(selection, addresses);
        this.state = new MachineState(selection);
        this.traps = new Traps(selection);
        this.smallFloats = new SmallFloats(selection);
        this.transposingLoads = new TransposingLoads(selection, addresses);
    }

    void select(Instruction call) {
        Intrinsic intrinsic = call.intrinsic();
        Operand result = call.type().isVoid() ? null : compute(call);
        if (result != null) {
            values.define(call, result);
        } else if (intrinsic.isImage()) {
            images.select(call);
        } else if (intrinsic == Intrinsic.AMDGCN_BUFFER_LOAD_LDS) {
            ldsTransfers.selectBufferLoad(call);
        } else if (intrinsic.isBuffer()) {
            buffers.select(call);
        } else {
            selectOther(call);
        }
    }

    /** The result of an intrinsic that gives one value, or null for any other. */
    private @Nullable Operand compute(Instruction call) {
        Inputs inputs = selection.inputs();
        return switch (call.intrinsic()) {
            case FMULADD -> floats.multiplyAdd(call);
            case MINNUM, MAXNUM -> floats.extremum(call);
            case FPTOSI_SAT -> compute(V_CVT_I32_F32, call.operand(0));
            case AMDGCN_FMED3 -> floats.median(call);
            case CANONICALIZE -> floats.canonicalize(call.operand(0));
            case AMDGCN_DIV_FMAS ->
                floats.scaledFma(
                        call,
                        source(call.operand(0)),
                        source(call.operand(1)),
                        source(call.operand(2)),
                        values.get(call.operand(3)));
            case SMIN, SMAX, UMIN, UMAX -> integers.extremum(ofDwords(call));
            case ABS -> integers.absolute(ofDwords(call).operand(0));
            case CTPOP -> bits.populationCount(ofDwords(call).operand(0));
            case CTLZ, CTTZ -> bits.countZeros(ofDwords(call));
            case BSWAP -> bits.swapBytes(ofDwords(call).operand(0));
            case FSHR -> bits.funnelShiftRight(ofDwords(call));
            case BITREVERSE ->
                selection
                        .dwords()
                        .unary(
                                S_BREV_B32,
                                V_BFREV_B32,
                                values.low(ofDwords(call).operand(0)));
            case AMDGCN_WORKITEM_ID_X -> inputs.workItemId(0);
            case AMDGCN_WORKITEM_ID_Y -> inputs.workItemId(1);
            case AMDGCN_WORKITEM_ID_Z -> inputs.workItemId(2);
            case AMDGCN_WORKGROUP_ID_X -> inputs.get(Input.WORKGROUP_ID_X);
            case AMDGCN_WORKGROUP_ID_Y -> inputs.get(Input.WORKGROUP_ID_Y);
            case AMDGCN_WORKGROUP_ID_Z -> inputs.get(Input.WORKGROUP_ID_Z);
            case AMDGCN_DISPATCH_PTR -> inputs.get(Input.DISPATCH_POINTER);
            case AMDGCN_DISPATCH_ID -> inputs.get(Input.DISPATCH_ID);
            case AMDGCN_QUEUE_PTR -> inputs.get(Input.QUEUE_POINTER);
            case AMDGCN_LDS_KERNEL_ID -> inputs.get(Input.LDS_KERNEL_ID);
            case AMDGCN_KERNARG_SEGMENT_PTR ->
                selection.function().isKernel() ? inputs.get(Input.KERNARG_POINTER) : Bits.ZERO;
            case AMDGCN_IMPLICITARG_PTR -> inputs.implicitArgumentPointer();
            case AMDGCN_WAVEFRONTSIZE -> Bits.of(target.waveSize());
            case AMDGCN_IS_SHARED -> segments.isIn(call.operand(0), AddressSpace.LDS);
            case AMDGCN_IS_PRIVATE -> segments.isIn(call.operand(0), AddressSpace.PRIVATE);
            case STACKSAVE -> selection.stack().address(Convention.STACK_POINTER, 0);
            case READ_REGISTER -> state.readRegister(call);
            case RETURNADDRESS -> state.returnAddress(call);
            case AMDGCN_RELOC_CONSTANT -> state.relocatedConstant(call);
            case AMDGCN_S_SENDMSG_RTN -> state.messageWithAnswer(call);
            case AMDGCN_MOV_DPP, AMDGCN_UPDATE_DPP -> permutes.withinRows(call);
            case AMDGCN_MOV_DPP8 -> permutes.withinEights(call);
            case AMDGCN_PERMLANE16 -> permutes.permute(call, V_PERMLANE16_B32);
            case AMDGCN_PERMLANEX16 -> permutes.permute(call, V_PERMLANEX16_B32);
            case AMDGCN_PERMLANE16_VAR -> permutes.permute(call, V_PERMLANE16_VAR_B32);
            case AMDGCN_PERMLANEX16_VAR -> permutes.permute(call, V_PERMLANEX16_VAR_B32);
            case AMDGCN_DS_APPEND -> ldsTransfers.count(call, DS_APPEND);
            case AMDGCN_DS_CONSUME -> ldsTransfers.count(call, DS_CONSUME);
            case AMDGCN_MFMA, AMDGCN_SMFMAC, AMDGCN_WMMA, AMDGCN_SWMMAC ->
                ScaledProducts.includes(call) ? new ScaledProducts(selection).select(call) : matrices.select(call);
            case AMDGCN_CVT_SCALEF32,
                    AMDGCN_CVT_SR,
                    AMDGCN_CVT_F32_FP8,
                    AMDGCN_CVT_F32_BF8,
                    AMDGCN_CVT_PK_F32_FP8,
                    AMDGCN_CVT_PK_F32_BF8,
                    AMDGCN_CVT_PK_FP8_F32,
                    AMDGCN_CVT_PK_BF8_F32 -> smallFloats.select(call);
            case AMDGCN_DS_READ_TR4_B64 -> transposingLoads.select(call, DS_READ_B64_TR_B4);
            case AMDGCN_DS_READ_TR6_B96 -> transposingLoads.select(call, DS_READ_B96_TR_B6);
            case AMDGCN_DS_READ_TR8_B64 -> transposingLoads.select(call, DS_READ_B64_TR_B8);
            case AMDGCN_DS_READ_TR16_B64 -> transposingLoads.select(call, DS_READ_B64_TR_B16);
            case AMDGCN_GLOBAL_LOAD_TR_B64 -> transposingLoads.select(call, GLOBAL_LOAD_TR_B64);
            case AMDGCN_GLOBAL_LOAD_TR_B128 -> transposingLoads.select(call, GLOBAL_LOAD_TR_B128);
            case AMDGCN_BITOP3 -> byTruthTable(call);
            case AMDGCN_IMPLICIT_BUFFER_PTR -> state.implicitBuffer();
            case AMDGCN_WAVE_ID -> state.waveId();
            case AMDGCN_S_BARRIER_SIGNAL_ISFIRST -> state.signalBarrier(call);
            case AMDGCN_PRNG_B32 -> compute(V_PRNG_B32, call.operand(0));
            default -> dots.select(call);
        };
    }

    private Operand byTruthTable(Instruction call) {
        MachineInstruction operation = prepare(V_BITOP3_B32, call.operand(0), call.operand(1), call.operand(2));
        Fields table = Fields.NONE.withTruthTable(immediate(call, 3) & 0xff);
        operation
                .set(Field.TRUTH_TABLE_LOW, table.get(Field.TRUTH_TABLE_LOW))
                .set(Field.TRUTH_TABLE_HIGH, table.get(Field.TRUTH_TABLE_HIGH));
        if (values.dwordCount(call.type()) != 1) {
            throw selection.cannotSelect(call);
        }
        return builder.add(operation).operand(0);
    }

    private Instruction ofDwords(Instruction call) {
        if (call.operand(0).type() != Type.I32) {
            throw selection.cannotSelect(call);
        }
        return call;
    }

    private void selectOther(Instruction call) {
        switch (call.intrinsic()) {
            case FABS, COPYSIGN -> values.defineParts(call, floats.changeSign(call));
            case UADD_WITH_OVERFLOW -> integers.selectWithCarry(ofDwords(call), false);
            case USUB_WITH_OVERFLOW -> integers.selectWithCarry(ofDwords(call), true);
            case AMDGCN_DIV_SCALE -> {
                MachineInstruction scaling = floats.scale(call.operand(0), call.operand(1), immediate(call, 2) != 0);
                values.defineParts(call, scaling.operand(0), scaling.operand(1));
            }
            case AMDGCN_ADDRSPACECAST_NONNULL -> segments.selectCast(call);
            case AMDGCN_S_BUFFER_LOAD -> buffers.selectScalarLoad(call);
            case AMDGCN_LOAD_TO_LDS, AMDGCN_GLOBAL_LOAD_LDS -> ldsTransfers.selectGlobalLoad(call);
            case AMDGCN_PERMLANE16_SWAP -> permutes.swap(call, V_PERMLANE16_SWAP_B32);
            case AMDGCN_PERMLANE32_SWAP -> permutes.swap(call, V_PERMLANE32_SWAP_B32);
            case AMDGCN_DS_GWS_INIT -> state.synchronizeGlobally(call, DS_GWS_INIT);
            case AMDGCN_DS_GWS_BARRIER -> state.synchronizeGlobally(call, DS_GWS_BARRIER);
            case AMDGCN_DS_GWS_SEMA_V -> state.synchronizeGlobally(call, DS_GWS_SEMA_V);
            case AMDGCN_DS_GWS_SEMA_P -> state.synchronizeGlobally(call, DS_GWS_SEMA_P);
            case AMDGCN_DS_GWS_SEMA_BR -> state.synchronizeGlobally(call, DS_GWS_SEMA_BR);
            case AMDGCN_DS_GWS_SEMA_RELEASE_ALL -> state.synchronizeGlobally(call, DS_GWS_SEMA_RELEASE_ALL);
            case AMDGCN_S_TTRACEDATA -> state.traceData(call);
            case AMDGCN_S_TTRACEDATA_IMM -> builder.emit(S_TTRACEDATA_IMM, Bits.of(immediate(call, 0)));
            case STACKRESTORE -> selection.stack().setStackPointer(values.in(Bank.SGPR, call.operand(0)));
            case AMDGCN_WAVE_BARRIER, AMDGCN_UNREACHABLE -> builder.append(new MachineInstruction(BARRIER));
            case AMDGCN_SCHED_BARRIER -> hintSchedule(GpuOpcode.SCHEDULE_BARRIER, call);
            case AMDGCN_SCHED_GROUP_BARRIER -> hintSchedule(GpuOpcode.SCHEDULE_GROUP, call);
            case AMDGCN_IGLP_OPT -> hintSchedule(GpuOpcode.SCHEDULE_STRATEGY, call);
            case TRAP, UBSANTRAP -> traps.abort();
            case DEBUGTRAP -> traps.breakpoint();
            case AMDGCN_S_SENDMSG, AMDGCN_S_SENDMSGHALT -> {
                builder.setM0(values.low(call.operand(1)));
                builder.emit(
                        call.is(Intrinsic.AMDGCN_S_SENDMSG) ? S_SENDMSG : S_SENDMSGHALT, Bits.of(immediate(call, 0)));
            }
            default -> selectInstruction(call);
        }
    }

    private void hintSchedule(GpuOpcode hint, Instruction call) {
        Operand[] arguments = new Operand[hint.operandCount()];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = Bits.of(immediate(call, index));
        }
        builder.append(new MachineInstruction(hint, arguments));
    }

    private void selectInstruction(Instruction call) {
        int bits = call.argumentCount() == 0 ? 0 : values.bits(call.operand(0).type());
        GpuOpcode opcode = IntrinsicOpcodes.of(call.intrinsic(), bits);
        if (opcode == null) {
            lanes.select(call);
            return;
        }
        MachineInstruction instruction =
                builder.add(prepare(opcode, call.arguments().toArray(new Value[0])));
        if (!call.type().isVoid()) {
            if (instruction.registers(0).dwords() != values.dwordCount(call.type())) {
                throw selection.cannotSelect(call);
            }
            values.define(call, instruction.operand(0));
        }
    }
}
