package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.pass.FunctionPass;

/**
 * Gives every block a path to a {@code ret}, so that no lane is still waiting when its wave returns. An
 * {@code unreachable} becomes a return, and an endless loop gets an exit that is never taken.
 *
 * <p>Expects a reducible graph. Nothing may fold constant branches afterwards.
 */
public final class EndAllPaths implements FunctionPass {
    @Override
    public void run(Function function) {
        for (Loop loop : ControlFlow.of(function).loops().loops()) {
            if (loop.exitingBlocks().isEmpty()) {
                addExit(function, loop.header());
            }
        }
        for (Block block : function.blocks()) {
            Instruction last = block.terminator();
            if (last.is(Opcode.UNREACHABLE)) {
                returnAnything(Builder.before(last), function.returnType());
                last.erase();
            }
        }
    }

    private static void addExit(Function function, Block header) {
        Block body = header.splitBefore(header.firstNonPhi(), "");
        Block exit = function.addBlock("");
        Instruction jump = header.terminator();
        Builder builder = Builder.before(jump);
        builder.condBr(builder.bool(true), body, exit);
        jump.erase();
        builder.placeAtEnd(exit).unreachable();
    }

    private static void returnAnything(Builder builder, Type type) {
        if (type.isVoid()) {
            builder.ret();
        } else {
            builder.ret(builder.poison(type));
        }
    }
}
