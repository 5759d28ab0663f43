package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.optimizer.analysis.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Sorts a kernel's pointers into classes so that a pointer and every object it may point into are in the same one
 * (Steensgaard, "Points-to analysis in almost linear time", 1996). All the pointers of an address space that pass
 * through memory, integers, vectors or aggregates are taken as one.
 */
final class PointerClasses {
    private final IdentityHashMap<Value, Node> nodes = new IdentityHashMap<>();
    private final Map<Integer, Node> escaped = new HashMap<>();
    private final Node integers = new Node();
    private final List<Value> objects = new ArrayList<>();

    /** A class, or a part of one that leads to it. */
    static final class Node {
        private Node parent = this;

        /** A bit for each address space that the class has a pointer in. */
        private int spaces;
    }

    PointerClasses(Function function) {
        // The host, or another kernel, may have stored the address of a buffer.
        escaped(SpirSpace.GENERIC).spaces = 1 << SpirSpace.GLOBAL;
        for (Instruction instruction : function.instructions()) {
            if (readsOnlyLowBits(instruction)) {
                classOf(instruction.operand(0));
                continue;
            }
            boolean derives = instruction.type().isPointer() && derives(instruction.opcode());
            for (int index = 0; index < instruction.operandCount(); index++) {
                Value operand = instruction.operand(index);
                if (!operand.type().isPointer() || (operand instanceof Constant && !isObject(operand))) {
                    continue;
                }
                Node node = classOf(operand);
                if (derives) {
                    unite(node, classOf(instruction));
                } else if (!instruction.is(Opcode.ICMP)
                        && !(instruction.opcode().isMemoryAccess() && index == instruction.pointerIndex())) {
                    unite(node, escaped(Spaces.of(operand)));
                }
            }
            if (instruction.is(Opcode.ADDRSPACECAST) && instruction.type().isVector()) {
                unite(escaped(Spaces.of(instruction)), escaped(Spaces.of(instruction.operand(0))));
            } else if (instruction.is(Opcode.PTRTOINT)) {
                unite(integers, escaped(Spaces.of(instruction.operand(0))));
            } else if (instruction.is(Opcode.INTTOPTR) && !Spaces.isInBuffer(instruction)) {
                unite(integers, escaped(Spaces.of(instruction)));
            }
            if (instruction.type().isPointer() && !derives && !isObject(instruction)) {
                unite(classOf(instruction), escaped(Spaces.of(instruction)));
            }
        }
    }

    /** The local and private objects that are used, in the order of their first uses. */
    List<Value> objects() {
        return objects;
    }

    Node classOf(Value pointer) {
        Node node = nodes.get(pointer);
        if (node == null) {
            node = new Node();
            node.spaces = 1 << Spaces.memoryOf(pointer);
            nodes.put(pointer, node);
            if (isObject(pointer)) {
                objects.add(pointer);
            }
        }
        return root(node);
    }

    /** The address spaces that a generic pointer may point into, at least one. */
    List<Integer> spacesOf(Value pointer) {
        int spaces = classOf(pointer).spaces;
        List<Integer> found = Stream.of(SpirSpace.GLOBAL, SpirSpace.LOCAL, SpirSpace.PRIVATE)
                .filter(space -> (spaces >> space & 1) != 0)
                .toList();
        return found.isEmpty() ? List.of(SpirSpace.GLOBAL) : found;
    }

    /** No address can be made again from its place within a word. */
    private static boolean readsOnlyLowBits(Instruction cast) {
        return cast.is(Opcode.PTRTOINT)
                && cast.users().stream()
                        .allMatch(user -> user.is(Opcode.AND)
                                && user.operand(1) instanceof ConstantInt mask
                                && mask.signedValue() >= 0
                                && mask.signedValue() < Long.BYTES);
    }

    private static boolean isObject(Value value) {
        return value instanceof GlobalVariable
                || value.is(Opcode.ALLOCA)
                || Primitive.of(value) == Primitive.LOCAL_ARGUMENT;
    }

    private static boolean derives(Opcode opcode) {
        return Address.derives(opcode) || opcode == Opcode.PHI || opcode == Opcode.SELECT || opcode == Opcode.FREEZE;
    }

    private Node escaped(int space) {
        return escaped.computeIfAbsent(space, _ -> new Node());
    }

    private static void unite(Node first, Node second) {
        Node kept = root(first);
        Node joined = root(second);
        kept.spaces |= joined.spaces;
        joined.parent = kept;
    }

    private static Node root(Node start) {
        Node node = start;
        while (node.parent != node) {
            node.parent = node.parent.parent;
            node = node.parent;
        }
        return node;
    }
}
