package dev.wavesmith.ir.bitcode;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.verify.TypeRules;
import java.util.List;
import java.util.Map;

/** The codes of operators and their flags, which instructions and constant expressions share. */
final class Operators {
    private static final List<Opcode> BINARY = List.of(
            Opcode.ADD,
            Opcode.SUB,
            Opcode.MUL,
            Opcode.UDIV,
            Opcode.SDIV,
            Opcode.UREM,
            Opcode.SREM,
            Opcode.SHL,
            Opcode.LSHR,
            Opcode.ASHR,
            Opcode.AND,
            Opcode.OR,
            Opcode.XOR);
    private static final Map<Opcode, Opcode> ON_FLOATS = Map.of(
            Opcode.ADD,
            Opcode.FADD,
            Opcode.SUB,
            Opcode.FSUB,
            Opcode.MUL,
            Opcode.FMUL,
            Opcode.SDIV,
            Opcode.FDIV,
            Opcode.SREM,
            Opcode.FREM);
    private static final List<Opcode> CASTS = List.of(
            Opcode.TRUNC,
            Opcode.ZEXT,
            Opcode.SEXT,
            Opcode.FPTOUI,
            Opcode.FPTOSI,
            Opcode.UITOFP,
            Opcode.SITOFP,
            Opcode.FPTRUNC,
            Opcode.FPEXT,
            Opcode.PTRTOINT,
            Opcode.INTTOPTR,
            Opcode.BITCAST,
            Opcode.ADDRSPACECAST,
            Opcode.PTRTOADDR);

    // The meaning of each bit, from the lowest.
    private static final int[] FAST_MATH = {
        Flags.FAST, Flags.NNAN, Flags.NINF, Flags.NSZ, Flags.ARCP, Flags.CONTRACT, Flags.AFN, Flags.REASSOC
    };
    private static final int[] WRAPPING = {Flags.NUW, Flags.NSW};
    private static final int[] ADDRESSING = {Flags.INBOUNDS, Flags.NUSW, Flags.NUW};

    private Operators() {}

    static Opcode binary(long code, Type type) {
        Opcode opcode = BitcodeException.select(BINARY, code, "binary operator");
        return type.scalar().isFloat() ? ON_FLOATS.getOrDefault(opcode, opcode) : opcode;
    }

    static Opcode cast(long code) {
        return BitcodeException.select(CASTS, code, "cast");
    }

    static int codeOfBinary(Opcode opcode) {
        return BINARY.indexOf(ON_FLOATS.containsValue(opcode) ? BitcodeWriter.codeOf(ON_FLOATS, opcode) : opcode);
    }

    static int codeOfCast(Opcode opcode) {
        return CASTS.indexOf(opcode);
    }

    static Predicate predicate(long code) {
        Predicate predicate = Predicate.ofCode(code);
        if (predicate == null) {
            throw BitcodeException.unknown("predicate", code);
        }
        return predicate;
    }

    static CallingConvention callingConvention(long code) {
        for (CallingConvention convention : CallingConvention.values()) {
            if (convention.code() == code) {
                return convention;
            }
        }
        throw BitcodeException.unknown("calling convention", code);
    }

    /** The bits that stand for some {@link Flags} on this opcode. */
    static long bitsOf(Opcode opcode, int flags) {
        if (Integer.bitCount(TypeRules.allowedFlags(opcode)) < 2) {
            return flags == 0 ? 0 : 1;
        }
        int[] meanings = meanings(opcode);
        long bits = 0;
        for (int bit = 0; bit < meanings.length; bit++) {
            bits |= meanings[bit] != Flags.FAST && (flags & meanings[bit]) != 0 ? 1L << bit : 0;
        }
        return bits;
    }

    private static int[] meanings(Opcode opcode) {
        if (opcode == Opcode.GETELEMENTPTR) {
            return ADDRESSING;
        }
        return (TypeRules.allowedFlags(opcode) & Flags.FAST) != 0 ? FAST_MATH : WRAPPING;
    }

    /** The {@link Flags} that the bits stand for on this opcode. */
    static int flags(Opcode opcode, long bits) {
        int allowed = TypeRules.allowedFlags(opcode);
        if (bits == 0 || Integer.bitCount(allowed) < 2) {
            return (bits & 1) == 0 ? 0 : allowed;
        }
        int[] meanings = meanings(opcode);
        int flags = 0;
        for (int bit = 0; bit < meanings.length; bit++) {
            flags |= (bits >> bit & 1) == 0 ? 0 : meanings[bit];
        }
        // Text leaves out what inbounds implies, and equal constants must be one object.
        return (flags & Flags.INBOUNDS) == 0 ? flags : flags & ~Flags.NUSW;
    }
}
