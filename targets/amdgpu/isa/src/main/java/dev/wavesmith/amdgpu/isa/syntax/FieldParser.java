package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.List;
import java.util.Map;

/** Reads the fields that {@link FieldPrinter} writes, in any order. */
final class FieldParser {
    private static final Map<String, Field> FLAGS = Map.ofEntries(
            Map.entry("glc", Field.GLC),
            Map.entry("slc", Field.SLC),
            Map.entry("dlc", Field.DLC),
            Map.entry("sc0", Field.GLC),
            Map.entry("nt", Field.SLC),
            Map.entry("sc1", Field.SC1),
            Map.entry("scc", Field.SC1),
            Map.entry("gds", Field.GDS),
            Map.entry("offen", Field.OFFEN),
            Map.entry("idxen", Field.IDXEN),
            Map.entry("addr64", Field.ADDR64),
            Map.entry("lds", Field.LDS),
            Map.entry("tfe", Field.TFE),
            Map.entry("unorm", Field.UNORM),
            Map.entry("da", Field.DA),
            Map.entry("r128", Field.R128),
            Map.entry("a16", Field.A16),
            Map.entry("lwe", Field.LWE),
            Map.entry("d16", Field.D16),
            Map.entry("done", Field.DONE),
            Map.entry("vm", Field.VALID_MASK),
            Map.entry("compr", Field.COMPRESSED),
            Map.entry("row_en", Field.ROW),
            Map.entry("high", Field.HIGH),
            Map.entry("clamp", Field.CLAMP));
    private static final Map<String, Field> NUMBERS = Map.ofEntries(
            Map.entry("offset0", Field.OFFSET0),
            Map.entry("offset1", Field.OFFSET1),
            Map.entry("dmask", Field.DMASK),
            Map.entry("row_mask", Field.ROW_MASK),
            Map.entry("bank_mask", Field.BANK_MASK),
            Map.entry("fi", Field.FETCH_INACTIVE),
            Map.entry("wait_exp", Field.WAIT_EXP),
            Map.entry("wait_vdst", Field.WAIT_VDST),
            Map.entry("wait_va_vdst", Field.WAIT_VDST),
            Map.entry("wait_vm_vsrc", Field.WAIT_VSRC),
            Map.entry("cbsz", Field.CBSZ),
            Map.entry("abid", Field.ABID),
            Map.entry("blgp", Field.BLGP),
            Map.entry("index_key", Field.INDEX_KEY));
    private static final int HINTS = 8;

    private final Line line;
    private final Expressions expressions;
    private final GpuOpcode opcode;
    private final Target target;
    private Fields fields;
    private Encoding extension = Encoding.PLAIN;
    private boolean hasUnused;

    FieldParser(Line line, Expressions expressions, GpuOpcode opcode, Target target, Fields fields) {
        this.line = line;
        this.expressions = expressions;
        this.opcode = opcode;
        this.target = target;
        this.fields = fields;
    }

    /** Reads to the end of the line, or of the first half of a pair. */
    void parse() {
        extension = fields.has(Field.SEXT) ? Encoding.SDWA : extension;
        while (!line.isAtEnd() && !line.startsWith("::")) {
            line.accept(",");
            int start = line.position();
            if (line.peekWord().isEmpty()) {
                line.expectEnd();
            }
            String name = line.word("a modifier");
            Field flag = FLAGS.get(name);
            if (flag != null) {
                set(flag, 1);
            } else if (!(line.accept(":") && parseValue(name)) && !parseDppControl(name, start)) {
                throw new SyntaxException(start, "unexpected '" + name + "'");
            }
        }
    }

    /** SDWA, DPP or DPP8 if a field calls for it, else {@link Encoding#PLAIN}. */
    Encoding extension() {
        return extension;
    }

    /** The fields, with what assembly implies for an encoding. */
    Fields fields(Encoding encoding) {
        if (opcode.is(Flag.IMAGE_RAY) || opcode.is(Flag.IMAGE_RAY_64)) {
            return fields.with(Field.DMASK, 0xf)
                    .with(Field.R128, 1)
                    .with(Field.UNORM, target.has(Feature.TEMPORAL_HINTS) ? 0 : 1);
        }
        boolean preserves =
                encoding == Encoding.SDWA && !hasUnused && !opcode.is(Flag.COMPARE) && !opcode.is(Flag.WHOLE_RESULT);
        return preserves ? fields.with(Field.DST_UNUSED, FieldPrinter.UNUSED.length - 1) : fields;
    }

    private boolean parseValue(String name) {
        Field number = NUMBERS.get(name);
        if (number != null) {
            set(number, expressions.number(0, Integer.MAX_VALUE));
            return true;
        }
        switch (name) {
            case "offset" -> parseOffset();
            case "mul" -> set(Field.OMOD, Choices.take(line, List.of("1", "2", "4"), ""));
            case "div" -> set(Field.OMOD, 3 * Choices.take(line, List.of("1", "2"), ""));
            case "op_sel" -> {
                if (opcode.is(Flag.FACTOR_FORMATS)) {
                    set(Field.SCALE_BYTE_LOW, list(3, 1));
                } else {
                    set(Field.OP_SEL, fields.get(Field.OP_SEL) | halves(list(4, 1)));
                }
            }
            case "op_sel_hi" ->
                set(opcode.is(Flag.FACTOR_FORMATS) ? Field.SCALE_BYTE_HIGH : Field.OP_SEL_HI, list(3, 1));
            case "bitop3" -> fields = fields.withTruthTable(expressions.number(0, 0xff));
            case "neg_lo" -> set(Field.NEG, list(3, 1));
            case "neg_hi" -> set(Field.NEG_HI, list(3, 1));
            case "neg" -> set(Field.BLGP, list(3, 1));
            case "dst_sel" -> select(Field.DST_SEL, FieldPrinter.SELECTS);
            case "src0_sel" -> select(Field.SRC0_SEL, FieldPrinter.SELECTS);
            case "src1_sel" -> select(Field.SRC1_SEL, FieldPrinter.SELECTS);
            case "dst_unused" -> select(Field.DST_UNUSED, FieldPrinter.UNUSED);
            case "quad_perm" -> extend(Encoding.DPP, Field.DPP_CTRL, list(4, 2));
            case "dpp8" -> extend(Encoding.DPP8, Field.LANE_SELECTS, list(8, 3));
            // Before gfx11, both 0 and 1 set the bit.
            case "bound_ctrl" ->
                set(Field.BOUND_CTRL, expressions.number(0, 1) | (target.has(Feature.VOP3_DPP) ? 0 : 1));
            case "format" ->
                set(
                        Field.FORMAT,
                        BufferFormatNames.parse(line, expressions, target.gpu().generation()));
            case "dim" -> {
                line.accept("SQ_RSRC_IMG_");
                set(Field.DIM, Choices.take(line, List.of(FieldPrinter.DIMENSIONS), ""));
            }
            case "scope" -> set(Field.SCOPE, Choices.take(line, List.of(TemporalHints.SCOPES), ""));
            case "th" -> set(Field.TH, hint());
            default -> {
                return false;
            }
        }
        return true;
    }

    private void parseOffset() {
        int offset = line.acceptWord("swizzle")
                ? LanePatterns.parseSwizzle(line, expressions)
                : expressions.number(Integer.MIN_VALUE, Integer.MAX_VALUE);
        set(Field.OFFSET, offset);
        boolean choosesForm = target.has(Feature.SCALAR_REGISTER_PLUS_OFFSET) && !target.has(Feature.NULL_REGISTER);
        set(Field.KEEPS_ZERO_OFFSET, opcode.unit() == Unit.SMEM && choosesForm && offset == 0 ? 1 : 0);
    }

    private boolean parseDppControl(String name, int start) {
        if (!name.startsWith("row_") && !name.startsWith("wave_")) {
            return false;
        }
        String text = name.endsWith("mirror") ? name : name + ":" + expressions.number();
        int control = LanePatterns.dppControl(text, target);
        if (control < 0) {
            throw new SyntaxException(start, target.gpu() + " has no DPP control '" + text + "'");
        }
        extend(Encoding.DPP, Field.DPP_CTRL, control);
        return true;
    }

    private int hint() {
        for (int hint = 0; hint < HINTS; hint++) {
            for (int scope = 0; scope < TemporalHints.SCOPES.length; scope++) {
                if (line.acceptWord(TemporalHints.name(opcode, hint, scope))) {
                    return hint;
                }
            }
        }
        throw line.error("this is no cache hint for this instruction");
    }

    /** In the list the result follows the sources that there are; a tied source goes with the result. */
    private int halves(int listed) {
        if (opcode.is(Flag.PACKED) || opcode.is(Flag.MIXED) || opcode.is(Flag.CROSS_LANE)) {
            return listed;
        }
        int sources = FieldPrinter.sourceCount(opcode);
        int tied = opcode.tiedOperand() < 0
                ? 0
                : opcode.operand(opcode.tiedOperand()).fieldBit();
        return (listed & ((1 << sources) - 1) & ~tied) | (listed >> sources) << FieldPrinter.RESULT_BIT;
    }

    private int list(int longest, int width) {
        line.expect("[");
        int packed = 0;
        int count = 0;
        do {
            packed |= expressions.number(0, (1 << width) - 1) << (count++ * width);
        } while (count < longest && line.accept(","));
        line.expect("]");
        return packed;
    }

    private void select(Field field, String[] names) {
        hasUnused |= field == Field.DST_UNUSED;
        extend(Encoding.SDWA, field, Choices.take(line, List.of(names), ""));
    }

    private void extend(Encoding encoding, Field field, int value) {
        extension = encoding;
        set(field, value);
    }

    private void set(Field field, int value) {
        fields = fields.with(field, value);
    }
}
