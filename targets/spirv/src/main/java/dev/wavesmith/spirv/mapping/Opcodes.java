package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Op;

/** The IR operations that are one SPIR-V instruction with the same operands, as long as those are numbers. */
public final class Opcodes {
    private Opcodes() {}

    public static Op of(Opcode opcode) {
        return switch (opcode) {
            case FNEG -> Op.FNegate;
            case ADD -> Op.IAdd;
            case SUB -> Op.ISub;
            case MUL -> Op.IMul;
            case UDIV -> Op.UDiv;
            case SDIV -> Op.SDiv;
            case UREM -> Op.UMod;
            case SREM -> Op.SRem;
            case SHL -> Op.ShiftLeftLogical;
            case LSHR -> Op.ShiftRightLogical;
            case ASHR -> Op.ShiftRightArithmetic;
            case AND -> Op.BitwiseAnd;
            case OR -> Op.BitwiseOr;
            case XOR -> Op.BitwiseXor;
            case FADD -> Op.FAdd;
            case FSUB -> Op.FSub;
            case FMUL -> Op.FMul;
            case FDIV -> Op.FDiv;
            case FREM -> Op.FRem;
            case TRUNC, ZEXT -> Op.UConvert;
            case SEXT -> Op.SConvert;
            case FPTRUNC, FPEXT -> Op.FConvert;
            case FPTOUI -> Op.ConvertFToU;
            case FPTOSI -> Op.ConvertFToS;
            case UITOFP -> Op.ConvertUToF;
            case SITOFP -> Op.ConvertSToF;
            case PTRTOINT, PTRTOADDR -> Op.ConvertPtrToU;
            case INTTOPTR -> Op.ConvertUToPtr;
            case BITCAST -> Op.Bitcast;
            default -> throw new Unsupported("SPIR-V has no counterpart of '" + opcode.keyword() + "' here");
        };
    }

    public static Op of(Predicate predicate) {
        return switch (predicate) {
            case EQ -> Op.IEqual;
            case NE -> Op.INotEqual;
            case UGT -> Op.UGreaterThan;
            case UGE -> Op.UGreaterThanEqual;
            case ULT -> Op.ULessThan;
            case ULE -> Op.ULessThanEqual;
            case SGT -> Op.SGreaterThan;
            case SGE -> Op.SGreaterThanEqual;
            case SLT -> Op.SLessThan;
            case SLE -> Op.SLessThanEqual;
            case FOEQ -> Op.FOrdEqual;
            case FOGT -> Op.FOrdGreaterThan;
            case FOGE -> Op.FOrdGreaterThanEqual;
            case FOLT -> Op.FOrdLessThan;
            case FOLE -> Op.FOrdLessThanEqual;
            case FONE -> Op.FOrdNotEqual;
            case FORD -> Op.Ordered;
            case FUNO -> Op.Unordered;
            case FUEQ -> Op.FUnordEqual;
            case FUGT -> Op.FUnordGreaterThan;
            case FUGE -> Op.FUnordGreaterThanEqual;
            case FULT -> Op.FUnordLessThan;
            case FULE -> Op.FUnordLessThanEqual;
            case FUNE -> Op.FUnordNotEqual;
            case FFALSE, FTRUE -> throw new IllegalArgumentException("a constant predicate needs no instruction");
        };
    }
}
