package dev.wavesmith.binary.dwarf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;

/** An attribute's value as it is stored. {@link DebugEntry} follows the indices and offsets that it may hold. */
public final class AttributeValue {
    private static final byte[] NO_BYTES = {};
    private static final int DATA16_BYTES = 16;

    private final int form;
    private final int offset;
    private final long number;
    private final byte[] bytes;

    private AttributeValue(int form, int offset, long number, byte[] bytes) {
        this.form = form;
        this.offset = offset;
        this.number = number;
        this.bytes = bytes;
    }

    static AttributeValue read(ByteReader in, int declaredForm, long implicitConstant, UnitFormat format) {
        int offset = in.position();
        int form = declaredForm == Dwarf.DW_FORM_indirect ? (int) in.uleb128() : declaredForm;
        byte[] bytes = switch (form) {
            case Dwarf.DW_FORM_string -> in.cString().getBytes(UTF_8);
            case Dwarf.DW_FORM_block, Dwarf.DW_FORM_exprloc -> in.bytes(in.uleb128());
            case Dwarf.DW_FORM_block1 -> in.bytes(in.u8());
            case Dwarf.DW_FORM_block2 -> in.bytes(in.u16());
            case Dwarf.DW_FORM_block4 -> in.bytes(in.u32());
            case Dwarf.DW_FORM_data16 -> in.bytes(DATA16_BYTES);
            default -> NO_BYTES;
        };
        boolean isNumber = !isBlock(form) && form != Dwarf.DW_FORM_string;
        return new AttributeValue(form, offset, isNumber ? readNumber(in, form, implicitConstant, format) : 0, bytes);
    }

    private static long readNumber(ByteReader in, int form, long implicitConstant, UnitFormat format) {
        return switch (form) {
            case Dwarf.DW_FORM_flag_present -> 1;
            case Dwarf.DW_FORM_implicit_const -> implicitConstant;
            case Dwarf.DW_FORM_data1,
                    Dwarf.DW_FORM_flag,
                    Dwarf.DW_FORM_ref1,
                    Dwarf.DW_FORM_strx1,
                    Dwarf.DW_FORM_addrx1 -> in.u8();
            case Dwarf.DW_FORM_data2, Dwarf.DW_FORM_ref2, Dwarf.DW_FORM_strx2, Dwarf.DW_FORM_addrx2 -> in.u16();
            case Dwarf.DW_FORM_strx3, Dwarf.DW_FORM_addrx3 -> in.unsigned(3);
            case Dwarf.DW_FORM_data4,
                    Dwarf.DW_FORM_ref4,
                    Dwarf.DW_FORM_ref_sup4,
                    Dwarf.DW_FORM_strx4,
                    Dwarf.DW_FORM_addrx4 -> in.u32();
            case Dwarf.DW_FORM_data8, Dwarf.DW_FORM_ref8, Dwarf.DW_FORM_ref_sup8, Dwarf.DW_FORM_ref_sig8 -> in.i64();
            case Dwarf.DW_FORM_sdata -> in.sleb128();
            case Dwarf.DW_FORM_udata,
                    Dwarf.DW_FORM_ref_udata,
                    Dwarf.DW_FORM_strx,
                    Dwarf.DW_FORM_addrx,
                    Dwarf.DW_FORM_loclistx,
                    Dwarf.DW_FORM_rnglistx -> in.uleb128();
            case Dwarf.DW_FORM_addr -> format.address(in);
            case Dwarf.DW_FORM_ref_addr -> format.version() == 2 ? format.address(in) : format.offset(in);
            case Dwarf.DW_FORM_strp, Dwarf.DW_FORM_line_strp, Dwarf.DW_FORM_strp_sup, Dwarf.DW_FORM_sec_offset ->
                format.offset(in);
            default ->
                throw new MalformedBinaryException("an attribute at offset 0x" + Integer.toHexString(in.position())
                        + " has the unknown form 0x" + Integer.toHexString(form));
        };
    }

    public int form() {
        return form;
    }

    /** Where the value lies in its section. */
    public int offset() {
        return offset;
    }

    /** The constant, flag, offset or index; 0 for a block or an inline string. */
    public long number() {
        return number;
    }

    /** A block, or an inline string in UTF-8. */
    public byte[] bytes() {
        return bytes.clone();
    }

    public boolean isBlock() {
        return isBlock(form);
    }

    public boolean isConstant() {
        return switch (form) {
            case Dwarf.DW_FORM_data1,
                    Dwarf.DW_FORM_data2,
                    Dwarf.DW_FORM_data4,
                    Dwarf.DW_FORM_data8,
                    Dwarf.DW_FORM_sdata,
                    Dwarf.DW_FORM_udata,
                    Dwarf.DW_FORM_implicit_const -> true;
            default -> false;
        };
    }

    private static boolean isBlock(int form) {
        return switch (form) {
            case Dwarf.DW_FORM_block,
                    Dwarf.DW_FORM_block1,
                    Dwarf.DW_FORM_block2,
                    Dwarf.DW_FORM_block4,
                    Dwarf.DW_FORM_exprloc,
                    Dwarf.DW_FORM_data16 -> true;
            default -> false;
        };
    }
}
