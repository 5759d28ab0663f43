package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells which loads of a kernel see memory as it was at the launch. Only those may go through a cache that the kernel's
 * stores do not reach, such as AMDGPU's scalar cache. Holds until the control flow changes or a store is added.
 */
public final class EarlierWrites {
    private static final int NEVER = Integer.MAX_VALUE;

    private final Function function;
    private final AliasAnalysis aliases;
    private final List<Instruction> writers = new ArrayList<>();

    /** By underlying object, the earliest time at which a write to it may have become visible. */
    private final Map<Value, Integer> firstWrites = new HashMap<>();

    /** By value id, the place in reverse post-order; all of an outermost loop counts as its start. */
    private int[] times = {};

    private int firstSynchronization = NEVER;

    public EarlierWrites(Function function) {
        this.function = function;
        this.aliases = new AliasAnalysis(function.module());
    }

    /** Whether this work-item, or another that it has synchronized with, may have written what the load reads. */
    public boolean mayBeWrittenBefore(Instruction load) {
        if (aliases.isInvariant(load)) {
            return false;
        }
        if (!function.isKernel() || !load.isSimple()) {
            return true;
        }
        if (load.metadata("amdgpu.noclobber") != null) {
            return false;
        }
        if (load.id() >= times.length) {
            scan();
        }
        return firstWrites.computeIfAbsent(Address.underlyingObject(load.pointer()), this::firstWrite)
                <= times[load.id()];
    }

    private int firstWrite(Value object) {
        for (Instruction writer : writers) {
            if (writes(writer, object) || (AliasAnalysis.synchronizes(writer) && !staysInGroup(writer))) {
                return Math.min(times[writer.id()], firstSynchronization);
            }
        }
        return NEVER;
    }

    private boolean writes(Instruction writer, Value object) {
        boolean onlyOrders = writer.opcode() == Opcode.FENCE || writer.opcode() == Opcode.LOAD || isBarrier(writer);
        return !onlyOrders && aliases.mayTouch(writer, object);
    }

    /** Whether all writes that a synchronization can reveal were made by this kernel. */
    private static boolean staysInGroup(Instruction instruction) {
        String scope = instruction.syncScope();
        return isBarrier(instruction)
                || scope.startsWith("workgroup")
                || scope.startsWith("wavefront")
                || scope.startsWith("singlethread");
    }

    private static boolean isBarrier(Instruction instruction) {
        return switch (instruction.intrinsic()) {
            case AMDGCN_S_BARRIER,
                    AMDGCN_S_BARRIER_SIGNAL,
                    AMDGCN_S_BARRIER_WAIT,
                    AMDGCN_WAVE_BARRIER,
                    AMDGCN_SCHED_BARRIER,
                    AMDGCN_SCHED_GROUP_BARRIER,
                    AMDGCN_IGLP_OPT -> true;
            default -> false;
        };
    }

    private void scan() {
        times = new int[function.valueIdBound()];
        writers.clear();
        firstWrites.clear();
        firstSynchronization = NEVER;
        DominatorTree dominators = ControlFlow.of(function).dominators();
        LoopForest forest = ControlFlow.of(function).loops();
        int time = 0;
        for (Block block : dominators.order().blocks()) {
            Loop outermost = forest.loopOf(block);
            while (outermost != null && outermost.depth() > 1) {
                outermost = outermost.parent();
            }
            for (Instruction instruction : block) {
                time += forest.isIrreducible() ? 0 : 1;
                Instruction start =
                        outermost == null ? instruction : outermost.header().first();
                times[instruction.id()] = start == instruction ? time : times[start.id()];
                if (instruction.mayWriteMemory()) {
                    writers.add(instruction);
                    if (AliasAnalysis.synchronizes(instruction)) {
                        firstSynchronization = Math.min(firstSynchronization, times[instruction.id()]);
                    }
                }
            }
        }
        writers.sort((a, b) -> times[a.id()] - times[b.id()]);
    }
}
