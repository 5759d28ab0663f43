package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Routine;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Branches, calls and returns. */
final class BranchActions {
    private BranchActions() {}

    static Action terminator(Instruction terminator, Routine routine) {
        Routine.Edge[] edges = new Routine.Edge[terminator.successorCount()];
        Arrays.setAll(edges, index -> routine.edge(terminator.block(), terminator.successor(index)));
        return switch (terminator.opcode()) {
            case BR -> Action.raw(x -> x.item().jump(edges[0]));
            case COND_BR -> Action.raw(x -> x.item().jump(edges[x.defined(0, "a branch's condition") != 0 ? 0 : 1]));
            case SWITCH -> switchOn(terminator, edges);
            case RET -> Action.raw(x -> x.item().leaveFunction());
            default -> trap("the kernel reached 'unreachable'");
        };
    }

    private static Action switchOn(Instruction instruction, Routine.Edge[] edges) {
        Map<BigInteger, Routine.Edge> cases = new HashMap<>();
        for (int index = 0; index < instruction.caseCount(); index++) {
            cases.put(instruction.caseValue(index).signedBigValue(), edges[index + 1]);
        }
        return Action.raw(x -> {
            x.defined(0, "a switch's value");
            x.item().jump(cases.getOrDefault(x.big(0, true), edges[0]));
        });
    }

    static Action trap(String message) {
        return Action.raw(_ -> {
            throw new Fault(Fault.Kind.TRAP, message);
        });
    }

    static Action call(Instruction call) {
        if (call.callee() instanceof InlineAsm asm) {
            if (asm.text().isBlank() && call.type().isVoid()) {
                return Action.NOTHING;
            }
            throw NoModel.operation(call);
        }
        return Action.raw(x -> {
            Function callee = call.callee() instanceof Function direct
                    ? direct
                    : x.item().run().functionAt(x.defined(x.count() - 1, "a callee"));
            if (callee.isDeclaration()) {
                throw new Fault(Fault.Kind.UNSUPPORTED, callee + " is not defined");
            }
            if (callee.functionType() != call.functionType()) {
                throw new Fault(Fault.Kind.TRAP, callee + " is called with the wrong type");
            }
            x.item().call(callee);
        });
    }
}
