package dev.wavesmith.spirv.mapping;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.BuiltinSignature;
import dev.wavesmith.builtins.Demangler;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.TypeDeclarations;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the types that pointers point at. Good ones save casts, and give functions the signatures that a consumer of
 * llc's output expects, so the evidence is taken in llc's order. The first to speak about a pointer wins:
 *
 * <ol>
 *   <li>its definition, or its use as an image or an event;
 *   <li>function by function in the module's order: for a parameter, what a call is known to pass; then, walking
 *       forwards, the operands that a pointer is made from, or else its first use; then, walking backwards, the casts,
 *       phis, selects, comparisons and returns that it flows into;
 *   <li>last, what has since become known of arguments and results, handed on in the direction of the flow.
 * </ol>
 *
 * Types never flow backwards through memory.
 */
final class PointeeInference {
    private final PointerTypes pointers;
    private final TypeDeclarations table;
    private final TypeMap types;
    private final Callees callees;
    private final Map<Function, List<Instruction>> bodies = new LinkedHashMap<>();
    private final Map<Function, List<Instruction>> callers = new HashMap<>();
    private final Set<Argument> lookedAt = new HashSet<>();

    PointeeInference(PointerTypes pointers, TypeDeclarations table, TypeMap types, Callees callees) {
        this.pointers = pointers;
        this.table = table;
        this.types = types;
        this.callees = callees;
    }

    void run(IrModule module) {
        module.definitions().forEach(function -> bodies.put(function, instructionsWithPointers(function)));
        module.variables().forEach(this::initializer);
        everywhere(this::noteCall);
        everywhere(this::handleUses);
        bodies.forEach((function, body) -> {
            each(callers.getOrDefault(function, List.of()).reversed(), call -> feedParameters(call, function));
            each(body, this::forwards);
            each(
                    body.reversed().stream()
                            .filter(instruction -> instruction.is(Opcode.RET))
                            .toList(),
                    this::backwards);
            each(body.reversed(), this::backwards);
        });
        complete();
        everywhere(this::remaining);
    }

    private static List<Instruction> instructionsWithPointers(Function function) {
        List<Instruction> found = new ArrayList<>();
        for (Block block : function.blocks()) {
            addInstructionsWithPointers(block, found);
        }
        return found;
    }

    private static void addInstructionsWithPointers(Block block, List<Instruction> found) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.type().isPointer()
                    || instruction.opcode().isMemoryAccess()
                    || passesPointer(instruction)
                    || (instruction.is(Opcode.CALL) && instruction.callee() instanceof LocalValue)) {
                found.add(instruction);
            }
        }
    }

    private static boolean passesPointer(Instruction instruction) {
        int count = switch (instruction.opcode()) {
            case CALL -> instruction.argumentCount();
            case RET, ICMP -> instruction.operandCount();
            default -> 0;
        };
        for (int index = 0; index < count; index++) {
            if (instruction.operand(index).type().isPointer()) {
                return true;
            }
        }
        return false;
    }

    private static void each(List<Instruction> instructions, Consumer<Instruction> rule) {
        for (Instruction instruction : instructions) {
            try {
                rule.accept(instruction);
            } catch (Unsupported unsupported) {
                throw instruction.error(String.valueOf(unsupported.getMessage()));
            }
        }
    }

    private void everywhere(Consumer<Instruction> rule) {
        bodies.values().forEach(body -> each(body, rule));
    }

    private void initializer(GlobalVariable global) {
        Constant initializer = global.initializer();
        try {
            if (initializer instanceof ConstantAggregate && !global.name().startsWith("llvm.")) {
                variable(global).pointee().unify(TypeVariable.of(withPointees(initializer)));
            } else if (initializer != null && initializer.type().isPointer()) {
                variable(global).pointee().unify(variable(initializer));
            }
        } catch (Unsupported unsupported) {
            throw global.error(String.valueOf(unsupported.getMessage()));
        }
    }

    /** The pointers in a constant have the types of what they point at; those of an array, that of its first. */
    private SpirvType withPointees(Constant constant) {
        SpirvType plain = types.of(constant.type());
        if (constant instanceof ConstantAggregate list && constant.type() instanceof StructType struct) {
            List<SpirvType> members =
                    list.elements().stream().map(this::withPointees).toList();
            return table.struct(members, Objects.requireNonNullElse(struct.name(), ""), struct.isPacked());
        }
        if (constant instanceof ConstantAggregate list && constant.type() instanceof ArrayType array) {
            return table.array(withPointees(list.elements().getFirst()), array.elementCount());
        }
        return constant.type().isPointer() ? pointers.of(constant) : plain;
    }

    /** Before target types, front ends passed images and the like as pointers, which only mangled names explain. */
    private void handleUses(Instruction call) {
        Callee callee = callees.of(call);
        if (callee == null) {
            return;
        }
        for (int index = 0; index < call.argumentCount(); index++) {
            if (call.operand(index).type().isPointer()) {
                SourceType parameter = callee.signature().parameter(index);
                SpirvType handle = types.of(parameter);
                if (parameter instanceof SourceType.Pointer pointer && pointer.pointee() instanceof SourceType.Named) {
                    pointsAt(call.operand(index), pointer.pointee());
                } else if (handle != null && handle.isHandle()) {
                    variable(call.operand(index)).becomeHandle(handle);
                }
            }
        }
        Overload overload = callee.overload();
        if ("GroupWaitEvents".equals(callee.spirvName()) && call.argumentCount() > 0) {
            variable(call.arguments().getLast()).pointee().unify(TypeVariable.of(table.simple(Op.TypeEvent)));
        } else if (overload != null && call.type().isPointer()) {
            if (overload.builtin().family() == Builtin.Family.ASYNC_COPY) {
                variable(call).becomeHandle(table.simple(Op.TypeEvent));
            } else if (overload.builtin() == Builtin.TRANSLATE_SAMPLER_INITIALIZER) {
                variable(call).becomeHandle(table.simple(Op.TypeSampler));
            }
        }
    }

    private void noteCall(Instruction call) {
        if (calledByName(call) instanceof Function callee) {
            callers.computeIfAbsent(callee, _ -> new ArrayList<>()).add(call);
        }
    }

    /** The function that an instruction calls, unless that is an intrinsic or a builtin. */
    private @Nullable Function calledByName(Instruction call) {
        Function callee = call.calledFunction();
        return callee != null && !callee.isIntrinsic() && callees.of(call) == null ? callee : null;
    }

    private void forwards(Instruction instruction) {
        switch (instruction.opcode()) {
            case LOAD -> {
                if (!instruction.type().isPointer()
                        || variable(instruction.pointer()).isDecided()) {
                    accesses(instruction, instruction);
                }
            }
            case STORE -> {
                if (variable(instruction.operand(0)).isDecided()) {
                    accesses(instruction, instruction.operand(0));
                }
            }
            case ATOMICRMW, CMPXCHG -> accesses(instruction, instruction.operand(1));
            case GETELEMENTPTR -> {
                if (instruction.sourceType().isPointer()) {
                    variable(instruction.pointer()).unify(variable(instruction));
                } else {
                    variable(instruction.pointer()).pointee().unify(pointers.fresh(instruction.sourceType()));
                }
            }
            case CALL -> call(instruction);
            default -> {}
        }
        derive(instruction);
    }

    private void accesses(Instruction access, Value moved) {
        variable(access.pointer()).pointee().unify(variable(moved));
    }

    private void call(Instruction call) {
        Callee builtin = callees.of(call);
        Function callee = calledByName(call);
        BuiltinSignature signature = builtin != null
                ? builtin.signature()
                : callee != null && callee.isDeclaration() ? Demangler.demangle(callee.name()) : null;
        for (int index = 0; signature != null && index < call.argumentCount(); index++) {
            if (signature.parameter(index) instanceof SourceType.Pointer pointer) {
                pointsAt(call.operand(index), pointer.pointee());
            }
        }
        if (builtin != null && builtin.accessedBy(call) instanceof Type accessed) {
            variable(call.operand(0)).pointee().unify(pointers.fresh(accessed));
        }
        for (int index = 0;
                callee != null
                        && index
                                < Math.min(
                                        call.argumentCount(), callee.arguments().size());
                index++) {
            Argument parameter = callee.argument(index);
            if (parameter.type().isPointer() && !variable(parameter).isDecided()) {
                lookAhead(parameter);
            }
            flows(variable(parameter), variable(call.operand(index)));
        }
    }

    /** A parameter of a function that is yet to come is taken to be like the last address that is made from it. */
    private void lookAhead(Argument parameter) {
        if (lookedAt.add(parameter)) {
            parameter.users().stream()
                    .filter(user -> user.is(Opcode.GETELEMENTPTR))
                    .max(Comparator.comparingInt(Instruction::id))
                    .ifPresent(last -> flows(variable(last), variable(parameter)));
        }
    }

    private void pointsAt(Value pointer, SourceType pointee) {
        SpirvType type = types.of(pointee);
        if (type != null) {
            variable(pointer).pointee().unify(TypeVariable.of(type));
        }
    }

    /** Gives a result the type of what it is made from. Returns whether that is news. */
    private boolean derive(Instruction instruction) {
        if (!instruction.type().isPointer() || variable(instruction).isDecided()) {
            return false;
        }
        if (calledByName(instruction) instanceof Function callee) {
            return flows(pointers.result(callee), variable(instruction));
        }
        List<Value> sources = instruction.is(Opcode.PHI) ? byPopularity(instruction) : sourcesOf(instruction);
        return sources.stream().anyMatch(source -> flows(variable(source), variable(instruction)));
    }

    private void backwards(Instruction instruction) {
        if (instruction.is(Opcode.ICMP)
                || (instruction.is(Opcode.RET)
                        && instruction.function().returnType().isPointer())) {
            TypeVariable first = variable(instruction.operand(0));
            TypeVariable second = instruction.is(Opcode.RET)
                    ? pointers.result(instruction.function())
                    : variable(instruction.operand(1));
            flows(first, second);
            flows(second, first);
        } else if (instruction.type().isPointer()) {
            sourcesOf(instruction).forEach(source -> flows(variable(instruction), variable(source)));
        }
    }

    /** The pointers of which an instruction's result is one. */
    private List<Value> sourcesOf(Instruction instruction) {
        return switch (instruction.opcode()) {
            case BITCAST, FREEZE, ADDRSPACECAST, PHI -> instruction.operands();
            case SELECT -> instruction.operands().subList(1, 3);
            default ->
                callees.of(instruction) instanceof Callee callee
                                && callee.castsPointer()
                                && instruction.argumentCount() > 0
                        ? List.of(instruction.operand(0))
                        : List.of();
        };
    }

    /** The incoming values of a phi, those first whose type the most have. */
    private List<Value> byPopularity(Instruction phi) {
        Map<SpirvType, Integer> counts = new HashMap<>();
        List<Value> incoming = new ArrayList<>(phi.operands());
        incoming.removeIf(value -> !variable(value).isDecided());
        incoming.forEach(value -> counts.merge(pointers.of(value), 1, Integer::sum));
        incoming.sort(Comparator.comparingInt(value -> -counts.getOrDefault(pointers.of(value), 0)));
        return incoming;
    }

    /** Hands types down chains of calls and up chains of returns, in whatever order the module has them. */
    private void complete() {
        LinkedHashSet<Function> pending = new LinkedHashSet<>(bodies.keySet());
        while (!pending.isEmpty()) {
            Function function = pending.removeFirst();
            each(bodies.getOrDefault(function, List.of()), instruction -> {
                derive(instruction);
                if (calledByName(instruction) instanceof Function callee && feedParameters(instruction, callee)) {
                    pending.add(callee);
                }
                if (instruction.is(Opcode.RET) && returnsDerived(instruction)) {
                    callers.getOrDefault(function, List.of()).forEach(call -> pending.add(call.function()));
                }
            });
        }
    }

    private boolean returnsDerived(Instruction ret) {
        return ret.operand(0) instanceof Instruction returned
                && flows(variable(returned), pointers.result(ret.function()));
    }

    private boolean feedParameters(Instruction call, Function callee) {
        boolean changed = false;
        for (int index = 0;
                index < Math.min(call.argumentCount(), callee.arguments().size());
                index++) {
            changed |= flows(variable(call.operand(index)), variable(callee.argument(index)));
        }
        return changed;
    }

    /** A place that nothing else has typed holds the pointers that are stored in it, or else pointers to bytes. */
    private void remaining(Instruction instruction) {
        if (instruction.is(Opcode.STORE) && instruction.operand(0).type().isPointer()) {
            variable(instruction.pointer()).pointee().unify(TypeVariable.of(pointers.of(instruction.operand(0))));
        } else if (instruction.is(Opcode.LOAD) && instruction.type().isPointer()) {
            SpirvType loaded = pointers.of(instruction);
            variable(instruction.pointer())
                    .pointee()
                    .unify(loaded.isHandle() ? variable(instruction) : pointers.fresh(instruction.type()));
        } else if (instruction.is(Opcode.CALL) && instruction.callee() instanceof LocalValue callee) {
            variable(callee).pointee().unify(TypeVariable.of(pointers.signatureOf(instruction)));
        }
    }

    /** Makes an unknown pointer like a known one, in whatever address space. Returns whether that is news. */
    private static boolean flows(TypeVariable from, TypeVariable to) {
        int before = to.certainty();
        if (from.certainty() <= before) {
            return false;
        }
        to.unify(from);
        to.pointee().unify(from.pointee());
        return to.certainty() > before;
    }

    private TypeVariable variable(Value value) {
        return pointers.variable(value);
    }
}
