package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvAtomics;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.grammar.MemorySemantics;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.FunctionState;
import org.jspecify.annotations.Nullable;

/** The IR's own atomic instructions and fences. Pointers pass through them as integers. */
public final class AtomicAccesses {
    private final FunctionState frame;
    private final SpirvCode code;

    AtomicAccesses(FunctionState frame) {
        this.frame = frame;
        this.code = frame.code();
    }

    /** The instruction for an {@code atomicrmw}; null if it takes a loop. */
    public static @Nullable Op instruction(AtomicOperation operation) {
        return switch (operation) {
            case XCHG -> Op.AtomicExchange;
            case ADD -> Op.AtomicIAdd;
            case SUB -> Op.AtomicISub;
            case AND -> Op.AtomicAnd;
            case OR -> Op.AtomicOr;
            case XOR -> Op.AtomicXor;
            case MAX -> Op.AtomicSMax;
            case MIN -> Op.AtomicSMin;
            case UMAX -> Op.AtomicUMax;
            case UMIN -> Op.AtomicUMin;
            case FADD, FSUB -> Op.AtomicFAddEXT;
            case FMAX -> Op.AtomicFMaxEXT;
            case FMIN -> Op.AtomicFMinEXT;
            case NAND, FMAXIMUM, FMINIMUM, UINC_WRAP, UDEC_WRAP, USUB_COND, USUB_SAT -> null;
        };
    }

    @Nullable
    Id access(Instruction access) {
        Scope named = scope(access.syncScope());
        boolean isAlone =
                named == Scope.Invocation && !code.module().environment().followsLlc();
        // OpenCL has no atomics and no fences for one work-item alone.
        Id scope = code.constants().of(isAlone ? Scope.Workgroup : named);
        Id semantics = semantics(access.is(Opcode.CMPXCHG) ? onSuccess(access) : access.ordering());
        switch (access.opcode()) {
            case FENCE -> code.effect(Op.MemoryBarrier, scope, semantics);
            case STORE -> SpirvAtomics.store(code, pointer(access), scope, semantics, number(access.operand(0)));
            case LOAD -> {
                return result(access, SpirvAtomics.update(code, Op.AtomicLoad, pointer(access), scope, semantics));
            }
            case CMPXCHG -> {
                return compareExchange(access, scope, semantics);
            }
            default -> {
                return update(access, scope, semantics);
            }
        }
        return null;
    }

    private Id update(Instruction update, Id scope, Id semantics) {
        Op op = instruction(update.atomicOperation());
        if (op == null) {
            throw new Unsupported(
                    "SPIR-V has no atomic " + update.atomicOperation().keyword());
        }
        Id value = number(update.operand(1));
        if (update.atomicOperation() == AtomicOperation.FSUB) {
            value = code.value(Op.FNegate, value.type(), value);
        }
        return result(update, SpirvAtomics.update(code, op, pointer(update), scope, semantics, value));
    }

    private Id compareExchange(Instruction exchange, Id scope, Id success) {
        Id expected = number(exchange.operand(1));
        Id desired = number(exchange.operand(2));
        Id failure = semantics(exchange.failureOrdering());
        Id old = SpirvAtomics.update(
                code, Op.AtomicCompareExchange, pointer(exchange), scope, success, failure, desired, expected);
        Id isReplaced = code.test(Op.IEqual, old, expected);
        SpirvType pair = frame.typeOf(exchange);
        return code.pair(pair, as(pair.element(0), old), isReplaced);
    }

    /** Unlike LLVM, SPIR-V wants an exchange that succeeds ordered at least as strongly as one that fails. */
    private static AtomicOrdering onSuccess(Instruction exchange) {
        AtomicOrdering success = exchange.ordering();
        AtomicOrdering failure = exchange.failureOrdering();
        if (failure == AtomicOrdering.SEQ_CST || (failure.acquires() && !success.acquires() && !success.releases())) {
            return failure;
        }
        return failure.acquires() && !success.acquires() ? AtomicOrdering.ACQ_REL : success;
    }

    private Id pointer(Instruction access) {
        frame.legality().require(access.accessType());
        SpirvType type = frame.globals().types().of(access.accessType());
        return frame.pointerTo(type.isPointer() ? code.types().size() : type, access.pointer());
    }

    private Id number(Value value) {
        Id id = frame.value(value);
        return id.type().isPointer() ? code.value(Op.ConvertPtrToU, code.types().size(), id) : id;
    }

    private Id result(Instruction access, Id number) {
        return as(frame.typeOf(access), number);
    }

    private Id as(SpirvType type, Id number) {
        return type.isPointer() ? code.value(Op.ConvertUToPtr, type, number) : number;
    }

    /** A scope of some other target is taken as the widest. */
    public static Scope scope(String name) {
        return switch (name) {
            case "singlethread", "work_item" -> Scope.Invocation;
            case "subgroup", "sub_group" -> Scope.Subgroup;
            case "workgroup" -> Scope.Workgroup;
            case "device" -> Scope.Device;
            default -> Scope.CrossDevice;
        };
    }

    private Id semantics(AtomicOrdering ordering) {
        MemorySemantics semantics = switch (ordering) {
            case NOT_ATOMIC, UNORDERED, MONOTONIC -> MemorySemantics.Relaxed;
            case ACQUIRE -> MemorySemantics.Acquire;
            case RELEASE -> MemorySemantics.Release;
            case ACQ_REL -> MemorySemantics.AcquireRelease;
            case SEQ_CST -> MemorySemantics.SequentiallyConsistent;
        };
        return code.constants()
                .i32(semantics.value() | (semantics == MemorySemantics.Relaxed ? 0 : SpirvAtomics.orderedMemory(code)));
    }
}
