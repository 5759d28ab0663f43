package dev.wavesmith.ir;

import java.util.List;

/** The part of a {@link Builder} that makes values from values alone: constants, arithmetic, casts, vectors and aggregates. */
public abstract sealed class ExpressionBuilder permits Builder {
    final IrModule module;
    private final Constants constants;
    int fastMath;

    ExpressionBuilder(IrModule module) {
        this.module = module;
        this.constants = module.constants();
    }

    /** Makes an instruction at the insertion point. */
    abstract Instruction insert(Opcode opcode, Type type, Value... operands);

    public IrModule module() {
        return module;
    }

    public Types types() {
        return module.types();
    }

    public Constants constants() {
        return constants;
    }

    public DataLayout dataLayout() {
        return module.dataLayout();
    }

    // Constants

    public ConstantInt bool(boolean value) {
        return constants.bool(value);
    }

    public ConstantInt i8(int value) {
        return constants.integer(Type.I8, value);
    }

    public ConstantInt i16(int value) {
        return constants.integer(Type.I16, value);
    }

    public ConstantInt i32(int value) {
        return constants.integer(Type.I32, value);
    }

    public ConstantInt i64(long value) {
        return constants.integer(Type.I64, value);
    }

    public ConstantFloat f32(float value) {
        return constants.floatBits(Type.FLOAT, Float.floatToRawIntBits(value));
    }

    public ConstantFloat f64(double value) {
        return constants.floating(Type.DOUBLE, value);
    }

    /** An integer, or a vector with it in every lane. */
    public Constant constant(Type type, long value) {
        return constants.splat(type, constants.integer(type.scalar(), value));
    }

    /** A float, or a vector with it in every lane. */
    public Constant floating(Type type, double value) {
        return constants.splat(type, constants.floating(type.scalar(), value));
    }

    public Constant zero(Type type) {
        return constants.zero(type);
    }

    public Constant undef(Type type) {
        return constants.undef(type);
    }

    public Constant poison(Type type) {
        return constants.poison(type);
    }

    // Arithmetic

    public Instruction binary(Opcode opcode, Value left, Value right) {
        return insert(opcode, left.type(), left, right).setFlags(opcode.isFloatBinary() ? fastMath : 0);
    }

    public Instruction add(Value left, Value right) {
        return binary(Opcode.ADD, left, right);
    }

    public Instruction sub(Value left, Value right) {
        return binary(Opcode.SUB, left, right);
    }

    public Instruction mul(Value left, Value right) {
        return binary(Opcode.MUL, left, right);
    }

    public Instruction udiv(Value left, Value right) {
        return binary(Opcode.UDIV, left, right);
    }

    public Instruction sdiv(Value left, Value right) {
        return binary(Opcode.SDIV, left, right);
    }

    public Instruction urem(Value left, Value right) {
        return binary(Opcode.UREM, left, right);
    }

    public Instruction srem(Value left, Value right) {
        return binary(Opcode.SREM, left, right);
    }

    public Instruction shl(Value left, Value right) {
        return binary(Opcode.SHL, left, right);
    }

    public Instruction lshr(Value left, Value right) {
        return binary(Opcode.LSHR, left, right);
    }

    public Instruction ashr(Value left, Value right) {
        return binary(Opcode.ASHR, left, right);
    }

    public Instruction and(Value left, Value right) {
        return binary(Opcode.AND, left, right);
    }

    public Instruction or(Value left, Value right) {
        return binary(Opcode.OR, left, right);
    }

    public Instruction xor(Value left, Value right) {
        return binary(Opcode.XOR, left, right);
    }

    public Instruction fadd(Value left, Value right) {
        return binary(Opcode.FADD, left, right);
    }

    public Instruction fsub(Value left, Value right) {
        return binary(Opcode.FSUB, left, right);
    }

    public Instruction fmul(Value left, Value right) {
        return binary(Opcode.FMUL, left, right);
    }

    public Instruction fdiv(Value left, Value right) {
        return binary(Opcode.FDIV, left, right);
    }

    public Instruction frem(Value left, Value right) {
        return binary(Opcode.FREM, left, right);
    }

    public Instruction add(Value left, long right) {
        return add(left, constant(left.type(), right));
    }

    public Instruction mul(Value left, long right) {
        return mul(left, constant(left.type(), right));
    }

    public Instruction shl(Value left, long right) {
        return shl(left, constant(left.type(), right));
    }

    public Instruction lshr(Value left, long right) {
        return lshr(left, constant(left.type(), right));
    }

    public Instruction ashr(Value left, long right) {
        return ashr(left, constant(left.type(), right));
    }

    public Instruction and(Value left, long right) {
        return and(left, constant(left.type(), right));
    }

    public Instruction or(Value left, long right) {
        return or(left, constant(left.type(), right));
    }

    public Instruction xor(Value left, long right) {
        return xor(left, constant(left.type(), right));
    }

    public Instruction not(Value value) {
        return xor(value, -1);
    }

    public Instruction neg(Value value) {
        return sub(zero(value.type()), value);
    }

    public Instruction fneg(Value value) {
        return insert(Opcode.FNEG, value.type(), value).setFlags(fastMath);
    }

    public Instruction icmp(Predicate predicate, Value left, Value right) {
        return insert(Opcode.ICMP, left.type().withScalar(Type.I1), left, right).setPredicate(predicate);
    }

    public Instruction icmp(Predicate predicate, Value left, long right) {
        return icmp(predicate, left, constant(left.type(), right));
    }

    public Instruction fcmp(Predicate predicate, Value left, Value right) {
        return insert(Opcode.FCMP, left.type().withScalar(Type.I1), left, right)
                .setPredicate(predicate)
                .setFlags(fastMath);
    }

    public Instruction select(Value condition, Value ifTrue, Value ifFalse) {
        return insert(Opcode.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
    }

    public Instruction freeze(Value value) {
        return insert(Opcode.FREEZE, value.type(), value);
    }

    // Casts

    public Value cast(Opcode opcode, Value value, Type type) {
        return value.type() == type ? value : insert(opcode, type, value);
    }

    public Value trunc(Value value, Type type) {
        return cast(Opcode.TRUNC, value, type);
    }

    public Value zext(Value value, Type type) {
        return cast(Opcode.ZEXT, value, type);
    }

    public Value sext(Value value, Type type) {
        return cast(Opcode.SEXT, value, type);
    }

    public Value fptrunc(Value value, Type type) {
        return cast(Opcode.FPTRUNC, value, type);
    }

    public Value fpext(Value value, Type type) {
        return cast(Opcode.FPEXT, value, type);
    }

    public Value fptoui(Value value, Type type) {
        return cast(Opcode.FPTOUI, value, type);
    }

    public Value fptosi(Value value, Type type) {
        return cast(Opcode.FPTOSI, value, type);
    }

    public Value uitofp(Value value, Type type) {
        return cast(Opcode.UITOFP, value, type);
    }

    public Value sitofp(Value value, Type type) {
        return cast(Opcode.SITOFP, value, type);
    }

    public Value ptrToInt(Value value, Type type) {
        return cast(Opcode.PTRTOINT, value, type);
    }

    public Value intToPtr(Value value, Type type) {
        return cast(Opcode.INTTOPTR, value, type);
    }

    public Value bitcast(Value value, Type type) {
        return cast(Opcode.BITCAST, value, type);
    }

    public Value addrSpaceCast(Value value, Type type) {
        return cast(Opcode.ADDRSPACECAST, value, type);
    }

    public Value zextOrTrunc(Value value, Type type) {
        return cast(type.bits() < value.type().bits() ? Opcode.TRUNC : Opcode.ZEXT, value, type);
    }

    public Value sextOrTrunc(Value value, Type type) {
        return cast(type.bits() < value.type().bits() ? Opcode.TRUNC : Opcode.SEXT, value, type);
    }

    // Vectors and aggregates

    public Instruction extractElement(Value vector, Value index) {
        return insert(Opcode.EXTRACTELEMENT, vector.type().scalar(), vector, index);
    }

    public Instruction extractElement(Value vector, int index) {
        return extractElement(vector, i32(index));
    }

    public Instruction insertElement(Value vector, Value element, Value index) {
        return insert(Opcode.INSERTELEMENT, vector.type(), vector, element, index);
    }

    public Instruction insertElement(Value vector, Value element, int index) {
        return insertElement(vector, element, i32(index));
    }

    /** A lane of the mask that is -1 gives poison. */
    public Instruction shuffleVector(Value first, Value second, int... mask) {
        return insert(Opcode.SHUFFLEVECTOR, types().vector(first.type().scalar(), mask.length), first, second)
                .setIndices(mask);
    }

    /** A vector of these elements, by a chain of insertions. */
    public Value vector(List<? extends Value> elements) {
        Value vector = poison(types().vector(elements.getFirst().type(), elements.size()));
        for (int i = 0; i < elements.size(); i++) {
            vector = insertElement(vector, elements.get(i), i);
        }
        return vector;
    }

    public Instruction extractValue(Value aggregate, int... path) {
        Type type = aggregate.type();
        for (int index : path) {
            type = type.elementType(index);
        }
        return insert(Opcode.EXTRACTVALUE, type, aggregate).setIndices(path);
    }

    public Instruction insertValue(Value aggregate, Value element, int... path) {
        return insert(Opcode.INSERTVALUE, aggregate.type(), aggregate, element).setIndices(path);
    }
}
