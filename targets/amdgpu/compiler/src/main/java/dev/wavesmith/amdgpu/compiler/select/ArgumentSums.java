package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Adds a shader's scalar argument to a vector one first thing, where nothing else reads either, as with the first vertex and
 * a lane's. A descriptor's address is mostly completed in the next argument's SGPR, which would else have to move away.
 */
final class ArgumentSums extends Selector {
    private final List<Instruction> selected = new ArrayList<>();

    ArgumentSums(Selection selection) {
        super(selection);
    }

    void start() {
        Function shader = selection.function();
        if (shader.calls(ArgumentSums::setsLanes).stream().anyMatch(call -> call.block() != shader.entry())) {
            return;
        }
        for (Argument scalar : shader.arguments()) {
            if (scalar.hasOneUse() && values.isScalar(scalar) && addsVectorArgument(scalar.user(0), scalar)) {
                Instruction sum = scalar.user(0);
                builder.setOrigin(sum);
                values.define(sum, selection.dwords().add(values.low(sum.operand(0)), values.low(sum.operand(1))));
                selected.add(sum);
            }
        }
        builder.setOrigin(shader.entry().firstNonPhi());
        if (!selected.isEmpty()) {
            builder.keepOrder();
        }
    }

    boolean includes(Instruction instruction) {
        return selected.contains(instruction);
    }

    private static boolean setsLanes(Intrinsic callee) {
        return callee == Intrinsic.AMDGCN_INIT_EXEC || callee == Intrinsic.AMDGCN_INIT_EXEC_FROM_INPUT;
    }

    private boolean addsVectorArgument(Instruction sum, Argument scalar) {
        return sum.is(Opcode.ADD)
                && sum.type() == Type.I32
                && sum.operand(sum.operand(0) == scalar ? 1 : 0) instanceof Argument vector
                && vector.hasOneUse()
                && !values.isScalar(vector);
    }
}
