package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Address;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/** The global and constant variables that kernels use, in one buffer that the host makes. */
final class ModuleData {
    private static final int MAX_BYTES = 1 << 26;

    private final IdentityHashMap<GlobalVariable, Integer> offsets = new IdentityHashMap<>();
    private final List<Integer> relocations = new ArrayList<>();
    private final Deque<Part> unwritten = new ArrayDeque<>();
    private byte[] bytes = new byte[0];
    private int size;

    private record Part(GlobalVariable owner, Constant value, int offset) {}

    /** Where a variable is. The first question places it, and all that it points to. */
    int offsetOf(GlobalVariable variable) {
        int offset = place(variable);
        while (!unwritten.isEmpty()) {
            write(unwritten.remove());
        }
        return offset;
    }

    ByteBuffer contents() {
        return ByteBuffer.wrap(bytes, 0, size);
    }

    List<Integer> relocations() {
        return relocations;
    }

    private int place(GlobalVariable variable) {
        Integer known = offsets.get(variable);
        if (known != null) {
            return known;
        }
        Constant initializer = variable.initializer();
        if (initializer == null || !Spaces.isInBuffer(variable)) {
            throw variable.error("Vulkan needs '" + variable.name() + "' defined, in global or constant memory");
        }
        DataLayout layout = variable.module().dataLayout();
        int offset = (int) DataLayout.alignUp(size, layout.alignment(variable));
        long end = offset + Math.max(1, layout.allocationSize(variable.valueType()));
        if (offset < 0 || end > MAX_BYTES) {
            throw variable.error("the variables of a module for Vulkan may take at most " + MAX_BYTES + " bytes");
        }
        size = (int) end;
        bytes = size <= bytes.length ? bytes : Arrays.copyOf(bytes, 2 * size);
        offsets.put(variable, offset);
        unwritten.add(new Part(variable, initializer, offset));
        return offset;
    }

    private void write(Part part) {
        Constant value = part.value();
        if (value instanceof Undefined || value.isZero()) {
            return;
        }
        DataLayout layout = part.owner().module().dataLayout();
        Type type = value.type();
        if (value instanceof ConstantInt integer) {
            put(part.offset(), integer.unsignedBigValue(), layout.storeSize(type));
        } else if (value instanceof ConstantFloat number && type.bits() <= Long.SIZE) {
            put(part.offset(), BigInteger.valueOf(number.bits()), layout.storeSize(type));
        } else if (value instanceof ConstantString string) {
            System.arraycopy(string.bytes(), 0, bytes, part.offset(), (int) type.elementCount());
        } else if (value instanceof ConstantAggregate list
                && (!type.isVector() || layout.bits(type.scalar()) % Byte.SIZE == 0)) {
            for (int index = 0; index < list.elements().size(); index++) {
                int offset = part.offset() + (int) layout.offset(type, index);
                unwritten.add(new Part(part.owner(), list.elements().get(index), offset));
            }
        } else {
            writeAddress(part, layout);
        }
    }

    private void writeAddress(Part part, DataLayout layout) {
        Value pointer = part.value();
        if (pointer instanceof ConstantExpression cast && cast.opcode() == Opcode.ADDRSPACECAST) {
            pointer = cast.operand(0);
        }
        Address address = pointer.type().isPointer() ? Address.of(pointer, layout) : null;
        if (address == null || !(address.base() instanceof GlobalVariable target)) {
            throw part.owner().error("Vulkan cannot initialize a variable with " + part.value());
        }
        put(part.offset(), BigInteger.valueOf(place(target) + address.offset()), Long.BYTES);
        relocations.add(part.offset());
    }

    private void put(int offset, BigInteger bits, long count) {
        byte[] bigEndian = bits.toByteArray();
        byte sign = (byte) (bits.signum() >> 1);
        for (int index = 0; index < count; index++) {
            bytes[offset + index] = index < bigEndian.length ? bigEndian[bigEndian.length - 1 - index] : sign;
        }
    }
}
