package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.analysis.Address;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes the definitions that other modules do not need and that nothing reachable refers to. */
public final class RemoveDeadGlobals implements ModulePass {
    /** What may be removed. */
    public enum Scope {
        /** Function bodies only, as {@code llc} does. */
        FUNCTIONS,

        /** Variables and unused declarations as well. */
        ALL
    }

    private final Scope scope;

    public RemoveDeadGlobals(Scope scope) {
        this.scope = scope;
    }

    @Override
    public void run(IrModule module) {
        List<GlobalValue> globals = new ArrayList<>(module.functions());
        globals.addAll(module.variables());
        globals.addAll(module.aliases());
        List<Constant> roots = new ArrayList<>(globals);
        roots.removeIf(global -> isRemovable((GlobalValue) global));
        if (roots.size() == globals.size()) {
            return;
        }
        addMetadataReferences(module, roots);
        Set<Constant> live = reachableFrom(roots);
        boolean mayBeDescribed = false;
        for (GlobalValue global : globals) {
            if (!live.contains(global)) {
                module.remove(global);
                mayBeDescribed |= !(global instanceof Function function && function.isIntrinsic());
            }
        }
        for (Function function : mayBeDescribed ? module.definitions() : List.<Function>of()) {
            for (Block block : function.blocks()) {
                forgetInDebugRecords(block, live);
            }
        }
    }

    private boolean isRemovable(GlobalValue global) {
        if (global instanceof Function function && !function.isDeclaration()) {
            return function.linkage().isDiscardable() && !function.isKernel();
        }
        return scope == Scope.ALL && (global.isDeclaration() || global.linkage().isDiscardable());
    }

    private static void addMetadataReferences(IrModule module, List<Constant> roots) {
        for (List<MetadataNode> nodes : module.namedMetadata().values()) {
            for (MetadataNode node : nodes) {
                for (int i = 0; i < node.operandCount(); i++) {
                    if (node.value(i) instanceof Constant constant) {
                        roots.add(constant);
                    }
                }
            }
        }
    }

    private static Set<Constant> reachableFrom(List<Constant> roots) {
        Set<Constant> live = new HashSet<>();
        Deque<Constant> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Constant constant = pending.pop();
            if (live.add(constant)) {
                addReferences(constant, pending);
            }
        }
        return live;
    }

    private static void addReferences(Constant constant, Deque<Constant> pending) {
        if (constant instanceof Function function) {
            for (Block block : function.blocks()) {
                addReferences(block, pending);
            }
        } else if (constant instanceof GlobalVariable variable && variable.initializer() != null) {
            pending.push(variable.initializer());
        } else if (constant instanceof GlobalAlias alias) {
            pending.push(alias.aliasee());
        } else if (constant instanceof ConstantAggregate aggregate) {
            pending.addAll(aggregate.elements());
        } else if (constant instanceof ConstantExpression expression) {
            pending.addAll(expression.operands());
        }
    }

    private static void addReferences(Block block, Deque<Constant> pending) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Constant operand
                        && !(operand instanceof ConstantInt
                                || operand instanceof ConstantFloat
                                || operand instanceof Undefined)) {
                    pending.push(operand);
                }
            }
        }
    }

    private static void forgetInDebugRecords(Block block, Set<Constant> live) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            for (DebugRecord record : instruction.debugRecords()) {
                for (Value value : record.values()) {
                    if (Address.underlyingObject(value) instanceof GlobalValue global && !live.contains(global)) {
                        record.replaceValue(
                                value, block.function().module().constants().poison(value.type()));
                    }
                }
            }
        }
    }
}
