package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BITCMP1_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F16_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_UBYTE0;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_UBYTE1;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_UBYTE2;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F32_UBYTE3;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F64_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F64_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F64_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_I32_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_I32_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_PK_BF16_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_U32_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_U32_F64;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import java.util.List;

/** Selects the casts between numbers, and the operations that only regroup dwords. */
final class ConversionSelection extends Selector {
    private static final int BYTE_MASK = 0xff;
    private static final List<GpuOpcode> BYTE_TO_FLOAT =
            List.of(V_CVT_F32_UBYTE0, V_CVT_F32_UBYTE1, V_CVT_F32_UBYTE2, V_CVT_F32_UBYTE3);

    private final Dwords dwords;

    ConversionSelection(Selection selection) {
        super(selection);
        dwords = selection.dwords();
    }

    /** A cast that keeps the low dwords, and adds zeros if it needs more. */
    void reinterpret(Instruction cast) {
        Value value = cast.operand(0);
        if (cast.type() == Type.I1 && value.type() != Type.I1) {
            values.define(cast, lowestBit(values.low(value)));
        } else {
            values.defineParts(cast, Values.resize(values.dwords(value), values.dwordCount(cast.type())));
        }
    }

    /** Makes sure that all users of an undefined value see the same one. */
    void freeze(Instruction freeze) {
        Operand[] frozen = values.dwords(freeze.operand(0)).clone();
        for (int dword = 0; dword < frozen.length; dword++) {
            frozen[dword] = frozen[dword] == OFF ? Bits.ZERO : frozen[dword];
        }
        values.defineParts(freeze, frozen);
    }

    private Operand lowestBit(Operand value) {
        if (OperandRules.isVgpr(value)) {
            return builder.compute(V_CMP_NE_U32, Bits.ZERO, dwords.and(value, Bits.ONE));
        }
        builder.emit(S_BITCMP1_B32, value, Bits.ZERO);
        return builder.compute(selection.masks().select(), Bits.ALL_ONES, Bits.ZERO);
    }

    void extend(Instruction cast) {
        boolean signed = cast.is(Opcode.SEXT);
        Value value = cast.operand(0);
        int width = value.type().bits();
        if (width > Integer.SIZE) {
            throw selection.cannotSelect(cast);
        }
        Operand low;
        if (width == 1) {
            low = selection.comparisons().choose(value, signed ? Bits.ALL_ONES : Bits.ONE, Bits.ZERO);
        } else if (width == Integer.SIZE
                || (value.is(Opcode.LOAD) && Loads.extendsSign((Instruction) value) == signed)) {
            low = values.low(value);
        } else {
            low = extendField(value, width, signed);
        }
        if (!isWide(cast)) {
            values.define(cast, low);
        } else if (!signed || selection.fitsUnsigned(value, width - 1)) {
            values.defineParts(cast, low, Bits.ZERO);
        } else {
            values.defineParts(cast, low, width == 1 ? low : dwords.sign(low));
        }
    }

    private Operand extendField(Value value, int width, boolean signed) {
        if (value instanceof Instruction narrowing
                && narrowing.is(Opcode.TRUNC)
                && narrowing.operand(0) instanceof Instruction shift
                && shift.is(Opcode.LSHR)
                && shift.operand(1) instanceof ConstantInt offset
                && offset.unsignedValue() < Integer.SIZE - width) {
            return dwords.field(values.low(shift.operand(0)), (int) offset.unsignedValue(), width, signed);
        }
        return dwords.field(values.low(value), 0, width, signed);
    }

    /** Between floats of neighbouring widths, or between a float or double and an {@code i32}. */
    void convert(Instruction cast) {
        Value value = cast.operand(0);
        Type from = value.type();
        Type to = cast.type();
        if (cast.is(Opcode.UITOFP) && to == Type.FLOAT && from == Type.I32 && convertByte(cast, value)) {
            return;
        }
        if (to == Type.BFLOAT && from == Type.FLOAT) {
            values.define(cast, compute(V_CVT_PK_BF16_F32, source(value), Source.of(Bits.ZERO)));
            return;
        }
        GpuOpcode opcode = switch (cast.opcode()) {
            case FPEXT -> to == Type.FLOAT ? V_CVT_F32_F16 : V_CVT_F64_F32;
            case FPTRUNC -> from == Type.FLOAT ? V_CVT_F16_F32 : V_CVT_F32_F64;
            case FPTOSI -> from == Type.FLOAT ? V_CVT_I32_F32 : V_CVT_I32_F64;
            case FPTOUI -> from == Type.FLOAT ? V_CVT_U32_F32 : V_CVT_U32_F64;
            case SITOFP -> to == Type.FLOAT ? V_CVT_F32_I32 : V_CVT_F64_I32;
            default -> to == Type.FLOAT ? V_CVT_F32_U32 : V_CVT_F64_U32;
        };
        if (opcode.operand(0).type().bits() != to.bits()
                || opcode.operand(1).type().bits() != from.bits()) {
            throw selection.cannotSelect(cast);
        }
        Registers result = compute(opcode, value);
        // A uniform quotient comes through the vector unit's reciprocal; the rest of its division is scalar.
        boolean goesOnScalar = cast.is(Opcode.FPTOUI) && selection.divergence().isUniform(cast);
        values.define(cast, goesOnScalar ? builder.in(Bank.SGPR, result, 1) : result);
    }

    private boolean convertByte(Instruction cast, Value value) {
        if (!(value instanceof Instruction and && and.is(Opcode.AND))
                || !(and.operand(1) instanceof ConstantInt mask && mask.unsignedValue() == BYTE_MASK)) {
            return false;
        }
        Value word = and.operand(0);
        int index = 0;
        if (word instanceof Instruction shift
                && shift.is(Opcode.LSHR)
                && shift.operand(1) instanceof ConstantInt offset
                && offset.unsignedValue() % Byte.SIZE == 0
                && offset.unsignedValue() < Integer.SIZE) {
            word = shift.operand(0);
            index = (int) offset.unsignedValue() / Byte.SIZE;
        }
        values.define(cast, compute(BYTE_TO_FLOAT.get(index), word));
        return true;
    }

    /** {@code extractelement} or {@code extractvalue}. */
    void extract(Instruction extraction) {
        int first = firstDword(extraction, 1);
        Operand[] all = values.dwords(extraction.operand(0));
        int count = values.dwordCount(extraction.type());
        values.defineParts(extraction, first < 0 ? new Operand[0] : Arrays.copyOfRange(all, first, first + count));
    }

    /** {@code insertelement} or {@code insertvalue}. */
    void insert(Instruction insertion) {
        int first = firstDword(insertion, 2);
        Operand[] all = values.dwords(insertion.operand(0)).clone();
        if (first >= 0) {
            Operand[] part = values.dwords(insertion.operand(1));
            System.arraycopy(part, 0, all, first, part.length);
        }
        values.defineParts(insertion, all);
        if (values.isScalar(insertion) && isDescriptor(insertion)) {
            values.defineParts(insertion, values.in(Bank.SGPR, all));
        }
    }

    /** A descriptor is put together once, where the optimizer left it, and not again at each access in a loop. */
    private static boolean isDescriptor(Instruction vector) {
        Instruction user = vector.hasUses() ? vector.user(0) : vector;
        return user.is(Opcode.CALL)
                && user.intrinsic().isBuffer()
                && !(user.is(Intrinsic.AMDGCN_BUFFER_STORE) && user.operand(0) == vector);
    }

    /** Where the element that an instruction names starts, or -1 if it is past the end of its vector. */
    private int firstDword(Instruction access, int indexOperand) {
        Type type = access.operand(0).type();
        if (!type.isVector()) {
            int first = 0;
            for (int field : access.indices()) {
                first += values.firstDword(type, field);
                type = type.elementType(field);
            }
            return first;
        }
        if (!(access.operand(indexOperand) instanceof ConstantInt index) || values.bits(type.scalar()) < Integer.SIZE) {
            throw selection.cannotSelect(access);
        }
        boolean isInside = Long.compareUnsigned(index.unsignedValue(), type.lanes()) < 0;
        return isInside ? (int) index.unsignedValue() * values.dwordCount(type.scalar()) : -1;
    }
}
