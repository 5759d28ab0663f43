package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.verify.IntrinsicRules;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An intrinsic that {@link ExpandCompoundIntrinsics} takes apart.
 *
 * @param signature as {@link IntrinsicRules#matches} reads it; empty if the body checks the call
 * @param body gives null for a call that makes no sense
 */
record CompoundIntrinsic(String signature, Expansion body) {
    private static final Map<String, CompoundIntrinsic> TABLE = new HashMap<>();

    /** LLVM defines no more. */
    private static final int MOST_INTERLEAVED = 8;

    static {
        add(
                "IIIc",
                "smul.fix umul.fix smul.fix.sat umul.fix.sat sdiv.fix udiv.fix sdiv.fix.sat udiv.fix.sat",
                CompoundArithmetic::fixedPoint);
        add("III", "clmul", CompoundArithmetic::carrylessProduct);
        add("?f", "sincospi", CompoundArithmetic::sineAndCosineOfHalfTurns);
        for (String function :
                "sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 log log2 log10 pow".split(" ", -1)) {
            add("", "constrained." + function, RelaxConstrainedFloats::inFixedMode);
        }

        add("i", "stepvector", LaneMoves::steps);
        add("kII", "get.active.lane.mask", LaneMoves::activeLanes);
        add("EEEw", "vector.splice.left vector.splice.right vector.splice", LaneMoves::splice);
        for (int factor = 2; factor <= MOST_INTERLEAVED; factor++) {
            add("e" + "E".repeat(factor), "vector.interleave" + factor, LaneMoves::interleave);
            add("?e", "vector.deinterleave" + factor, LaneMoves::deinterleave);
        }
        add("EEkE", "vector.compress", LaneMoves::compress);
        add("TekT", "vector.extract.last.active", LaneMoves::lastActive);
        add(
                "iib",
                "cttz.elts",
                (b, call) -> LaneMoves.firstSet(
                        b,
                        call.operand(0),
                        b.constant(call.type(), call.operand(0).type().lanes())));
        add("kiik", "vector.match", LaneMoves::match);
        add("IIi", "vector.partial.reduce.add", LaneMoves::partialSums);
        add("FFf", "vector.partial.reduce.fadd", LaneMoves::partialSums);
        add("wiwb", "get.vector.length", LaneMoves::vectorLength);
        add("EEcc", "matrix.transpose", Matrices::transpose);
        add("eeeccc", "matrix.multiply", Matrices::multiply);
        add("epiccc", "matrix.column.major.load", Matrices::load);
        add("vepiccc", "matrix.column.major.store", Matrices::store);
        add("", "vp", PredicatedVectors::laneWise);
        add("EkEEw", "vp.select vp.merge", PredicatedVectors::choose);
        add("EEEwkww", "vp.splice", PredicatedVectors::splice);
        add("EEkw", "vp.reverse", PredicatedVectors::reverse);
        add("iibkw", "vp.cttz.elts", PredicatedVectors::firstSet);
        add("TTekw", "vp.reduce", PredicatedVectors::reduce);
        add("epkw", "vp.load", PredicatedVectors::load);
        add("?pkw", "vp.load.ff", PredicatedVectors::loadUntilFault);
        add("eqkw", "vp.gather", PredicatedVectors::load);
        add("epikw", "vp.strided.load", PredicatedVectors::load);
        add("vepkw", "vp.store", PredicatedVectors::store);
        add("veqkw", "vp.scatter", PredicatedVectors::store);
        add("vepikw", "vp.strided.store", PredicatedVectors::store);

        add("EpkE", "masked.expandload", CompoundAccesses::expandingLoad);
        add("vepk", "masked.compressstore", CompoundAccesses::compressingStore);
        add("vp?ic", "memset.pattern", CompoundAccesses::fill);
        add("vppic", "memcpy.element.unordered.atomic memmove.element.unordered.atomic", CompoundAccesses::byElements);
        add("vpiic", "memset.element.unordered.atomic", CompoundAccesses::byElements);
        addHistogram("add", Builder::add);
        addHistogram("uadd.sat", (b, x, y) -> b.intrinsic(Intrinsic.UADD_SAT, x.type(), x, y));
        addHistogram("umax", (b, x, y) -> b.intrinsic(Intrinsic.UMAX, x.type(), x, y));
        addHistogram("umin", (b, x, y) -> b.intrinsic(Intrinsic.UMIN, x.type(), x, y));
        add(
                "ppi",
                "load.relative",
                (b, call) -> b.pointerAdd(
                        call.operand(0), b.load(Type.I32, b.pointerAdd(call.operand(0), call.operand(1)))));

        add("b", "widenable.condition", (b, _) -> b.bool(true));
        add("b", "allow.sanitize", (b, _) -> b.bool(false));
        add("TT", "preserve.static.offset", (_, call) -> call.operand(0));
        add(
                "",
                "pseudoprobe pcmarker codeview.annotation reloc.none",
                (_, call) -> call.type().isVoid() ? call : null);
    }

    private static void add(String signature, String names, Expansion body) {
        for (String name : names.split(" ", -1)) {
            TABLE.put("llvm." + name, new CompoundIntrinsic(signature, body));
        }
    }

    private static void addHistogram(String operation, CompoundAccesses.Update update) {
        add("vqik", "vector.histogram." + operation, (b, call) -> CompoundAccesses.histogram(b, call, update));
    }

    /** The row whose name is the longest start of this one, or null. Many were once, or still are, "experimental". */
    static @Nullable CompoundIntrinsic named(String name) {
        for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
            if (TABLE.get(name.substring(0, end).replace(".experimental", "")) instanceof CompoundIntrinsic row) {
                return row;
            }
        }
        return null;
    }

    /** The value of an argument that must be a small constant. */
    static int constant(Instruction call, int argument) {
        if (call.operand(argument) instanceof ConstantInt value && value.type().bits() <= Integer.SIZE) {
            return (int) value.signedValue();
        }
        throw call.error("argument " + (argument + 1) + " of " + call.callee().name() + " must be a constant");
    }

    Value expand(Builder b, Instruction call) {
        boolean fits = signature.isEmpty() || IntrinsicRules.matches(signature, call.functionType());
        Value result = fits ? body.expand(b, call) : null;
        if (result == null || result.type() != call.type()) {
            throw call.error("the arguments or the result of this call do not fit '"
                    + call.callee().name() + "'");
        }
        return result;
    }
}
