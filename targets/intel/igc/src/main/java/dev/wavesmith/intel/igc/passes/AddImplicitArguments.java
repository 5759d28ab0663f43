package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCallGraph;
import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.metadata.FunctionMetadata;
import dev.wavesmith.intel.igc.metadata.IgcMetadata;
import dev.wavesmith.intel.igc.metadata.ImplicitArgument;
import dev.wavesmith.intel.igc.metadata.ImplicitKind;
import dev.wavesmith.intel.igc.metadata.InlineSampler;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Appends to each function the implicit arguments that its metadata lists, and passes them on at each call. A caller
 * first takes on the needs of its callees; a property of a callee's image becomes one of the image that it is given.
 */
final class AddImplicitArguments {
    private final IrModule module;
    private final IgcMetadata metadata;
    private final IgcCallGraph callGraph;
    private final Map<Function, OriginTracer> tracers = new HashMap<>();

    private AddImplicitArguments(IgcCompilation compilation) {
        module = compilation.module();
        metadata = compilation.metadata();
        callGraph = new IgcCallGraph(module);
    }

    static void run(IgcCompilation compilation) {
        AddImplicitArguments pass = new AddImplicitArguments(compilation);
        pass.propagateToCallers();
        pass.module.definitions().forEach(pass::addBufferOffsets);
        pass.module.definitions().forEach(pass::rejectIndirectUses);
        pass.module.definitions().forEach(pass::extendSignature);
        pass.module.definitions().forEach(pass::extendCalls);
    }

    private List<ImplicitArgument> needs(Function function) {
        return metadata.peek(function).implicitArguments();
    }

    /** Where the options ask for it, a kernel learns how far into its surface each buffer starts, and which that is. */
    private void addBufferOffsets(Function function) {
        if (!metadata.isKernel(function) || !callGraph.callsOf(function).isEmpty()) {
            return;
        }
        if (metadata.passesBufferOffsets()) {
            describeBuffers(function, ImplicitKind.BUFFER_OFFSET);
        }
        if (metadata.passesBindlessOffsets()) {
            describeBuffers(function, ImplicitKind.BINDLESS_OFFSET);
            // The program's variables are in buffers too, which go by their places among all arguments.
            List<ImplicitArgument> implicit = List.copyOf(needs(function));
            for (int index = 0; index < implicit.size(); index++) {
                ImplicitKind kind = implicit.get(index).kind();
                if (kind == ImplicitKind.CONSTANT_BASE || kind == ImplicitKind.GLOBAL_BASE) {
                    metadata.of(function)
                            .require(new ImplicitArgument(
                                    ImplicitKind.BINDLESS_OFFSET,
                                    function.arguments().size() + index));
                }
            }
        }
    }

    private void describeBuffers(Function kernel, ImplicitKind kind) {
        for (Argument argument : kernel.arguments()) {
            if (isBuffer(argument)) {
                metadata.of(kernel).require(new ImplicitArgument(kind, argument.index()));
            }
        }
    }

    private boolean isBuffer(Argument argument) {
        String type = metadata.peek(argument.function()).baseType(argument);
        return argument.type().isPointer()
                && (argument.type().addressSpace() == SpirSpace.GLOBAL
                        || argument.type().addressSpace() == SpirSpace.CONSTANT)
                && !type.matches("image\\dd\\w*_t|sampler_t");
    }

    private void propagateToCallers() {
        Deque<Function> changed = new ArrayDeque<>(module.definitions());
        while (!changed.isEmpty()) {
            Function callee = changed.removeFirst();
            for (Instruction call : callGraph.callsOf(callee)) {
                for (ImplicitArgument need : needs(callee)) {
                    if (constantAnswer(call, need) == null
                            && metadata.of(call.function()).require(inCaller(call, need))) {
                        changed.addLast(call.function());
                    }
                }
            }
        }
    }

    private ImplicitArgument inCaller(Instruction call, ImplicitArgument need) {
        if (!need.describesArgument()) {
            return need;
        }
        if (subject(call, need) instanceof Argument argument) {
            return new ImplicitArgument(need.kind(), argument.index(), need.offset());
        }
        throw call.error(
                call.callee() + " needs the implicit argument %" + need.kind().argumentName() + " for operand "
                        + (need.subject() + 1) + ", which cannot be traced to one argument of " + call.function());
    }

    /** Returns the property of a constant sampler that the caller passes, or null for any other need. */
    private @Nullable Value constantAnswer(Instruction call, ImplicitArgument need) {
        if (need.kind().describesSampler() && subject(call, need) instanceof ConstantInt constant) {
            InlineSampler sampler = metadata.peek(call.function()).describeSampler((int) constant.unsignedValue());
            return module.constants().i32(sampler.property(need.kind()));
        }
        return null;
    }

    private @Nullable Value subject(Instruction call, ImplicitArgument need) {
        return need.subject() < 0 || need.subject() >= call.argumentCount()
                ? null
                : tracers.computeIfAbsent(call.function(), OriginTracer::new).origin(call.operand(need.subject()));
    }

    private void rejectIndirectUses(Function user) {
        for (Instruction instruction : user.instructions()) {
            List<Value> operands = instruction.is(Opcode.CALL) ? instruction.arguments() : instruction.operands();
            for (Value operand : operands) {
                if (operand instanceof Function function && !needs(function).isEmpty()) {
                    throw instruction.error(function + " needs implicit arguments, so its address cannot be taken");
                }
            }
        }
    }

    private void extendSignature(Function function) {
        List<ImplicitArgument> added = needs(function);
        if (added.isEmpty()) {
            return;
        }
        if (function.functionType().isVariadic()) {
            throw function.error(function + " needs implicit arguments, so it cannot be variadic");
        }
        LocalNames names = new LocalNames(function);
        List<Argument> explicit = function.arguments();
        List<Type> parameters = new ArrayList<>(function.functionType().parameters());
        added.forEach(need -> parameters.add(need.kind().type(module)));
        function.replaceSignature(module.types().function(function.returnType(), parameters, false));
        for (Argument old : explicit) {
            function.argument(old.index()).setName(old.name());
            old.replaceAllUsesWith(function.argument(old.index()));
        }
        for (int i = 0; i < added.size(); i++) {
            names.name(
                    function.argument(explicit.size() + i), added.get(i).kind().argumentName());
        }
    }

    private void extendCalls(Function callee) {
        if (needs(callee).isEmpty()) {
            return;
        }
        for (Instruction call : callGraph.callsOf(callee)) {
            FunctionMetadata caller = metadata.of(call.function());
            List<Value> operands = new ArrayList<>(call.operands());
            int position = call.argumentCount();
            for (ImplicitArgument need : needs(callee)) {
                Value constant = constantAnswer(call, need);
                operands.add(
                        position++,
                        constant != null ? constant : Objects.requireNonNull(caller.argument(inCaller(call, need))));
            }
            Instruction extended = call.copy(call.type(), operands.toArray(Value[]::new));
            extended.setSourceType(callee.functionType());
            call.replaceWith(Builder.before(call).insert(extended));
        }
    }
}
