package dev.wavesmith.spirv.builtin;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.ConstantTable;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvAtomics;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.BuiltIn;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Enumerants.FPRoundingMode;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OpenClStd;
import dev.wavesmith.spirv.grammar.OperandKind;
import dev.wavesmith.spirv.grammar.Version;
import dev.wavesmith.spirv.mapping.Callee;
import dev.wavesmith.spirv.mapping.InputVariables;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code __spirv_*} functions of Khronos's "SPIR-V friendly IR". The name is an instruction's, perhaps followed by
 * suffixes such as {@code _Rint2_sat_rtz}, and the arguments are its operands in the grammar's order.
 */
final class SpirvFunctions {
    private static final String EXTENDED_PREFIX = "ocl_";
    private static final String RESULT_SUFFIX = "_R";

    private static final Set<Op> ATOMICS = union(
            EnumSet.range(Op.AtomicLoad, Op.AtomicXor),
            EnumSet.of(Op.AtomicFAddEXT, Op.AtomicFMinEXT, Op.AtomicFMaxEXT));

    /** These give a boolean for each lane of their first operand, which a call may return as an integer. */
    private static final Set<Op> LANE_TESTS =
            union(EnumSet.range(Op.IsNan, Op.Unordered), EnumSet.range(Op.IEqual, Op.FUnordGreaterThanEqual));

    /** These give one boolean. */
    private static final Set<Op> TESTS = union(
            EnumSet.of(Op.Any, Op.All, Op.GroupAll, Op.GroupAny, Op.AtomicFlagTestAndSet, Op.IsValidEvent),
            EnumSet.range(Op.GroupNonUniformElect, Op.GroupNonUniformAllEqual),
            EnumSet.of(Op.GroupNonUniformInverseBallot, Op.GroupNonUniformBallotBitExtract, Op.IsValidReserveId),
            EnumSet.range(Op.GroupLogicalAndKHR, Op.GroupLogicalXorKHR));

    /** The last operand of these is boolean, which a call may pass as an integer. */
    private static final Set<Op> ON_PREDICATES = EnumSet.of(
            Op.Any,
            Op.All,
            Op.GroupAll,
            Op.GroupAny,
            Op.GroupNonUniformAll,
            Op.GroupNonUniformAny,
            Op.GroupNonUniformBallot,
            Op.GroupLogicalAndKHR,
            Op.GroupLogicalOrKHR,
            Op.GroupLogicalXorKHR);

    private static final Map<String, Op> CALLABLE = byName(union(
            EnumSet.of(Op.SpecConstant, Op.SpecConstantComposite, Op.GenericPtrMemSemantics),
            EnumSet.range(Op.VectorExtractDynamic, Op.AtomicXor),
            EnumSet.range(Op.GroupAsyncCopy, Op.BuildNDRange),
            EnumSet.range(Op.AtomicFlagTestAndSet, Op.AtomicFAddEXT),
            EnumSet.of(Op.AccessChain),
            ofExtensions()));

    /** The operand that tells the layout of a matrix in memory. */
    private static final Map<Op, Integer> LAYOUTS = Map.of(
            Op.CooperativeMatrixLoadKHR,
            1,
            Op.CooperativeMatrixStoreKHR,
            2,
            Op.CooperativeMatrixLoadCheckedINTEL,
            3,
            Op.CooperativeMatrixStoreCheckedINTEL,
            4,
            Op.CooperativeMatrixPrefetchINTEL,
            4);

    private static final int PACKED_LAYOUT = 2;

    private SpirvFunctions() {}

    /** Whether {@code name}, which is what follows the prefix, stands for something that this class lowers. */
    static boolean exists(String name) {
        return instruction(name) != null || extended(name) != null || variable(name) != null;
    }

    static @Nullable Id lower(BuiltinCall call, String name) {
        OpenClStd extended = extended(name);
        if (extended != null) {
            return ExtendedInstructions.lower(call, extended);
        }
        BuiltIn builtIn = variable(name);
        if (builtIn != null) {
            return WorkItemBuiltins.read(call, builtIn, isSize(builtIn) ? 1 : 0);
        }
        Op op = Objects.requireNonNull(instruction(name));
        return switch (op) {
            case SpecConstant -> specializationConstant(call);
            case SpecConstantComposite -> specializationComposite(call);
            case SampledImage -> ImageBuiltins.sampledImage(call);
            case GenericCastToPtr, GenericCastToPtrExplicit -> MemoryBuiltins.castFromGeneric(call, op);
            case GroupAsyncCopy -> MemoryBuiltins.copy(call, call.argument(0), 1);
            case GroupWaitEvents -> MemoryBuiltins.waitForEvents(call, call.argument(0), 1);
            case Select ->
                call.code()
                        .select(
                                call.predicate(0),
                                call.argument(1),
                                call.argument(2, call.argument(1).type()));
            case ConvertFToU, ConvertFToS, ConvertSToF, ConvertUToF, UConvert, SConvert, FConvert ->
                call.argument(0).type() == call.resultType()
                        ? call.argument(0)
                        : ConversionBuiltins.emit(call, op, name.contains("_sat"), rounding(name));
            case SDot, UDot, SUDot, SDotAccSat, UDotAccSat, SUDotAccSat -> {
                Id result = byGrammar(call, op);
                DotProductBuiltins.requireInputs(call);
                yield result;
            }
            case Dot -> call.argument(0).type().holdsIntegers() ? DotProductBuiltins.lower(call) : byGrammar(call, op);
            case CooperativeMatrixLengthKHR -> {
                SpirvType matrix = call.frame().typeOf(call.source(0));
                yield call.emit(op, new Id(matrix.id(), matrix));
            }
            case AtomicCompareExchangeWeak -> byGrammar(call, Op.AtomicCompareExchange);
            default ->
                returnedInMemory(call) != null ? emitIntoMemory(call, op, call.argumentsFrom(1)) : byGrammar(call, op);
        };
    }

    /** The type that a call returns through its first argument, or null. */
    static @Nullable Type returnedInMemory(BuiltinCall call) {
        Instruction instruction = call.instruction();
        Type type = instruction.attributeList().parameter(0).type("sret");
        return type == null && instruction.callee() instanceof Function callee
                ? callee.attributeList().parameter(0).type("sret")
                : type;
    }

    static @Nullable Id emitIntoMemory(BuiltinCall call, Op op, Id... operands) {
        SpirvType type = call.frame().globals().types().of(Objects.requireNonNull(returnedInMemory(call)));
        Id pointer = call.pointerTo(type, 0);
        return call.emit(Op.Store, pointer, call.code().value(op, type, operands));
    }

    static @Nullable Id byGrammar(BuiltinCall call, Op op) {
        List<OperandKind> kinds = new ArrayList<>(
                op.operands().subList(op.hasType() ? 2 : 0, op.operands().size()));
        int[] words = new int[call.count()];
        for (int index = 0; index < words.length; index++) {
            call.expect(!kinds.isEmpty());
            OperandKind kind = kinds.getFirst();
            if (kind != OperandKind.IDS && kind != OperandKind.LITERALS) {
                kinds.removeFirst();
            }
            words[index] = kind == OperandKind.ID || kind == OperandKind.OPTIONAL_ID || kind == OperandKind.IDS
                    ? operand(call, op, index).number()
                    : literal(call, index, kind, kinds);
        }
        call.expect(!kinds.contains(OperandKind.ID));
        if (op == Op.GroupNonUniformBroadcast && !(call.source(2) instanceof Constant)) {
            call.requirements().require(Version.V1_5, "a broadcast from a lane that is not constant");
        }
        if (LAYOUTS.get(op) instanceof Integer layout
                && call.source(layout) instanceof ConstantInt given
                && given.signedValue() == PACKED_LAYOUT) {
            call.requirements().require(Capability.PackedCooperativeMatrixINTEL);
        }
        if (op == Op.Dot && call.resultType().holdsBfloats()) {
            call.requirements().require(Capability.BFloat16DotProductKHR);
        }
        if (op == Op.ConvertFToBF16INTEL || op == Op.ConvertBF16ToFINTEL || op == Op.RoundFToTF32INTEL) {
            checkConversion(call, op);
        }
        if (TESTS.contains(op) || LANE_TESTS.contains(op)) {
            int lanes = TESTS.contains(op) ? 1 : call.argument(0).type().lanes();
            Id booleans = call.code().value(op, call.types().bool().times(lanes));
            call.code().last().words(words);
            return call.fromBooleans(booleans);
        }
        Id result = call.emit(op);
        call.code().last().words(words);
        return result;
    }

    private static void checkConversion(BuiltinCall call, Op op) {
        int lanes = call.resultType().lanes();
        SpirvType floats = call.types().floating(Float.SIZE).times(lanes);
        SpirvType halves = call.types().integer(Short.SIZE).times(lanes);
        call.expect(call.argument(0).type() == (op == Op.ConvertBF16ToFINTEL ? halves : floats)
                && call.resultType() == (op == Op.ConvertFToBF16INTEL ? halves : floats));
    }

    private static Id operand(BuiltinCall call, Op op, int index) {
        if (index == 0 && (op == Op.SubgroupBlockReadINTEL || op == Op.SubgroupBlockWriteINTEL)) {
            return call.pointerTo(
                    (op.hasType() ? call.resultType() : call.argument(1).type()).scalar(), 0);
        }
        if (index == 0 && (op == Op.PredicatedLoadINTEL || op == Op.PredicatedStoreINTEL)) {
            return call.pointerTo(
                    op.hasType() ? call.resultType() : call.argument(1).type(), 0);
        }
        if (index == 0 && LAYOUTS.containsKey(op)) {
            return MemoryBuiltins.asDeclared(call, 0);
        }
        if (index == 0 && ATOMICS.contains(op)) {
            SpirvType type = op.hasType() ? call.resultType() : call.argument(3).type();
            SpirvAtomics.require(call.requirements(), op, type);
            return call.pointerTo(type, 0);
        }
        if (index == 0 && (op == Op.AtomicFlagTestAndSet || op == Op.AtomicFlagClear)) {
            return call.pointerTo(call.types().i32(), 0);
        }
        return index == call.count() - 1 && ON_PREDICATES.contains(op) ? call.predicate(index) : call.argument(index);
    }

    /** Checks a literal, and queues the kinds of the operands that it brings along. */
    private static int literal(BuiltinCall call, int index, OperandKind kind, List<OperandKind> pending) {
        int word = call.literal(index);
        int explained = kind.enumerants().length == 0 ? word : 0;
        for (Enumerant enumerant : kind.enumerants()) {
            if (kind.isMask() ? (word & enumerant.value()) != 0 : word == enumerant.value()) {
                explained |= call.requirements().use(enumerant);
                pending.addAll(enumerant.operands());
            }
        }
        if (explained != word) {
            throw new Unsupported(
                    "argument " + (index + 1) + " of '" + call.signature().name() + "' cannot be " + word);
        }
        return word;
    }

    private static Id specializationConstant(BuiltinCall call) {
        SpirvType type = call.resultType();
        Value initial = call.source(1);
        call.expect(initial.type() == call.instruction().type());
        long bits = initial instanceof ConstantFloat number
                ? number.bits()
                : initial instanceof ConstantInt number ? number.unsignedValue() : call.literal(1);
        Id constant = type.holdsBooleans()
                ? call.constants().distinct(bits == 0 ? Op.SpecConstantFalse : Op.SpecConstantTrue, type)
                : call.constants().distinct(Op.SpecConstant, type, ConstantTable.literal(type, bits));
        call.code().module().decorate(constant.number(), Decoration.SpecId, call.literal(0));
        return constant;
    }

    private static Id specializationComposite(BuiltinCall call) {
        SpirvType type = call.resultType();
        call.expect(call.count() == call.instruction().type().elementCount());
        int[] elements = new int[call.count()];
        for (int index = 0; index < elements.length; index++) {
            call.expect(
                    call.source(index) instanceof Constant || call.constants().isSpecialized(call.argument(index)));
            elements[index] = call.argument(index, type.element(index)).number();
        }
        return call.constants().distinct(Op.SpecConstantComposite, type, elements);
    }

    private static @Nullable Op instruction(String name) {
        int suffix = name.indexOf('_');
        String stem = suffix < 0 ? name : name.substring(0, suffix);
        // Some instructions have since become core, or gone to another vendor.
        return Stream.of(stem, stem.replace("KHR", ""), stem.replace("INTEL", "ALTERA"))
                .map(CALLABLE::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable OpenClStd extended(String name) {
        if (!name.startsWith(EXTENDED_PREFIX)) {
            return null;
        }
        int suffix = name.indexOf(RESULT_SUFFIX);
        return ExtendedInstructions.named(name.substring(
                EXTENDED_PREFIX.length(), Math.max(EXTENDED_PREFIX.length(), suffix < 0 ? name.length() : suffix)));
    }

    private static @Nullable BuiltIn variable(String name) {
        return InputVariables.named(Callee.SPIRV_PREFIX + name);
    }

    private static boolean isSize(BuiltIn builtIn) {
        return switch (builtIn) {
            case GlobalSize, WorkgroupSize, EnqueuedWorkgroupSize, NumWorkgroups -> true;
            default -> false;
        };
    }

    private static @Nullable FPRoundingMode rounding(String name) {
        for (FPRoundingMode mode : FPRoundingMode.values()) {
            if (name.endsWith("_" + mode.spelling().toLowerCase(Locale.ROOT))) {
                return mode;
            }
        }
        return null;
    }

    /** The instructions of extensions, but for those that declare something. */
    private static Set<Op> ofExtensions() {
        Set<Op> ops = EnumSet.range(Op.BitFieldInsert, Op.ConvertHandleToSampledImageINTEL);
        ops.removeIf(op ->
                Stream.of("Type", "Constant", "SpecConstant", "Asm", "Alias").anyMatch(op.spelling()::startsWith));
        return ops;
    }

    @SafeVarargs
    private static Set<Op> union(Set<Op>... sets) {
        Set<Op> union = EnumSet.noneOf(Op.class);
        for (Set<Op> set : sets) {
            union.addAll(set);
        }
        return union;
    }

    private static Map<String, Op> byName(Set<Op> ops) {
        Map<String, Op> map = new HashMap<>();
        for (Op op : ops) {
            map.put(op.spelling(), op);
        }
        return map;
    }
}
