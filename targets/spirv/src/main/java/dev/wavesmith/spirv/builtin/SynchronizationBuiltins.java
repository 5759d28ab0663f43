package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.Overload.Group;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.grammar.MemorySemantics;
import dev.wavesmith.spirv.grammar.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Barriers and fences, and the translation of OpenCL's flags, orders and scopes, be they constants or not. */
final class SynchronizationBuiltins {
    /** An argument of OpenCL C, and what SPIR-V calls it. */
    private record Meaning(int argument, Enumerant enumerant) {}

    private static final List<Meaning> FENCES = List.of(
            new Meaning(MemoryArguments.LOCAL_FENCE, MemorySemantics.WorkgroupMemory),
            new Meaning(MemoryArguments.GLOBAL_FENCE, MemorySemantics.CrossWorkgroupMemory),
            new Meaning(MemoryArguments.IMAGE_FENCE, MemorySemantics.ImageMemory));

    /** The first row of this table and the next is the strongest, and stands for any value that is not listed. */
    private static final List<Meaning> ORDERS = List.of(
            new Meaning(MemoryArguments.SEQUENTIALLY_CONSISTENT, MemorySemantics.SequentiallyConsistent),
            new Meaning(MemoryArguments.ACQUIRE_RELEASE, MemorySemantics.AcquireRelease),
            new Meaning(MemoryArguments.RELEASE, MemorySemantics.Release),
            new Meaning(MemoryArguments.ACQUIRE, MemorySemantics.Acquire),
            new Meaning(MemoryArguments.RELAXED, MemorySemantics.Relaxed));

    private static final List<Meaning> SCOPES = List.of(
            new Meaning(MemoryArguments.ALL_DEVICES, Scope.CrossDevice),
            new Meaning(MemoryArguments.DEVICE, Scope.Device),
            new Meaning(MemoryArguments.WORK_GROUP, Scope.Workgroup),
            new Meaning(MemoryArguments.SUB_GROUP, Scope.Subgroup),
            new Meaning(MemoryArguments.WORK_ITEM, Scope.Invocation));

    private SynchronizationBuiltins() {}

    static @Nullable Id barrier(BuiltinCall call, Overload overload) {
        Id group = scope(call, overload.group());
        return switch (overload.builtin()) {
            case BARRIER -> {
                Id memoryScope = call.count() > 1 ? scope(call, 1) : group;
                Id semantics = fences(call, MemorySemantics.SequentiallyConsistent.value());
                yield call.emit(Op.ControlBarrier, group, memoryScope, semantics);
            }
            case ATOMIC_WORK_ITEM_FENCE -> {
                Id semantics = call.source(1) instanceof ConstantInt
                        ? fences(call, lookUp(ORDERS, call.literal(1)))
                        : call.code().binary(Op.BitwiseOr, fences(call, 0), order(call, 1, 0));
                yield call.emit(Op.MemoryBarrier, scope(call, 2), semantics);
            }
            case READ_MEM_FENCE -> call.emit(Op.MemoryBarrier, group, fences(call, MemorySemantics.Acquire.value()));
            case WRITE_MEM_FENCE -> call.emit(Op.MemoryBarrier, group, fences(call, MemorySemantics.Release.value()));
            default -> call.emit(Op.MemoryBarrier, group, fences(call, MemorySemantics.AcquireRelease.value()));
        };
    }

    /** One half of a barrier. */
    static @Nullable Id split(BuiltinCall call, Op op, MemorySemantics order) {
        Id group = scope(call, Group.WORK_GROUP);
        Id memoryScope = call.count() > 1 ? scope(call, 1) : group;
        return call.emit(op, group, memoryScope, fences(call, order.value()));
    }

    static Id scope(BuiltinCall call, Group group) {
        return call.constants().of(group == Group.WORK_GROUP ? Scope.Workgroup : Scope.Subgroup);
    }

    /** The scope that a {@code memory_scope} argument names. */
    static Id scope(BuiltinCall call, int index) {
        return translate(call, index, SCOPES, 0);
    }

    /** The semantics of a {@code memory_order} argument, applied to some memory unless the order is relaxed. */
    static Id order(BuiltinCall call, int index, int memory) {
        boolean isRelaxed = call.source(index) instanceof ConstantInt order && order.isZero();
        return translate(call, index, ORDERS, isRelaxed ? 0 : memory);
    }

    private static Id translate(BuiltinCall call, int index, List<Meaning> table, int added) {
        if (call.source(index) instanceof ConstantInt) {
            return call.constants().i32(lookUp(table, call.literal(index)) | added);
        }
        SpirvCode code = call.code();
        Id argument = call.integer(index, call.types().i32());
        Id result = call.constants().i32(table.getFirst().enumerant().value() | added);
        for (Meaning row : table.subList(1, table.size())) {
            Id matches = code.test(Op.IEqual, argument, call.constants().i32(row.argument()));
            result = code.select(matches, call.constants().i32(row.enumerant().value() | added), result);
        }
        return result;
    }

    private static int lookUp(List<Meaning> table, int argument) {
        for (Meaning row : table) {
            if (row.argument() == argument) {
                return row.enumerant().value();
            }
        }
        return table.getFirst().enumerant().value();
    }

    /** An order, applied to the memory that the first argument's flags name. */
    private static Id fences(BuiltinCall call, int order) {
        if (call.source(0) instanceof ConstantInt flags) {
            int semantics = order;
            for (Meaning row : FENCES) {
                semantics |= (flags.unsignedValue() & row.argument()) == 0
                        ? 0
                        : row.enumerant().value();
            }
            return call.constants().i32(semantics);
        }
        SpirvCode code = call.code();
        Id flags = call.integer(0, call.types().i32());
        Id semantics = call.constants().i32(order);
        for (Meaning row : FENCES) {
            Id flag = code.binary(Op.BitwiseAnd, flags, row.argument());
            Id bit = code.binary(Op.IMul, flag, row.enumerant().value() / row.argument());
            semantics = code.binary(Op.BitwiseOr, semantics, bit);
        }
        return semantics;
    }
}
