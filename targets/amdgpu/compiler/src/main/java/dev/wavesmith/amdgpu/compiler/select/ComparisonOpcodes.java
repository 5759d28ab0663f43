package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_EQ_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_GE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_GE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_GT_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_GT_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_LE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_LE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_LG_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_LT_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_LT_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_EQ_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_EQ_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_EQ_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_EQ_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_EQ_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_EQ_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_I64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GE_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_I64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_GT_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_I64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LE_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LG_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LG_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LG_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_I64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_LT_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NEQ_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NEQ_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NEQ_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NE_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NE_U64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NGE_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NGE_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NGE_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NGT_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NGT_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NGT_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLE_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLE_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLE_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLG_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLG_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLG_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLT_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLT_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NLT_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_O_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_O_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_O_F64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_U_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_U_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_U_F64;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Predicate;

/** The instruction for each predicate and operand type. */
final class ComparisonOpcodes {
    private ComparisonOpcodes() {}

    /** Sets SCC from two 32-bit integers. */
    static GpuOpcode scalar(Predicate predicate) {
        return switch (predicate) {
            case EQ -> S_CMP_EQ_U32;
            case NE -> S_CMP_LG_U32;
            case UGT -> S_CMP_GT_U32;
            case UGE -> S_CMP_GE_U32;
            case ULT -> S_CMP_LT_U32;
            case ULE -> S_CMP_LE_U32;
            case SGT -> S_CMP_GT_I32;
            case SGE -> S_CMP_GE_I32;
            case SLT -> S_CMP_LT_I32;
            case SLE -> S_CMP_LE_I32;
            default -> throw new IllegalArgumentException(predicate + " compares floats");
        };
    }

    /** Gives a lane mask from operands of 16, 32 or 64 bits. */
    static GpuOpcode vector(Predicate predicate, int bits) {
        return switch (predicate) {
            case EQ -> byWidth(bits, V_CMP_EQ_U16, V_CMP_EQ_U32, V_CMP_EQ_U64);
            case NE -> byWidth(bits, V_CMP_NE_U16, V_CMP_NE_U32, V_CMP_NE_U64);
            case UGT -> byWidth(bits, V_CMP_GT_U16, V_CMP_GT_U32, V_CMP_GT_U64);
            case UGE -> byWidth(bits, V_CMP_GE_U16, V_CMP_GE_U32, V_CMP_GE_U64);
            case ULT -> byWidth(bits, V_CMP_LT_U16, V_CMP_LT_U32, V_CMP_LT_U64);
            case ULE -> byWidth(bits, V_CMP_LE_U16, V_CMP_LE_U32, V_CMP_LE_U64);
            case SGT -> byWidth(bits, V_CMP_GT_I16, V_CMP_GT_I32, V_CMP_GT_I64);
            case SGE -> byWidth(bits, V_CMP_GE_I16, V_CMP_GE_I32, V_CMP_GE_I64);
            case SLT -> byWidth(bits, V_CMP_LT_I16, V_CMP_LT_I32, V_CMP_LT_I64);
            case SLE -> byWidth(bits, V_CMP_LE_I16, V_CMP_LE_I32, V_CMP_LE_I64);
            case FOEQ -> byWidth(bits, V_CMP_EQ_F16, V_CMP_EQ_F32, V_CMP_EQ_F64);
            case FOGT -> byWidth(bits, V_CMP_GT_F16, V_CMP_GT_F32, V_CMP_GT_F64);
            case FOGE -> byWidth(bits, V_CMP_GE_F16, V_CMP_GE_F32, V_CMP_GE_F64);
            case FOLT -> byWidth(bits, V_CMP_LT_F16, V_CMP_LT_F32, V_CMP_LT_F64);
            case FOLE -> byWidth(bits, V_CMP_LE_F16, V_CMP_LE_F32, V_CMP_LE_F64);
            case FONE -> byWidth(bits, V_CMP_LG_F16, V_CMP_LG_F32, V_CMP_LG_F64);
            case FORD -> byWidth(bits, V_CMP_O_F16, V_CMP_O_F32, V_CMP_O_F64);
            case FUNO -> byWidth(bits, V_CMP_U_F16, V_CMP_U_F32, V_CMP_U_F64);
            case FUEQ -> byWidth(bits, V_CMP_NLG_F16, V_CMP_NLG_F32, V_CMP_NLG_F64);
            case FUGT -> byWidth(bits, V_CMP_NLE_F16, V_CMP_NLE_F32, V_CMP_NLE_F64);
            case FUGE -> byWidth(bits, V_CMP_NLT_F16, V_CMP_NLT_F32, V_CMP_NLT_F64);
            case FULT -> byWidth(bits, V_CMP_NGE_F16, V_CMP_NGE_F32, V_CMP_NGE_F64);
            case FULE -> byWidth(bits, V_CMP_NGT_F16, V_CMP_NGT_F32, V_CMP_NGT_F64);
            case FUNE -> byWidth(bits, V_CMP_NEQ_F16, V_CMP_NEQ_F32, V_CMP_NEQ_F64);
            case FFALSE, FTRUE -> throw new IllegalArgumentException(predicate + " compares nothing");
        };
    }

    static GpuOpcode byWidth(int bits, GpuOpcode of16, GpuOpcode of32, GpuOpcode of64) {
        return bits == Short.SIZE ? of16 : bits == Integer.SIZE ? of32 : of64;
    }
}
