package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a DWARF expression. A block operand is given by its length. */
public record DwarfOperation(int code, List<Long> operands) {
    /** How many literals, registers and base registers have a code of their own. */
    public static final int SHORT_FORMS = 32;

    /** Reads to the end, or through the first unknown operation, whose operands cannot be told from what follows. */
    static List<DwarfOperation> readAll(ByteReader in, UnitFormat format) {
        List<DwarfOperation> operations = new ArrayList<>();
        while (in.hasRemaining()) {
            int code = in.u8();
            List<Long> operands = operands(code, in, format);
            operations.add(new DwarfOperation(code, operands == null ? List.of() : operands));
            if (operands == null) {
                break;
            }
        }
        return List.copyOf(operations);
    }

    private static @Nullable List<Long> operands(int code, ByteReader in, UnitFormat format) {
        if (code >= Dwarf.DW_OP_breg0 && code < Dwarf.DW_OP_breg0 + SHORT_FORMS) {
            return List.of(in.sleb128());
        }
        return switch (code) {
            case Dwarf.DW_OP_addr -> List.of(in.unsigned(format.addressSize()));
            case Dwarf.DW_OP_const1u, Dwarf.DW_OP_pick, Dwarf.DW_OP_deref_size, Dwarf.DW_OP_xderef_size ->
                List.of(in.unsigned(1));
            case Dwarf.DW_OP_const1s -> List.of((long) (byte) in.u8());
            case Dwarf.DW_OP_const2u, Dwarf.DW_OP_call2 -> List.of(in.unsigned(2));
            case Dwarf.DW_OP_const2s, Dwarf.DW_OP_bra, Dwarf.DW_OP_skip -> List.of((long) (short) in.u16());
            case Dwarf.DW_OP_const4u, Dwarf.DW_OP_call4 -> List.of(in.u32());
            case Dwarf.DW_OP_const4s -> List.of((long) in.i32());
            case Dwarf.DW_OP_const8u, Dwarf.DW_OP_const8s -> List.of(in.i64());
            case Dwarf.DW_OP_constu,
                    Dwarf.DW_OP_plus_uconst,
                    Dwarf.DW_OP_regx,
                    Dwarf.DW_OP_piece,
                    Dwarf.DW_OP_addrx,
                    Dwarf.DW_OP_constx,
                    Dwarf.DW_OP_convert,
                    Dwarf.DW_OP_reinterpret -> List.of(in.uleb128());
            case Dwarf.DW_OP_consts, Dwarf.DW_OP_fbreg -> List.of(in.sleb128());
            case Dwarf.DW_OP_bregx -> List.of(in.uleb128(), in.sleb128());
            case Dwarf.DW_OP_bit_piece, Dwarf.DW_OP_regval_type -> List.of(in.uleb128(), in.uleb128());
            case Dwarf.DW_OP_deref_type, Dwarf.DW_OP_xderef_type -> List.of(in.unsigned(1), in.uleb128());
            case Dwarf.DW_OP_call_ref -> List.of(format.offset(in));
            case Dwarf.DW_OP_implicit_pointer -> List.of(format.offset(in), in.sleb128());
            case Dwarf.DW_OP_implicit_value, Dwarf.DW_OP_entry_value, Dwarf.DW_OP_GNU_entry_value ->
                List.of(skip(in, in.uleb128()));
            case Dwarf.DW_OP_const_type -> List.of(in.uleb128(), skip(in, in.u8()));
            default -> code <= Dwarf.DW_OP_reinterpret || code == Dwarf.DW_OP_GNU_push_tls_address ? List.of() : null;
        };
    }

    private static long skip(ByteReader in, long length) {
        in.skip(length);
        return length;
    }
}
