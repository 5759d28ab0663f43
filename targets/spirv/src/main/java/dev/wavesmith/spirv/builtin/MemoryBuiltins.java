package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.builtins.SourceType;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.grammar.MemorySemantics;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OpenClStd;
import dev.wavesmith.spirv.grammar.StorageClass;
import org.jspecify.annotations.Nullable;

/** Asynchronous copies, and the functions that ask where a generic pointer points. */
final class MemoryBuiltins {
    private MemoryBuiltins() {}

    static @Nullable Id asynchronous(BuiltinCall call, Builtin builtin) {
        if (builtin == Builtin.PREFETCH) {
            return ExtendedInstructions.lower(call, OpenClStd.prefetch);
        }
        Id group = call.constants().of(Scope.Workgroup);
        return builtin == Builtin.WAIT_GROUP_EVENTS ? waitForEvents(call, group, 0) : copy(call, group, 0);
    }

    /** The arguments from {@code first} on are the destination, source, count, an optional stride, and an event. */
    static Id copy(BuiltinCall call, Id scope, int first) {
        SpirvType size = call.types().size();
        SpirvType event = call.types().simple(Op.TypeEvent);
        Id destination = asDeclared(call, first);
        Id source = call.pointerTo(destination.type().pointee(), first + 1);
        Id count = call.integer(first + 2, size);
        boolean hasStride = call.count() - first > 4;
        Id stride = hasStride ? call.integer(first + 3, size) : call.constants().number(size, 1);
        Id earlier = call.argument(call.count() - 1, event);
        return call.code().value(Op.GroupAsyncCopy, event, scope, destination, source, count, stride, earlier);
    }

    static @Nullable Id waitForEvents(BuiltinCall call, Id scope, int first) {
        Id count = call.integer(first, call.types().i32());
        return call.emit(
                Op.GroupWaitEvents, scope, count, call.pointerTo(call.types().simple(Op.TypeEvent), first + 1));
    }

    /** A pointer with the pointee of its mangled type, which decides how many bytes an element is. */
    static Id asDeclared(BuiltinCall call, int index) {
        call.expect(call.source(index).type().isPointer());
        SpirvType pointee = call.signature().parameter(index) instanceof SourceType.Pointer pointer
                ? call.frame().globals().types().of(pointer.pointee())
                : null;
        return pointee == null ? call.argument(index) : call.pointerTo(pointee, index);
    }

    static Id addressSpace(BuiltinCall call, Builtin builtin) {
        if (builtin != Builtin.GET_FENCE) {
            return castFromGeneric(call, Op.GenericCastToPtrExplicit);
        }
        Id semantics = call.code().value(Op.GenericPtrMemSemantics, call.types().i32(), generic(call));
        Id flags = call.code().binary(Op.UDiv, semantics, MemorySemantics.WorkgroupMemory.value());
        return call.code().binary(Op.BitwiseAnd, flags, MemoryArguments.LOCAL_FENCE | MemoryArguments.GLOBAL_FENCE);
    }

    /** Casts to the storage class of the call's result. */
    static Id castFromGeneric(BuiltinCall call, Op op) {
        call.expect(call.resultType().isPointer());
        StorageClass storage = call.resultType().storage();
        Id pointer = generic(call);
        Id result = call.code().value(op, pointer.type().pointee().pointer(storage), pointer);
        if (op == Op.GenericCastToPtrExplicit) {
            call.code().last().word(storage.value());
        }
        return result;
    }

    private static Id generic(BuiltinCall call) {
        Id pointer = call.argument(0);
        call.expect(pointer.type().isPointer() && pointer.type().storage() == StorageClass.Generic);
        return pointer;
    }
}
