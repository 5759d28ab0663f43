package dev.wavesmith.builtins.friendly;

import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SPIR-V's barriers, atomics and casts from generic pointers. */
final class FriendlyMemory {
    // Scopes
    static final int DEVICE = 1;
    static final int WORKGROUP = 2;
    static final int SUBGROUP = 3;
    private static final int INVOCATION = 4;

    // The bits of memory semantics
    private static final int ACQUIRE = 0x2;
    private static final int RELEASE = 0x4;
    private static final int ORDERS = 0x1e;
    private static final int SEQUENTIALLY_CONSISTENT = 0x10;
    private static final int WORKGROUP_MEMORY = 0x100;
    private static final int CROSS_WORKGROUP_MEMORY = 0x200;
    private static final int IMAGE_MEMORY = 0x800;

    private FriendlyMemory() {}

    static @Nullable Value of(FriendlyCall call) {
        Builder b = call.b;
        return switch (call.name) {
            case "ControlBarrier", "ControlBarrierWaitINTEL" -> barrier(call);
            // Those who wait then meet as at a whole barrier, which has the fences of both halves.
            case "ControlBarrierArriveINTEL" -> call.instruction;
            case "MemoryBarrier" ->
                call.call("atomic_work_item_fence", Type.VOID, flags(call, 1), order(call, 1), scope(call, 0));
            case "AtomicLoad" -> atomic(call, "load", call.type());
            case "AtomicStore" -> atomic(call, "store", call.type(), call.argument(3));
            case "AtomicExchange" -> update(call, "exchange");
            case "AtomicIAdd", "AtomicFAddEXT" -> update(call, "fetch_add");
            case "AtomicISub" -> update(call, "fetch_sub");
            case "AtomicSMin", "AtomicUMin", "AtomicFMinEXT" -> update(call, "fetch_min");
            case "AtomicSMax", "AtomicUMax", "AtomicFMaxEXT" -> update(call, "fetch_max");
            case "AtomicAnd" -> update(call, "fetch_and");
            case "AtomicOr" -> update(call, "fetch_or");
            case "AtomicXor" -> update(call, "fetch_xor");
            case "AtomicIIncrement", "AtomicIDecrement" -> {
                call.expect(call.type().isInteger());
                yield atomic(
                        call, "fetch_add", call.type(), b.constant(call.type(), call.name.contains("Inc") ? 1 : -1));
            }
            case "AtomicFlagTestAndSet" -> call.fromBooleans(atomic(call, "flag_test_and_set", Type.I1));
            case "AtomicFlagClear" -> atomic(call, "flag_clear", Type.VOID);
            case "AtomicCompareExchange", "AtomicCompareExchangeWeak" -> compareAndExchange(call);
            case "GenericCastToPtr",
                    "GenericCastToPtr_ToGlobal",
                    "GenericCastToPtr_ToLocal",
                    "GenericCastToPtr_ToPrivate" -> {
                call.expect(call.type().isPointer() && call.argument(0).type().isPointer());
                yield b.addrSpaceCast(call.argument(0), call.type());
            }
            case "GenericCastToPtrExplicit_ToGlobal" -> onGeneric(call, "__to_global", call.type());
            case "GenericCastToPtrExplicit_ToLocal" -> onGeneric(call, "__to_local", call.type());
            case "GenericCastToPtrExplicit_ToPrivate" -> onGeneric(call, "__to_private", call.type());
            case "GenericPtrMemSemantics" ->
                b.mul(onGeneric(call, "__get_fence", Type.I32), WORKGROUP_MEMORY / MemoryArguments.LOCAL_FENCE);
            default -> null;
        };
    }

    private static Value onGeneric(FriendlyCall call, String symbol, Type result) {
        call.expect(result.isPointer() == symbol.startsWith("__to_"));
        return OpenClCalls.callSymbol(
                call.b, symbol, call.b.types().function(result, call.argument(0).type()), List.of(call.argument(0)));
    }

    private static Value barrier(FriendlyCall call) {
        int group = call.literal(0);
        String name = group == SUBGROUP ? "sub_group_barrier" : "work_group_barrier";
        call.expect(group == SUBGROUP || group == WORKGROUP);
        return call.option(1, 0) == group
                ? call.call(name, Type.VOID, flags(call, 2))
                : call.call(name, Type.VOID, flags(call, 2), scope(call, 1));
    }

    private static Value update(FriendlyCall call, String operation) {
        return atomic(call, operation, call.type(), call.argument(3));
    }

    /** The pointer is followed by the scope and the semantics. */
    private static Value atomic(FriendlyCall call, String operation, Type result, Value... operands) {
        List<Value> arguments = new ArrayList<>(List.of(call.argument(0)));
        arguments.addAll(List.of(operands));
        arguments.add(order(call, 2));
        arguments.add(scope(call, 1));
        boolean isUnsigned = call.name.startsWith("AtomicU");
        String object = OpenClCalls.spell(
                        operands.length > 0 ? operands[0].type() : result.isVoid() ? Type.I32 : result, isUnsigned)
                .replace("*", "");
        return OpenClCalls.call(
                call.b,
                "atomic_" + operation + "_explicit",
                result,
                arguments,
                i -> i == 0 ? object + "*" : OpenClCalls.spell(arguments.get(i).type(), isUnsigned));
    }

    /** OpenCL C gives the old value through a pointer. */
    private static Value compareAndExchange(FriendlyCall call) {
        Builder b = call.b;
        call.expect(call.argument(5).type() == call.type());
        Value old = Builder.before(call.instruction.function().entry().first()).alloca(call.type());
        b.store(call.argument(5), old);
        call.call(
                "atomic_compare_exchange_strong_explicit",
                Type.I1,
                call.argument(0),
                old,
                call.argument(4),
                order(call, 2),
                order(call, 3),
                scope(call, 1));
        return b.load(call.type(), old);
    }

    private static Value scope(FriendlyCall call, int argument) {
        return call.b.i32(
                switch (call.option(argument, 0)) {
                    case DEVICE -> MemoryArguments.DEVICE;
                    case WORKGROUP -> MemoryArguments.WORK_GROUP;
                    case SUBGROUP -> MemoryArguments.SUB_GROUP;
                    case INVOCATION -> MemoryArguments.WORK_ITEM;
                    default -> MemoryArguments.ALL_DEVICES;
                });
    }

    private static Value order(FriendlyCall call, int argument) {
        int orders = call.option(argument, SEQUENTIALLY_CONSISTENT) & ORDERS;
        return call.b.i32(
                switch (orders) {
                    case 0 -> MemoryArguments.RELAXED;
                    case ACQUIRE -> MemoryArguments.ACQUIRE;
                    case RELEASE -> MemoryArguments.RELEASE;
                    default ->
                        orders >= SEQUENTIALLY_CONSISTENT
                                ? MemoryArguments.SEQUENTIALLY_CONSISTENT
                                : MemoryArguments.ACQUIRE_RELEASE;
                });
    }

    private static Value flags(FriendlyCall call, int argument) {
        int semantics = call.option(argument, -1);
        return call.b.i32(((semantics & WORKGROUP_MEMORY) == 0 ? 0 : MemoryArguments.LOCAL_FENCE)
                | ((semantics & CROSS_WORKGROUP_MEMORY) == 0 ? 0 : MemoryArguments.GLOBAL_FENCE)
                | ((semantics & IMAGE_MEMORY) == 0 ? 0 : MemoryArguments.IMAGE_FENCE));
    }
}
