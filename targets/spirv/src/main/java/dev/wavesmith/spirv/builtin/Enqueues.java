package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.mapping.AccessPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Device-side enqueue: kernels launched from kernels, their ranges and their events. */
final class Enqueues {
    private final BuiltinCall call;
    private final List<Id> operands = new ArrayList<>();

    private Enqueues(BuiltinCall call) {
        this.call = call;
    }

    static @Nullable Id lower(BuiltinCall call, Builtin builtin) {
        return new Enqueues(call).lower(builtin);
    }

    private @Nullable Id lower(Builtin builtin) {
        return switch (builtin) {
            case ENQUEUE_KERNEL_BASIC, ENQUEUE_KERNEL_VARARGS -> enqueue(false);
            case ENQUEUE_KERNEL_BASIC_EVENTS, ENQUEUE_KERNEL_EVENTS_VARARGS -> enqueue(true);
            case ENQUEUE_MARKER ->
                call.emit(Op.EnqueueMarker, call.argument(0), call.argument(1), events(2), events(3));
            case GET_KERNEL_WORK_GROUP_SIZE_IMPL -> query(Op.GetKernelWorkGroupSize);
            case GET_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE_IMPL ->
                query(Op.GetKernelPreferredWorkGroupSizeMultiple);
            case GET_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_IMPL -> query(Op.GetKernelNDrangeMaxSubGroupSize);
            case GET_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_IMPL -> query(Op.GetKernelNDrangeSubGroupCount);
            case GET_DEFAULT_QUEUE ->
                call.code().value(Op.GetDefaultQueue, call.types().simple(Op.TypeQueue));
            case NDRANGE_1D -> range(1);
            case NDRANGE_2D -> range(2);
            case NDRANGE_3D -> range(3);
            case CREATE_USER_EVENT -> call.code().value(Op.CreateUserEvent, eventType());
            case IS_VALID_EVENT -> call.fromBooleans(call.code().test(Op.IsValidEvent, event()));
            case RETAIN_EVENT -> call.emit(Op.RetainEvent, event());
            case RELEASE_EVENT -> call.emit(Op.ReleaseEvent, event());
            case SET_USER_EVENT_STATUS -> call.emit(Op.SetUserEventStatus, event(), call.argument(1));
            default -> call.emit(Op.CaptureEventProfilingInfo, event(), call.argument(1), call.argument(2));
        };
    }

    /** The queue, flags and range; the events if any; the block; then the count and array of local sizes if any. */
    private @Nullable Id enqueue(boolean hasEvents) {
        operands.addAll(List.of(call.argument(0), call.argument(1), call.argument(2)));
        if (hasEvents) {
            operands.addAll(List.of(call.argument(3), events(4), events(5)));
        } else {
            Id none = call.constants().zero(eventType().pointer(StorageClass.Generic));
            operands.addAll(List.of(call.constants().i32(0), none, none));
        }
        int block = hasEvents ? 6 : 3;
        addBlock(block);
        if (call.count() > block + 2) {
            Id sizes = call.pointerTo(call.types().size(), block + 3);
            for (int index = 0; index < call.literal(block + 2); index++) {
                Id offset = call.constants().i32(index);
                operands.add(call.code().value(Op.PtrAccessChain, sizes.type(), sizes, offset));
            }
        }
        return call.emit(Op.EnqueueKernel, operands.toArray(new Id[0]));
    }

    private @Nullable Id query(Op op) {
        if (call.count() > 2) {
            operands.add(call.argument(0));
        }
        addBlock(call.count() - 2);
        return call.emit(op, operands.toArray(new Id[0]));
    }

    /** A block is its function, then its literal with that one's size and alignment. */
    private void addBlock(int index) {
        Value literal = AccessPath.withoutCasts(call.source(index + 1));
        Type type = literal instanceof GlobalVariable global
                ? global.valueType()
                : literal instanceof Instruction slot && slot.is(Opcode.ALLOCA) ? slot.sourceType() : null;
        if (type == null || !(AccessPath.withoutCasts(call.source(index)) instanceof Function function)) {
            throw new Unsupported(
                    "the block that '" + call.signature().name() + "' takes must be known when compiling");
        }
        DataLayout layout = call.instruction().module().dataLayout();
        long alignment = literal instanceof GlobalVariable global
                ? layout.alignment(global)
                : ((Instruction) literal).alignment();
        operands.add(call.frame().refer(call.frame().globals().function(function)));
        operands.add(call.pointerTo(call.types().i8(), index + 1));
        operands.add(call.constants().i32((int) layout.storeSize(type)));
        operands.add(call.constants().i32((int) alignment));
    }

    /** After the result's address come the global size; the global and local; or the offset, global and local. */
    private @Nullable Id range(int axes) {
        Type range = SpirvFunctions.returnedInMemory(call);
        call.expect(range != null && call.count() > 1);
        SpirvType size = axes == 1
                ? call.types().size()
                : call.types().array(call.types().size(), axes);
        Id[] given = new Id[call.count() - 1];
        for (int index = 0; index < given.length; index++) {
            given[index] = axes == 1
                    ? call.integer(index + 1, size)
                    : call.code().value(Op.Load, size, call.pointerTo(size, index + 1));
        }
        Id zero = call.constants().zero(size);
        Id global = given[given.length == 3 ? 1 : 0];
        Id local = given.length == 1 ? zero : given[given.length - 1];
        return SpirvFunctions.emitIntoMemory(call, Op.BuildNDRange, global, local, given.length == 3 ? given[0] : zero);
    }

    private SpirvType eventType() {
        return call.types().simple(Op.TypeDeviceEvent);
    }

    private Id event() {
        return call.argument(0, eventType());
    }

    private Id events(int index) {
        return call.pointerTo(eventType(), index);
    }
}
