package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Memory in SSA form, after Novillo's "Memory SSA" (GCC Summit 2007): all of it is one variable, of which every write makes
 * a new version, and which a phi merges where paths with different versions meet. Holds while the edges stay and no write
 * is added or moved; writes may be erased.
 */
public final class MemorySsa {
    /** Bounds one question, so that all of them take linear time. An unrolled tile has about this many stores. */
    private static final int MAX_STEPS = 96;

    private static final Version[] NO_VERSIONS = {};

    /** The state of memory at the launch, after a write, or at a join. */
    static final class Version {
        private final @Nullable Instruction writer;
        private Version[] sources = NO_VERSIONS;
        private final int time;
        private boolean closesCycle;
        private int lastSearch;

        private Version(@Nullable Instruction writer, int time) {
            this.writer = writer;
            this.time = time;
        }

        /** No write with a later time comes before this version on any path. All of an outermost loop has one time. */
        int time() {
            return time;
        }
    }

    private final AliasAnalysis aliases;
    private final Version launch = new Version(null, 0);
    private final List<Instruction> writers = new ArrayList<>();
    /** By value id, for what reads or writes memory: the version once it has run. */
    private final @Nullable Version[] after;
    // By block id.
    private final @Nullable Version[] atStart;
    private final @Nullable Version[] atEnd;

    private final List<Version> pending = new ArrayList<>();
    private int searches;
    private int clock;

    MemorySsa(Function function, AliasAnalysis aliases) {
        this.aliases = aliases;
        after = new Version[function.valueIdBound()];
        atStart = new Version[function.blockIdBound()];
        atEnd = new Version[function.blockIdBound()];
        ReversePostOrder order = ControlFlow.of(function).order();
        List<Block> joins = new ArrayList<>();
        LoopForest loops = ControlFlow.of(function).loops();
        for (Block block : order.blocks()) {
            Loop nest = loops.loopOf(block);
            while (nest != null && nest.depth() > 1) {
                nest = nest.parent();
            }

            int time = loops.isIrreducible()
                    ? 1
                    : nest == null || nest.header() == block ? ++clock : atStart(nest.header()).time;
            Version start = inherited(block, order);
            if (start == null) {
                start = new Version(null, time);
                joins.add(block);
            }
            number(block, start, nest != null || loops.isIrreducible() ? time : -1);
        }
        for (Block join : joins) {
            completePhi(join, order);
        }
    }

    /** Null if the block needs a phi. */
    private @Nullable Version inherited(Block block, ReversePostOrder order) {
        Version only = null;
        for (int i = 0; i < block.predecessorCount(); i++) {
            Block predecessor = block.predecessor(i);
            if (order.isReachable(predecessor)) {
                Version version = atEnd[predecessor.id()];
                if (version == null || (only != null && only != version)) {
                    return null;
                }
                only = version;
            }
        }
        return only == null ? launch : only;
    }

    /** {@code cycleTime} is that of the cycle around the block, or -1. */
    private void number(Block block, Version start, int cycleTime) {
        Version current = start;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.mayWriteMemory()) {
                Version written = new Version(instruction, cycleTime >= 0 ? cycleTime : ++clock);
                written.sources = new Version[] {current};
                writers.add(instruction);
                current = written;
            }
            after[instruction.id()] = current;
        }
        atStart[block.id()] = start;
        atEnd[block.id()] = current;
    }

    private void completePhi(Block join, ReversePostOrder order) {
        Version phi = atStart(join);
        List<Version> sources = new ArrayList<>();
        for (int i = 0; i < join.predecessorCount(); i++) {
            Block predecessor = join.predecessor(i);
            if (order.isReachable(predecessor)) {
                sources.add(atEnd(predecessor));
                phi.closesCycle |= order.indexOf(predecessor) >= order.indexOf(join);
            }
        }
        phi.sources = sources.toArray(NO_VERSIONS);
    }

    /** Everything that may write, in reverse post-order. */
    List<Instruction> writers() {
        return writers;
    }

    /** Whether the instruction was there, and reachable, when this was built. */
    boolean knows(Instruction instruction) {
        return instruction.id() < after.length && after[instruction.id()] != null;
    }

    private Version atStart(Block block) {
        return Objects.requireNonNull(atStart[block.id()]);
    }

    private Version atEnd(Block block) {
        return Objects.requireNonNull(atEnd[block.id()]);
    }

    Version after(Instruction instruction) {
        return Objects.requireNonNull(after[instruction.id()]);
    }

    Version before(Instruction instruction) {
        Version version = after(instruction);
        return version.writer == instruction ? version.sources[0] : version;
    }

    /** Whether the bytes that {@code access} touches are as they were just after an instruction that dominates it. */
    public boolean isUnchangedSince(Instruction earlier, Instruction access) {
        return isUnchanged(after(earlier), before(access), access);
    }

    /** Whether nothing at all is written between an instruction and the start of a block that it dominates. */
    public boolean isUnwrittenUntil(Instruction instruction, Block block) {
        return knows(instruction) && after(instruction) == atStart(block);
    }

    /** Whether nothing in a simplified loop writes what {@code reader} reads, given that it does so in every round. */
    public boolean isUnchangedIn(Loop loop, Instruction reader) {
        return isUnchanged(atStart(loop.header()), atEnd(loop.latches().getFirst()), reader);
    }

    /** Whether no write on any path from one version to another, which it dominates, changes what {@code access} touches. */
    private boolean isUnchanged(Version from, Version to, Instruction access) {
        return from == to || search(from, to, access, true);
    }

    private boolean search(Version from, Version to, Instruction access, boolean inOneRound) {
        pending.clear();
        searches++;
        from.lastSearch = searches;
        reach(to);

        for (int step = 0; !pending.isEmpty(); step++) {
            Version version = pending.removeLast();
            Instruction writer = version.writer;
            if (inOneRound && version.closesCycle && !access.attachments().isEmpty()) {
                // The writes that were passed also ran in earlier rounds, about which scopes say nothing.
                return search(from, to, access, false);
            }
            if (step == MAX_STEPS
                    || version == launch
                    || version.sources.length > MAX_STEPS
                    || (writer != null && !writer.isErased() && mayChange(writer, access, inOneRound))) {
                return aliases.isInvariant(access);
            }
            for (Version source : version.sources) {
                reach(source);
            }
        }
        return true;
    }

    /** Type tags say what a load can see. A store may take back memory that was used as another type in between. */
    private boolean mayChange(Instruction writer, Instruction access, boolean inOneRound) {
        return aliases.mayModify(writer, access, inOneRound)
                || (access.is(Opcode.STORE)
                        && access.metadata("tbaa") != null
                        && aliases.mayShareBytes(writer, access));
    }

    private void reach(Version version) {
        if (version.lastSearch != searches) {
            version.lastSearch = searches;
            pending.add(version);
        }
    }
}
