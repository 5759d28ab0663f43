package dev.wavesmith.spirv.shader;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.grammar.Enumerants.SelectionControl;
import dev.wavesmith.spirv.grammar.GlslStd;
import dev.wavesmith.spirv.grammar.LoopControl;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.translate.Flavour;
import dev.wavesmith.spirv.vulkan.ImageOperation;
import dev.wavesmith.spirv.vulkan.Primitive;
import dev.wavesmith.spirv.vulkan.ShaderLayout;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A kernel for Vulkan: pointers are numbers, and the blocks are in structured order already. */
final class ShaderFlavour implements Flavour {
    private final Function function;
    private final ShaderLayout.Kernel kernel;
    private final ShaderValues values;
    private final SpirvCode code;
    private final ShaderMemory memory;
    private final ShaderIntrinsics intrinsics;
    private final ShaderImages images;

    ShaderFlavour(ShaderModule shared, Function function, ShaderLayout.Kernel kernel, Id entry) {
        this.function = function;
        this.kernel = kernel;
        values = new ShaderValues(shared.builder, function);
        code = values.code();
        memory = new ShaderMemory(shared, values, kernel, entry);
        intrinsics = new ShaderIntrinsics(values);
        images = new ShaderImages(values, kernel, entry);
    }

    @Override
    public ShaderValues values() {
        return values;
    }

    @Override
    public List<Block> blocks() {
        return function.blocks();
    }

    @Override
    public @Nullable Id memory(Instruction instruction) {
        if (instruction.is(Opcode.ALLOCA)) {
            throw new Unsupported("Vulkan has no counterpart of this 'alloca'");
        }
        return memory.access(instruction);
    }

    @Override
    public Id castPointer(Instruction cast) {
        return code.resize(values.value(cast.operand(0)), values.typeOf(cast));
    }

    @Override
    public @Nullable Id call(Instruction call) {
        Primitive primitive = Primitive.of(call);
        if (primitive == null) {
            return intrinsics.translate(call);
        }
        return switch (primitive) {
            case BALLOT -> ballot(call);
            case SHUFFLE ->
                code.value(
                        Op.GroupNonUniformShuffle,
                        code.types().i32(),
                        code.constants().of(Scope.Subgroup),
                        values.value(call.operand(0)),
                        values.value(call.operand(1)));
            case INVERSE_ROOT -> intrinsics.apply(GlslStd.InverseSqrt, call);
            case IMAGE_SIZE, IMAGE_FETCH, IMAGE_READ, IMAGE_WRITE ->
                images.translate(new ImageOperation(call), primitive);
            default -> memory.primitive(call, primitive);
        };
    }

    private Id ballot(Instruction call) {
        SpirvType word = code.types().i32();
        Id words = code.value(
                Op.GroupNonUniformBallot,
                word.times(4),
                code.constants().of(Scope.Subgroup),
                values.value(call.operand(0)));
        Id low = code.value(Op.CompositeConstruct, word.times(2), code.extract(words, 0), code.extract(words, 1));
        return code.value(Op.Bitcast, values.typeOf(call), low);
    }

    /** A driver may treat floats as real numbers unless told not to, and so drop a conversion there and back. */
    @Override
    public void decorate(Instruction instruction, Id result) {
        boolean rounds = switch (instruction.opcode()) {
            case FADD, FSUB, FMUL, FDIV -> !instruction.has(Flags.CONTRACT) && !instruction.has(Flags.AFN);
            case FPTRUNC, FPEXT, SITOFP, UITOFP, FPTOSI, FPTOUI -> true;
            default -> instruction.is(Intrinsic.FMA);
        };
        if (rounds) {
            code.module().decorate(result.number(), Decoration.NoContraction);
        }
    }

    @Override
    public void announceBranch(Block block, ToIntFunction<Block> labels) {
        if (kernel.constructAt(block) instanceof ShaderLayout.Construct construct) {
            int merge = labels.applyAsInt(construct.merge());
            if (construct.latch() instanceof Block latch) {
                code.effect(Op.LoopMerge).words(merge, labels.applyAsInt(latch), LoopControl.None.value());
            } else {
                code.effect(Op.SelectionMerge).words(merge, SelectionControl.None.value());
            }
        }
    }
}
