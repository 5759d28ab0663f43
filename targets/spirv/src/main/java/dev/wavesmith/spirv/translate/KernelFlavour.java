package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.builtin.Builtins;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.FPFastMathMode;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.Annotations;
import dev.wavesmith.spirv.mapping.Callee;
import dev.wavesmith.spirv.mapping.Frame;
import dev.wavesmith.spirv.mapping.Values;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A function for OpenCL: pointers are typed, control flow is free, and builtins are instructions. */
final class KernelFlavour implements Flavour {
    private final Frame frame;
    private final Function function;
    private final Casts casts;
    private final MemoryAccesses memory;
    private final AtomicAccesses atomics;
    private final Intrinsics intrinsics;

    KernelFlavour(Frame frame, Function function) {
        this.frame = frame;
        this.function = function;
        casts = new Casts(frame);
        memory = new MemoryAccesses(frame);
        atomics = new AtomicAccesses(frame);
        intrinsics = new Intrinsics(frame, memory);
    }

    @Override
    public Values values() {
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
        return casts.translate(cast);
    }

    @Override
    public @Nullable Id call(Instruction call) {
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
        return frame.code().value(Op.FunctionCall, type.element(0), operands);
    }

    @Override
    public void decorate(Instruction instruction, Id result) {
        int relaxations = instruction.opcode().isFloatBinary() ? relaxations(instruction) : 0;
        if (relaxations != 0) {
            frame.code().module().decorate(result.number(), Decoration.FPFastMathMode, relaxations);
        }
        frame.globals().annotations().apply(result.number(), instruction.metadata(Annotations.METADATA));
    }

    private static int relaxations(Instruction instruction) {
        return (instruction.has(Flags.NNAN) ? FPFastMathMode.NotNaN.value() : 0)
                | (instruction.has(Flags.NINF) ? FPFastMathMode.NotInf.value() : 0)
                | (instruction.has(Flags.NSZ) ? FPFastMathMode.NSZ.value() : 0)
                | (instruction.has(Flags.ARCP) ? FPFastMathMode.AllowRecip.value() : 0)
                | (instruction.has(Flags.FAST) ? FPFastMathMode.Fast.value() : 0);
    }

    @Override
    public void announceBranch(Block block, ToIntFunction<Block> labels) {}
}
