package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Which LDS variables each function names, and which functions can run beneath it. */
final class LdsUses {
    /** What one function's body, or one variable's initializer, refers to. */
    private static final class References {
        final Set<GlobalVariable> variables = new LinkedHashSet<>();
        final Set<Function> callees = new LinkedHashSet<>();
        /** The variables in memory, whose initializers may hold the address of one in LDS. */
        final Set<GlobalVariable> holders = new LinkedHashSet<>();

        boolean callsUnknown;
    }

    private final Map<Function, References> byFunction = new HashMap<>();
    private final Map<GlobalVariable, References> byHolder = new HashMap<>();
    private final Set<GlobalVariable> inInitializers = new LinkedHashSet<>();
    /** What an indirect call, or a function of another module, may call. */
    private final Set<Function> escaping = new LinkedHashSet<>();

    LdsUses(IrModule module) {
        for (Function function : module.definitions()) {
            byFunction.put(function, scan(function));
        }
        for (GlobalVariable variable : module.variables()) {
            Constant initializer = variable.initializer();
            if (initializer != null && !ReservedNames.isMessage(variable)) {
                References references = new References();
                scan(initializer, references);
                byHolder.put(variable, references);
                inInitializers.addAll(references.variables);
            }
        }
        if (!inInitializers.isEmpty()) {
            module.definitions().forEach(function -> followHolders(references(function)));
        }
    }

    private void followHolders(References user) {
        Deque<GlobalVariable> work = new ArrayDeque<>(user.holders);
        while (!work.isEmpty()) {
            References held = byHolder.getOrDefault(work.remove(), new References());
            user.variables.addAll(held.variables);
            for (GlobalVariable next : held.holders) {
                if (user.holders.add(next)) {
                    work.add(next);
                }
            }
        }
    }

    /** The variables that a function names, or can find the address of in the initializers of those it names. */
    Set<GlobalVariable> namedBy(Function function) {
        return references(function).variables;
    }

    /** The variables whose address is stored in another variable. */
    Set<GlobalVariable> namedByInitializers() {
        return inInitializers;
    }

    /** The function and all the definitions that it may call, directly or not. */
    Set<Function> reachableFrom(Function root) {
        Set<Function> reached = new LinkedHashSet<>(List.of(root));
        Deque<Function> work = new ArrayDeque<>(reached);
        while (!work.isEmpty()) {
            References references = references(work.remove());
            List<Function> callees = new ArrayList<>(references.callees);
            if (references.callsUnknown) {
                callees.addAll(escaping);
            }
            for (Function callee : callees) {
                if (reached.add(callee)) {
                    work.add(callee);
                }
            }
        }
        return reached;
    }

    private References references(Function function) {
        return Objects.requireNonNull(byFunction.get(function));
    }

    private References scan(Function function) {
        References references = new References();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block) {
                Function callee = instruction.calledFunction();
                int operands = instruction.operandCount() - (callee == null ? 0 : 1);
                for (int i = 0; i < operands; i++) {
                    if (instruction.operand(i) instanceof Constant constant) {
                        scan(constant, references);
                    }
                }
                if (callee != null && !callee.isDeclaration()) {
                    references.callees.add(callee);
                } else if (instruction.is(Opcode.CALL) && !(instruction.callee() instanceof InlineAsm)) {
                    references.callsUnknown |= callee == null || !callee.isIntrinsic();
                }
            }
        }
        return references;
    }

    private void scan(Constant constant, References references) {
        if (constant instanceof GlobalVariable variable) {
            (variable.addressSpace() == AmdgpuSpace.LDS ? references.variables : references.holders).add(variable);
        } else if (constant instanceof Function function && !function.isDeclaration() && !function.isKernel()) {
            escaping.add(function);
        } else if (constant instanceof GlobalAlias alias) {
            scan(alias.aliasee(), references);
        } else if (constant instanceof ConstantExpression expression) {
            for (Constant operand : expression.operands()) {
                scan(operand, references);
            }
        } else if (constant instanceof ConstantAggregate aggregate) {
            for (Constant element : aggregate.elements()) {
                scan(element, references);
            }
        }
    }
}
