package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Routine;
import dev.wavesmith.run.interpreter.machine.Run;

/** Sends each instruction to the class that knows it. */
public final class Instructions {
    private Instructions() {}

    public static Action of(Instruction instruction, Routine routine) {
        Opcode opcode = instruction.opcode();
        if (opcode.isTerminator()) {
            return BranchActions.terminator(instruction, routine);
        }
        if (BufferAccesses.goesThroughPointer(instruction)) {
            return BufferAccesses.throughPointer(instruction, routine.layout());
        }
        if (opcode.isIntegerBinary()) {
            return Integers.binary(instruction);
        }
        if (opcode.isCast()) {
            return Casts.of(instruction, routine);
        }
        return switch (opcode) {
            case ICMP -> compare(instruction, routine);
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP -> Floats.of(instruction, routine);
            case LOAD, STORE, ALLOCA, GETELEMENTPTR, ATOMICRMW, CMPXCHG -> MemoryActions.of(instruction, routine);
            case FENCE -> Action.NOTHING;
            case CALL ->
                instruction.intrinsic() == Intrinsic.NONE
                        ? BranchActions.call(instruction)
                        : intrinsic(instruction, routine);
            default -> Moves.of(instruction, routine);
        };
    }

    /** In local and private memory, null is the address of whatever a compiler puts first. */
    private static Action compare(Instruction comparison, Routine routine) {
        Type type = comparison.operand(0).type();
        if (type.isPointer() && routine.layout().bits(type) < Long.SIZE && comparison.operand(1) instanceof Constant) {
            routine.run().noteDoubt(Run.PLACEMENT);
        }
        return Integers.compare(comparison.predicate(), comparison.has(Flags.SAMESIGN));
    }

    /** Whether the work-items of a sub-group take part in this call together. */
    public static boolean involvesSubGroup(Function callee) {
        return callee.intrinsic().isConvergent() && callee.intrinsic() != Intrinsic.AMDGCN_S_BARRIER;
    }

    private static Action intrinsic(Instruction call, Routine routine) {
        Intrinsic intrinsic = call.intrinsic();
        if (intrinsic.isImage() || intrinsic.isBuffer()) {
            return intrinsic.isImage() ? ImageAccesses.of(call) : BufferAccesses.intrinsic(call, routine.layout());
        }
        if (intrinsic.isAmdgcn()) {
            return intrinsic.isConvergent()
                    ? CrossLaneActions.of(call, routine.run().subGroupSize())
                    : AmdgpuIntrinsics.of(call);
        }
        return switch (intrinsic) {
            case ASSUME ->
                Action.raw(x -> {
                    if (x.defined(0, "an assumption") == 0) {
                        x.item().run().undefinedBehaviour("an assumption does not hold");
                    }
                });
            case TRAP, UBSANTRAP -> BranchActions.trap("the kernel trapped");
            case DEBUGTRAP -> Action.NOTHING;
            case EXPECT,
                    EXPECT_WITH_PROBABILITY,
                    SSA_COPY,
                    ARITHMETIC_FENCE,
                    ANNOTATION,
                    PTR_ANNOTATION,
                    LAUNDER_INVARIANT_GROUP,
                    STRIP_INVARIANT_GROUP -> Action.raw(x -> x.copyFrom(x, 0));
            case VECTOR_EXTRACT, VECTOR_INSERT, VECTOR_REVERSE -> Moves.subvector(call);
            case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE, STACKSAVE, STACKRESTORE, PTRMASK ->
                MemoryActions.intrinsic(intrinsic);
            default -> intrinsic.isHint() ? Action.NOTHING : arithmetic(call);
        };
    }

    private static Action arithmetic(Instruction call) {
        if (call.argumentCount() == 0) {
            throw NoModel.operation(call);
        }
        return call.operand(0).type().scalar().isFloat()
                ? FloatIntrinsicActions.of(call)
                : IntegerIntrinsicActions.of(call);
    }
}
