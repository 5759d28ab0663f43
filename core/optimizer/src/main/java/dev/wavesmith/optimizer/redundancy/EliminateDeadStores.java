package dev.wavesmith.optimizer.redundancy;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.AliasAnalysis;
import java.util.ArrayList;
import java.util.List;

/** Erases a store whose bytes a later store in its block overwrites before anything can read them. */
public final class EliminateDeadStores implements FunctionPass {
    private static final int MAX_TRACKED = 16;

    @Override
    public void run(Function function) {
        AliasAnalysis aliases = new AliasAnalysis(function.module());
        DataLayout layout = function.module().dataLayout();
        List<Instruction> unread = new ArrayList<>();
        for (Block block : function.blocks()) {
            unread.clear();
            for (Instruction instruction : block) {
                if (instruction.opcode() == Opcode.STORE && instruction.isSimple()) {
                    for (int i = unread.size() - 1; i >= 0; i--) {
                        if (covers(instruction, unread.get(i), layout)) {
                            unread.remove(i).erase();
                        }
                    }
                    unread.add(instruction);
                    if (unread.size() > MAX_TRACKED) {
                        unread.removeFirst();
                    }
                } else if (instruction.memoryEffect() != MemoryEffect.NONE) {
                    unread.removeIf(store -> aliases.mayConflict(store, instruction));
                }
            }
        }
    }

    private static boolean covers(Instruction later, Instruction earlier, DataLayout layout) {
        Address outer = Address.of(later.pointer(), layout);
        Address inner = Address.of(earlier.pointer(), layout);
        // An aggregate's padding is not written.
        return outer.base() == inner.base()
                && !later.accessType().isAggregate()
                && outer.offset() <= inner.offset()
                && inner.offset() + layout.storeSize(earlier.accessType())
                        <= outer.offset() + layout.storeSize(later.accessType());
    }
}
