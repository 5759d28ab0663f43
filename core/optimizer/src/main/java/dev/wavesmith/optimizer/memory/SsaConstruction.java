package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.controlflow.Shortcuts;
import dev.wavesmith.optimizer.controlflow.SsaUpdater;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns allocas that are only loaded and stored whole into SSA values. A debug declaration follows the values. */
final class SsaConstruction {
    private final Function function;
    private final List<Variable> variables = new ArrayList<>();
    private final @Nullable Variable[] byAlloca;

    /** The loads that find no earlier access in their block. */
    private final List<Instruction> exposedLoads = new ArrayList<>();

    private static final class Variable {
        final Instruction alloca;
        final SsaUpdater updater;
        final List<DebugRecord> declarations;

        /** The value after the last access so far, and the block of that access. */
        Value value;

        @Nullable
        Block block;

        Variable(Instruction alloca) {
            Constant initial = alloca.module().constants().undef(alloca.sourceType());
            this.alloca = alloca;
            this.value = initial;
            this.updater = new SsaUpdater(initial, alloca.name());
            this.declarations = new ArrayList<>(alloca.debugUsers());
            declarations.removeIf(record -> record.kind() != DebugRecord.Kind.DECLARE);
        }
    }

    private SsaConstruction(Function function) {
        this.function = function;
        this.byAlloca = new Variable[function.valueIdBound()];
    }

    static boolean isPromotable(Instruction alloca) {
        for (int i = 0; i < alloca.useCount(); i++) {
            Instruction user = alloca.user(i);
            boolean accesses =
                    user.opcode() == Opcode.LOAD || (user.opcode() == Opcode.STORE && user.operand(0) != alloca);
            if (!accesses || !user.isSimple() || user.accessType() != alloca.sourceType()) {
                return false;
            }
        }
        return Patterns.isOne(alloca.operand(0)) && !alloca.sourceType().isAggregate();
    }

    /** Expects no unreachable blocks. */
    static void promote(Function function, List<Instruction> allocas, ReversePostOrder order) {
        SsaConstruction construction = new SsaConstruction(function);
        for (Instruction alloca : allocas) {
            Variable variable = new Variable(alloca);
            construction.variables.add(variable);
            construction.byAlloca[alloca.id()] = variable;
        }
        for (Block block : order.blocks()) {
            for (Instruction instruction : block) {
                construction.visit(instruction, block);
            }
        }
        construction.finish(new Shortcuts(function, ControlFlow.of(function).dominators()));
    }

    private @Nullable Variable variableAt(Value pointer) {
        return pointer instanceof Instruction alloca ? byAlloca[alloca.id()] : null;
    }

    private void visit(Instruction instruction, Block block) {
        if (!instruction.debugRecords().isEmpty()) {
            List<DebugRecord> records = new ArrayList<>(instruction.debugRecords());
            records.removeIf(record -> record.kind() == DebugRecord.Kind.DECLARE
                    && record.values().size() == 1
                    && variableAt(record.values().getFirst()) != null);
            instruction.setDebugRecords(records);
        }
        Variable variable = instruction.opcode().isMemoryAccess() ? variableAt(instruction.pointer()) : null;
        if (variable == null) {
            return;
        }
        if (instruction.opcode() == Opcode.STORE) {
            variable.value = instruction.operand(0);
            variable.updater.define(block, variable.value);
            describe(variable, variable.value, instruction);
            instruction.erase();
        } else if (variable.block == block) {
            instruction.replaceAllUsesWith(variable.value);
            instruction.erase();
        } else {
            variable.value = instruction;
            exposedLoads.add(instruction);
        }
        variable.block = block;
    }

    private void finish(Shortcuts shortcuts) {
        // An updater may answer with an exposed load, so none is replaced before all are answered.
        List<Value> answers = new ArrayList<>();
        for (Instruction load : exposedLoads) {
            SsaUpdater updater = Objects.requireNonNull(variableAt(load.pointer())).updater;
            updater.take(shortcuts);
            answers.add(updater.valueAtStart(load.block()));
        }
        @Nullable Value[] replacements = new Value[function.valueIdBound()];
        for (int i = 0; i < answers.size(); i++) {
            Value answer = answers.get(i);
            Value replacement = answer instanceof Instruction earlier
                    ? Objects.requireNonNullElse(replacements[earlier.id()], answer)
                    : answer;
            Instruction load = exposedLoads.get(i);
            replacements[load.id()] = replacement;
            load.replaceAllUsesWith(replacement);
            load.erase();
        }
        for (Variable variable : variables) {
            for (Instruction phi : variable.updater.phis()) {
                describe(variable, phi, phi.block().firstNonPhi());
            }
            variable.alloca.erase();
        }
    }

    private static void describe(Variable variable, Value value, Instruction before) {
        for (DebugRecord declaration : variable.declarations) {
            before.addDebugRecord(new DebugRecord(
                    DebugRecord.Kind.VALUE,
                    List.of(value),
                    false,
                    declaration.variable(),
                    declaration.expression(),
                    declaration.location()));
        }
    }
}
