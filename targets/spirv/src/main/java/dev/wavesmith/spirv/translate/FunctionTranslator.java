package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.spirv.assemble.Code;
import dev.wavesmith.spirv.assemble.ConstantTable;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.builtin.Builtins;
import dev.wavesmith.spirv.format.Section;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.Annotations;
import dev.wavesmith.spirv.mapping.Callee;
import dev.wavesmith.spirv.mapping.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates the body of a function. Blocks go in reverse postorder, which puts each after its dominators as SPIR-V
 * demands, and so every operand but a phi's is translated before its use. Unreachable blocks are dropped.
 */
final class FunctionTranslator {
    private final Frame frame;
    private final Function function;
    private final Code code;
    private final ModuleBuilder module;
    private final Arithmetic arithmetic;
    private final Casts casts;
    private final Composites composites;
    private final MemoryAccesses memory;
    private final AtomicAccesses atomics;
    private final Intrinsics intrinsics;
    private final SourceLines lines;
    private final int[] labels;

    /** For each phi, the id of each incoming value; 0 for a second edge from the same block. */
    private final int[][] incoming;

    FunctionTranslator(Frame frame, Function function) {
        this.frame = frame;
        this.function = function;
        code = frame.code();
        module = code.module();
        arithmetic = new Arithmetic(frame);
        casts = new Casts(frame);
        composites = new Composites(frame);
        memory = new MemoryAccesses(frame);
        atomics = new AtomicAccesses(frame);
        intrinsics = new Intrinsics(frame, memory);
        lines = new SourceLines(code);
        labels = new int[function.blockIdBound()];
        incoming = new int[function.valueIdBound()][];
    }

    void write(Section out) {
        List<Block> blocks = ReversePostOrder.lastSuccessorFirst(function).blocks();
        for (Block block : blocks) {
            labels[block.id()] = module.newId();
        }
        List<Section> bodies = new ArrayList<>();
        for (Block block : blocks) {
            bodies.add(translate(block));
        }
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            module.name(label(block), block.name());
            out.add(Op.Label).word(label(block));
            out.take(code.variables());
            for (Instruction phi = block.first(); phi != null && phi.is(Opcode.PHI); phi = phi.next()) {
                writePhi(phi, out);
            }
            out.take(bodies.get(index));
        }
        out.add(Op.FunctionEnd);
    }

    private Section translate(Block block) {
        Section body = code.startBlock();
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
            if (result != null && !instruction.type().isVoid()) {
                frame.define(instruction, result);
            }
            MetadataNode decorations = instruction.metadata(Annotations.METADATA);
            if (decorations != null && frame.isDefined(instruction)) {
                frame.globals().annotations().apply(frame.value(instruction).number(), decorations);
            }
        } catch (Unsupported | Section.TooLong unsupported) {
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
            case CALL -> call(instruction);
            case ICMP, FCMP -> arithmetic.compare(instruction);
            case SELECT -> arithmetic.select(instruction);
            case FREEZE -> arithmetic.freeze(instruction);
            case EXTRACTELEMENT, EXTRACTVALUE -> frame.isDefined(instruction) ? null : composites.extract(instruction);
            case INSERTELEMENT, INSERTVALUE -> composites.insert(instruction);
            case SHUFFLEVECTOR -> composites.shuffle(instruction);
            case ALLOCA -> memory.allocate(instruction);
            case GETELEMENTPTR -> memory.address(instruction);
            case LOAD, STORE -> instruction.isAtomic() ? atomics.access(instruction) : memory.access(instruction);
            case ATOMICRMW, CMPXCHG, FENCE -> atomics.access(instruction);
            case VA_ARG -> throw new Unsupported("SPIR-V has no variable argument lists");
            default -> opcode.isCast() ? casts.translate(instruction) : arithmetic.compute(instruction);
        };
    }

    private @Nullable Id call(Instruction call) {
        Function callee = call.calledFunction();
        if (callee == null) {
            throw new Unsupported("SPIR-V for OpenCL has no indirect calls and no inline assembly");
        }
        if (callee.isIntrinsic()) {
            return intrinsics.translate(call);
        }
        Callee builtin = frame.globals().callees().of(call);
        if (builtin != null && Builtins.lower(frame, call, builtin)) {
            return null;
        }
        if (call.argumentCount() != callee.arguments().size() || call.type() != callee.returnType()) {
            throw new Unsupported(
                    callee.functionType().isVariadic()
                            ? "SPIR-V has no variable argument lists"
                            : "the call does not have the type of " + callee + ", " + callee.functionType());
        }
        Id[] operands = new Id[call.argumentCount() + 1];
        operands[0] = frame.refer(frame.globals().function(callee));
        SpirvType type = operands[0].type();
        for (int index = 1; index < operands.length; index++) {
            operands[index] = frame.value(call.operand(index - 1), type.element(index));
        }
        return code.value(Op.FunctionCall, type.element(0), operands);
    }

    private void terminate(Instruction terminator) {
        for (int index = 0; index < terminator.successorCount(); index++) {
            feedPhis(terminator.block(), terminator.successor(index));
        }
        switch (terminator.opcode()) {
            case RET -> {
                if (terminator.operandCount() == 0) {
                    code.effect(Op.Return);
                } else {
                    SpirvType type = frame.globals().function(function).type().element(0);
                    code.effect(Op.ReturnValue, frame.value(terminator.operand(0), type));
                }
            }
            case BR, COND_BR -> {
                int first = label(terminator.successor(0));
                int last = label(terminator.successor(terminator.successorCount() - 1));
                if (first == last) {
                    code.effect(Op.Branch).word(first);
                } else {
                    code.effect(Op.BranchConditional, frame.value(terminator.operand(0)))
                            .words(first, last);
                }
            }
            case SWITCH -> branchMultiway(terminator);
            default -> code.effect(Op.Unreachable);
        }
    }

    private void branchMultiway(Instruction branch) {
        Id selector = frame.value(branch.operand(0));
        if (selector.type().holdsBooleans()) {
            selector = code.widen(selector, code.types().i32(), 1);
        }
        Section out = code.effect(Op.Switch, selector).word(label(branch.successor(0)));
        for (int index = 0; index < branch.caseCount(); index++) {
            out.words(ConstantTable.literal(
                    selector.type(), branch.caseValue(index).unsignedValue()));
            out.word(label(branch.caseTarget(index)));
        }
    }

    /** Any cast that an incoming value needs goes at the end of the predecessor. */
    private void feedPhis(Block predecessor, Block successor) {
        for (Instruction phi = successor.first(); phi != null && phi.is(Opcode.PHI); phi = phi.next()) {
            if (!frame.isDefined(phi)) {
                frame.define(phi, module.newValue(frame.typeOf(phi)));
                incoming[phi.id()] = new int[phi.operandCount()];
            }
            int index = phi.incomingIndex(predecessor);
            incoming[phi.id()][index] =
                    frame.value(phi.operand(index), frame.value(phi).type()).number();
        }
    }

    private void writePhi(Instruction phi, Section out) {
        Id result = frame.value(phi);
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
