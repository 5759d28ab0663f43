package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayList;
import java.util.List;

/** Leaves at most one {@code ret}, in the last block if there were several. {@code unreachable} stays as it is. */
public final class UnifyReturns implements FunctionPass {
    @Override
    public void run(Function function) {
        List<Instruction> returns = new ArrayList<>();
        for (Block block : function.blocks()) {
            if (block.terminator().opcode() == Opcode.RET) {
                returns.add(block.terminator());
            }
        }
        if (returns.size() < 2) {
            return;
        }
        Block exit = function.addBlock("return");
        Builder b = Builder.atEnd(exit).locateAt(returns.getLast());
        Instruction result = function.returnType().isVoid() ? null : b.phi(function.returnType());
        if (result == null) {
            b.ret();
        } else {
            b.ret(result);
        }
        for (Instruction ret : returns) {
            if (result != null) {
                result.addIncoming(ret.operand(0), ret.block());
            }
            Instruction call = ret.previous();
            if (call != null && call.has(Flags.MUSTTAIL)) {
                call.setFlags((call.flags() & ~Flags.MUSTTAIL) | Flags.TAIL);
            }
            b.placeAfter(ret).br(exit);
            ret.erase();
        }
    }
}
