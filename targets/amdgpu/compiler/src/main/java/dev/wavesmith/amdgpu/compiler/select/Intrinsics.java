package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.BARRIER;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.AmdgpuSpace;

/**
 * The map from intrinsics to the selectors of their families. One that is not in it is a single instruction, which the
 * last column of the instruction table names.
 */
final class Intrinsics extends Selector {
    private final IntegerArithmetic integers;
    private final BitOperations bits;
    private final FloatArithmetic floats;
    private final Segments segments;
    private final IntrinsicOpcodes opcodes;
    private final Images images;
    private final Buffers buffers;
    private final LaneOperations lanes;
    private final Permutes permutes;
    private final DotProducts dots;
    private final MatrixProducts matrices;
    private final LdsTransfers ldsTransfers;
    private final MachineState state;
    private final MemoryModel model;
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
        this.opcodes = new IntrinsicOpcodes(selection);
        this.images = new Images(selection, opcodes);
        this.buffers = new Buffers(selection, addresses);
        this.lanes = new LaneOperations(selection);
        this.permutes = new Permutes(selection);
        this.dots = new DotProducts(selection);
        this.matrices = new MatrixProducts(selection, opcodes);
        this.ldsTransfers = new LdsTransfers(selection, addresses);
        this.state = new MachineState(selection);
        this.model = new MemoryModel(selection);
        this.traps = new Traps(selection);
        this.smallFloats = new SmallFloats(selection);
        this.transposingLoads = new TransposingLoads(selection, addresses);
    }

    void select(Instruction call) {
        Inputs inputs = selection.inputs();
        switch (call.intrinsic()) {
            // Arithmetic with more than one way to select it.
            case FMULADD -> values.define(call, floats.multiplyAdd(call));
            case MINNUM, MAXNUM -> values.define(call, floats.extremum(call));
            case MINIMUM, MAXIMUM -> values.define(call, floats.extremumOrNan(call));
            case FABS, COPYSIGN -> values.defineParts(call, floats.changeSign(call));
            case CANONICALIZE -> values.define(call, floats.canonicalize(call.operand(0)));
            case AMDGCN_UBFE, AMDGCN_SBFE -> selectField(call);
            case AMDGCN_FMED3 -> values.define(call, floats.median(call));
            case AMDGCN_DIV_SCALE -> floats.selectScale(call);
            case AMDGCN_DIV_FMAS -> values.define(call, floats.scaledFma(call));
            case SMIN, SMAX, UMIN, UMAX -> values.define(call, integers.extremum(ofDwords(call)));
            case SADD_SAT, SSUB_SAT, UADD_SAT, USUB_SAT -> values.define(call, integers.saturating(ofDwords(call)));
            case ABS -> values.define(call, integers.absolute(ofDwords(call).operand(0)));
            case UADD_WITH_OVERFLOW -> integers.selectWithCarry(ofDwords(call), false);
            case USUB_WITH_OVERFLOW -> integers.selectWithCarry(ofDwords(call), true);
            case CTPOP ->
                values.define(call, bits.populationCount(ofDwords(call).operand(0)));
            case CTLZ, CTTZ -> values.define(call, bits.countZeros(ofDwords(call)));
            case BSWAP -> values.define(call, bits.swapBytes(ofDwords(call).operand(0)));
            case BITREVERSE -> values.define(call, bits.reverse(ofDwords(call).operand(0)));
            case FSHR -> values.define(call, bits.funnelShiftRight(ofDwords(call)));
            case AMDGCN_BITOP3 -> values.define(call, bits.byTruthTable(call, opcodes.of(call)));

            // Products and conversions for machine learning.
            case AMDGCN_MFMA, AMDGCN_SMFMAC, AMDGCN_WMMA, AMDGCN_SWMMAC -> values.define(call, matrices.select(call));
            case AMDGCN_FDOT2,
                    AMDGCN_FDOT2_F16_F16,
                    AMDGCN_FDOT2_BF16_BF16,
                    AMDGCN_FDOT2_F32_BF16,
                    AMDGCN_FDOT2C_F32_BF16,
                    AMDGCN_SDOT2,
                    AMDGCN_UDOT2,
                    AMDGCN_SDOT4,
                    AMDGCN_UDOT4,
                    AMDGCN_SUDOT4,
                    AMDGCN_SDOT8,
                    AMDGCN_UDOT8,
                    AMDGCN_SUDOT8,
                    AMDGCN_DOT4_F32_FP8_FP8,
                    AMDGCN_DOT4_F32_FP8_BF8,
                    AMDGCN_DOT4_F32_BF8_FP8,
                    AMDGCN_DOT4_F32_BF8_BF8 -> values.define(call, dots.select(call, opcodes.of(call)));
            case AMDGCN_CVT_SCALEF32,
                    AMDGCN_CVT_SR,
                    AMDGCN_CVT_F32_FP8,
                    AMDGCN_CVT_F32_BF8,
                    AMDGCN_CVT_PK_F32_FP8,
                    AMDGCN_CVT_PK_F32_BF8,
                    AMDGCN_CVT_PK_FP8_F32,
                    AMDGCN_CVT_PK_BF8_F32 ->
                values.define(
                        call, smallFloats.select(call, opcodes.listed(call).getFirst()));

            // What a wave is given.
            case AMDGCN_WORKITEM_ID_X -> values.define(call, inputs.workItemId(0));
            case AMDGCN_WORKITEM_ID_Y -> values.define(call, inputs.workItemId(1));
            case AMDGCN_WORKITEM_ID_Z -> values.define(call, inputs.workItemId(2));
            case AMDGCN_WORKGROUP_ID_X -> values.define(call, inputs.get(Input.WORKGROUP_ID_X));
            case AMDGCN_WORKGROUP_ID_Y -> values.define(call, inputs.get(Input.WORKGROUP_ID_Y));
            case AMDGCN_WORKGROUP_ID_Z -> values.define(call, inputs.get(Input.WORKGROUP_ID_Z));
            case AMDGCN_DISPATCH_PTR -> values.define(call, inputs.get(Input.DISPATCH_POINTER));
            case AMDGCN_DISPATCH_ID -> values.define(call, inputs.get(Input.DISPATCH_ID));
            case AMDGCN_QUEUE_PTR -> values.define(call, inputs.get(Input.QUEUE_POINTER));
            case AMDGCN_LDS_KERNEL_ID -> values.define(call, inputs.get(Input.LDS_KERNEL_ID));
            case AMDGCN_KERNARG_SEGMENT_PTR ->
                values.define(call, selection.function().isKernel() ? inputs.get(Input.KERNARG_POINTER) : Bits.ZERO);
            case AMDGCN_IMPLICITARG_PTR -> values.define(call, inputs.implicitArgumentPointer());
            case AMDGCN_IMPLICIT_BUFFER_PTR -> values.define(call, state.implicitBuffer());
            case AMDGCN_WAVEFRONTSIZE -> values.define(call, Bits.of(target.waveSize()));
            case AMDGCN_WAVE_ID -> values.define(call, state.waveId());

            // Across lanes.
            case AMDGCN_READFIRSTLANE, AMDGCN_READLANE -> lanes.read(call);
            case AMDGCN_WRITELANE -> values.define(call, lanes.write(call));
            case AMDGCN_BALLOT -> lanes.ballot(call);
            case AMDGCN_ICMP, AMDGCN_FCMP -> lanes.compare(call);
            case AMDGCN_INVERSE_BALLOT -> values.define(call, lanes.asMask(call.operand(0)));
            case AMDGCN_DS_SWIZZLE -> values.define(call, lanes.swizzle(call));
            case AMDGCN_MOV_DPP, AMDGCN_UPDATE_DPP -> values.define(call, permutes.withinRows(call));
            case AMDGCN_MOV_DPP8 -> values.define(call, permutes.withinEights(call));
            case AMDGCN_PERMLANE16, AMDGCN_PERMLANEX16, AMDGCN_PERMLANE16_VAR, AMDGCN_PERMLANEX16_VAR ->
                values.define(call, permutes.permute(call, opcodes.of(call)));
            case AMDGCN_PERMLANE16_SWAP, AMDGCN_PERMLANE32_SWAP -> permutes.swap(call, opcodes.of(call));

            // Memory.
            case AMDGCN_IMAGE_LOAD,
                    AMDGCN_IMAGE_MSAA_LOAD,
                    AMDGCN_IMAGE_STORE,
                    AMDGCN_IMAGE_SAMPLE,
                    AMDGCN_IMAGE_GATHER4,
                    AMDGCN_IMAGE_ATOMIC,
                    AMDGCN_IMAGE_GETRESINFO,
                    AMDGCN_IMAGE_GETLOD -> images.select(call);
            case AMDGCN_BUFFER_LOAD, AMDGCN_BUFFER_LOAD_ATOMIC, AMDGCN_BUFFER_STORE, AMDGCN_BUFFER_ATOMIC ->
                buffers.select(call);
            case AMDGCN_S_BUFFER_LOAD -> buffers.selectScalarLoad(call);
            case AMDGCN_BUFFER_LOAD_LDS -> ldsTransfers.selectBufferLoad(call);
            case AMDGCN_ASYNCMARK, AMDGCN_WAIT_ASYNCMARK -> ldsTransfers.selectMark(call);
            case AMDGCN_LOAD_TO_LDS, AMDGCN_GLOBAL_LOAD_LDS, AMDGCN_LOAD_ASYNC_TO_LDS, AMDGCN_GLOBAL_LOAD_ASYNC_LDS ->
                ldsTransfers.selectGlobalLoad(call);
            case AMDGCN_DS_APPEND, AMDGCN_DS_CONSUME -> values.define(call, ldsTransfers.count(call, opcodes.of(call)));
            case AMDGCN_DS_READ_TR4_B64,
                    AMDGCN_DS_READ_TR6_B96,
                    AMDGCN_DS_READ_TR8_B64,
                    AMDGCN_DS_READ_TR16_B64,
                    AMDGCN_GLOBAL_LOAD_TR_B64,
                    AMDGCN_GLOBAL_LOAD_TR_B128 -> values.define(call, transposingLoads.select(call, opcodes.of(call)));
            case AMDGCN_IS_SHARED -> values.define(call, segments.isIn(call.operand(0), AmdgpuSpace.LDS));
            case AMDGCN_IS_PRIVATE -> values.define(call, segments.isIn(call.operand(0), AmdgpuSpace.PRIVATE));
            case AMDGCN_ADDRSPACECAST_NONNULL -> segments.selectCast(call);
            case STACKSAVE -> values.define(call, selection.stack().address(Convention.STACK_POINTER, 0));
            case STACKRESTORE -> selection.stack().setStackPointer(values.in(Bank.SGPR, call.operand(0)));

            // Synchronization and the state of the machine.
            case AMDGCN_S_BARRIER -> model.selectBarrier();
            case AMDGCN_S_BARRIER_SIGNAL_ISFIRST -> values.define(call, state.signalBarrier(call));
            case AMDGCN_WAVE_BARRIER, AMDGCN_UNREACHABLE -> builder.append(new MachineInstruction(BARRIER));
            case AMDGCN_SCHED_BARRIER -> hintSchedule(GpuOpcode.SCHEDULE_BARRIER, call);
            case AMDGCN_SCHED_GROUP_BARRIER -> hintSchedule(GpuOpcode.SCHEDULE_GROUP, call);
            case AMDGCN_IGLP_OPT -> hintSchedule(GpuOpcode.SCHEDULE_STRATEGY, call);
            case AMDGCN_DS_GWS_INIT,
                    AMDGCN_DS_GWS_BARRIER,
                    AMDGCN_DS_GWS_SEMA_V,
                    AMDGCN_DS_GWS_SEMA_P,
                    AMDGCN_DS_GWS_SEMA_BR,
                    AMDGCN_DS_GWS_SEMA_RELEASE_ALL -> state.synchronizeGlobally(call, opcodes.of(call));
            case AMDGCN_S_SENDMSG, AMDGCN_S_SENDMSGHALT -> state.sendMessage(call, opcodes.of(call));
            case AMDGCN_S_SENDMSG_RTN -> values.define(call, state.messageWithAnswer(call));
            case AMDGCN_S_TTRACEDATA -> state.traceData(call);
            case READ_REGISTER -> values.define(call, state.readRegister(call));
            case RETURNADDRESS -> values.define(call, state.returnAddress(call));
            case AMDGCN_RELOC_CONSTANT -> values.define(call, state.relocatedConstant(call));
            case TRAP, UBSANTRAP -> traps.abort();
            case DEBUGTRAP -> traps.breakpoint();

            default -> opcodes.select(call);
        }
    }

    private Instruction ofDwords(Instruction call) {
        if (call.operand(0).type() != Type.I32) {
            throw selection.cannotSelect(call);
        }
        return call;
    }

    private void hintSchedule(GpuOpcode hint, Instruction call) {
        Operand[] arguments = new Operand[hint.operandCount()];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = Bits.of(immediate(call, index));
        }
        builder.append(new MachineInstruction(hint, arguments));
    }

    /** A fixed field of a scalar stays scalar. */
    private void selectField(Instruction call) {
        if (call.type() == Type.I32
                && values.isScalar(call.operand(0))
                && call.operand(1) instanceof ConstantInt offset
                && call.operand(2) instanceof ConstantInt width
                && offset.unsignedValue() + width.unsignedValue() <= Integer.SIZE
                && width.unsignedValue() % Integer.SIZE != 0) {
            values.define(
                    call,
                    selection
                            .dwords()
                            .field(
                                    values.low(call.operand(0)),
                                    (int) offset.unsignedValue(),
                                    (int) width.unsignedValue(),
                                    call.is(Intrinsic.AMDGCN_SBFE)));
        } else {
            opcodes.select(call);
        }
    }
}
