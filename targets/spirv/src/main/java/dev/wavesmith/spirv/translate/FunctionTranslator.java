package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.spirv.assemble.ConstantTable;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.ValueIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Translates the body of a function, for either {@link Flavour}. Each block comes after its dominators, as SPIR-V
 * demands, and so every operand but a phi's is translated before its use.
 */
public final class FunctionTranslator {
    private final Flavour flavour;
    private final SpirvType resultType;
    private final ValueIds values;
    private final SpirvCode code;
    private final ModuleBuilder module;
    private final Arithmetic arithmetic;
    private final CastTranslator casts;
    private final Composites composites;
    private final LineInstructions lines;
    private final int[] labels;

    /** For each block, the operands of phis that come from it. */
    private final Map<Block, List<PhiOperand>> outgoing = new HashMap<>();

    /** For each phi, the id of each incoming value; 0 for a second edge from the same block. */
    private final int[][] incoming;

    private record PhiOperand(Instruction phi, int index) {}

    public FunctionTranslator(Flavour flavour, Function function, SpirvType resultType) {
        this.flavour = flavour;
        this.resultType = resultType;
        values = flavour.values();
        code = values.code();
        module = code.module();
        arithmetic = new Arithmetic(values);
        casts = new CastTranslator(values);
        composites = new Composites(values);
        lines = new LineInstructions(code);
        labels = new int[function.blockIdBound()];
        incoming = new int[function.valueIdBound()][];
    }

    /** Writes the blocks, and the end of the function. */
    public void write(ModuleSection out) {
        List<Block> blocks = flavour.blocks();
        for (Block block : blocks) {
            labels[block.id()] = module.newId();
            block.phis().forEach(this::listOperands);
        }
        List<ModuleSection> bodies = new ArrayList<>();
        for (Block block : blocks) {
            bodies.add(translate(block));
        }
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            module.name(label(block), block.name());
            out.add(Op.Label).word(label(block));
            out.take(code.variables());
            block.phis().forEach(phi -> writePhi(phi, out));
            out.take(bodies.get(index));
        }
        out.add(Op.FunctionEnd);
    }

    private void listOperands(Instruction phi) {
        for (int index = 0; index < phi.operandCount(); index++) {
            List<PhiOperand> listed = outgoing.computeIfAbsent(phi.incomingBlock(index), _ -> new ArrayList<>());
            if (listed.isEmpty() || listed.getLast().phi() != phi) {
                listed.add(new PhiOperand(phi, index));
            }
        }
    }

    private ModuleSection translate(Block block) {
        ModuleSection body = code.startBlock();
        lines.startBlock();
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            translateLocated(instruction);
        }
        return body;
    }

    private void translateLocated(Instruction instruction) {
        try {
            if (!instruction.is(Opcode.PHI) && !instruction.is(Opcode.ALLOCA)) {
                lines.moveTo(instruction.debugLocation());
            }
            Id result = translate(instruction);
            if (result != null) {
                values.define(instruction, result);
            }
            if (values.isDefined(instruction)) {
                flavour.decorate(instruction, values.value(instruction));
            }
        } catch (Unsupported | ModuleSection.TooLong unsupported) {
            throw instruction.error(String.valueOf(unsupported.getMessage()));
        }
    }

    /** The instruction's result; null if it has none, or has been given one already. */
    private @Nullable Id translate(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode.isTerminator()) {
            terminate(instruction);
            return null;
        }
        return switch (opcode) {
            case PHI -> null;
            case CALL -> flavour.call(instruction);
            case ALLOCA, GETELEMENTPTR, LOAD, STORE, ATOMICRMW, CMPXCHG, FENCE -> flavour.memory(instruction);
            case ADDRSPACECAST, PTRTOINT, PTRTOADDR, INTTOPTR -> flavour.castPointer(instruction);
            case ICMP, FCMP -> arithmetic.compare(instruction);
            case SELECT -> arithmetic.select(instruction);
            case FREEZE -> arithmetic.freeze(instruction);
            case EXTRACTELEMENT, EXTRACTVALUE -> values.isDefined(instruction) ? null : composites.extract(instruction);
            case INSERTELEMENT, INSERTVALUE -> composites.insert(instruction);
            case SHUFFLEVECTOR -> composites.shuffle(instruction);
            case VA_ARG -> throw new Unsupported("SPIR-V has no variable argument lists");
            default -> opcode.isCast() ? casts.translate(instruction) : arithmetic.compute(instruction);
        };
    }

    private void terminate(Instruction terminator) {
        outgoing.getOrDefault(terminator.block(), List.of()).forEach(this::feed);
        flavour.announceBranch(terminator.block(), this::label);
        switch (terminator.opcode()) {
            case RET -> leave(terminator.operandCount() == 0 ? null : values.value(terminator.operand(0), resultType));
            case BR, COND_BR -> {
                int first = label(terminator.successor(0));
                int last = label(terminator.successor(terminator.successorCount() - 1));
                if (first == last) {
                    code.effect(Op.Branch).word(first);
                } else {
                    code.effect(Op.BranchConditional, values.value(terminator.operand(0)))
                            .words(first, last);
                }
            }
            case SWITCH -> branchMultiway(terminator);
            default -> stop(terminator);
        }
    }

    private void leave(@Nullable Id result) {
        if (result == null) {
            code.effect(Op.Return);
        } else {
            code.effect(Op.ReturnValue, result);
        }
    }

    /**
     * SPIR-V cannot stop a kernel, so what follows a trap, or a call that ends in one, is reached after all. Told
     * otherwise, a driver would drop the test that leads there, and run the code that it guards.
     */
    private void stop(Instruction unreachable) {
        if (unreachable.previous() instanceof Instruction call && call.is(Opcode.CALL) && call.hasSideEffects()) {
            leave(resultType.is(Op.TypeVoid) ? null : code.constants().undefined(resultType));
        } else {
            code.effect(Op.Unreachable);
        }
    }

    private void branchMultiway(Instruction branch) {
        Id selector = values.value(branch.operand(0));
        if (selector.type().holdsBooleans()) {
            selector = code.widen(selector, code.types().i32(), 1);
        }
        ModuleSection out = code.effect(Op.Switch, selector).word(label(branch.successor(0)));
        for (int index = 0; index < branch.caseCount(); index++) {
            out.words(ConstantTable.literal(
                    selector.type(), branch.caseValue(index).unsignedValue()));
            out.word(label(branch.caseTarget(index)));
        }
    }

    /** Any cast that an incoming value needs goes at the end of the predecessor. */
    private void feed(PhiOperand operand) {
        Instruction phi = operand.phi();
        if (!values.isDefined(phi)) {
            values.define(phi, module.newValue(values.typeOf(phi)));
            incoming[phi.id()] = new int[phi.operandCount()];
        }
        incoming[phi.id()][operand.index()] = values.value(
                        phi.operand(operand.index()), values.value(phi).type())
                .number();
    }

    private void writePhi(Instruction phi, ModuleSection out) {
        Id result = values.value(phi);
        out.add(Op.Phi).words(result.type().id(), result.number());
        for (int index = 0; index < phi.operandCount(); index++) {
            if (incoming[phi.id()][index] != 0) {
                out.words(incoming[phi.id()][index], label(phi.incomingBlock(index)));
            }
        }
    }

    private int label(Block block) {
        return labels[block.id()];
    }
}
