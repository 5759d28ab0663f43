package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.AddressSpaces;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Marker;
import dev.wavesmith.ir.MemoryEffect;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;

/**
 * Whether two memory operations of one function may touch the same bytes. It knows address spaces, distinct objects,
 * {@code noalias} arguments, constant offsets from one base, and memory that never changes.
 */
public final class AliasAnalysis {
    private final DataLayout layout;
    private final AddressSpaces spaces;

    public AliasAnalysis(IrModule module) {
        this.layout = module.dataLayout();
        this.spaces = AddressSpaces.of(module);
    }

    /** Whether a load gives the same value wherever in the kernel it runs. */
    public boolean isInvariant(Instruction load) {
        if (load.opcode() != Opcode.LOAD || !load.isSimple()) {
            return false;
        }
        if (spaces.region(load.pointer()) == AddressSpaces.Region.CONSTANT || load.metadata("invariant.load") != null) {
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

    /** Whether {@code writer} may change what {@code reader} sees, or make another work-item's change visible. */
    public boolean mayModify(Instruction writer, Instruction reader) {
        return writer.mayWriteMemory() && mayOverlap(writer, reader) && !isInvariant(reader);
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

    private boolean mayOverlap(Instruction first, Instruction second) {
        if (!second.opcode().isMemoryAccess()) {
            return first.opcode().isMemoryAccess()
                    ? mayOverlap(second, first)
                    : !first.intrinsic().isHint();
        }
        if (synchronizes(second) || (first.opcode().isMemoryAccess() && !first.isSimple() && !second.isSimple())) {
            return true;
        }
        if (!first.opcode().isMemoryAccess() || synchronizes(first)) {
            return synchronizes(first) || mayTouch(first, second.pointer());
        }
        Address a = Address.of(first.pointer(), layout);
        Address b = Address.of(second.pointer(), layout);
        if (a.base() == b.base()) {
            return b.offset() - a.offset() < layout.storeSize(first.accessType())
                    && a.offset() - b.offset() < layout.storeSize(second.accessType());
        }
        return mayShareObject(a.base(), b.base());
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
            case AMDGCN_IMAGE_LOAD,
                    AMDGCN_IMAGE_SAMPLE,
                    AMDGCN_IMAGE_GATHER4,
                    AMDGCN_IMAGE_STORE,
                    AMDGCN_IMAGE_ATOMIC -> spaces.region(pointer).mayOverlap(AddressSpaces.Region.GLOBAL);
            default -> !intrinsic.isHint();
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

    /** A back end that loads a kernel's arguments from memory says which argument a pointer was. */
    private static Value objectOf(Value pointer) {
        Value object = Address.underlyingObject(pointer);
        Instruction cast = Patterns.match(object, Opcode.INTTOPTR);
        MetadataNode origin = cast == null ? null : cast.metadata("amdgpu.kernel.argument");
        long index = origin == null || origin.operandCount() == 0 ? -1 : origin.integer(0, -1);
        return cast != null && index >= 0 && index < cast.function().arguments().size()
                ? cast.function().argument((int) index)
                : object;
    }

    /** Whether only pointers that are derived from this one reach its memory. */
    private static boolean isExclusive(Value object) {
        return object.is(Opcode.ALLOCA)
                || (object instanceof Argument argument
                        && (argument.attributes().has(Marker.NOALIAS)
                                || argument.attributes().has(Marker.BYVAL)));
    }

    /** Whether a pointer cannot be derived from any other in the function. */
    private static boolean isOrigin(Value object) {
        return object instanceof Argument || object instanceof GlobalVariable || object.is(Opcode.ALLOCA);
    }
}
