package dev.wavesmith.ir.verify;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.base.work.Parallel;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.SpecialType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import org.jspecify.annotations.Nullable;

/** Checks that IR is well formed, and throws a {@link CompileException} at the first thing that is not. */
public final class Verifier {
    /** In IR values. */
    private static final int LEAST_PARALLEL_SIZE = 10_000;

    private final Function function;
    private final DominatorTree dominators;

    /** By block id, while a phi is checked: how many edges from that block it has yet to name, and with what value. */
    private final int[] missingEdges;

    private final @Nullable Value[] incoming;

    private Verifier(Function function) {
        this.function = function;
        dominators = ControlFlow.of(function).dominators();
        missingEdges = new int[function.blockIdBound()];
        incoming = new Value[function.blockIdBound()];
    }

    public static void verify(IrModule module) {
        for (GlobalVariable variable : module.variables()) {
            Constant initializer = variable.initializer();
            if (initializer != null
                    && (initializer.type() != variable.valueType()
                            || !initializer.type().isSized())) {
                throw variable.error("the initializer of " + variable + " must have its type, and that a size");
            }
        }
        for (GlobalAlias alias : module.aliases()) {
            checkAlias(alias);
        }
        int size = 0;
        for (Function function : module.functions()) {
            size += function.valueIdBound();
        }
        Parallel.map(size >= LEAST_PARALLEL_SIZE, module.functions(), Function::valueIdBound, function -> {
            verify(function);
            return function;
        });
    }

    public static void verify(Function function) {
        checkSignature(function);
        if (function.isDeclaration()) {
            return;
        }
        for (Block block : function.blocks()) {
            checkEdges(block);
        }
        if (function.entry().hasUses()) {
            throw function.entry().user(0).error("nothing may branch to the entry block");
        }
        Verifier verifier = new Verifier(function);
        for (Block block : function.blocks()) {
            verifier.check(block);
        }
    }

    private static void checkAlias(GlobalAlias alias) {
        Constant target = alias.aliasee();
        for (int steps = 0; target instanceof GlobalAlias || target instanceof ConstantExpression; steps++) {
            if (steps > Limits.NESTING_DEPTH) {
                throw alias.error(alias + " is an alias of itself");
            }
            target = target instanceof GlobalAlias next ? next.aliasee() : ((ConstantExpression) target).operand(0);
        }
    }

    private static void checkSignature(Function function) {
        Type result = function.returnType();
        if (function.isKernel() && (!result.isVoid() || function.functionType().isVariadic())) {
            throw function.error("a kernel must return 'void', and cannot be variadic");
        }
        if (function.isIntrinsic()) {
            String problem = function.isDeclaration()
                    ? IntrinsicRules.problem(function.intrinsic(), function.functionType())
                    : "an intrinsic cannot have a body";
            if (problem != null) {
                throw function.error(problem);
            }
        } else if (!function.isDeclaration()) {
            for (Argument argument : function.arguments()) {
                if (argument.type() instanceof SpecialType) {
                    throw function.error("a parameter cannot have type '" + argument.type() + "'");
                }
            }
        }
    }

    /** What the dominator tree relies on. */
    private static void checkEdges(Block block) {
        if (!block.hasTerminator()) {
            String message = "block '" + block + "' does not end with a terminator";
            throw block.isEmpty()
                    ? block.function().error(message)
                    : block.last().error(message);
        }
        for (int i = 0; i < block.successorCount(); i++) {
            if (block.successor(i).isErased() || block.successor(i).function() != block.function()) {
                throw block.last().error("this branches to a block that is not in the function");
            }
        }
        for (int i = 0; i < block.useCount(); i++) {
            if (block.user(i).isErased() || !block.user(i).opcode().isTerminator()) {
                throw block.user(i).error("only a terminator in a block may refer to '" + block + "'");
            }
        }
    }

    private void check(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            check(instruction);
        }
    }

    private void check(Instruction instruction) {
        TypeRules.check(instruction, function.module());
        if (instruction.opcode().isTerminator() && instruction.next() != null) {
            throw instruction.error("a terminator must be the last instruction of its block");
        }
        if (instruction.is(Opcode.PHI)) {
            checkPhi(instruction);
        } else if (instruction.is(Opcode.CALL)) {
            checkCall(instruction);
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof LocalValue operand && !isEarlierInBlock(operand, instruction)) {
                checkUse(operand, instruction, i);
            }
        }
        MetadataNode location = instruction.debugLocation();
        if (location != null && !location.kind().equals("DILocation")) {
            throw instruction.error("'!dbg' must be a DILocation");
        }
    }

    /** Most operands are, and then need no other check. */
    private static boolean isEarlierInBlock(LocalValue operand, Instruction user) {
        return operand instanceof Instruction definition
                && !definition.isErased()
                && definition.block() == user.block()
                && user.opcode() != Opcode.PHI
                && definition.comesBefore(user);
    }

    private void checkUse(LocalValue operand, Instruction user, int index) {
        if ((operand instanceof Instruction definition && definition.isErased()) || operand.function() != function) {
            throw user.error("'" + operand + "' is used by " + user + ", but is not in the function");
        }
        if (!dominators.dominatesUse(operand, user, index)) {
            String name = operand.name().isEmpty() ? "operand " + (index + 1) : "'" + operand + "'";
            throw user.error(name + " is not defined on every path to this '"
                    + user.opcode().keyword() + "'");
        }
    }

    private void checkPhi(Instruction phi) {
        Instruction previous = phi.previous();
        if (previous != null && !previous.is(Opcode.PHI)) {
            throw phi.error("phis must come first in their block");
        }
        Block block = phi.block();
        if (phi.operandCount() != block.predecessorCount()) {
            throw phi.error("this phi has " + phi.operandCount() + " entries, but its block has "
                    + block.predecessorCount() + " incoming edges");
        }
        for (int i = 0; i < block.predecessorCount(); i++) {
            missingEdges[block.predecessor(i).id()]++;
            incoming[block.predecessor(i).id()] = null;
        }
        for (int i = 0; i < phi.operandCount(); i++) {
            Block from = phi.incomingBlock(i);
            if (from.isErased() || from.function() != function || missingEdges[from.id()]-- == 0) {
                throw phi.error("entry " + (i + 1) + " of this phi names a block that does not branch here");
            }
            if (incoming[from.id()] != null && incoming[from.id()] != phi.operand(i)) {
                throw phi.error("this phi has different values for one block");
            }
            incoming[from.id()] = phi.operand(i);
        }
    }

    private static void checkCall(Instruction call) {
        Function callee = call.calledFunction();
        if (callee != null && callee.isIntrinsic() && call.functionType() != callee.functionType()) {
            throw call.error(callee + " is declared as '" + callee.functionType() + "', but called as '"
                    + call.functionType() + "'");
        }
        if (call.intrinsic().isKnown()) {
            IntrinsicRules.checkCall(call);
        }
    }
}
