package dev.wavesmith.run.fuzz;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Shrinks a module while it keeps showing a fault, by Zeller's delta debugging: it simplifies ever smaller runs of
 * instructions. It does not know which simplifications bring in undefined behaviour; the test must reject those.
 */
public final class Reducer {
    /** An instruction gives way to its first or its last operand of the same type, or to a constant. */
    private enum Replacement {
        FIRST,
        LAST,
        CONSTANT
    }

    private final Predicate<String> showsFault;
    private String text;

    private Reducer(String text, Predicate<String> showsFault) {
        this.text = text;
        this.showsFault = showsFault;
    }

    /** The smallest text found for which {@code showsFault} holds, as it must for the first. */
    public static String reduce(String text, Predicate<String> showsFault) {
        Reducer reducer = new Reducer(text, showsFault);
        String before;
        do {
            before = reducer.text;
            reducer.sweep();
        } while (!reducer.text.equals(before));
        return before;
    }

    private void sweep() {
        for (int run = Math.max(1, instructions(parse()).size() / 2); run > 0; run /= 2) {
            // Going backwards keeps the numbers of the instructions that are still to be tried.
            for (int end = instructions(parse()).size(); end > 0; end -= run) {
                for (Replacement replacement : Replacement.values()) {
                    if (attempt(Math.max(0, end - run), end, replacement) || run > 2) {
                        break;
                    }
                }
            }
        }
    }

    private boolean attempt(int start, int end, Replacement replacement) {
        IrModule module = parse();
        List<Instruction> instructions = instructions(module);
        int size = size(instructions);
        for (Instruction instruction :
                instructions.subList(Math.min(start, instructions.size()), Math.min(end, instructions.size()))) {
            simplify(instruction, replacement);
        }
        module.definitions().forEach(Reducer::clean);
        removeUncalled(module);
        String candidate = IrPrinter.print(module);
        if (size(instructions(module)) >= size || !showsFault.test(candidate)) {
            return false;
        }
        text = candidate;
        return true;
    }

    private IrModule parse() {
        return IrReader.read(SourceFile.of("reduced", text));
    }

    private static List<Instruction> instructions(IrModule module) {
        return module.definitions().stream()
                .flatMap(function -> function.instructions().stream())
                .toList();
    }

    private static int size(List<Instruction> instructions) {
        return instructions.stream()
                .mapToInt(instruction -> 1 + instruction.operandCount())
                .sum();
    }

    private static void simplify(Instruction instruction, Replacement replacement) {
        Type type = instruction.type();
        if (instruction.successorCount() > 1) {
            keepOneEdge(instruction, replacement == Replacement.FIRST ? 0 : instruction.successorCount() - 1);
        } else if (type.isVoid() && !instruction.opcode().isTerminator()) {
            instruction.erase();
        } else if (type.isSized()) {
            List<Value> alike = instruction.operands().stream()
                    .filter(operand ->
                            operand.type() == type && (operand instanceof Constant || !instruction.is(Opcode.PHI)))
                    .toList();
            if (replacement != Replacement.CONSTANT && !alike.isEmpty()) {
                instruction.replaceWith(replacement == Replacement.FIRST ? alike.getFirst() : alike.getLast());
            } else if (!type.isPointer()) {
                Builder b = Builder.before(instruction);
                instruction.replaceWith(
                        replacement == Replacement.LAST && type.scalar().isInteger()
                                ? b.constant(type, 1)
                                : b.zero(type));
            }
        }
    }

    private static void keepOneEdge(Instruction branch, int kept) {
        for (int index = 0; index < branch.successorCount(); index++) {
            if (index != kept) {
                branch.successor(index).removePhiPredecessor(branch.block());
            }
        }
        Builder.before(branch).br(branch.successor(kept));
        branch.erase();
    }

    /** Drops unreachable blocks and dead instructions, and joins straight lines of blocks. */
    private static void clean(Function function) {
        ReversePostOrder order = ControlFlow.of(function).order();
        function.blocks().stream().filter(block -> !order.isReachable(block)).forEach(Block::erase);
        for (Block block : order.blocks()) {
            if (block.predecessorCount() == 1 && block.predecessor(0).successorCount() == 1) {
                Block predecessor = block.predecessor(0);
                block.phis().forEach(phi -> phi.replaceWith(phi.operand(0)));
                predecessor.terminator().erase();
                predecessor.takeInstructionsFrom(block.first());
                block.erase();
            }
        }
        for (Instruction instruction : function.instructions().reversed()) {
            if (!instruction.hasUses() && !instruction.hasSideEffects()) {
                instruction.erase();
            }
        }
    }

    /** A function that others may call can show the fault by itself, so it stays for as long as it does anything. */
    private static void removeUncalled(IrModule module) {
        Set<Value> used = usedValues(module);
        for (Function function : module.functions()) {
            boolean isRoot = function.isKernel() || !function.linkage().isLocal();
            if (!used.contains(function) && !(isRoot && function.instructions().size() > 1)) {
                module.remove(function);
            }
        }
    }

    private static Set<Value> usedValues(IrModule module) {
        Deque<Value> pending = new ArrayDeque<>();
        instructions(module).forEach(instruction -> pending.addAll(instruction.operands()));
        module.variables().stream()
                .map(GlobalVariable::initializer)
                .filter(Objects::nonNull)
                .forEach(pending::add);
        module.aliases().forEach(alias -> pending.add(alias.aliasee()));
        Set<Value> used = new HashSet<>();
        while (!pending.isEmpty()) {
            Value value = pending.remove();
            if (!used.add(value)) {
                continue;
            }
            if (value instanceof ConstantAggregate aggregate) {
                pending.addAll(aggregate.elements());
            } else if (value instanceof ConstantExpression expression) {
                pending.addAll(expression.operands());
            }
        }
        return used;
    }
}
