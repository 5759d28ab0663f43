package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.builtin.BuiltinTranslator;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.Callee;
import dev.wavesmith.spirv.mapping.FunctionState;
import dev.wavesmith.spirv.mapping.ValueIds;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A function for OpenCL: pointers are typed, control flow is free, and builtins are instructions. */
final class KernelFlavour implements Flavour {
    private final FunctionState frame;
    private final Function function;
    private final CastTranslator casts;
    private final MemoryAccesses memory;
    private final AtomicAccesses atomics;
    private final IntrinsicTranslator intrinsics;
    private final ResultDecorations decorations;

    KernelFlavour(FunctionState frame, Function function) {
        this.frame = frame;
        this.function = function;
        casts = new CastTranslator(frame);
        memory = new MemoryAccesses(frame);
        atomics = new AtomicAccesses(frame);
        intrinsics = new IntrinsicTranslator(frame, memory);
        decorations = new ResultDecorations(frame.globals());
        frame.globals().aliasScopes().declareFor(function);
    }

    @Override
    public ValueIds values() {
        return frame;
    }

    @Override
    public List<Block> blocks() {
        return ReversePostOrder.lastSuccessorFirst(function).blocks();
    }

    @Override
    public @Nullable Id memory(Instruction instruction) {
        return switch (instruction.opcode()) {
            case ALLOCA -> memory.allocate(instruction);
            case GETELEMENTPTR -> memory.address(instruction);
            case LOAD, STORE -> instruction.isAtomic() ? atomics.access(instruction) : memory.access(instruction);
            default -> atomics.access(instruction);
        };
    }

    @Override
    public Id castPointer(Instruction cast) {
        if (!cast.is(Opcode.ADDRSPACECAST)) {
            return casts.translate(cast);
        }
        SpirvType type = frame.typeOf(cast);
        return frame.globals().isBlockFunction(cast)
                ? frame.code().constants().zero(type)
                : casts.changeSpace(cast.operand(0), type);
    }

    @Override
    public @Nullable Id call(Instruction call) {
        Function callee = call.calledFunction();
        if (callee == null) {
            return callValue(call);
        }
        // Intel's driver defines its own intrinsics, so they are imports.
        if (callee.isIntrinsic() && !callee.name().startsWith("llvm.genx.")) {
            return intrinsics.translate(call);
        }
        Callee builtin = frame.globals().callees().of(call);
        if (builtin != null && BuiltinTranslator.lower(frame, call, builtin)) {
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
        return frame.code().value(Op.FunctionCall, type.element(0), operands);
    }

    /** A call of inline assembly, or through a pointer. */
    private Id callValue(Instruction call) {
        if (call.functionType().isVariadic()) {
            throw new Unsupported("SPIR-V has no variable argument lists");
        }
        SpirvCode code = frame.code();
        SpirvType signature = frame.globals().pointers().signatureOf(call);
        Id[] operands = new Id[call.argumentCount() + 1];
        if (call.callee() instanceof InlineAsm snippet) {
            operands[0] = frame.globals().snippets().of(snippet, signature);
        } else {
            code.module().requirements().demand(Extension.SPV_INTEL_function_pointers, "an indirect call");
            operands[0] = frame.pointerTo(signature, call.callee());
        }
        for (int index = 1; index < operands.length; index++) {
            operands[index] = frame.value(call.operand(index - 1), signature.element(index));
        }
        return code.value(
                call.callee() instanceof InlineAsm ? Op.AsmCallINTEL : Op.FunctionPointerCallINTEL,
                signature.element(0),
                operands);
    }

    @Override
    public void decorate(Instruction instruction, Id result) {
        decorations.apply(instruction, result);
    }

    @Override
    public void announceBranch(Block block, ToIntFunction<Block> labels) {}
}
