package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Enumerants.FPRoundingMode;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.OpenClStd;
import dev.wavesmith.spirv.grammar.OperandKind;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the instructions of {@code OpenCL.std} the operand types that they demand, which are stricter than C's. */
final class ExtendedInstructions {
    private static final Map<String, OpenClStd> BY_NAME = byName();
    private static final Set<OpenClStd> ON_INTEGERS = onIntegers();

    private ExtendedInstructions() {}

    static @Nullable OpenClStd named(String name) {
        return BY_NAME.get(name);
    }

    static Id vectorMemory(BuiltinCall call, Overload overload) {
        FPRoundingMode rounding = ConversionBuiltins.roundingMode(overload.rounding());
        boolean isScalar = overload.lanes() == 1;
        boolean rounds = rounding != null;
        OpenClStd op = switch (overload.builtin()) {
            case VLOAD -> OpenClStd.vloadn;
            case VSTORE -> OpenClStd.vstoren;
            case VLOAD_HALF -> isScalar ? OpenClStd.vload_half : OpenClStd.vload_halfn;
            case VLOADA_HALF -> isScalar ? OpenClStd.vload_half : OpenClStd.vloada_halfn;
            default -> {
                if (isScalar) {
                    yield rounds ? OpenClStd.vstore_half_r : OpenClStd.vstore_half;
                }
                if (overload.builtin() == Builtin.VSTORE_HALF) {
                    yield rounds ? OpenClStd.vstore_halfn_r : OpenClStd.vstore_halfn;
                }
                yield rounds ? OpenClStd.vstorea_halfn_r : OpenClStd.vstorea_halfn;
            }
        };
        return access(call, op, rounding);
    }

    static Id lower(BuiltinCall call, OpenClStd op) {
        SpirvType type = call.resultType();
        return switch (op) {
            case vloadn, vload_half, vload_halfn, vloada_halfn, vstoren, vstore_half, vstore_halfn, vstorea_halfn ->
                access(call, op, null);
            case vstore_half_r, vstore_halfn_r, vstorea_halfn_r ->
                access(call, op, (FPRoundingMode) OperandKind.FP_ROUNDING_MODE.find(call.literal(3)));
            case printf -> printf(call);
            case prefetch ->
                call.code()
                        .extended(
                                op,
                                type,
                                MemoryBuiltins.asDeclared(call, 0),
                                call.integer(1, call.types().size()));
            case fract, modf, sincos -> withPointer(call, op, type);
            case frexp, lgamma_r, remquo ->
                withPointer(call, op, call.types().i32().times(type.lanes()));
            case ldexp, pown, rootn -> {
                Id exponent = call.code().splat(call.argument(1), type.lanes());
                call.expect(type.holdsFloats()
                        && exponent.type() == call.types().i32().times(type.lanes()));
                yield call.code().extended(op, type, call.argument(0, type), exponent);
            }
            case distance,
                    length,
                    fast_distance,
                    fast_length,
                    ilogb,
                    nan,
                    s_upsample,
                    u_upsample,
                    select,
                    shuffle,
                    shuffle2 -> {
                call.expect(call.count() == op.operands().size());
                yield call.code().extended(op, type, call.argumentsFrom(0));
            }
            default -> uniform(call, op);
        };
    }

    /** Every operand has the result's type, though C lets a scalar stand for a vector. */
    private static Id uniform(BuiltinCall call, OpenClStd op) {
        SpirvType type = call.resultType();
        boolean suitsType = ON_INTEGERS.contains(op) ? type.holdsIntegers() : type.holdsFloats();
        call.expect((suitsType || op == OpenClStd.bitselect)
                && call.count() == op.operands().size());
        Id[] operands = call.argumentsFrom(0);
        for (int index = 0; index < operands.length; index++) {
            call.expect(operands[index].type() == type || operands[index].type() == type.scalar());
            operands[index] = call.code().splat(operands[index], type.lanes());
        }
        return call.code().extended(op, type, operands);
    }

    private static Id withPointer(BuiltinCall call, OpenClStd op, SpirvType pointee) {
        SpirvType type = call.resultType();
        call.expect(type.holdsFloats() && call.count() == op.operands().size());
        Id[] operands = new Id[call.count()];
        for (int index = 0; index < operands.length; index++) {
            boolean isLast = index == operands.length - 1;
            operands[index] = isLast ? call.pointerTo(pointee, index) : call.argument(index, type);
        }
        return call.code().extended(op, type, operands);
    }

    private static Id access(BuiltinCall call, OpenClStd op, @Nullable FPRoundingMode rounding) {
        boolean stores = call.instruction().type().isVoid();
        SpirvType data = stores ? call.argument(0).type() : call.resultType();
        boolean converts = op != OpenClStd.vloadn && op != OpenClStd.vstoren;
        call.expect(converts ? data.holdsFloats() : data.isVector());
        Id offset = call.integer(stores ? 1 : 0, call.types().size());
        Id pointer = call.pointerTo(converts ? call.types().floating(Short.SIZE) : data.scalar(), stores ? 2 : 1);
        Id result = stores
                ? call.code().extended(op, call.resultType(), call.argument(0), offset, pointer)
                : call.code().extended(op, data, offset, pointer);
        if (op.operands().getLast() == OperandKind.LITERAL) {
            call.code().last().word(data.lanes());
        } else if (op.operands().getLast() == OperandKind.FP_ROUNDING_MODE) {
            call.expect(rounding != null);
            call.code().last().word(rounding == null ? 0 : rounding.value());
        }
        return result;
    }

    private static Id printf(BuiltinCall call) {
        Id format = call.pointerTo(call.types().i8(), 0);
        Id[] operands = call.argumentsFrom(0);
        operands[0] = format;
        if (format.type().storage() != StorageClass.UniformConstant) {
            call.requirements().require(Extension.SPV_EXT_relaxed_printf_string_address_space);
        }
        return call.code().extended(OpenClStd.printf, call.types().i32(), operands);
    }

    private static Map<String, OpenClStd> byName() {
        Map<String, OpenClStd> map = new HashMap<>();
        for (OpenClStd op : OpenClStd.values()) {
            map.put(op.spelling(), op);
        }
        return map;
    }

    private static Set<OpenClStd> onIntegers() {
        Set<OpenClStd> set = EnumSet.range(OpenClStd.s_abs, OpenClStd.u_mul24);
        set.addAll(EnumSet.range(OpenClStd.u_abs, OpenClStd.u_mad_hi));
        return set;
    }
}
