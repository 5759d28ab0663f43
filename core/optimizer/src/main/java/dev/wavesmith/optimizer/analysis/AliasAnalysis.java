package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.AddressSpaces.Region;
import dev.wavesmith.ir.internal.Marker;

/**
 * Whether two memory operations of one function may touch the same bytes. It knows address spaces, distinct objects,
 * {@code noalias} arguments, the distances between addresses, types, scopes, and memory that never changes. A value that
 * both addresses are computed from is taken to be the same in both, and not that of two rounds of a loop.
 */
public final class AliasAnalysis {
    private final DataLayout layout;
    private final TargetModel target;
    private final AddressSpaces spaces;
    private final LinearForms forms;

    AliasAnalysis(IrModule module, TargetModel target, LinearForms forms) {
        this.layout = module.dataLayout();
        this.target = target;
        this.spaces = target.addressSpaces(module);
        this.forms = forms;
    }

    /** Whether a load gives the same value wherever in the kernel it runs. */
    public boolean isInvariant(Instruction load) {
        if (load.opcode() != Opcode.LOAD || !load.isSimple()) {
            return false;
        }
        if (spaces.region(load.pointer()) == Region.CONSTANT || load.metadata("invariant.load") != null) {
            return true;
        }
        Value object = objectOf(load.pointer());
        if (object instanceof Argument argument) {
            return argument.function().isKernel()
                    && argument.attributes().has(Marker.NOALIAS)
                    && argument.attributes().has(Marker.READONLY);
        }
        return object instanceof GlobalVariable variable && variable.isConstant();
    }

    /**
     * Whether {@code writer} may change what {@code reader} sees, or make another work-item's change visible. Both run in
     * the same round of every loop around them.
     */
    public boolean mayModify(Instruction writer, Instruction reader) {
        return mayModify(writer, reader, true);
    }

    boolean mayModify(Instruction writer, Instruction reader, boolean inOneRound) {
        return writer.mayWriteMemory() && mayOverlap(writer, reader, inOneRound) && !isInvariant(reader);
    }

    /** Whether two instructions must keep their order, for the sake of memory. */
    public boolean mayConflict(Instruction first, Instruction second) {
        return (second.memoryEffect() != MemoryEffect.NONE && mayModify(first, second))
                || (first.mayReadMemory() && mayModify(second, first));
    }

    /** Whether an instruction orders memory accesses between work-items. */
    public static boolean synchronizes(Instruction instruction) {
        if (instruction.opcode() == Opcode.CALL) {
            return instruction.isConvergent() && instruction.mayWriteMemory();
        }
        return instruction.ordering().acquires()
                || instruction.ordering().releases()
                || instruction.failureOrdering().acquires();
    }

    /** Whether two operations may touch the same bytes, or one orders the other. Scopes count only within one round. */
    public boolean mayOverlap(Instruction first, Instruction second, boolean inOneRound) {
        if (!second.opcode().isMemoryAccess()) {
            return first.opcode().isMemoryAccess()
                    ? mayOverlap(second, first, inOneRound)
                    : !first.intrinsic().isHint();
        }
        if (synchronizes(second) || (first.opcode().isMemoryAccess() && !first.isSimple() && !second.isSimple())) {
            return true;
        }
        if (synchronizes(first)) {
            boolean onlyOrders = first.is(Opcode.FENCE) || target.isBarrier(first);
            return !(onlyOrders && second.isSimple() && spaces.region(second.pointer()) == Region.PRIVATE);
        }
        if (!mayShareBytes(first, second) || (inOneRound && !AliasScopes.mayOverlap(first, second))) {
            return false;
        }
        // Code that reads the bytes it has just written as another type gets what it plainly meant.
        return !first.opcode().isMemoryAccess()
                || TypeTags.mayOverlap(first, second)
                || forms.of(first.pointer()).hasSameTerms(forms.of(second.pointer()));
    }

    /** Whether an instruction itself may touch the bytes of a load or store, going by their addresses alone. */
    public boolean mayShareBytes(Instruction instruction, Instruction access) {
        if (!instruction.opcode().isMemoryAccess()) {
            return mayTouch(instruction, access.pointer());
        }
        if (!spaces.region(instruction.pointer()).mayOverlap(spaces.region(access.pointer()))) {
            return false;
        }
        LinearForm a = forms.of(instruction.pointer());
        LinearForm b = forms.of(access.pointer());
        return a.base() == b.base()
                ? !forms.areApart(
                        a, layout.storeSize(instruction.accessType()), b, layout.storeSize(access.accessType()))
                : mayShareObject(instruction.pointer(), access.pointer());
    }

    /** Whether an instruction itself may access the object behind a pointer, at any offset. */
    public boolean mayTouch(Instruction instruction, Value pointer) {
        if (instruction.opcode().isMemoryAccess()) {
            return mayShareObject(instruction.pointer(), pointer);
        }
        Intrinsic intrinsic = instruction.intrinsic();
        return switch (intrinsic) {
            case MEMSET, MEMSET_INLINE -> mayShareObject(instruction.operand(0), pointer);
            case MEMCPY, MEMCPY_INLINE, MEMMOVE ->
                mayShareObject(instruction.operand(0), pointer) || mayShareObject(instruction.operand(1), pointer);
            case LIFETIME_START, LIFETIME_END ->
                mayShareObject(instruction.operand(instruction.argumentCount() - 1), pointer);
            default -> !intrinsic.isHint() && spaces.region(pointer).mayOverlap(target.memoryOf(instruction));
        };
    }

    private boolean mayShareObject(Value first, Value second) {
        if (!spaces.region(first).mayOverlap(spaces.region(second))) {
            return false;
        }
        Value a = objectOf(first);
        Value b = objectOf(second);
        if (a == b) {
            return true;
        }
        if (a instanceof GlobalVariable left && b instanceof GlobalVariable right) {
            // Work-group arrays without a size all start at the same address.
            return layout.allocationSize(left.valueType()) == 0 && layout.allocationSize(right.valueType()) == 0;
        }
        return !((isExclusive(a) && isOrigin(b)) || (isExclusive(b) && isOrigin(a)));
    }

    /** The object that a pointer leads into, as far as that can be traced. */
    public Value objectOf(Value pointer) {
        return target.originOf(Address.objectThroughLoops(pointer));
    }

    /** Whether only pointers that are derived from this one reach its memory. */
    private static boolean isExclusive(Value object) {
        return object.is(Opcode.ALLOCA)
                || (object instanceof Argument argument
                        && (argument.attributes().has(Marker.NOALIAS)
                                || argument.attributes().has(Marker.BYVAL)));
    }

    /** Whether a pointer cannot be derived from any other in the function. */
    public static boolean isOrigin(Value object) {
        return object instanceof Argument || object instanceof GlobalVariable || object.is(Opcode.ALLOCA);
    }
}
