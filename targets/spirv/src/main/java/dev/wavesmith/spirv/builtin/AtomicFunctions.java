package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvAtomics;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.grammar.MemorySemantics;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import org.jspecify.annotations.Nullable;

/** The atomic functions of OpenCL 1.x and 2.0. */
final class AtomicFunctions {
    private AtomicFunctions() {}

    /** These name no scope. llc writes the work-group, although on global memory they are atomic across the device. */
    static Id legacy(BuiltinCall call, Overload overload) {
        SpirvType type = call.resultType();
        Id pointer = call.pointerTo(type, 0);
        boolean staysInGroup = pointer.type().storage() == StorageClass.Workgroup
                || call.code().module().environment().followsLlc();
        Id scope = call.constants().of(staysInGroup ? Scope.Workgroup : Scope.Device);
        Id relaxed = call.constants().of(MemorySemantics.Relaxed);
        SpirvCode code = call.code();
        return switch (overload.builtin()) {
            case ATOMIC_INC -> SpirvAtomics.update(code, Op.AtomicIIncrement, pointer, scope, relaxed);
            case ATOMIC_DEC -> SpirvAtomics.update(code, Op.AtomicIDecrement, pointer, scope, relaxed);
            case ATOMIC_CMPXCHG -> {
                Id desired = call.argument(2, type);
                Id expected = call.argument(1, type);
                yield SpirvAtomics.update(
                        code, Op.AtomicCompareExchange, pointer, scope, relaxed, relaxed, desired, expected);
            }
            default -> update(call, overload, pointer, scope, relaxed);
        };
    }

    static @Nullable Id ordered(BuiltinCall call, Overload overload) {
        SpirvCode code = call.code();
        Builtin builtin = overload.builtin();
        return switch (builtin) {
            case ATOMIC_INIT ->
                call.emit(Op.Store, call.pointerTo(call.argument(1).type(), 0), call.argument(1));
            case ATOMIC_LOAD -> {
                Id pointer = call.pointerTo(call.resultType(), 0);
                yield SpirvAtomics.update(code, Op.AtomicLoad, pointer, scope(call, 2), order(call, 1, pointer));
            }
            case ATOMIC_STORE -> {
                Id pointer = call.pointerTo(call.argument(1).type(), 0);
                SpirvAtomics.store(code, pointer, scope(call, 3), order(call, 2, pointer), call.argument(1));
                yield null;
            }
            case ATOMIC_FLAG_TEST_AND_SET, ATOMIC_FLAG_CLEAR -> {
                Id flag = call.pointerTo(call.types().i32(), 0);
                Id[] operands = {flag, scope(call, 2), order(call, 1, flag)};
                yield builtin == Builtin.ATOMIC_FLAG_CLEAR
                        ? call.emit(Op.AtomicFlagClear, operands)
                        : call.fromBooleans(
                                code.value(Op.AtomicFlagTestAndSet, call.types().bool(), operands));
            }
            case ATOMIC_COMPARE_EXCHANGE_STRONG, ATOMIC_COMPARE_EXCHANGE_WEAK -> compareExchange(call);
            default -> {
                Id pointer = call.pointerTo(call.resultType(), 0);
                yield update(call, overload, pointer, scope(call, 3), order(call, 2, pointer));
            }
        };
    }

    private static Id update(BuiltinCall call, Overload overload, Id pointer, Id scope, Id semantics) {
        SpirvType type = call.resultType();
        Id value = type.holdsFloats() ? call.argument(1, type) : call.integer(1, type);
        boolean isFloat = type.holdsFloats();
        boolean isUnsigned = overload.isUnsigned(1);
        Op op = switch (overload.builtin()) {
            case ATOMIC_ADD, ATOMIC_FETCH_ADD -> isFloat ? Op.AtomicFAddEXT : Op.AtomicIAdd;
            case ATOMIC_SUB, ATOMIC_FETCH_SUB -> {
                value = isFloat ? call.code().value(Op.FNegate, type, value) : value;
                yield isFloat ? Op.AtomicFAddEXT : Op.AtomicISub;
            }
            case ATOMIC_MIN, ATOMIC_FETCH_MIN ->
                isFloat ? Op.AtomicFMinEXT : isUnsigned ? Op.AtomicUMin : Op.AtomicSMin;
            case ATOMIC_MAX, ATOMIC_FETCH_MAX ->
                isFloat ? Op.AtomicFMaxEXT : isUnsigned ? Op.AtomicUMax : Op.AtomicSMax;
            case ATOMIC_AND, ATOMIC_FETCH_AND -> Op.AtomicAnd;
            case ATOMIC_OR, ATOMIC_FETCH_OR -> Op.AtomicOr;
            case ATOMIC_XOR, ATOMIC_FETCH_XOR -> Op.AtomicXor;
            default -> Op.AtomicExchange;
        };
        return SpirvAtomics.update(call.code(), op, pointer, scope, semantics, value);
    }

    /** The weak form is the strong one, since SPIR-V 1.4 has dropped it. Floats are compared by their bits. */
    private static Id compareExchange(BuiltinCall call) {
        SpirvCode code = call.code();
        Id desired = call.argument(2);
        if (desired.type().holdsFloats()) {
            desired = code.value(Op.Bitcast, call.types().integer(desired.type().bits()), desired);
        }
        Id pointer = call.pointerTo(desired.type(), 0);
        Id slot = call.pointerTo(desired.type(), 1);
        Id scope = scope(call, 5);
        Id success = order(call, 3, pointer);
        Id failure = order(call, 4, pointer);
        Id expected = code.value(Op.Load, desired.type(), slot);
        Id old = SpirvAtomics.update(
                code, Op.AtomicCompareExchange, pointer, scope, success, failure, desired, expected);
        code.effect(Op.Store, slot, old);
        return call.fromBooleans(code.test(Op.IEqual, old, expected));
    }

    private static Id scope(BuiltinCall call, int index) {
        return index < call.count()
                ? SynchronizationBuiltins.scope(call, index)
                : call.constants().of(Scope.Device);
    }

    private static Id order(BuiltinCall call, int index, Id pointer) {
        int memory = switch (pointer.type().storage()) {
            case Workgroup -> MemorySemantics.WorkgroupMemory.value();
            case CrossWorkgroup -> MemorySemantics.CrossWorkgroupMemory.value();
            default -> SpirvAtomics.orderedMemory(call.code());
        };
        return index < call.count()
                ? SynchronizationBuiltins.order(call, index, memory)
                : call.constants().i32(MemorySemantics.SequentiallyConsistent.value() | memory);
    }
}
