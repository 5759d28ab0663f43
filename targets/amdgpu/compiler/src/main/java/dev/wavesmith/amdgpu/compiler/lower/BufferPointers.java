package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.BufferAccess;
import dev.wavesmith.ir.internal.TypeMangling;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Scalars;
import dev.wavesmith.optimizer.legalize.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the operations on buffer resources (address space 8) and on pointers into buffers (7) in terms of their
 * dwords, so that such a pointer is only moved about and can be held like a wide integer. Expects scalar pointers,
 * accesses of at most four dwords, and only the atomic operations that buffers have.
 */
final class BufferPointers implements Expansion {
    private static final int RESOURCE_DWORDS = 4;
    private static final int BASE_HIGH_BITS = 16;

    // Cache policy.
    private static final int VOLATILE = 1 << 31;

    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isMemoryAccess() || opcode.isCast() || opcode == Opcode.GETELEMENTPTR || opcode == Opcode.CALL;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        if (instruction.opcode().isMemoryAccess()) {
            return isBufferPointer(instruction.pointer().type()) ? access(b, instruction) : null;
        }
        return switch (instruction.opcode()) {
            case GETELEMENTPTR -> isBufferPointer(instruction.type()) ? offset(b, instruction) : null;
            case ADDRSPACECAST ->
                isBufferPointer(instruction.type())
                                && instruction.operand(0).type().addressSpace() == AmdgpuSpace.BUFFER_RESOURCE
                        ? pointer(b, Words.split(b, instruction.operand(0)), b.i32(0), instruction.type())
                        : null;
            case CALL -> call(b, instruction);
            default -> null;
        };
    }

    private static boolean isBufferPointer(Type type) {
        return type.isPointer() && type.addressSpace() == AmdgpuSpace.BUFFER_POINTER;
    }

    private static Value pointer(Builder b, Value[] resource, Value offset, Type type) {
        return Words.assemble(b, new Value[] {offset, resource[0], resource[1], resource[2], resource[3]}, type);
    }

    private static Value[] resource(Value[] pointer) {
        return Arrays.copyOfRange(pointer, 1, 1 + RESOURCE_DWORDS);
    }

    private static Value offset(Builder b, Instruction address) {
        Value[] dwords = Words.split(b, address.pointer());
        long[] strides = Address.strides(address, b.dataLayout());
        Value offset = dwords[0];
        for (int i = 1; i < address.operandCount(); i++) {
            if (!(address.operand(i) instanceof ConstantInt)) {
                offset = b.add(offset, b.mul(b.sextOrTrunc(address.operand(i), Type.I32), strides[i]));
            }
        }
        long constant = Address.constantOffset(address.sourceType(), address.operands(), b.dataLayout());
        return pointer(b, resource(dwords), Scalars.add(b, offset, b.i32((int) constant)), address.type());
    }

    private static @Nullable Value call(Builder b, Instruction call) {
        if (call.is(Intrinsic.AMDGCN_MAKE_BUFFER_RSRC)) {
            return makeResource(b, call);
        }
        boolean isAsync = call.is(Intrinsic.AMDGCN_LOAD_ASYNC_TO_LDS);
        if ((isAsync || call.is(Intrinsic.AMDGCN_LOAD_TO_LDS))
                && isBufferPointer(call.operand(0).type())) {
            Value[] dwords = Words.split(b, call.operand(0));
            b.call(
                    isAsync ? "llvm.amdgcn.raw.buffer.load.async.lds" : "llvm.amdgcn.raw.buffer.load.lds",
                    Type.VOID,
                    Words.vector(b, resource(dwords)),
                    call.operand(1),
                    call.operand(2),
                    dwords[0],
                    b.i32(0),
                    call.operand(3),
                    call.operand(4));
            return call;
        }
        if (call.intrinsic() == Intrinsic.NONE
                || !call.intrinsic().isBuffer()
                || !BufferAccess.of(call).pointerResource()) {
            return null;
        }
        int resource = BufferAccess.of(call).resourceArgument();
        Value[] arguments = call.arguments().toArray(new Value[0]);
        arguments[resource] = Words.vector(b, Words.split(b, arguments[resource]));
        Instruction plain = b.call(call.callee().name().replace(".ptr.", "."), call.type(), arguments);
        plain.setAttachments(call.attachments());
        return plain.type().isVoid() ? call : plain;
    }

    private static Value makeResource(Builder b, Instruction call) {
        Value[] base = Words.split(b, call.operand(0));
        Value stride = Scalars.shl(b, Scalars.resize(b, call.operand(1), Type.I32), BASE_HIGH_BITS);
        Value[] resource = {
            base[0],
            Scalars.or(b, Scalars.zeroExtendFrom(b, base.length > 1 ? base[1] : b.i32(0), BASE_HIGH_BITS), stride),
            Scalars.resize(b, call.operand(2), Type.I32),
            call.operand(3)
        };
        return isBufferPointer(call.type())
                ? pointer(b, resource, b.i32(0), call.type())
                : Words.assemble(b, resource, call.type());
    }

    /** The buffer instructions have no ordering of their own, so fences around them provide it. */
    private static Value access(Builder b, Instruction access) {
        if (access.ordering().releases()) {
            b.fence(AtomicOrdering.RELEASE, access.syncScope());
        }
        Value result = switch (access.opcode()) {
            case LOAD -> fromData(b, transfer(b, access, "load"), access.type());
            case STORE -> {
                transfer(b, access, "store", access.operand(0));
                yield access;
            }
            case ATOMICRMW -> {
                Value old = atomic(b, access, access.operand(1));
                yield isPackedSum(access) ? old : fromData(b, old, access.type());
            }
            default -> {
                Value old = fromData(
                        b,
                        atomic(b, access, access.operand(2), access.operand(1)),
                        access.operand(1).type());
                yield Scalars.pair(b, access.type(), old, b.icmp(Predicate.EQ, old, access.operand(1)));
            }
        };
        if (access.ordering().acquires()
                || (access.is(Opcode.CMPXCHG) && access.failureOrdering().acquires())) {
            b.fence(AtomicOrdering.ACQUIRE, access.syncScope());
        }
        return result;
    }

    private static Value atomic(Builder b, Instruction access, Value... data) {
        return transfer(b, access, "atomic." + AtomicOpcodes.nameOf(access), data);
    }

    /** Only its type tells a sum of halves from one of bfloats. */
    private static boolean isPackedSum(Instruction access) {
        return access.is(Opcode.ATOMICRMW) && access.type().isVector();
    }

    private static Value toData(Builder b, Value value) {
        Value[] lanes = Words.lanes(b, value);
        Arrays.setAll(lanes, i -> Scalars.toInteger(b, lanes[i]));
        return Words.vector(b, lanes);
    }

    private static Value fromData(Builder b, Value data, Type type) {
        List<Value> lanes = new ArrayList<>();
        for (Value lane : Words.lanes(b, data)) {
            lanes.add(Scalars.fromInteger(b, lane, type.scalar()));
        }
        return type.isVector() ? b.vector(lanes) : lanes.getFirst();
    }

    private static Value transfer(Builder b, Instruction access, String operation, Value... data) {
        boolean isPlain = access.is(Opcode.LOAD) || access.is(Opcode.STORE);
        Type own = data.length == 0 ? access.type() : data[0].type();
        Type type = isPackedSum(access) ? own : Scalars.integerLike(b, own);
        List<Value> arguments = new ArrayList<>();
        for (Value value : data) {
            arguments.add(isPackedSum(access) ? value : toData(b, value));
        }
        Value[] dwords = Words.split(b, access.pointer());
        // A policy has no scope that means the same on all GPUs, but a volatile access reaches every one.
        boolean passesCaches =
                access.isAtomic() && (isPlain || access.syncScope().isEmpty());
        int policy = passesCaches || access.isVolatile() ? VOLATILE : 0;
        Collections.addAll(arguments, Words.vector(b, resource(dwords)), dwords[0], b.i32(0), b.i32(policy));
        StringBuilder name = new StringBuilder("llvm.amdgcn.raw.buffer." + operation + ".");
        TypeMangling.append(name, type);
        return b.call(name.toString(), access.is(Opcode.STORE) ? Type.VOID : type, arguments.toArray(new Value[0]));
    }
}
