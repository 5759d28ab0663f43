package dev.wavesmith.intel.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.AddressSpaces.Region;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Scalars;
import org.jspecify.annotations.Nullable;

/**
 * No message takes a generic pointer. One to local or private memory is the offset with a tag in its upper half that no
 * global address has, and an access branches on that.
 */
public final class GenericPointers implements Expansion {
    private static final long LOCAL_TAG = 0x4000_0000L;
    private static final long PRIVATE_TAG = 0x2000_0000L;

    public static boolean isShort(Region region) {
        return region == Region.LOCAL || region == Region.PRIVATE;
    }

    private static long tagOf(Region region) {
        return region == Region.LOCAL ? LOCAL_TAG : PRIVATE_TAG;
    }

    public static Value pointsInto(Builder b, Value pointer, Region region) {
        Value upper = b.trunc(b.lshr(b.ptrToInt(pointer, Type.I64), Integer.SIZE), Type.I32);
        return b.icmp(Predicate.EQ, upper, tagOf(region));
    }

    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.ADDRSPACECAST || opcode.isMemoryAccess();
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        if (instruction.is(Opcode.ADDRSPACECAST)) {
            return cast(b, instruction.operand(0), instruction.type());
        }
        if (!instruction.opcode().isMemoryAccess() || AddressSpaces.SPIR.region(instruction.pointer()) != Region.FLAT) {
            return null;
        }
        Value isLocal = pointsInto(b, instruction.pointer(), Region.LOCAL);
        Value isPrivate = pointsInto(b, instruction.pointer(), Region.PRIVATE);
        Value isGlobal = b.not(b.or(isLocal, isPrivate));
        Value result = instruction.type().isVoid() ? instruction : b.poison(instruction.type());
        result = access(b, instruction, Region.LOCAL, isLocal, result);
        result = access(b, instruction, Region.PRIVATE, isPrivate, result);
        return access(b, instruction, Region.GLOBAL, isGlobal, result);
    }

    private static Value access(Builder b, Instruction generic, Region region, Value applies, Value otherwise) {
        Type type = b.types().pointer(AddressSpaces.SPIR.numberOf(region));
        return GuardedCopies.insert(
                b,
                generic,
                applies,
                "generic",
                otherwise,
                copy -> copy.setOperand(generic.pointerIndex(), withoutTag(b, generic.pointer(), type)));
    }

    private static Value withoutTag(Builder b, Value pointer, Type type) {
        Type bits = Scalars.integerLike(b, type);
        return b.intToPtr(b.zextOrTrunc(b.ptrToInt(pointer, Scalars.integerLike(b, pointer.type())), bits), type);
    }

    /** Null stays null. */
    private static @Nullable Value cast(Builder b, Value pointer, Type type) {
        Region from = AddressSpaces.SPIR.region(pointer.type().scalar().addressSpace());
        Region to = AddressSpaces.SPIR.region(type.scalar().addressSpace());
        if (!isShort(from) || isShort(to)) {
            return isShort(to) ? withoutTag(b, pointer, type) : null;
        }
        Value offset =
                b.zext(b.ptrToInt(pointer, Scalars.integerLike(b, pointer.type())), Scalars.integerLike(b, type));
        Value tagged = b.or(offset, tagOf(from) << Integer.SIZE);
        return b.intToPtr(b.select(b.icmp(Predicate.EQ, offset, 0), offset, tagged), type);
    }
}
