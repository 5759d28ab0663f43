package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds where an image or a sampler comes from. Front ends pass them to builtins as integers, and without optimization
 * keep them in structs on the stack, so the trace goes through casts, merges, and stores and copies to allocas. It
 * pays no heed to order: it succeeds only where every path leads to the same origin.
 */
final class OriginTracer {
    /** The function that makes a sampler of a constant. */
    static final String SAMPLER_INITIALIZER = "__translate_sampler_initializer";

    /** How many pointers deep a handle may be buried. */
    private static final int MAX_INDIRECTIONS = 8;

    /** Bounds a trace, which can go round for ever through overlapping copies or unreachable code. */
    private static final int MAX_STEPS = 10_000;

    private sealed interface Step permits Contents, Address {}

    private record Contents(Value value) implements Step {}

    /** What is stored some bytes into an object. */
    private record Address(Value base, long offset) implements Step {}

    /** A store or a copy, and the offset that it writes to. */
    private record Write(Instruction instruction, long offset) {}

    private final DataLayout layout;
    private final Map<Value, List<Write>> writes = new HashMap<>();
    private Map<Value, Value> loadedPointers = Map.of();

    OriginTracer(Function function) {
        layout = function.module().dataLayout();
        List<Instruction> instructions = function.instructions();
        // Each pointer that is followed through memory may show where more stores go.
        for (int round = 0; round < MAX_INDIRECTIONS; round++) {
            indexWrites(instructions);
            Map<Value, Value> found = forwardPointers(instructions);
            if (found.equals(loadedPointers)) {
                break;
            }
            loadedPointers = found;
        }
    }

    /** Returns the argument, constant or opaque instruction that a value is a copy of; null if there are several. */
    @Nullable
    Value origin(Value value) {
        Deque<Step> pending = new ArrayDeque<>(List.of(new Contents(value)));
        Set<Step> seen = new HashSet<>();
        Set<Value> origins = new HashSet<>();
        while (!pending.isEmpty() && seen.size() < MAX_STEPS) {
            Step step = pending.removeLast();
            if (seen.add(step)) {
                List<Step> sources = step instanceof Address address ? sources(address) : sources((Contents) step);
                if (sources.isEmpty()) {
                    origins.add(step instanceof Address address ? address.base() : ((Contents) step).value());
                }
                pending.addAll(sources);
            }
        }
        return pending.isEmpty() && origins.size() == 1 ? origins.iterator().next() : null;
    }

    private List<Step> sources(Contents contents) {
        if (contents.value() instanceof ConstantExpression cast && cast.opcode().isCast()) {
            return List.of(new Contents(cast.operand(0)));
        }
        if (!(contents.value() instanceof Instruction instruction)) {
            return List.of();
        }
        if (instruction.is(Opcode.LOAD)) {
            Address address = address(instruction.pointer());
            boolean known = address.base().is(Opcode.ALLOCA) || address.base() instanceof GlobalVariable;
            return known ? List.of(address) : List.of();
        }
        return copied(instruction).stream().<Step>map(Contents::new).toList();
    }

    private static List<Value> copied(Instruction instruction) {
        Function callee = instruction.calledFunction();
        return switch (instruction.opcode()) {
            case PHI, FREEZE -> instruction.operands();
            case SELECT -> instruction.operands().subList(1, 3);
            // The lowest bit marks a sampler as bindless.
            case OR ->
                instruction.operand(1) instanceof ConstantInt bit && bit.isOne()
                        ? List.of(instruction.operand(0))
                        : List.of();
            case CALL ->
                callee != null && callee.name().equals(SAMPLER_INITIALIZER) ? instruction.arguments() : List.of();
            default -> instruction.opcode().isCast() ? instruction.operands() : List.of();
        };
    }

    private List<Step> sources(Address address) {
        if (address.base() instanceof GlobalVariable variable && variable.isConstant() && address.offset() == 0) {
            Constant initializer = variable.initializer();
            return initializer == null ? List.of() : List.of(new Contents(initializer));
        }
        List<Step> sources = new ArrayList<>();
        for (Write write : writes.getOrDefault(address.base(), List.of())) {
            Instruction instruction = write.instruction();
            long distance = address.offset() - write.offset();
            if (instruction.is(Opcode.STORE)) {
                if (distance == 0) {
                    sources.add(new Contents(instruction.operand(0)));
                }
            } else if (distance >= 0
                    && !(instruction.operand(2) instanceof ConstantInt size && distance >= size.unsignedValue())) {
                Address from = address(instruction.operand(1));
                sources.add(new Address(from.base(), from.offset() + distance));
            }
        }
        return sources;
    }

    private void indexWrites(List<Instruction> instructions) {
        writes.clear();
        for (Instruction instruction : instructions) {
            boolean copies = instruction.is(Intrinsic.MEMCPY) || instruction.is(Intrinsic.MEMMOVE);
            if (copies || instruction.is(Opcode.STORE)) {
                Address to = address(copies ? instruction.operand(0) : instruction.pointer());
                if (to.base().is(Opcode.ALLOCA)) {
                    writes.computeIfAbsent(to.base(), _ -> new ArrayList<>()).add(new Write(instruction, to.offset()));
                }
            }
        }
    }

    /** Maps each load of a pointer to the one value that is ever stored where it reads. */
    private Map<Value, Value> forwardPointers(List<Instruction> instructions) {
        Map<Value, Value> forwarded = new HashMap<>();
        for (Instruction instruction : instructions) {
            if (instruction.is(Opcode.LOAD) && instruction.type().isPointer()) {
                List<Step> sources = sources(address(instruction.pointer()));
                if (sources.size() == 1 && sources.getFirst() instanceof Contents(Value stored)) {
                    forwarded.put(instruction, stored);
                }
            }
        }
        return forwarded;
    }

    private Address address(Value pointer) {
        Value base = pointer;
        long offset = 0;
        for (int steps = 0; steps < MAX_STEPS; steps++) {
            Value stored = loadedPointers.get(base);
            if (stored != null) {
                base = stored;
            } else if (base.is(Opcode.BITCAST) || base.is(Opcode.ADDRSPACECAST)) {
                base = ((Instruction) base).operand(0);
            } else if (base instanceof Instruction gep && hasConstantIndices(gep)) {
                offset += constantOffset(gep);
                base = gep.pointer();
            } else {
                break;
            }
        }
        return new Address(base, offset);
    }

    private static boolean hasConstantIndices(Instruction instruction) {
        return instruction.is(Opcode.GETELEMENTPTR)
                && instruction.operands().stream().skip(1).allMatch(ConstantInt.class::isInstance);
    }

    private long constantOffset(Instruction gep) {
        Type type = gep.sourceType();
        long offset = 0;
        for (int i = 1; i < gep.operandCount(); i++) {
            long index = ((ConstantInt) gep.operand(i)).signedValue();
            if (i == 1) {
                offset += index * layout.allocationSize(type);
            } else {
                offset += layout.offset(type, (int) index);
                type = type.elementType((int) index);
            }
        }
        return offset;
    }
}
