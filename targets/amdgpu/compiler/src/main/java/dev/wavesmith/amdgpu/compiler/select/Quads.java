package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BFE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BFM_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BFM_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_EQ_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;

import dev.wavesmith.amdgpu.compiler.lanes.QuadNeeds;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.BlockOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Selects what concerns the helper lanes of a pixel shader, and the lanes that it discards or starts with. */
final class Quads extends Selector {
    /** A count of lanes has seven bits; {@code s_bfe_u32} takes the width in the high half. */
    private static final int COUNT_FIELD = 7 << Short.SIZE;

    private final BlockOrder order;

    /** By position: whether a block lies between a rejoin block and its anchor. */
    private final boolean[] isNested;

    private final Set<Block> anchors = new HashSet<>();
    private @Nullable Boolean hasNeeds;
    private @Nullable Boolean kills;
    private boolean hasKilled;

    Quads(Selection selection) {
        super(selection);
        order = selection.divergence().order();
        isNested = new boolean[order.blocks().size()];
        int earliestAnchor = isNested.length;
        for (int position = isNested.length - 1; position >= 0; position--) {
            Block block = order.blocks().get(position);
            isNested[position] = earliestAnchor < position;
            if (selection.divergence().isRejoin(block)) {
                anchors.add(order.anchor(block));
                earliestAnchor = Math.min(earliestAnchor, order.position(order.anchor(block)));
            }
        }
    }

    void enter(Block block) {
        builder.setNested(isNested[order.position(block)]);
    }

    /** Any blocks that the branch of an anchor adds come after its masks were begun. */
    void leave(Block block) {
        builder.setNested(isNested[order.position(block)] || anchors.contains(block));
    }

    /** Marks where an instruction that has just been selected needs its helpers. */
    void markNeed(Instruction instruction) {
        selection.comparisons().lanesMayLeave();
        InstructionList code = builder.block().instructions();
        int last = code.size() - (instruction.is(Opcode.RET) ? 2 : 1);
        if (last >= 0 && code.get(last).laneMode() == LaneMode.ANY) {
            code.get(last).setLaneMode(LaneMode.QUAD);
        }
    }

    /** The mode in which attributes are read into whole quads. Where EXEC holds nothing else, helpers are enough. */
    LaneMode attributeMode() {
        if (builder.laneMode().isStrict()) {
            return builder.laneMode();
        }
        // Outside loops, a kill that may have run has been selected.
        boolean mayHaveKilled = hasKilled || builder.block().loopDepth() > 0;
        boolean isPixelShader = selection.function().callingConvention() == CallingConvention.AMDGPU_PS;
        return isPixelShader && !mayHaveKilled && !builder.block().isNested() ? LaneMode.QUAD : LaneMode.STRICT_QUAD;
    }

    /** The same for a load, whose readers need it in the lanes that a kill on the way to them takes away. */
    LaneMode loadMode(Instruction load) {
        if (kills == null) {
            kills = calls().anyMatch(call -> call.is(Intrinsic.AMDGCN_KILL));
        }
        int unread = kills ? load.useCount() : 0;
        for (Instruction next = load.next();
                unread > 0 && next != null && !next.is(Intrinsic.AMDGCN_KILL);
                next = next.next()) {
            for (int index = 0; index < next.operandCount(); index++) {
                unread -= next.operand(index) == load ? 1 : 0;
            }
        }
        return unread > 0 && !builder.laneMode().isStrict() ? LaneMode.STRICT_QUAD : attributeMode();
    }

    /** {@code wqm}, or {@code softwqm}, which only goes along with helpers that are there anyway. */
    void selectCopy(Instruction call) {
        if (hasNeeds == null) {
            hasNeeds = calls().anyMatch(QuadNeeds::isNeededBy);
        }
        Operand[] dwords = values.dwords(call.operand(0)).clone();
        for (int dword = 0; hasNeeds && dword < dwords.length; dword++) {
            if (OperandRules.isVgpr(dwords[dword]) || call.type() == Type.I1) {
                dwords[dword] = dwords[dword] instanceof Registers own ? builder.settled(own) : dwords[dword];
                markNeed(call);
            }
        }
        values.defineParts(call, dwords);
    }

    private Stream<Instruction> calls() {
        return selection.function().instructions(Opcode.CALL).stream();
    }

    void selectDiscard(Instruction call) {
        if (call.operand(0) instanceof ConstantInt stays && !stays.isZero()) {
            return;
        }
        Condition stays = selection.comparisons().condition(call.operand(0), false);
        GpuOpcode opcode = call.is(Intrinsic.AMDGCN_KILL) ? GpuOpcode.KILL : GpuOpcode.DEMOTE;
        selection.comparisons().lanesMayLeave();
        hasKilled |= opcode == GpuOpcode.KILL;
        builder.append(new MachineInstruction(opcode, stays.mask()).set(Field.NEG, stays.isNegated() ? 1 : 0));
    }

    /** A live lane keeps its quad going even while it waits elsewhere. */
    Operand vote(Instruction call) {
        Value lanes = call.operand(0);
        return builder.compute(
                selection.masks().wholeQuads(),
                lanes.is(Intrinsic.AMDGCN_LIVE_MASK)
                        ? values.get(lanes)
                        : selection.comparisons().activeLanes(lanes));
    }

    /** {@code init.exec} and its kin take effect before anything else in their block. */
    void selectInitialLanes(Instruction call) {
        if (call.is(Intrinsic.AMDGCN_INIT_WHOLE_WAVE)) {
            values.define(call, selection.inputs().startWholeWave());
            return;
        }
        boolean isFirstBlock = call.block() == selection.function().entry();
        List<MachineInstruction> code = new ArrayList<>();
        if (call.is(Intrinsic.AMDGCN_INIT_EXEC)) {
            immediate(call, 0);
            Operand lanes = target.isWave32() ? values.low(call.operand(0)) : values.get(call.operand(0));
            setExec(lanes, code);
        } else {
            Registers input = values.in(Bank.SGPR, call.operand(0));
            countLanes(isFirstBlock ? selection.inputs().arrivalOf(input) : input, immediate(call, 1), code);
        }
        builder.forgetCopies();
        code.forEach(isFirstBlock ? selection.inputs()::startWith : builder::append);
    }

    private void setExec(Operand lanes, List<MachineInstruction> code) {
        if (lanes instanceof Bits bits
                && !target.isWave32()
                && !InlineConstants.isInline(bits.value(), ValueType.B64, target)) {
            code.add(new MachineInstruction(S_MOV_B32, selection.exec().dword(0), bits.low()));
            code.add(new MachineInstruction(S_MOV_B32, selection.exec().dword(1), bits.high()));
        } else {
            code.add(new MachineInstruction(selection.masks().move(), selection.exec(), lanes));
        }
    }

    /** A mask of as many bits as the wave has would come out empty, so that count is a case of its own. */
    private void countLanes(Registers input, int firstBit, List<MachineInstruction> code) {
        Registers count = builder.newRegisters(Bank.SGPR, 1);
        code.add(new MachineInstruction(
                S_BFE_U32, count, input, Bits.of(COUNT_FIELD | (firstBit & (2 * target.waveSize() - 1)))));
        code.add(new MachineInstruction(target.isWave32() ? S_BFM_B32 : S_BFM_B64, selection.exec(), count, Bits.ZERO));
        code.add(new MachineInstruction(S_CMP_EQ_U32, count, Bits.of(target.waveSize())));
        code.add(new MachineInstruction(selection.masks().select(), selection.exec(), Bits.ALL_ONES, selection.exec()));
    }
}
