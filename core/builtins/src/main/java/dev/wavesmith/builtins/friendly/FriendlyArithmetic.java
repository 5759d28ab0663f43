package dev.wavesmith.builtins.friendly;

import dev.wavesmith.builtins.Mangler;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The extended instructions of OpenCL, and SPIR-V's conversions, tests and operations on bits. */
final class FriendlyArithmetic {
    private static final List<String> ROUNDINGS = List.of("_rte", "_rtz", "_rtp", "_rtn");

    // The masks of llvm.is.fpclass
    private static final int NAN = 0x3;
    private static final int INFINITE = 0x204;
    private static final int NORMAL = 0x108;
    private static final int FINITE = 0x1f8;

    private FriendlyArithmetic() {}

    static @Nullable Value extended(FriendlyCall call) {
        String name = call.name.substring("ocl_".length());
        List<Value> arguments = call.instruction.arguments();
        if (name.equals("printf")) {
            return OpenClCalls.callSymbol(
                    call.b,
                    name,
                    call.b
                            .types()
                            .function(call.type(), List.of(call.argument(0).type()), true),
                    arguments);
        }
        if (name.startsWith("vload") || name.startsWith("vstore")) {
            return vectorAccess(call, name);
        }
        boolean isUnsigned = name.startsWith("u_");
        String builtin = switch (name) {
            case "fclamp" -> "clamp";
            case "fmax_common" -> "max";
            case "fmin_common" -> "min";
            default -> isUnsigned || name.startsWith("s_") ? name.substring(2) : name;
        };
        if (Overload.of(Mangler.mangle(builtin, List.of(), List.of())) == null) {
            return null;
        }
        return call.call(builtin, isUnsigned, call.type(), arguments.toArray(new Value[0]));
    }

    /** The number of lanes and the rounding are arguments here, and part of the name in OpenCL C. */
    private static Value vectorAccess(FriendlyCall call, String name) {
        String rounding = "";
        if (name.endsWith("_r")) {
            call.expect(call.literal(3) >= 0 && call.literal(3) < ROUNDINGS.size());
            rounding = ROUNDINGS.get(call.literal(3));
        }
        boolean loads = name.startsWith("vload");
        Type moved = loads ? call.type() : call.argument(0).type();
        call.expect(moved.scalar().isInteger() || moved.scalar().isFloat());
        String builtin = name.replaceFirst("n?(_r)?$", "") + (moved.isVector() ? moved.lanes() : "") + rounding;
        String pointee = name.contains("_half") ? "half" : OpenClCalls.spell(moved.scalar(), false);
        List<Value> arguments =
                IntStream.range(0, loads ? 2 : 3).mapToObj(call::argument).toList();
        return OpenClCalls.call(
                call.b,
                builtin,
                call.type(),
                arguments,
                i -> i == arguments.size() - 1
                        ? pointee + "*"
                        : OpenClCalls.spell(arguments.get(i).type(), false));
    }

    static @Nullable Value of(FriendlyCall call) {
        Builder b = call.b;
        return switch (call.name) {
            case "ConvertFToS", "ConvertSToF", "SConvert", "FConvert" -> convert(call, false, false);
            case "ConvertFToU", "ConvertUToF", "UConvert" -> convert(call, true, true);
            case "SatConvertSToU" -> convert(call, false, true);
            case "SatConvertUToS" -> convert(call, true, false);
            case "ConvertFToBF16INTEL" ->
                b.bitcast(b.fptrunc(floats(call, 0), bfloats(call, call.type())), call.type());
            case "ConvertBF16ToFINTEL" ->
                b.fpext(
                        b.bitcast(
                                call.argument(0), bfloats(call, call.argument(0).type())),
                        call.type());
            case "IsNan" -> classify(call, NAN);
            case "IsInf" -> classify(call, INFINITE);
            case "IsNormal" -> classify(call, NORMAL);
            case "IsFinite" -> classify(call, FINITE);
            case "SignBitSet" -> {
                Type type = floats(call, 0).type();
                yield call.fromBooleans(b.icmp(
                        Predicate.SLT,
                        b.bitcast(
                                call.argument(0),
                                type.withScalar(b.types().integer(type.scalar().bits()))),
                        0));
            }
            case "Any", "All" -> {
                Value lanes = call.predicate(0);
                Intrinsic reduction =
                        call.name.equals("Any") ? Intrinsic.VECTOR_REDUCE_OR : Intrinsic.VECTOR_REDUCE_AND;
                yield call.fromBooleans(lanes.type().isVector() ? b.intrinsic(reduction, Type.I1, lanes) : lanes);
            }
            case "Select" -> b.select(call.predicate(0), call.argument(1), call.argument(2));
            case "Dot" -> call.call("dot", call.type(), call.argument(0), call.argument(1));
            case "BitCount" -> call.call("popcount", call.type(), call.argument(0));
            case "BitReverse" -> {
                call.expect(call.type().scalar().isInteger() && call.argument(0).type() == call.type());
                yield b.intrinsic(Intrinsic.BITREVERSE, call.type(), call.argument(0));
            }
            case "BitFieldInsert", "BitFieldSExtract", "BitFieldUExtract" -> bitField(call);
            case "IAddCarry" -> withCarry(call, Intrinsic.UADD_WITH_OVERFLOW);
            case "ISubBorrow" -> withCarry(call, Intrinsic.USUB_WITH_OVERFLOW);
            case "VectorTimesScalar" ->
                b.fmul(floats(call, 0), b.vector(Collections.nCopies(call.type().lanes(), floats(call, 1))));
            // Nothing can specialize a constant after compiling, so it has its default.
            case "SpecConstant" -> call.argument(1);
            case "SpecConstantComposite" -> composite(call);
            default ->
                comparison(call.name) instanceof Predicate predicate
                        ? call.fromBooleans(b.fcmp(predicate, floats(call, 0), floats(call, 1)))
                        : null;
        };
    }

    private static Value floats(FriendlyCall call, int index) {
        call.expect(call.argument(index).type().scalar().isFloat());
        return call.argument(index);
    }

    private static Type bfloats(FriendlyCall call, Type bits) {
        call.expect(bits.scalar() == Type.I16
                && call.type().lanes() == call.argument(0).type().lanes());
        return bits.withScalar(Type.BFLOAT);
    }

    private static Value convert(FriendlyCall call, boolean fromUnsigned, boolean toUnsigned) {
        boolean saturates = call.name.startsWith("Sat") || call.suffix.contains("_sat");
        String rounding =
                ROUNDINGS.stream().filter(call.suffix::endsWith).findFirst().orElse("");
        String builtin = "convert_" + OpenClCalls.spell(call.type(), toUnsigned) + (saturates ? "_sat" : "") + rounding;
        return call.call(builtin, fromUnsigned, call.type(), call.argument(0));
    }

    private static Value classify(FriendlyCall call, int classes) {
        Value x = floats(call, 0);
        return call.fromBooleans(
                call.b.intrinsic(Intrinsic.IS_FPCLASS, x.type().withScalar(Type.I1), x, call.b.i32(classes)));
    }

    /** The last two arguments are the offset and the width. In twice the bits, no shift is by all of them. */
    private static Value bitField(FriendlyCall call) {
        Builder b = call.b;
        call.expect(call.type().scalar().isInteger() && call.argument(0).type() == call.type());
        Type wide = call.type()
                .withScalar(b.types().integer(2 * call.type().scalar().bits()));
        Value offset = inEachLane(b, call.integer(call.count() - 2), wide);
        Value limit = b.shl(b.constant(wide, 1), inEachLane(b, call.integer(call.count() - 1), wide));
        Value mask = b.add(limit, -1);
        Value base = b.zext(call.argument(0), wide);
        if (call.name.equals("BitFieldInsert")) {
            call.expect(call.argument(1).type() == call.type());
            Value field = b.shl(b.and(b.zext(call.argument(1), wide), mask), offset);
            return b.trunc(b.or(b.and(base, b.not(b.shl(mask, offset))), field), call.type());
        }
        Value field = b.and(b.lshr(base, offset), mask);
        Value sign = call.name.equals("BitFieldSExtract") ? b.lshr(limit, 1) : b.zero(wide);
        return b.trunc(b.sub(b.xor(field, sign), sign), call.type());
    }

    private static Value inEachLane(Builder b, Value number, Type type) {
        Value lane = b.zextOrTrunc(number, type.scalar());
        return type.isVector() ? b.vector(Collections.nCopies(type.lanes(), lane)) : lane;
    }

    /** The result and the carry go to the struct that the first argument points to. */
    private static Value withCarry(FriendlyCall call, Intrinsic operation) {
        Builder b = call.b;
        Type type = call.argument(1).type();
        call.expect(call.argument(0).type().isPointer()
                && type.scalar().isInteger()
                && call.argument(2).type() == type);
        Value both = b.intrinsic(
                operation, b.types().struct(type, type.withScalar(Type.I1)), call.argument(1), call.argument(2));
        b.store(b.extractValue(both, 0), call.argument(0));
        return b.store(b.zext(b.extractValue(both, 1), type), b.gep(type, call.argument(0), b.i32(1)));
    }

    private static Value composite(FriendlyCall call) {
        call.expect((call.type().isVector() || call.type().isAggregate())
                && call.count() == call.type().elementCount());
        Value result = call.b.poison(call.type());
        for (int i = 0; i < call.count(); i++) {
            call.expect(call.argument(i).type() == call.type().elementType(i));
            result = call.type().isVector()
                    ? call.b.insertElement(result, call.argument(i), i)
                    : call.b.insertValue(result, call.argument(i), i);
        }
        return result;
    }

    private static @Nullable Predicate comparison(String name) {
        return switch (name) {
            case "Ordered" -> Predicate.FORD;
            case "Unordered" -> Predicate.FUNO;
            case "FOrdEqual" -> Predicate.FOEQ;
            case "FUnordEqual" -> Predicate.FUEQ;
            case "FOrdNotEqual", "LessOrGreater" -> Predicate.FONE;
            case "FUnordNotEqual" -> Predicate.FUNE;
            case "FOrdLessThan" -> Predicate.FOLT;
            case "FUnordLessThan" -> Predicate.FULT;
            case "FOrdGreaterThan" -> Predicate.FOGT;
            case "FUnordGreaterThan" -> Predicate.FUGT;
            case "FOrdLessThanEqual" -> Predicate.FOLE;
            case "FUnordLessThanEqual" -> Predicate.FULE;
            case "FOrdGreaterThanEqual" -> Predicate.FOGE;
            case "FUnordGreaterThanEqual" -> Predicate.FUGE;
            default -> null;
        };
    }
}
