package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.Flow;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Gives each operation on an image the binding of a parameter. Where the handle may be one of several, the operation is
 * made once for each of them, behind a test.
 */
public final class BindImages implements FunctionPass {
    private final ShaderLayout layout;

    public BindImages(ShaderLayout layout) {
        this.layout = layout;
    }

    @Override
    public void run(Function function) {
        List<ImageOperation> operations = function.instructions(Opcode.CALL).stream()
                .map(ImageOperation::of)
                .filter(Objects::nonNull)
                .toList();
        List<ImageOperation> bound = new ArrayList<>();
        for (ImageOperation operation : operations.reversed()) {
            bind(operation, candidates(operation, layout.of(function)), bound);
        }
        // A variable's type must fit its image, which only the reads and writes tell.
        Map<Integer, ImageOperation.Texels> texels = new HashMap<>();
        for (ImageOperation operation : bound) {
            if (Primitive.of(operation.call()) != Primitive.IMAGE_SIZE) {
                texels.put(operation.binding(), operation.texels());
            }
        }
        for (ImageOperation operation : bound) {
            if (Primitive.of(operation.call()) == Primitive.IMAGE_SIZE) {
                operation.bind(operation.binding(), texels.getOrDefault(operation.binding(), operation.texels()));
            }
        }
    }

    private static List<Reflection.Binding> candidates(ImageOperation operation, ShaderLayout.Kernel kernel) {
        Instruction call = operation.call();
        Value handle = call.operand(ImageOperation.HANDLE);
        List<Reflection.Binding> found = kernel.bindings.stream()
                .filter(binding -> !(handle instanceof Argument argument) || argument.index() == binding.number())
                .filter(binding -> binding.view() == operation.view())
                .filter(binding -> binding.isStorage() || Primitive.of(call) != Primitive.IMAGE_WRITE)
                .filter(binding -> !binding.isStorage() || Primitive.of(call) != Primitive.IMAGE_FETCH)
                .toList();
        if (found.isEmpty()) {
            throw call.error("this image is no parameter of the kernel, or one of another shape or access");
        }
        return found;
    }

    private static void bind(
            ImageOperation operation, List<Reflection.Binding> candidates, List<ImageOperation> bound) {
        Instruction call = operation.call();
        Builder b = Builder.before(call);
        Value result = call.type().isVoid() ? call : b.poison(call.type());
        for (Reflection.Binding binding : candidates) {
            Supplier<Value> copy = () -> {
                bound.add(new ImageOperation(b.insert(call.copy())));
                bound.getLast().bind(binding.number(), operation.texels());
                return bound.getLast().call();
            };
            if (candidates.size() == 1) {
                result = copy.get();
                continue;
            }
            Value parameter = call.function().argument(binding.number());
            Value matches = b.placeBefore(call).icmp(Predicate.EQ, call.operand(ImageOperation.HANDLE), parameter);
            if (call.type().isVoid()) {
                Flow.ifThen(b, call, matches, "image");
                var _ = copy.get();
            } else {
                result = Flow.valueIf(b, call, matches, "image", result, copy);
            }
        }
        if (call.hasUses()) {
            call.replaceAllUsesWith(result);
        }
        call.erase();
    }
}
