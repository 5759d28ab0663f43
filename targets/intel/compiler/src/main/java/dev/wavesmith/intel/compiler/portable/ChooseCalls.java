package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Marks for inlining the functions that cannot be called: those that touch images, whose handles must be uniform, those
 * whose arguments would take too many registers, and kernels.
 */
public final class ChooseCalls implements ModulePass {
    /** With 32 channels these take a quarter of the registers. */
    private static final int MOST_PASSED_BYTES = 64;

    @Override
    public void run(IrModule module) {
        Deque<Function> pending = new ArrayDeque<>();
        Map<Function, List<Instruction>> calls = new HashMap<>();
        for (Function function : module.definitions()) {
            for (Instruction call : function.instructions(Opcode.CALL)) {
                if (call.calledFunction() instanceof Function callee) {
                    calls.computeIfAbsent(callee, _ -> new ArrayList<>()).add(call);
                    if (callee.name().startsWith("llvm.xe.image.")) {
                        pending.add(function);
                    }
                }
            }
        }
        Set<Function> inlined = new HashSet<>();
        while (!pending.isEmpty()) {
            Function function = pending.removeFirst();
            if (inlined.add(function)) {
                calls.getOrDefault(function, List.of()).forEach(call -> pending.add(call.function()));
            }
        }
        for (Function function : module.definitions()) {
            if (calls.containsKey(function)
                    && (inlined.contains(function) || function.isKernel() || !isPassable(function))) {
                function.setAttributeList(withoutNoinline(function.attributeList()));
                function.addAttribute(Attribute.of("alwaysinline"));
                calls.get(function).forEach(call -> call.setAttributeList(withoutNoinline(call.attributeList())));
            }
        }
    }

    private static AttributeList withoutNoinline(AttributeList list) {
        return new AttributeList(
                list.function().without("noinline").without("optnone"), list.result(), list.parameters());
    }

    private static boolean isPassable(Function function) {
        DataLayout layout = function.module().dataLayout();
        long bytes = 0;
        for (Argument argument : function.arguments()) {
            bytes += argument.attributes().has(Marker.BYVAL)
                            || argument.attributes().has(Marker.INREG)
                    ? MOST_PASSED_BYTES + 1
                    : bytes(argument.type(), layout);
        }
        return bytes <= MOST_PASSED_BYTES
                && (function.returnType().isVoid() || bytes(function.returnType(), layout) <= MOST_PASSED_BYTES);
    }

    /** Only scalars that registers hold as they are, and vectors of them, are passed. */
    private static long bytes(Type type, DataLayout layout) {
        long bits = type.isAggregate() || !type.isSized() ? 0 : layout.bits(type.scalar());
        boolean isPlain =
                bits == Integer.SIZE || bits == Long.SIZE || (!type.isVector() && bits > 0 && bits < Integer.SIZE);
        return isPlain ? type.lanes() * Math.max(bits, Integer.SIZE) / Byte.SIZE : MOST_PASSED_BYTES + 1;
    }

    /** A kernel and the functions that it calls, each after all its callers. Recursion is an error. */
    public static List<Function> reachedFrom(Function kernel) {
        Map<Function, List<Function>> callees = new HashMap<>();
        Map<Function, Integer> callers = new HashMap<>(Map.of(kernel, 0));
        for (Deque<Function> pending = new ArrayDeque<>(List.of(kernel)); !pending.isEmpty(); ) {
            Function function = pending.removeFirst();
            List<Function> called = new ArrayList<>();
            for (Instruction call : function.instructions(Opcode.CALL)) {
                if (call.calledFunction() instanceof Function callee && !callee.isDeclaration()) {
                    called.add(callee);
                    if (!callers.containsKey(callee)) {
                        pending.add(callee);
                    }
                    callers.merge(callee, 1, Integer::sum);
                }
            }
            callees.put(function, called);
        }
        List<Function> order = new ArrayList<>(callers.getOrDefault(kernel, 0) == 0 ? List.of(kernel) : List.of());
        for (int index = 0; index < order.size(); index++) {
            for (Function callee : callees.getOrDefault(order.get(index), List.of())) {
                if (callers.merge(callee, -1, Integer::sum) == 0) {
                    order.add(callee);
                }
            }
        }
        if (order.size() < callees.size()) {
            throw kernel.error("kernel '" + kernel.name() + "' reaches a recursive call, which Xe2 has no stack for");
        }
        return order;
    }
}
