package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.legalize.Words;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes kernels read their arguments from push constants, or from a buffer whose address is pushed, and find global and
 * constant variables in the module's data. Expects no constant expressions.
 */
public final class LowerArguments implements ModulePass {

    /** Each word of an argument becomes a load. OpenCL promises 1 KiB, and GPUs take 4. */
    private static final int MAX_BYTES = 1 << 16;

    private final ShaderLayout layout;

    public LowerArguments(ShaderLayout layout) {
        this.layout = layout;
    }

    @Override
    public void run(IrModule module) {
        for (Function function : module.definitions()) {
            lower(function, layout.of(function));
        }
    }

    private void lower(Function function, ShaderLayout.Kernel kernel) {
        int sizeId = Reflection.FIRST_LOCAL_SIZE_ID;
        for (Argument argument : function.arguments()) {
            if (kernel.samplers.contains(argument.index())) {
                append(kernel, Reflection.Kind.SAMPLER, Words.BYTES, Words.BYTES, argument.name());
            } else if (kernel.bindingOf(argument.index()) != null) {
                append(kernel, Reflection.Kind.IMAGE, Words.BYTES, Words.BYTES, argument.name());
            } else if (argument.type().isPointer() && Spaces.of(argument) == SpirSpace.LOCAL) {
                kernel.slots.add(new Reflection.Slot(Reflection.Kind.LOCAL, sizeId++, 0, argument.name()));
            } else {
                place(kernel, argument);
            }
        }
        List<Instruction> dataUsers = function.instructions().stream()
                .filter(user -> user.operands().stream().anyMatch(LowerArguments::isData))
                .toList();
        if (!dataUsers.isEmpty()) {
            append(kernel, Reflection.Kind.DATA, Long.BYTES, Long.BYTES, "");
        }
        Builder b = Builder.before(function.entry().first());
        for (Argument argument : function.arguments()) {
            if (argument.hasUses()) {
                argument.replaceAllUsesWith(read(b, kernel, argument));
            }
        }
        Map<GlobalVariable, Value> addresses = new HashMap<>();
        for (Instruction user : dataUsers) {
            for (int index = 0; index < user.operandCount(); index++) {
                if (user.operand(index) instanceof GlobalVariable variable && isData(variable)) {
                    user.setOperand(index, addresses.computeIfAbsent(variable, _ -> address(b, kernel, variable)));
                }
            }
        }
    }

    private Value address(Builder b, ShaderLayout.Kernel kernel, GlobalVariable variable) {
        Type type = Spaces.isInBuffer(variable) ? variable.type() : b.types().pointer(SpirSpace.GLOBAL);
        Value base = Words.assemble(b, words(b, kernel, kernel.slots.getLast()), type);
        return b.addrSpaceCast(b.pointerAdd(base, layout.data.offsetOf(variable)), variable.type());
    }

    private static boolean isData(Value value) {
        return value instanceof GlobalVariable && Spaces.of(value) != SpirSpace.LOCAL;
    }

    private static void place(ShaderLayout.Kernel kernel, Argument argument) {
        Function function = argument.function();
        Type copied = argument.attributes().type(Marker.BYVAL);
        Type type = copied != null ? copied : argument.type();

        if (type.isPointer() && !Spaces.isInBuffer(argument)) {
            throw function.error("a kernel's pointer must point to global, constant or local memory");
        }
        DataLayout sizes = function.module().dataLayout();
        if (sizes.allocationSize(type) > MAX_BYTES - kernel.argumentBytes) {
            throw function.error("the arguments of a kernel for Vulkan may take at most " + MAX_BYTES + " bytes");
        }
        Reflection.Kind kind = type.isPointer() ? Reflection.Kind.BUFFER : Reflection.Kind.VALUE;
        append(
                kernel,
                kind,
                (int) sizes.allocationSize(type),
                Math.min(sizes.alignment(type), Long.BYTES),
                argument.name());
    }

    private static void append(
            ShaderLayout.Kernel kernel, Reflection.Kind kind, int size, long alignment, String name) {
        int offset = (int) DataLayout.alignUp(kernel.argumentBytes, alignment);
        kernel.slots.add(new Reflection.Slot(kind, offset, size, name));
        kernel.argumentBytes = (int) DataLayout.alignUp(offset + size, Words.BYTES);
    }

    private static Value read(Builder b, ShaderLayout.Kernel kernel, Argument argument) {
        Reflection.Slot slot = kernel.slots.get(argument.index());
        if (slot.kind() == Reflection.Kind.LOCAL) {
            return Primitive.LOCAL_ARGUMENT.call(b, argument.type(), b.i32(slot.place()));
        }
        Value[] words = words(b, kernel, slot);
        if (slot.kind() == Reflection.Kind.IMAGE || slot.kind() == Reflection.Kind.SAMPLER) {
            return b.intToPtr(Words.join(b, words[0], b.i32(argument.index() + 1)), argument.type());
        }
        boolean isCopied = argument.attributes().has(Marker.BYVAL);
        if (!isCopied && !argument.type().isAggregate()) {
            return Words.assemble(
                    b, Arrays.copyOf(words, Words.count(b.dataLayout().bits(argument.type()))), argument.type());
        }
        Value copy = b.alloca(b.types().array(Type.I32, words.length)).setAlignment(Reflection.LOCAL_GRANULE);
        for (int index = 0; index < words.length; index++) {
            b.store(words[index], b.pointerAdd(copy, (long) index * Words.BYTES));
        }
        return isCopied ? copy : b.load(argument.type(), copy);
    }

    private static Value[] words(Builder b, ShaderLayout.Kernel kernel, Reflection.Slot slot) {
        Value buffer = kernel.argumentBytes <= Reflection.PUSH_CONSTANT_BYTES
                ? null
                : b.intToPtr(
                        Words.join(b, pushed(b, 0), pushed(b, 1)), b.types().pointer(SpirSpace.CONSTANT));
        Value[] words = new Value[Math.ceilDiv(slot.size(), Words.BYTES)];
        for (int index = 0; index < words.length; index++) {
            int offset = slot.place() + index * Words.BYTES;
            words[index] =
                    buffer == null ? pushed(b, offset / Words.BYTES) : b.load(Type.I32, b.pointerAdd(buffer, offset));
        }
        return words;
    }

    private static Value pushed(Builder b, int word) {
        return Primitive.PUSHED_WORD.call(b, Type.I32, b.i32(word));
    }
}
