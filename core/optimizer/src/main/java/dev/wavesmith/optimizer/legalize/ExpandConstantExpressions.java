package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Computes constant expressions with instructions, and builds the vectors and aggregates that hold addresses element
 * by element. Afterwards the only constants are numbers, lists of them, and globals.
 */
public final class ExpandConstantExpressions implements FunctionPass {
    /** Says what to use in place of a variable or an alias. */
    @FunctionalInterface
    public interface Substitution {
        Value valueOf(GlobalValue global, Function user);
    }

    private final String name;
    private final Substitution substitution;

    public ExpandConstantExpressions() {
        this("expand-constant-expressions", (global, _) -> global);
    }

    public ExpandConstantExpressions(String name, Substitution substitution) {
        this.name = name;
        this.substitution = substitution;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void run(Function function) {
        if (!function.mayHaveAddressConstants()) {
            return;
        }
        Builder b = new Builder(function.module());
        Deque<Instruction> pending = new ArrayDeque<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block) {
                expandOperands(b, instruction, pending);
                while (!pending.isEmpty()) {
                    expandOperands(b, pending.pop(), pending);
                }
            }
        }
    }

    private void expandOperands(Builder b, Instruction user, Deque<Instruction> pending) {
        for (int i = 0; i < user.operandCount(); i++) {
            Value operand = user.operand(i);
            if (operand instanceof GlobalValue global && !(global instanceof Function)) {
                operand = substitution.valueOf(global, user.function());
                if (operand != global) {
                    user.setOperand(i, operand);
                }
            }
            if (operand instanceof ConstantExpression
                    || (operand instanceof ConstantAggregate list && list.holdsAddress())) {
                user.setOperand(i, expand(b, user, i, pending));
            }
        }
    }

    private static Value expand(Builder b, Instruction user, int index, Deque<Instruction> pending) {
        if (user.is(Opcode.PHI)) {
            int firstEdge = user.incomingIndex(user.incomingBlock(index));
            if (firstEdge != index) {
                return user.operand(firstEdge);
            }
        }
        b.placeBefore(user.is(Opcode.PHI) ? user.incomingBlock(index).terminator() : user);
        if (user.operand(index) instanceof ConstantExpression expression) {
            Instruction instruction = b.insert(expression.toInstruction());
            pending.push(instruction);
            return instruction;
        }
        ConstantAggregate list = (ConstantAggregate) user.operand(index);
        Value result = b.poison(list.type());
        for (int i = 0; i < list.elements().size(); i++) {
            Constant element = list.elements().get(i);
            Instruction link =
                    list.type().isVector() ? b.insertElement(result, element, i) : b.insertValue(result, element, i);
            pending.push(link);
            result = link;
        }
        return result;
    }
}
