package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.ConstantZero;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The addresses of a module's globals in one run, and with them the values of its constants. */
final class GlobalStorage {
    private static final long FIRST_FUNCTION = 0x7000_0000_0000L;
    private static final int FUNCTION_SPACING = 256;

    /** A variable is one array on the heap. This is also the most that the emulator loads. */
    private static final long MAXIMUM_VARIABLE_SIZE = 1 << 28;

    private final DataLayout layout;
    private final MemorySpaces spaces;
    private final List<Function> functions;
    private final Map<GlobalValue, Long> addresses = new HashMap<>();

    GlobalStorage(IrModule module, MemorySpaces spaces, DeviceMemory memory, Segment local, int dynamicLocalSize) {
        this.layout = module.dataLayout();
        this.spaces = spaces;
        this.functions = module.functions();
        for (int index = 0; index < functions.size(); index++) {
            addresses.put(functions.get(index), FIRST_FUNCTION + (long) index * FUNCTION_SPACING);
        }
        Map<Constant, List<ByteStorage>> contents = new LinkedHashMap<>();
        long dynamicLocal = 0;
        for (GlobalVariable variable : module.variables()) {
            Constant initializer = variable.initializer();
            long size = variable.valueType().isSized() ? layout.allocationSize(variable.valueType()) : 0;
            if (MemorySpaces.isDynamicLocal(variable)) {
                // They all name the same bytes.
                dynamicLocal = dynamicLocal != 0
                        ? dynamicLocal
                        : local.allocate(variable.toString(), dynamicLocalSize, layout.alignment(variable));
                addresses.put(variable, dynamicLocal);
            } else if (MemorySpaces.isLocalSpace(variable.addressSpace())) {
                addresses.put(variable, local.allocate(variable.toString(), size, layout.alignment(variable)));
            } else if (initializer != null
                    && size >= 0
                    && size <= MAXIMUM_VARIABLE_SIZE
                    && !variable.name().startsWith("llvm.")) {
                ByteStorage storage = new ByteStorage((int) size);
                int alignment = (int) Math.min(layout.alignment(variable), MAXIMUM_VARIABLE_SIZE);
                addresses.put(
                        variable, memory.allocate(variable.toString(), storage, alignment, !variable.isConstant()));
                contents.computeIfAbsent(initializer, _ -> new ArrayList<>()).add(storage);
            }
        }
        contents.forEach(this::initialize);
    }

    private void initialize(Constant initializer, List<ByteStorage> variables) {
        if (initializer.isZero() || initializer instanceof Undefined) {
            return;
        }
        ValueBytes bytes = new ValueBytes().reset(variables.getFirst().size(), false);
        write(initializer, bytes, 0);
        for (ByteStorage storage : variables) {
            for (int index = 0; index < storage.size(); index++) {
                storage.array()[index] = (byte) bytes.get((long) index * Byte.SIZE, Byte.SIZE);
            }
        }
    }

    Function functionAt(long address) {
        long index = (address - FIRST_FUNCTION) / FUNCTION_SPACING;
        if (address % FUNCTION_SPACING != 0 || index < 0 || index >= functions.size()) {
            throw new Fault(Fault.Kind.TRAP, "no function is at 0x" + Long.toHexString(address));
        }
        return functions.get((int) index);
    }

    /** Writes a constant into zeroed bytes, from bit {@code start} on. */
    void write(Constant constant, ValueBytes bytes, long start) {
        Type type = constant.type();
        switch (constant) {
            case ConstantZero _ -> {}
            case ConstantAggregate aggregate -> {
                for (int index = 0; index < type.elementCount(); index++) {
                    long offset = type.isVector()
                            ? index * layout.bits(type.scalar())
                            : layout.offset(type, index) * Byte.SIZE;
                    write(aggregate.elements().get(index), bytes, start + offset);
                }
            }
            case ConstantString string -> {
                for (int index = 0; index < type.elementCount(); index++) {
                    bytes.put(
                            start + (long) index * Byte.SIZE,
                            Byte.SIZE,
                            string.text().charAt(index),
                            false);
                }
            }
            case ConstantExpression cast when cast.opcode() == Opcode.BITCAST -> write(cast.operand(0), bytes, start);
            default -> {
                long bits = layout.bits(type);
                for (int done = 0; done < bits; done += Long.SIZE) {
                    bytes.put(
                            start + done,
                            (int) Math.min(Long.SIZE, bits - done),
                            word(constant, done),
                            constant instanceof Undefined);
                }
            }
        }
    }

    private long word(Constant constant, int firstBit) {
        return switch (constant) {
            case Undefined _ -> 0;
            case ConstantInt integer ->
                integer.signedBigValue().shiftRight(firstBit).longValue();
            case ConstantFloat number -> firstBit == 0 ? number.bits() : number.highBits();
            default -> scalar(constant);
        };
    }

    /** The zero-extended value of an address, or of arithmetic on addresses. */
    private long scalar(Constant constant) {
        long bits = layout.bits(constant.type());
        if (constant.type().isVector() || bits > Long.SIZE) {
            throw unsupported(constant);
        }
        long value = switch (constant) {
            case ConstantInt integer -> integer.signedValue();
            case ConstantFloat number -> number.bits();
            case GlobalAlias alias -> scalar(alias.aliasee());
            case GlobalValue global -> spaces.fromFlat(global.addressSpace(), address(global));
            case ConstantExpression expression -> evaluate(expression);
            default -> 0;
        };
        return value & -1L >>> -bits;
    }

    private long address(GlobalValue global) {
        Long address = addresses.get(global);
        if (address == null) {
            throw new Fault(
                    Fault.Kind.UNSUPPORTED, global + (global.isDeclaration() ? " is not defined" : " is too large"));
        }
        return address;
    }

    private long evaluate(ConstantExpression expression) {
        long first = scalar(expression.operand(0));
        return switch (expression.opcode()) {
            case TRUNC, ZEXT, BITCAST, PTRTOINT, PTRTOADDR, INTTOPTR -> first;
            case ADDRSPACECAST ->
                spaces.fromFlat(
                        expression.type().addressSpace(),
                        spaces.toFlat(expression.operand(0).type().addressSpace(), first));
            case ADD -> first + scalar(expression.operand(1));
            case SUB -> first - scalar(expression.operand(1));
            case XOR -> first ^ scalar(expression.operand(1));
            case GETELEMENTPTR -> first + offset(expression);
            default -> throw unsupported(expression);
        };
    }

    private long offset(ConstantExpression address) {
        long offset = 0;
        Type type = address.sourceType();
        for (int i = 1; i < address.operands().size(); i++) {
            Constant operand = address.operand(i);
            long index = operand instanceof ConstantInt integer ? integer.signedValue() : scalar(operand);
            if (i == 1) {
                offset += index * layout.allocationSize(type);
            } else {
                offset += type instanceof StructType ? layout.offset(type, (int) index) : index * layout.stride(type);
                type = type.elementType(type instanceof StructType ? (int) index : 0);
            }
        }
        return offset;
    }

    private static Fault unsupported(Constant constant) {
        return new Fault(Fault.Kind.UNSUPPORTED, "the interpreter cannot evaluate the constant " + constant);
    }
}
