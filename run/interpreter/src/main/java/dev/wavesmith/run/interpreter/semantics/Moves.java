package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.Routine;
import dev.wavesmith.run.interpreter.machine.ValueCell;
import java.math.BigInteger;

/** The instructions that only pick and rearrange values. */
final class Moves {
    private Moves() {}

    static Action of(Instruction instruction, Routine routine) {
        return switch (instruction.opcode()) {
            case SELECT -> select(instruction);
            // Which value a frozen poison has cannot be known, so it stays undefined.
            case FREEZE -> Action.raw(x -> x.copyFrom(x, 0));
            case EXTRACTELEMENT -> Action.raw(Moves::extractElement);
            case INSERTELEMENT -> Action.raw(Moves::insertElement);
            case SHUFFLEVECTOR ->
                eachLane(instruction, x -> shuffle(x, instruction.indices()[x.lane()]));
            case EXTRACTVALUE -> {
                ValueCell part = part(routine.register(instruction.operand(0)), instruction.indices());
                yield Action.raw(x -> x.frame().copy(x.result(), x.frame(), part));
            }
            case INSERTVALUE -> {
                ValueCell part = part(routine.register(instruction), instruction.indices());
                yield Action.raw(x -> {
                    x.copyFrom(x, 0);
                    x.frame().copy(part, x.frame(), x.register(1));
                });
            }
            default -> throw NoModel.operation(instruction);
        };
    }

    private static Action select(Instruction select) {
        if (select.type().isAggregate()) {
            return Action.raw(x -> {
                x.copyFrom(x, x.bits(0) != 0 ? 1 : 2);
                if (x.isUndefined(0)) {
                    x.clear(true);
                }
            });
        }
        return Action.laneWise(x -> {
            x.copyLane(x.bits(0) != 0 ? 1 : 2, x.lane());
            x.poisonIf(x.isUndefined(0));
        });
    }

    private static void extractElement(Operands x) {
        int lane = laneIndex(x, 1);
        if (lane < 0) {
            x.clear(true);
        } else {
            x.copyLane(0, lane);
        }
    }

    private static void insertElement(Operands x) {
        int lane = laneIndex(x, 2);
        if (lane < 0) {
            x.clear(true);
        } else {
            x.copyFrom(x, 0);
            x.atLane(lane).copyLane(1, 0);
        }
    }

    /** -1 unless the operand names a lane of the first. */
    private static int laneIndex(Operands x, int index) {
        BigInteger lane = x.big(index, false);
        return x.isUndefined(index) || lane.compareTo(BigInteger.valueOf(x.lanes(0))) >= 0 ? -1 : lane.intValue();
    }

    private static void shuffle(Operands x, int source) {
        if (source < 0) {
            x.set(0);
            x.mark(true);
        } else {
            x.copyLane(source / x.lanes(0), source % x.lanes(0));
        }
    }

    static Action subvector(Instruction call) {
        return eachLane(call, x -> {
            int start = call.is(Intrinsic.VECTOR_REVERSE) ? 0 : (int) x.bits(x.count() - 1);
            int lane = x.lane();
            switch (call.intrinsic()) {
                case VECTOR_EXTRACT -> x.copyLane(0, Math.floorMod(start + lane, x.lanes(0)));
                case VECTOR_REVERSE -> x.copyLane(0, x.lanes(0) - 1 - lane);
                default -> {
                    boolean inside = lane >= start && lane < start + x.lanes(1);
                    x.copyLane(inside ? 1 : 0, inside ? lane - start : lane);
                }
            }
        });
    }

    /** For a result whose lanes do not line up with those of the operands. */
    private static Action eachLane(Instruction instruction, Action.Body body) {
        int lanes = instruction.type().lanes();
        return Action.raw(x -> {
            for (int lane = 0; lane < lanes; lane++) {
                body.run(x.atLane(lane));
            }
        });
    }

    private static ValueCell part(ValueCell aggregate, int[] path) {
        ValueCell part = aggregate;
        for (int index : path) {
            part = part.element(index);
        }
        return part;
    }
}
