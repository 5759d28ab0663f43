package dev.wavesmith.spirv.shader;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.spirv.assemble.Code;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.format.Section;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.grammar.Enumerants.SelectionControl;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.FunctionControl;
import dev.wavesmith.spirv.grammar.LoopControl;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.translate.Arithmetic;
import dev.wavesmith.spirv.translate.Casts;
import dev.wavesmith.spirv.translate.Composites;
import dev.wavesmith.spirv.vulkan.Layout;
import dev.wavesmith.spirv.vulkan.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates one kernel, whose blocks are in structured order, to an entry point. */
final class ShaderTranslator {
    private final ModuleBuilder module;
    private final Function function;
    private final Layout.Kernel kernel;
    private final ShaderValues values;
    private final Code code;
    private final Arithmetic arithmetic;
    private final Casts casts;
    private final Composites composites;
    private final ShaderMemory memory;
    private final ShaderIntrinsics intrinsics;
    private final Id entry;
    private final int[] labels;

    ShaderTranslator(ShaderModule shared, Function function, Layout.Kernel kernel) {
        this.module = shared.builder;
        this.function = function;
        this.kernel = kernel;
        values = new ShaderValues(module, function);
        code = values.code();
        entry = module.newValue(
                code.types().of(Op.TypeFunction, List.of(code.types().simple(Op.TypeVoid)), List.of()));
        arithmetic = new Arithmetic(values);
        casts = new Casts(values);
        composites = new Composites(values);
        memory = new ShaderMemory(shared, values, kernel, entry);
        intrinsics = new ShaderIntrinsics(values);
        labels = new int[function.blockIdBound()];
    }

    void write() {
        List<Block> blocks = function.blocks();
        for (Block block : blocks) {
            labels[block.id()] = module.newId();
        }
        List<Section> bodies = new ArrayList<>();
        for (Block block : blocks) {
            bodies.add(code.startBlock());
            for (Instruction instruction : block) {
                translateLocated(instruction);
            }
        }
        Section out = module.definitions();
        out.add(Op.Function)
                .words(
                        entry.type().element(0).id(),
                        entry.number(),
                        FunctionControl.None.value(),
                        entry.type().id());
        for (int index = 0; index < blocks.size(); index++) {
            out.add(Op.Label).word(label(blocks.get(index)));
            out.take(code.variables());
            blocks.get(index).phis().forEach(phi -> writePhi(phi, out));
            out.take(bodies.get(index));
        }
        out.add(Op.FunctionEnd);
        module.name(entry.number(), function.name());
        module.entryPoint(entry.number(), function.name());
        for (int width : values.floatWidths()) {
            module.executionMode(entry.number(), ExecutionMode.SignedZeroInfNanPreserve, width);
        }
    }

    private void translateLocated(Instruction instruction) {
        try {
            Id result = translate(instruction);
            if (result != null) {
                values.define(instruction, result);
            }
        } catch (Unsupported unsupported) {
            throw instruction.error(String.valueOf(unsupported.getMessage()));
        }
    }

    private @Nullable Id translate(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        return switch (opcode) {
            case RET, BR, COND_BR -> {
                terminate(instruction);
                yield null;
            }
            case PHI -> module.newValue(values.typeOf(instruction));
            case CALL ->
                Primitive.of(instruction) instanceof Primitive primitive
                        ? primitive(instruction, primitive)
                        : intrinsics.translate(instruction);
            case ICMP, FCMP -> compare(instruction);
            case SELECT -> arithmetic.select(instruction);
            case FREEZE -> arithmetic.freeze(instruction);
            case EXTRACTELEMENT, EXTRACTVALUE -> composites.extract(instruction);
            case INSERTELEMENT, INSERTVALUE -> composites.insert(instruction);
            case SHUFFLEVECTOR -> composites.shuffle(instruction);
            case LOAD, STORE, ATOMICRMW, CMPXCHG, FENCE -> memory.access(instruction);
            case ADDRSPACECAST, PTRTOINT, PTRTOADDR, INTTOPTR ->
                code.resize(values.value(instruction.operand(0)), values.typeOf(instruction));
            case FADD, FSUB, FMUL, FDIV -> intrinsics.floatArithmetic(instruction);
            case FREM, VA_ARG, ALLOCA ->
                throw new Unsupported("Vulkan has no counterpart of this '" + opcode.keyword() + "'");
            default -> opcode.isCast() ? casts.translate(instruction) : arithmetic.compute(instruction);
        };
    }

    private Id compare(Instruction compare) {
        if (compare.predicate() != Predicate.FORD && compare.predicate() != Predicate.FUNO) {
            return arithmetic.compare(compare);
        }
        Id isUnordered = code.binary(
                Op.LogicalOr,
                code.test(Op.IsNan, values.value(compare.operand(0))),
                code.test(Op.IsNan, values.value(compare.operand(1))));
        return compare.predicate() == Predicate.FUNO ? isUnordered : code.test(Op.LogicalNot, isUnordered);
    }

    private @Nullable Id primitive(Instruction call, Primitive primitive) {
        SpirvType word = code.types().i32();
        return switch (primitive) {
            case BALLOT -> {
                Id words = code.value(
                        Op.GroupNonUniformBallot,
                        word.times(4),
                        code.constants().of(Scope.Subgroup),
                        values.value(call.operand(0)));
                Id low = code.value(
                        Op.CompositeConstruct, word.times(2), code.extract(words, 0), code.extract(words, 1));
                yield code.value(Op.Bitcast, values.typeOf(call), low);
            }
            case SHUFFLE ->
                code.value(
                        Op.GroupNonUniformShuffle,
                        word,
                        code.constants().of(Scope.Subgroup),
                        values.value(call.operand(0)),
                        values.value(call.operand(1)));
            default -> memory.primitive(call, primitive);
        };
    }

    private void terminate(Instruction terminator) {
        if (kernel.constructAt(terminator.block()) instanceof Layout.Construct construct) {
            if (construct.latch() instanceof Block latch) {
                code.effect(Op.LoopMerge).words(label(construct.merge()), label(latch), LoopControl.None.value());
            } else {
                code.effect(Op.SelectionMerge).words(label(construct.merge()), SelectionControl.None.value());
            }
        }
        switch (terminator.opcode()) {
            case RET -> code.effect(Op.Return);
            case BR -> code.effect(Op.Branch).word(label(terminator.successor(0)));
            default ->
                code.effect(Op.BranchConditional, values.value(terminator.operand(0)))
                        .words(label(terminator.successor(0)), label(terminator.successor(1)));
        }
    }

    private void writePhi(Instruction phi, Section out) {
        Id result = values.value(phi);
        out.add(Op.Phi).words(result.type().id(), result.number());
        for (int index = 0; index < phi.operandCount(); index++) {
            out.words(values.value(phi.operand(index)).number(), label(phi.incomingBlock(index)));
        }
    }

    private int label(Block block) {
        return labels[block.id()];
    }
}
