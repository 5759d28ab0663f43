package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Moves allocas of a constant size to the entry block, where SPIR-V wants its variables. One in a loop gives fresh
 * memory in every iteration, so it is refused if its address could be carried into the next.
 */
public final class HoistAllocas implements FunctionPass {
    @Override
    public void run(Function function) {
        LoopForest loops = null;
        for (Instruction alloca : function.instructions(Opcode.ALLOCA)) {
            if (alloca.block() != function.entry() && alloca.operand(0) instanceof ConstantInt) {
                loops = loops == null ? ControlFlow.of(function).loops() : loops;
                if ((loops.depth(alloca.block()) > 0 || loops.isIrreducible()) && outlivesIteration(alloca)) {
                    throw alloca.error("SPIR-V cannot allocate anew in each iteration of a loop;"
                            + " move this alloca to the entry block");
                }
                alloca.moveBefore(function.entry().terminator());
            }
        }
    }

    private static boolean outlivesIteration(Instruction alloca) {
        Deque<Instruction> addresses = new ArrayDeque<>(List.of(alloca));
        while (!addresses.isEmpty()) {
            Instruction address = addresses.pop();
            for (Instruction user : address.users()) {
                switch (user.opcode()) {
                    case GETELEMENTPTR, BITCAST, ADDRSPACECAST -> addresses.push(user);
                    case LOAD, CALL, ICMP -> {}
                    default -> {
                        if (!user.opcode().isMemoryAccess() || !address.equals(user.pointer())) {
                            return true;
                        }
                    }
                }
            }
        }
        return false;
    }
}
