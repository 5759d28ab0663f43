package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells which loads of a kernel see memory as it was at the launch. Only those may go through a cache that the kernel's
 * stores do not reach, such as one for scalar loads. Holds until the control flow changes or a store is added.
 */
public final class EarlierWrites {
    private static final int NEVER = Integer.MAX_VALUE;

    private final Function function;
    private final TargetModel target;
    private final AliasAnalysis aliases;
    /** By underlying object, the earliest time at which a write to it may have become visible. */
    private final Map<Value, Integer> firstWrites = new HashMap<>();

    private @Nullable MemorySsa memory;

    public EarlierWrites(Function function, TargetModel target) {
        this.function = function;
        this.target = target;
        this.aliases = Analyses.of(function, target).aliases();
    }

    /** Whether this work-item, or another that it has synchronized with, may have written what the load reads. */
    public boolean mayBeWrittenBefore(Instruction load) {
        if (aliases.isInvariant(load)) {
            return false;
        }
        if (!function.isKernel() || !load.isSimple()) {
            return true;
        }
        if (target.isMarkedUnwritten(load)) {
            return false;
        }
        if (memory == null || !memory.knows(load)) {
            memory = new MemorySsa(function, aliases);
            firstWrites.clear();
        }
        MemorySsa versions = memory;
        return !versions.knows(load)
                || firstWrites.computeIfAbsent(
                                Address.objectThroughLoops(load.pointer()), object -> firstWrite(object, versions))
                        <= versions.before(load).time();
    }

    /** Other work-items make the same writes, and any synchronization may reveal those. */
    private int firstWrite(Value object, MemorySsa versions) {
        int first = NEVER;
        boolean isWritten = false;
        for (Instruction writer : versions.writers()) {
            boolean synchronizes = !writer.isErased() && AliasAnalysis.synchronizes(writer);
            boolean writes = !writer.isErased() && (writes(writer, object) || (synchronizes && !staysInGroup(writer)));
            isWritten |= writes;
            if (writes || synchronizes) {
                first = Math.min(first, versions.after(writer).time());
            }
        }
        return isWritten ? first : NEVER;
    }

    private boolean writes(Instruction writer, Value object) {
        boolean onlyOrders =
                writer.opcode() == Opcode.FENCE || writer.opcode() == Opcode.LOAD || target.isBarrier(writer);
        return !onlyOrders && aliases.mayTouch(writer, object);
    }

    /** Whether all writes that a synchronization can reveal were made by this kernel. */
    private boolean staysInGroup(Instruction instruction) {
        return target.isBarrier(instruction) || target.liesWithinGroup(instruction.syncScope());
    }
}
