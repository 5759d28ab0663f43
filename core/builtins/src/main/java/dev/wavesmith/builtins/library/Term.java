package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/**
 * A value in a formula. Each method adds an instruction, the float or the integer one as the type demands. A number
 * takes the type of the term it meets, integers count as signed unless a name says otherwise, and comparisons with NaN
 * are false.
 */
record Term(Code code, Value value) {
    Type type() {
        return value.type();
    }

    /** A constant of this type. */
    Term of(double number) {
        return wrap(isFloat() ? b().floating(type(), number) : b().constant(type(), (long) number));
    }

    Term ofBits(long bits) {
        return wrap(b().constant(type(), bits));
    }

    // Arithmetic

    Term plus(Term other) {
        return apply(isFloat() ? Opcode.FADD : Opcode.ADD, other);
    }

    Term plus(double number) {
        return plus(of(number));
    }

    Term minus(Term other) {
        return apply(isFloat() ? Opcode.FSUB : Opcode.SUB, other);
    }

    Term minus(double number) {
        return minus(of(number));
    }

    Term times(Term other) {
        return apply(isFloat() ? Opcode.FMUL : Opcode.MUL, other);
    }

    Term times(double number) {
        return times(of(number));
    }

    Term over(Term other) {
        return apply(isFloat() ? Opcode.FDIV : Opcode.UDIV, other);
    }

    Term over(double number) {
        return over(of(number));
    }

    Term negated() {
        return wrap(isFloat() ? b().fneg(value) : b().neg(value));
    }

    /** {@code this * factor + addend}, rounded once. */
    Term fma(Term factor, Term addend) {
        return call(Intrinsic.FMA, factor, addend);
    }

    Term fma(double factor, Term addend) {
        return fma(of(factor), addend);
    }

    Term abs() {
        return call(Intrinsic.FABS);
    }

    Term sqrt() {
        return call(Intrinsic.SQRT);
    }

    Term rint() {
        return call(Intrinsic.RINT);
    }

    Term withSignOf(Term other) {
        return call(Intrinsic.COPYSIGN, other);
    }

    /** Ignores a NaN. */
    Term min(Term other) {
        return call(isFloat() ? Intrinsic.MINNUM : Intrinsic.SMIN, other);
    }

    Term max(Term other) {
        return call(isFloat() ? Intrinsic.MAXNUM : Intrinsic.SMAX, other);
    }

    /** Keeps a NaN. */
    Term atMost(double bound) {
        return above(bound).choose(of(bound), this);
    }

    Term atLeast(double bound) {
        return below(bound).choose(of(bound), this);
    }

    // The parts of a float

    /** The bits of the significand, the hidden one included. */
    int precision() {
        return ((FloatType) type()).fractionBits() + 1;
    }

    /** Two to this overflows. */
    int exponentLimit() {
        return 1 << (type().bits() - precision() - 1);
    }

    /** From 0.5 up to 1 in magnitude, as by {@code frexp}. */
    Term significand() {
        return wrap(b().extractValue(frexp(), 0));
    }

    Term exponent() {
        return wrap(b().extractValue(frexp(), 1));
    }

    /** Times two to an {@code i32}. */
    Term scaled(Term exponent) {
        return call(Intrinsic.LDEXP, exponent);
    }

    Term bits() {
        return cast(Opcode.BITCAST, b().types().integer(type().bits()));
    }

    Term isNan() {
        return test(Predicate.FUNO, this);
    }

    Term isInfinite() {
        return abs().is(Double.POSITIVE_INFINITY);
    }

    Term isFinite() {
        return abs().below(Double.POSITIVE_INFINITY);
    }

    Term hasSignBit() {
        return bits().below(0);
    }

    // Bits

    Term and(Term other) {
        return apply(Opcode.AND, other);
    }

    Term and(long mask) {
        return and(ofBits(mask));
    }

    Term or(Term other) {
        return apply(Opcode.OR, other);
    }

    Term xor(Term other) {
        return apply(Opcode.XOR, other);
    }

    Term not() {
        return wrap(b().not(value));
    }

    Term shiftedLeft(int amount) {
        return apply(Opcode.SHL, of(amount));
    }

    /** Shifts zeros in. */
    Term shiftedRight(int amount) {
        return apply(Opcode.LSHR, of(amount));
    }

    Term hasAny(long mask) {
        return and(mask).is(0).not();
    }

    // Conditions

    Term is(Term other) {
        return test(isFloat() ? Predicate.FOEQ : Predicate.EQ, other);
    }

    Term is(double number) {
        return is(of(number));
    }

    Term below(Term other) {
        return test(isFloat() ? Predicate.FOLT : Predicate.SLT, other);
    }

    Term below(double number) {
        return below(of(number));
    }

    Term above(Term other) {
        return other.below(this);
    }

    Term above(double number) {
        return above(of(number));
    }

    Term test(Predicate predicate, Term other) {
        return wrap(
                predicate.isFloat()
                        ? b().fcmp(predicate, value, other.value)
                        : b().icmp(predicate, value, other.value));
    }

    Term choose(Term ifTrue, Term ifFalse) {
        return wrap(b().select(value, ifTrue.value, ifFalse.value));
    }

    /** This value, but {@code special} where the condition holds. */
    Term unless(Term condition, double special) {
        return condition.choose(of(special), this);
    }

    Term unless(Term condition, Term special) {
        return condition.choose(special, this);
    }

    // Conversions

    Term cast(Opcode opcode, Type type) {
        return wrap(b().cast(opcode, value, type));
    }

    Term resized(Type type, boolean unsigned) {
        return wrap(unsigned ? b().zextOrTrunc(value, type) : b().sextOrTrunc(value, type));
    }

    /** A signed integer as a float. */
    Term toFloat(Type type) {
        return cast(Opcode.SITOFP, type);
    }

    /** A float as an {@code i32}; something harmless if it is NaN or far out of range. */
    Term toInt() {
        return max(of(-0x1p30)).min(of(0x1p30)).cast(Opcode.FPTOSI, Type.I32);
    }

    /** One lane of a vector; a scalar counts for all lanes. */
    Term lane(int index) {
        return type().isVector() ? wrap(b().extractElement(value, index)) : this;
    }

    // Any operation whose result has this type

    Term apply(Opcode opcode, Term other) {
        return wrap(b().binary(opcode, value, other.value));
    }

    Term call(Intrinsic intrinsic, Term... others) {
        Value[] arguments = new Value[others.length + 1];
        arguments[0] = value;
        for (int i = 0; i < others.length; i++) {
            arguments[i + 1] = others[i].value;
        }
        return wrap(b().intrinsic(intrinsic, type(), arguments));
    }

    private Value frexp() {
        return b().intrinsic(Intrinsic.FREXP, b().types().struct(type(), Type.I32), value);
    }

    private boolean isFloat() {
        return type().scalar().isFloat();
    }

    private Term wrap(Value result) {
        return new Term(code, result);
    }

    private Builder b() {
        return code.b;
    }
}
