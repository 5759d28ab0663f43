package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.FloatMode;
import dev.wavesmith.amdgpu.compiler.abi.FunctionAttribute;
import dev.wavesmith.amdgpu.compiler.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.optimizer.legalize.AtomicLoops;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Flow;
import org.jspecify.annotations.Nullable;

/** Leaves the atomic operations that the GPU has for their address space, and expands the others. */
final class AtomicLowering implements Expansion {
    /** Ranges of the address spaces that a flat pointer does not lead into. */
    private static final String EXCLUDED_SPACES = "noalias.addrspace";

    private static final String NO_REMOTE_MEMORY = "amdgpu.no.remote.memory";

    private final Target target;
    private final AtomicLoops loops = new AtomicLoops();

    AtomicLowering(Target target) {
        this.target = target;
    }

    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isMemoryAccess();
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction access) {
        if (!access.opcode().isMemoryAccess() || !access.isAtomic()) {
            return null;
        }
        boolean updates = access.is(Opcode.ATOMICRMW) || access.is(Opcode.CMPXCHG);
        if (isIn(access, AmdgpuSpace.PRIVATE)) {
            if (updates) {
                return AtomicLoops.withoutContention(b, access);
            }
            access.setAtomic(AtomicOrdering.NOT_ATOMIC, "");
            return null;
        }
        if (!updates) {
            return null;
        }
        if (changesNothing(access) && !avoidsBus(access)) {
            access.setAtomicOperation(AtomicOperation.ADD);
        }
        if (b.dataLayout().bits(access.operand(1).type()) == Long.SIZE && mayBePrivate(access)) {
            return testingForPrivate(b, access);
        }
        return isNative(access, b.dataLayout()) ? null : loops.expand(b, access);
    }

    /** Such an update is a common way to read a value, and adding zero does it without a loop. */
    private static boolean changesNothing(Instruction atomic) {
        return atomic.is(Opcode.ATOMICRMW)
                && atomic.operand(1) instanceof ConstantInt operand
                && operand.isZero()
                && switch (atomic.atomicOperation()) {
                    case SUB, OR, XOR -> true;
                    default -> false;
                };
    }

    private static boolean mayBePrivate(Instruction atomic) {
        MetadataNode ranges = atomic.metadata(EXCLUDED_SPACES);
        for (int i = 0; ranges != null && i + 1 < ranges.operandCount(); i += 2) {
            if (ranges.integer(i, 0) <= AmdgpuSpace.PRIVATE && AmdgpuSpace.PRIVATE < ranges.integer(i + 1, 0)) {
                return false;
            }
        }
        return isIn(atomic, AmdgpuSpace.FLAT);
    }

    /** The two dwords of a private value lie a whole wave apart, and a flat atomic would take them for neighbours. */
    private static Value testingForPrivate(Builder b, Instruction atomic) {
        Value isPrivate = b.intrinsic(Intrinsic.AMDGCN_IS_PRIVATE, Type.I1, atomic.pointer());
        Value own = Flow.valueIf(
                b,
                atomic,
                isPrivate,
                "atomic.private",
                b.poison(atomic.type()),
                () -> AtomicLoops.withoutContention(b, atomic));
        MetadataNode notPrivate = MetadataNode.tuple(
                new Metadata.Wrapped(b.i32(AmdgpuSpace.PRIVATE)), new Metadata.Wrapped(b.i32(AmdgpuSpace.PRIVATE + 1)));
        Instruction shared = atomic.copy().setMetadata(EXCLUDED_SPACES, notPrivate);
        if (!atomic.hasUses()) {
            Flow.ifThen(b, atomic, b.not(isPrivate), "atomic.shared");
            b.insert(shared);
            return b.poison(atomic.type());
        }
        return Flow.valueIf(b, atomic, b.not(isPrivate), "atomic.shared", own, () -> b.insert(shared));
    }

    private boolean isNative(Instruction atomic, DataLayout layout) {
        Type type = atomic.operand(1).type();
        long bits = layout.bits(type);
        if ((bits != Integer.SIZE && bits != Long.SIZE) || atomic.alignment() * Byte.SIZE < bits) {
            return false;
        }
        if (atomic.is(Opcode.CMPXCHG)) {
            return !type.isVector();
        }
        return switch (atomic.atomicOperation()) {
            case XCHG, ADD -> !type.isVector();
            case SUB, AND, OR, XOR, MAX, MIN, UMAX, UMIN, UINC_WRAP, UDEC_WRAP -> !type.isVector() && avoidsBus(atomic);
            case FADD, FMIN, FMAX -> hasInstruction(atomic) && (isOnChip(atomic) || worksInMemory(atomic));
            // Before gfx12 the saturating subtraction has to give its old value.
            case USUB_COND, USUB_SAT ->
                hasInstruction(atomic) && avoidsBus(atomic) && (atomic.hasUses() || target.has(Feature.TEMPORAL_HINTS));
            case NAND, FSUB, FMAXIMUM, FMINIMUM -> false;
        };
    }

    private static boolean isIn(Instruction atomic, int space) {
        return atomic.pointer().type().addressSpace() == space;
    }

    private static boolean isOnChip(Instruction atomic) {
        return isIn(atomic, AmdgpuSpace.LDS) || isIn(atomic, AmdgpuSpace.GDS);
    }

    private boolean hasInstruction(Instruction atomic) {
        Unit family = switch (atomic.pointer().type().addressSpace()) {
            case AmdgpuSpace.LDS, AmdgpuSpace.GDS -> Unit.LDS;
            case AmdgpuSpace.FLAT -> Unit.FLAT;
            case AmdgpuSpace.GLOBAL ->
                MemoryOpcodes.ofGlobalMemory(target).store(Integer.BYTES).unit();
            case AmdgpuSpace.BUFFER_POINTER -> Unit.BUFFER;
            default -> null;
        };
        GpuOpcode opcode = family == null ? null : AtomicOpcodes.of(atomic, family, target);
        return opcode != null && opcode.existsOn(target);
    }

    /**
     * Outside LDS the first float atomics gave no old value, some flush denormals whatever the mode, and all do nothing in
     * certain kinds of memory. Metadata says what the program can bear; older producers said it of a whole function.
     */
    private boolean worksInMemory(Instruction atomic) {
        if (atomic.hasUses() && target.has(Feature.FLOAT_ATOMICS_RETURN_NOTHING)) {
            return false;
        }
        if (FunctionAttribute.UNSAFE_FLOAT_ATOMICS.flag(atomic.function(), false)) {
            return true;
        }
        return worksInAnyGrain(atomic) && !flushesWrongly(atomic);
    }

    /** PCI Express carries only exchanges and additions to the memory of the host or of another device. */
    private boolean avoidsBus(Instruction atomic) {
        return isOnChip(atomic) || atomic.metadata(NO_REMOTE_MEMORY) != null || worksInAnyGrain(atomic);
    }

    private boolean worksInAnyGrain(Instruction atomic) {
        boolean staysOnDevice = atomic.metadata(NO_REMOTE_MEMORY) != null
                || !(atomic.syncScope().isEmpty() || atomic.syncScope().equals("one-as"));
        return atomic.metadata("amdgpu.no.fine.grained.memory") != null
                || (staysOnDevice && target.has(Feature.FINE_GRAINED_ATOMICS));
    }

    private boolean flushesWrongly(Instruction atomic) {
        return atomic.type() == Type.FLOAT
                && atomic.atomicOperation() == AtomicOperation.FADD
                && !target.has(Feature.FLOAT_ATOMICS_KEEP_DENORMALS)
                && atomic.metadata("amdgpu.ignore.denormal.mode") == null
                && !FloatMode.of(atomic.function()).singleDenormals().flushes();
    }
}
