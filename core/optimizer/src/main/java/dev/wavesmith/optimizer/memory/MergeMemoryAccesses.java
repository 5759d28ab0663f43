package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.AccessMetadata;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.AliasAnalysis;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.LinearForms;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Joins the loads, and the stores, that a block makes to adjacent bytes off one base into accesses to vectors of
 * dwords, as wide as the target allows. A merged load stands where the first of its parts stood, and a merged store
 * where the last did. Only loads from constant memory may have small gaps between them.
 */
public final class MergeMemoryAccesses implements FunctionPass {
    private static final int DWORD = 4;

    /** The widest access of any target: sixteen dwords from constant memory. */
    private static final int MAX_BYTES = 64;

    /** An unused pointer among a kernel's arguments. A wider gap wastes more registers than a second load costs. */
    private static final int MAX_GAP_BYTES = 8;

    /** Every access is held against all open groups and their members, so these three keep the time linear. */
    private static final int MAX_OPEN_GROUPS = 16;

    private static final int MAX_MEMBERS = 64;
    private static final int MAX_WRITERS_CROSSED = 64;

    private final TargetModel target;
    private final boolean onlyHalves;

    public MergeMemoryAccesses(TargetModel target) {
        this(target, false);
    }

    private MergeMemoryAccesses(TargetModel target, boolean onlyHalves) {
        this.target = target;
        this.onlyHalves = onlyHalves;
    }

    /** Before legalization: joins only 16-bit scalars, into vectors of them, so that their arithmetic can be packed. */
    public static FunctionPass ofHalves(TargetModel target) {
        MergeMemoryAccesses pass = new MergeMemoryAccesses(target, true);
        return FunctionPass.of("merge-half-accesses", function -> {
            if (function.mayHaveType(MergeMemoryAccesses::isHalf) && canPack(function, target)) {
                pass.run(function);
            }
        });
    }

    private static boolean canPack(Function function, TargetModel target) {
        for (Block block : function.blocks()) {
            for (Instruction operation = block.first(); operation != null; operation = operation.next()) {
                if (isHalf(operation.type()) && target.worksOnPairs(operation)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isHalf(Type type) {
        return type == Type.HALF || type == Type.I16;
    }

    @Override
    public void run(Function function) {
        if (function.module().dataLayout().isBigEndian()) {
            return;
        }
        Merger merger = new Merger(function, target, onlyHalves);
        for (Block block : function.blocks()) {
            int loads = 0;
            int stores = 0;
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                loads += instruction.opcode() == Opcode.LOAD ? 1 : 0;
                stores += instruction.opcode() == Opcode.STORE ? 1 : 0;
            }
            // One kind after the other, because each is checked against where the other stands.
            if (loads > 1) {
                merger.mergeLoads(block);
            }
            if (stores > 1) {
                merger.mergeStores(block);
            }
        }
    }

    /** {@code position} is the place among the members of its group, in program order. */
    private record Member(Instruction access, long offset, long size, int position) {
        long end() {
            return offset + size;
        }
    }

    /** Accesses off one base that may all move to one place. {@code writersBefore} precede the first of them. */
    private record Group(Value base, List<Member> members, int writersBefore) {}

    private static final class Merger {
        private final TargetModel target;
        private final boolean onlyHalves;
        private final AliasAnalysis aliases;
        private final LinearForms forms;
        private final DataLayout layout;
        private final AddressSpaces spaces;
        private final Builder b;
        private final SlotPieces pieces;
        private final List<Group> open = new ArrayList<>();
        private final List<Group> closed = new ArrayList<>();

        Merger(Function function, TargetModel target, boolean onlyHalves) {
            this.onlyHalves = onlyHalves;
            IrModule module = function.module();
            this.target = target;
            this.aliases = Analyses.of(function, target).aliases();
            this.forms = Analyses.of(function, target).forms();
            this.layout = module.dataLayout();
            this.spaces = target.addressSpaces(module);
            this.b = new Builder(module);
            this.pieces = new SlotPieces(b);
        }

        void mergeLoads(Block block) {
            List<Instruction> writers = new ArrayList<>();
            for (Instruction instruction : block) {
                if (instruction.opcode() == Opcode.LOAD && isCandidate(instruction)) {
                    Address address = Address.of(instruction.pointer(), layout);
                    int index = indexOf(address.base());
                    if (index >= 0
                            && !canRise(instruction, writers.subList(open.get(index).writersBefore, writers.size()))) {
                        closed.add(open.remove(index));
                    }
                    add(instruction, address, writers.size());
                } else if (instruction.hasSideEffects()) {
                    writers.add(instruction);
                }
            }
            mergeGroups();
        }

        private boolean canRise(Instruction load, List<Instruction> writers) {
            for (Instruction writer : writers) {
                boolean mayNotReturn =
                        writer.opcode() == Opcode.CALL && !writer.intrinsic().isHint();
                if (writers.size() > MAX_WRITERS_CROSSED || mayNotReturn || aliases.mayModify(writer, load)) {
                    return false;
                }
            }
            return true;
        }

        void mergeStores(Block block) {
            for (Instruction instruction : block) {
                if (instruction.memoryEffect() == MemoryEffect.NONE) {
                    continue;
                }
                for (int i = open.size() - 1; i >= 0; i--) {
                    if (!canSink(open.get(i), instruction)) {
                        closed.add(open.remove(i));
                    }
                }
                if (instruction.opcode() == Opcode.STORE && isCandidate(instruction)) {
                    add(instruction, Address.of(instruction.pointer(), layout), 0);
                }
            }
            mergeGroups();
        }

        private boolean canSink(Group stores, Instruction past) {
            for (Member store : stores.members) {
                if (aliases.mayConflict(store.access, past)) {
                    return false;
                }
            }
            return true;
        }

        private boolean isCandidate(Instruction access) {
            Type type = access.accessType();
            return access.isSimple()
                    && (!onlyHalves || isHalf(type))
                    && SlotPieces.canCut(type)
                    && layout.bits(type) < MAX_BYTES * Byte.SIZE
                    && Long.bitCount(layout.bits(type.scalar())) == 1
                    && layout.bits(type.scalar()) >= Byte.SIZE
                    && layout.bits(type.scalar()) <= Long.SIZE;
        }

        private int indexOf(Value base) {
            int index = open.size() - 1;
            while (index >= 0 && open.get(index).base != base) {
                index--;
            }
            return index;
        }

        private void add(Instruction access, Address address, int writersBefore) {
            int index = indexOf(address.base());
            Group group = index >= 0 ? open.remove(index) : new Group(address.base(), new ArrayList<>(), writersBefore);
            group.members.add(
                    new Member(access, address.offset(), layout.storeSize(access.accessType()), group.members.size()));
            (group.members.size() < MAX_MEMBERS ? open : closed).add(group);
            if (open.size() > MAX_OPEN_GROUPS) {
                closed.add(open.removeFirst());
            }
        }

        private void mergeGroups() {
            closed.addAll(open);
            for (Group group : closed) {
                List<Member> members = group.members;
                members.sort((x, y) -> Long.compare(x.offset, y.offset));
                int start = 0;
                while (start + 1 < members.size()) {
                    start += mergeLongestRun(members.subList(start, members.size()));
                }
            }
            open.clear();
            closed.clear();
        }

        /** Returns how many members were dealt with. */
        private int mergeLongestRun(List<Member> members) {
            Member lowest = members.getFirst();
            boolean isConstant = lowest.access.opcode() == Opcode.LOAD
                    && spaces.region(lowest.access.pointer()) == AddressSpaces.Region.CONSTANT;
            int count = 1;
            while (count < members.size() && continuesRun(members, count, isConstant ? MAX_GAP_BYTES : 0)) {
                count++;
            }
            if (count == 1) {
                return 1;
            }
            // The base may be a load that has been merged since the group was formed.
            Value base = Address.of(lowest.access.pointer(), layout).base();
            long alignment = forms.alignmentOf(lowest.access.pointer());
            for (Member member : members.subList(0, count)) {
                alignment = Math.max(
                        alignment, DataLayout.alignmentAt(member.access.alignment(), member.offset - lowest.offset));
            }
            for (; count > 1; count--) {
                List<Member> run = members.subList(0, count);
                int bytes = bytesOf(run, isConstant, alignment);
                if (bytes > 0 && target.allowsAccess(lowest.access, bytes, alignment)) {
                    merge(run, base, bytes, alignment);
                    break;
                }
            }
            return count;
        }

        private static boolean continuesRun(List<Member> members, int index, int widestGap) {
            Member next = members.get(index);
            long gap = next.offset - members.get(index - 1).end();
            return gap >= 0
                    && gap <= widestGap
                    && next.end() - members.getFirst().offset <= MAX_BYTES
                    && agree(members.getFirst().access, next.access);
        }

        /**
         * The size of one access for the whole run, or 0. Loads from constant memory come in powers of two, and may read on to
         * the end of the aligned block in which the run ends.
         */
        private static int bytesOf(List<Member> run, boolean isConstant, long alignment) {
            Member last = run.getLast();
            int span = (int) (last.end() - run.getFirst().offset);
            int padded = Math.max(DWORD, Integer.highestOneBit(2 * span - 1));
            long readable = Math.max(
                    DataLayout.alignUp(span, alignment),
                    span - last.size + DataLayout.alignUp(last.size, last.access.alignment()));
            if (isConstant && padded <= readable) {
                return padded;
            }
            long used = 0;
            for (Member member : run) {
                used += member.size;
            }
            return used == span && span % DWORD == 0 ? span : 0;
        }

        private static boolean agree(Instruction a, Instruction b) {
            return (a.metadata("nontemporal") == null) == (b.metadata("nontemporal") == null);
        }

        private void merge(List<Member> run, Value base, int bytes, long alignment) {
            Member lowest = run.getFirst();
            boolean isLoad = lowest.access.opcode() == Opcode.LOAD;
            Comparator<Member> programOrder = (x, y) -> x.position - y.position;
            Member anchor = isLoad ? Collections.min(run, programOrder) : Collections.max(run, programOrder);
            b.placeBefore(anchor.access);
            Value pointer =
                    isLoad && anchor.access != lowest.access ? addressOf(lowest, base) : lowest.access.pointer();
            Type lane = onlyHalves ? lowest.access.accessType() : laneType(run);
            Type type = b.types().scalarOrVector(lane, bytes * Byte.SIZE / lane.bits());
            List<Value> stored = new ArrayList<>();
            for (int i = 0; !isLoad && i < run.size(); i++) {
                stored.add(run.get(i).access.operand(0));
            }
            Instruction merged =
                    isLoad ? b.load(type, pointer, alignment) : b.store(pieces.join(stored, type), pointer, alignment);
            AccessMetadata.copy(lowest.access, merged);
            for (Member member : run) {
                AccessMetadata.intersect(merged, member.access);
                if (isLoad) {
                    b.placeBefore(member.access);
                    member.access.replaceWith(
                            pieces.extract(merged, member.offset - lowest.offset, member.access.type()));
                } else {
                    member.access.erase();
                }
            }
        }

        /** The address of a member again, for a place above the original. */
        private Value addressOf(Member member, Value base) {
            Value pointer = b.pointerAdd(base, member.offset);
            if (pointer != base
                    && member.access.pointer() instanceof Instruction original
                    && original.operand(0) == base) {
                ((Instruction) pointer).setFlags(original.flags());
            }
            return pointer;
        }

        private static Type laneType(List<Member> run) {
            for (Member member : run) {
                if (member.access.accessType().scalar() != Type.FLOAT) {
                    return Type.I32;
                }
            }
            return Type.FLOAT;
        }
    }
}
