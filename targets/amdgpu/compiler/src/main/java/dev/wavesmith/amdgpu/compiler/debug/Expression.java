package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.List;

/**
 * A DIExpression, taken apart.
 *
 * <p>Clang marks a variable's address space with {@code DW_OP_constu SPACE, DW_OP_swap, DW_OP_xderef}, and LLVM leaves
 * that in place when the variable moves into a value. So it is no step here, and says only where memory is read from.
 *
 * @param steps what is done with the record's values; the first always pushes one of them
 * @param isValue whether the steps give the variable's value, and not its address
 * @param fragmentBits 0 for the whole variable
 */
record Expression(
        List<Step> steps,
        boolean isValue,
        int addressSpace,
        long fragmentOffset,
        long fragmentBits,
        boolean isSupported) {
    // LLVM's own operations, which no DWARF operation has the number of.
    static final int ARGUMENT = -2;
    static final int ZERO_EXTEND = -3;
    static final int SIGN_EXTEND = -4;

    static final Expression EMPTY = parse(new MetadataNode("DIExpression"));

    /** An operation, with its operand if it has one. */
    record Step(int code, long operand) {}

    /** Whether it is just the record's one value. */
    boolean isPlain() {
        return steps.size() == 1 && steps.getFirst().code() == ARGUMENT;
    }

    static Expression parse(MetadataNode node) {
        List<Step> steps = new ArrayList<>();
        boolean isStackValue = false;
        boolean isSupported = true;
        int space = AmdgpuSpace.FLAT;
        long[] fragment = {0, 0};
        for (int i = 0; i < node.operandCount(); i++) {
            String word = node.string(i);
            switch (word) {
                case "DW_OP_stack_value" -> isStackValue = true;
                case "DW_OP_LLVM_fragment" -> fragment = new long[] {number(node, ++i), number(node, ++i)};
                case "DW_OP_LLVM_arg" -> steps.add(new Step(ARGUMENT, number(node, ++i)));
                case "DW_OP_LLVM_convert" -> {
                    boolean isSigned = word(node, i + 2).equals("DW_ATE_signed");
                    steps.add(new Step(isSigned ? SIGN_EXTEND : ZERO_EXTEND, number(node, i + 1)));
                    i += 2;
                }
                case "DW_OP_constu", "DW_OP_consts", "DW_OP_plus_uconst", "DW_OP_deref_size" -> {
                    if (word(node, i + 2).equals("DW_OP_swap")
                            && word(node, i + 3).equals("DW_OP_xderef")) {
                        space = (int) number(node, i + 1);
                        i += 3;
                    } else {
                        steps.add(new Step(Dwarf.named(word), number(node, ++i)));
                    }
                }
                default -> {
                    Step step = withoutOperand(word);
                    isSupported &= step.code() >= 0;
                    steps.add(step);
                }
            }
        }
        if (steps.stream().noneMatch(step -> step.code() == ARGUMENT)) {
            steps.addFirst(new Step(ARGUMENT, 0));
        }
        boolean isValue = isStackValue || steps.size() == 1;
        return new Expression(List.copyOf(steps), isValue, space, fragment[0], fragment[1], isSupported);
    }

    /** A step with the code -1 unless the word names an operation on the stack alone. */
    private static Step withoutOperand(String word) {
        if (word.equals("DW_OP_lit0") || word.equals("DW_OP_lit1")) {
            return new Step(Dwarf.DW_OP_constu, word.endsWith("1") ? 1 : 0);
        }
        int code = word.startsWith("DW_OP_") ? Dwarf.named(word) : -1;
        boolean isArithmetic = code >= Dwarf.DW_OP_dup && code <= Dwarf.DW_OP_ne;
        boolean isKnown =
                code == Dwarf.DW_OP_deref || (isArithmetic && code != Dwarf.DW_OP_pick && code != Dwarf.DW_OP_bra);
        return new Step(isKnown ? code : -1, 0);
    }

    private static long number(MetadataNode node, int index) {
        return index < node.operandCount() ? node.integer(index, 0) : 0;
    }

    private static String word(MetadataNode node, int index) {
        return index < node.operandCount() ? node.string(index) : "";
    }
}
