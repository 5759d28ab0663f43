package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is done with an alloca whose address does not escape. */
final class AllocaUses {
    /**
     * A load, a store, or one side of a {@code memset} or {@code memcpy}.
     *
     * @param operand which operand points into the alloca
     * @param offset where the access starts, unless it {@code isIndexed} by a value that is not constant
     */
    record Access(Instruction instruction, int operand, long offset, long size, boolean isIndexed) {
        boolean isTransfer() {
            return instruction.opcode() == Opcode.CALL;
        }
    }

    private record Pointer(Instruction value, long offset, boolean isIndexed) {}

    final Instruction alloca;
    final long size;
    final List<Access> accesses = new ArrayList<>();

    private final DataLayout layout;
    private final List<Pointer> pointers = new ArrayList<>();
    private final List<Instruction> markers = new ArrayList<>();

    private AllocaUses(Instruction alloca, long count) {
        this.alloca = alloca;
        this.layout = alloca.module().dataLayout();
        this.size = count * layout.allocationSize(alloca.sourceType());
    }

    /** Null if the size is not constant, or if some use is not understood. */
    static @Nullable AllocaUses of(Instruction alloca) {
        int count = Patterns.indexBelow(alloca.operand(0), Integer.MAX_VALUE);
        if (count < 0) {
            return null;
        }
        AllocaUses uses = new AllocaUses(alloca, count);
        uses.pointers.add(new Pointer(alloca, 0, false));
        for (int i = 0; i < uses.pointers.size(); i++) {
            Pointer pointer = uses.pointers.get(i);
            for (int use = 0; use < pointer.value.useCount(); use++) {
                if (!uses.add(pointer, pointer.value.user(use))) {
                    return null;
                }
            }
        }
        return uses;
    }

    boolean isIndexed() {
        return accesses.stream().anyMatch(Access::isIndexed);
    }

    boolean isRead() {
        return accesses.stream()
                .anyMatch(access ->
                        access.instruction.opcode() == Opcode.LOAD || (access.isTransfer() && access.operand == 1));
    }

    /** Erases the alloca with its accesses, whose results must be unused by now. */
    void erase() {
        for (Access access : accesses) {
            access.instruction.erase();
        }
        markers.forEach(Instruction::erase);
        for (Pointer pointer : pointers.reversed()) {
            pointer.value.erase();
        }
    }

    private boolean add(Pointer pointer, Instruction user) {
        return switch (user.opcode()) {
            case BITCAST, ADDRSPACECAST ->
                user.type().isPointer() && pointers.add(new Pointer(user, pointer.offset, pointer.isIndexed));
            case GETELEMENTPTR ->
                user.type().isPointer()
                        && pointers.add(new Pointer(
                                user,
                                pointer.offset + Address.constantOffset(user.sourceType(), user.operands(), layout),
                                pointer.isIndexed || !Address.hasConstantIndices(user)));
            case LOAD, STORE ->
                user.isSimple()
                        && (user.opcode() == Opcode.LOAD || user.operand(0) != pointer.value)
                        && addAccess(pointer, user, user.pointerIndex(), layout.storeSize(user.accessType()));
            default ->
                switch (user.intrinsic()) {
                    case LIFETIME_START, LIFETIME_END -> markers.add(user);
                    case MEMSET, MEMSET_INLINE, MEMCPY, MEMCPY_INLINE, MEMMOVE -> addTransfer(pointer, user);
                    default -> false;
                };
        };
    }

    private boolean addTransfer(Pointer pointer, Instruction call) {
        int length = Patterns.indexBelow(call.operand(2), Integer.MAX_VALUE);
        boolean withinItself = Address.underlyingObject(call.operand(0)) == Address.underlyingObject(call.operand(1));
        return length >= 0
                && Patterns.isZero(call.operand(3))
                && !withinItself
                && addAccess(pointer, call, call.operand(0) == pointer.value ? 0 : 1, length);
    }

    private boolean addAccess(Pointer pointer, Instruction access, int operand, long bytes) {
        boolean inBounds = pointer.isIndexed || (pointer.offset >= 0 && pointer.offset <= size - bytes);
        return inBounds && accesses.add(new Access(access, operand, pointer.offset, bytes, pointer.isIndexed));
    }
}
