package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import dev.wavesmith.run.interpreter.machine.WorkItem;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The intrinsics that move values between lanes in fixed patterns: DPP, the lane permutes and the transposing loads. */
final class LanePatternActions {
    private static final int ROW = 16;
    private static final int HALF_WAVE = 32;

    /** In place of a lane's number: the pattern leads out of the row or the wave. */
    private static final int OUTSIDE = -1;

    /** In place of a lane's number: the guides do not say what the lane gets. */
    private static final int UNSPECIFIED = -2;

    private LanePatternActions() {}

    /** Null if the call is none of them. */
    static WorkItem.@Nullable Collective of(Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_UPDATE_DPP -> members -> dataParallel(members, 1);
            case AMDGCN_MOV_DPP -> members -> dataParallel(members, 0);
            case AMDGCN_MOV_DPP8 ->
                CrossLaneActions.gather(0, x -> (lane(x) & -8) | (x.bits(1) >> (3 * (lane(x) & 7)) & 7));
            case AMDGCN_PERMLANE16 -> members -> permute(members, 0, LanePatternActions::selected);
            case AMDGCN_PERMLANEX16 -> members -> permute(members, ROW, LanePatternActions::selected);
            case AMDGCN_PERMLANE16_VAR -> members -> permute(members, 0, x -> x.defined(2, "a lane number"));
            case AMDGCN_PERMLANEX16_VAR -> members -> permute(members, ROW, x -> x.defined(2, "a lane number"));
            case AMDGCN_PERMLANE64 ->
                CrossLaneActions.gather(
                        0, x -> (lane(x) ^ HALF_WAVE) % x.item().run().subGroupSize());
            case AMDGCN_PERMLANE16_SWAP -> members -> swap(members, ROW);
            case AMDGCN_PERMLANE32_SWAP -> members -> swap(members, HALF_WAVE);
            case AMDGCN_DS_READ_TR16_B64 -> members -> readTransposed(members, Short.SIZE);
            case AMDGCN_DS_READ_TR8_B64 -> members -> readTransposed(members, Byte.SIZE);
            default -> null;
        };
    }

    /** The members at their lanes, with null for those that are not active. */
    static @Nullable Operands[] byLane(List<Operands> members) {
        @Nullable Operands[] lanes = new Operands[Long.SIZE];
        members.forEach(x -> lanes[lane(x)] = x);
        return lanes;
    }

    private static int lane(Operands x) {
        return x.item().lane();
    }

    /** The control, the masks of rows and of banks, and the bound control follow the source. */
    private static void dataParallel(List<Operands> members, int source) {
        @Nullable Operands[] lanes = byLane(members);
        for (Operands x : members) {
            int lane = lane(x);
            boolean isWritten = (x.bits(source + 2) >> (lane / ROW) & x.bits(source + 3) >> (lane % ROW / 4) & 1) != 0;
            int from = sourceLane((int) x.bits(source + 1), lane, x.item().run().subGroupSize());
            if (isWritten && from >= 0 && lanes[from] instanceof Operands other) {
                x.copyFrom(other, source);
            } else if (isWritten && (from == UNSPECIFIED || x.bits(source + 4) != 0)) {
                x.clear(from == UNSPECIFIED);
            } else if (source == 0) {
                x.clear(true);
            } else {
                x.copyFrom(x, 0);
            }
        }
    }

    /** By the table of DPP controls in the ISA guides. */
    private static int sourceLane(int control, int lane, int waveSize) {
        int row = lane & -ROW;
        int column = lane % ROW;
        int amount = control % ROW;
        if (control < 0x100) {
            return (lane & -4) | (control >> (2 * (lane & 3)) & 3);
        }
        return switch (control >= 0x130 && control < 0x150 ? control : control - amount) {
            case 0x100 -> column + amount < ROW ? lane + amount : OUTSIDE;
            case 0x110 -> column >= amount ? lane - amount : OUTSIDE;
            case 0x120 -> row + Math.floorMod(column - amount, ROW);
            case 0x130 -> lane + 1 < waveSize ? lane + 1 : OUTSIDE;
            case 0x134 -> (lane + 1) % waveSize;
            case 0x138 -> lane > 0 ? lane - 1 : OUTSIDE;
            case 0x13C -> Math.floorMod(lane - 1, waveSize);
            case 0x140 -> lane ^ (ROW - 1);
            case 0x141 -> lane ^ (ROW / 2 - 1);
            case 0x142 -> row > 0 ? row - 1 : UNSPECIFIED;
            case 0x143 -> lane >= HALF_WAVE ? HALF_WAVE - 1 : UNSPECIFIED;
            case 0x150 -> row + amount;
            case 0x160 -> lane ^ amount;
            default ->
                throw new Fault(Fault.Kind.UNSUPPORTED, "the interpreter has no model of DPP control " + control);
        };
    }

    /** Two words hold four bits for each lane of a row. */
    private static long selected(Operands x) {
        int column = lane(x) % ROW;
        return x.defined(2 + column / 8, "a lane number") >> (4 * (column % 8));
    }

    /** The last two operands say whether inactive lanes are read, and else whether they give zero. */
    private static void permute(List<Operands> members, int otherRow, ToLongFunction<Operands> column) {
        @Nullable Operands[] lanes = byLane(members);
        for (Operands x : members) {
            int from = ((lane(x) & -ROW) ^ otherRow) + (int) (column.applyAsLong(x) % ROW);
            boolean readsInactive = x.bits(x.count() - 2) != 0;
            if (lanes[from] instanceof Operands other) {
                x.copyFrom(other, 1);
            } else if (readsInactive || x.bits(x.count() - 1) != 0) {
                x.clear(readsInactive);
            } else {
                x.copyFrom(x, 0);
            }
        }
    }

    /** The odd runs of the first operand change places with the even runs of the second. */
    private static void swap(List<Operands> members, int run) {
        @Nullable Operands[] lanes = byLane(members);
        for (Operands x : members) {
            int kept = (lane(x) & run) == 0 ? 0 : 1;
            x.clear(true);
            x.frame().copy(x.result().element(kept), x.frame(), x.register(kept));
            if (lanes[lane(x) ^ run] instanceof Operands other) {
                x.frame().copy(x.result().element(1 - kept), other.frame(), other.register(kept));
            }
        }
    }

    /** The 64 bits that each of a row's lanes addresses form a matrix with 16 columns, and each lane gets one column. */
    private static void readTransposed(List<Operands> members, int elementBits) {
        @Nullable Operands[] lanes = byLane(members);
        int perLane = Long.SIZE / elementBits;
        for (Operands x : members) {
            ValueBytes column = new ValueBytes().reset(Long.BYTES, true);
            for (int row = 0; row < perLane; row++) {
                int element = row * ROW + lane(x) % ROW;
                if (lanes[(lane(x) & -ROW) + element / perLane] instanceof Operands other) {
                    long address = other.address(0) + (long) (element % perLane) * elementBits / Byte.SIZE;
                    ValueBytes bytes = x.item().memory().load(address, elementBits / Byte.SIZE, false);
                    column.put(
                            (long) row * elementBits,
                            elementBits,
                            bytes.get(0, elementBits),
                            bytes.isUndefined(0, elementBits));
                }
            }
            x.result().unpack(x.frame(), column, 0);
        }
    }
}
