package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Writes atomic accesses as plain ones, for memory that no one else sees. */
public final class UncontendedAtomics implements Expansion {
    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isMemoryAccess();
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction access) {
        if (!access.isAtomic()) {
            return null;
        }
        int flags = access.flags() & Flags.VOLATILE;
        return switch (access.opcode()) {
            case LOAD ->
                b.load(access.type(), access.pointer(), access.alignment()).setFlags(flags);
            case STORE ->
                b.store(access.operand(0), access.pointer(), access.alignment()).setFlags(flags);
            default -> AtomicLoops.withoutContention(b, access);
        };
    }
}
