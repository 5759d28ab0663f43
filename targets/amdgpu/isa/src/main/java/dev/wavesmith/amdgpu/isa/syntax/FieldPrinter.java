package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Format;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.amdgpu.isa.Variant;

/** Writes the fields that follow an instruction's operands, in the order that the assembler wants them. */
final class FieldPrinter {
    private static final String[] OUTPUT_MODIFIERS = {"", " mul:2", " mul:4", " div:2"};
    static final String[] SELECTS = {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"};
    static final String[] UNUSED = {"UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"};
    static final String[] DIMENSIONS = {"1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};
    static final int RESULT_BIT = 3;
    private static final int LARGEST_DECIMAL_TABLE = 10;

    private final GpuInstruction instruction;
    private final GpuOpcode opcode;
    private final Target target;
    private final StringBuilder out;

    FieldPrinter(GpuInstruction instruction, Target target, StringBuilder out) {
        this.instruction = instruction;
        this.opcode = instruction.opcode();
        this.target = target;
        this.out = out;
    }

    void print(Variant variant) {
        switch (opcode.unit()) {
            case VALU -> printVector(variant);
            case SMEM -> printScalarMemory();
            case LDS -> printLds();
            case FLAT, GLOBAL, SCRATCH -> printAccess();
            case BUFFER -> printBuffer();
            case IMAGE -> printImage();
            case EXPORT -> printExport();
            case LDS_DIRECT -> printDirectWaits();
            default -> {}
        }
    }

    private void printVector(Variant variant) {
        Encoding encoding = instruction.encoding();
        if (opcode.is(Flag.TRUTH_TABLE)) {
            printTruthTable();
        }
        if (variant.format() == Format.MAI) {
            printBroadcasts();
        } else if (variant.format() == Format.MAI_SCALED) {
            printScaleBytes();
            printBroadcasts();
        } else if (variant.format() == Format.VOP3P) {
            printPacked();
        } else if (variant.format() == Format.VINTERP) {
            printInterpolation();
            return;
        } else if (encoding.isLong() && instruction.isSet(Field.OP_SEL)) {
            printHalves();
        }
        flag(Field.HIGH, " high");
        flag(Field.CLAMP, " clamp");
        choice(Field.OMOD, "", OUTPUT_MODIFIERS);
        switch (encoding) {
            case SDWA -> printSdwa();
            case DPP, E64_DPP -> printDpp();
            case DPP8, E64_DPP8 -> list(" dpp8:[", instruction.get(Field.LANE_SELECTS), 8, 3);
            default -> flag(Field.BOUND_CTRL, " bound_ctrl:1");
        }
        flag(Field.FETCH_INACTIVE, " fi:1");
    }

    private void printInterpolation() {
        flag(Field.CLAMP, " clamp");
        if (instruction.isSet(Field.OP_SEL) && !target.has(Feature.HALF_REGISTER_NAMES)) {
            list(" op_sel:[", instruction.get(Field.OP_SEL), RESULT_BIT + 1, 1);
        }
        out.append(" wait_exp:").append(instruction.get(Field.WAIT_EXP));
    }

    private void printExport() {
        flag(Field.DONE, " done");
        flag(Field.COMPRESSED, " compr");
        flag(Field.VALID_MASK, " vm");
        flag(Field.ROW, " row_en");
    }

    private void printDirectWaits() {
        boolean hasBoth = target.has(Feature.SPLIT_WAIT_COUNTERS);
        out.append(hasBoth ? " wait_va_vdst:" : " wait_vdst:").append(instruction.get(Field.WAIT_VDST));
        if (hasBoth) {
            out.append(" wait_vm_vsrc:").append(instruction.get(Field.WAIT_VSRC));
        }
    }

    /** The result's bit follows those of the sources that there are. */
    private void printHalves() {
        int bits = instruction.get(Field.OP_SEL);
        if (opcode.is(Flag.CROSS_LANE)) {
            // The permutes use the first two bits to fetch from inactive lanes and for bounds control.
            list(" op_sel:[", bits, 2, 1);
            return;
        }
        if (opcode == GpuOpcode.V_CNDMASK_B16) {
            // Its registers' names say it all, and the assembler takes nothing more.
            return;
        }
        int sources = sourceCount(opcode);
        if (opcode.tiedOperand() >= 0 && opcode.operand(opcode.tiedOperand()).isHalf(opcode, target)) {
            bits |= (bits >> RESULT_BIT) << (sources - 1);
        }
        int packed = (bits & ((1 << sources) - 1)) | (bits >> RESULT_BIT) << sources;
        boolean listsResult =
                !opcode.is(Flag.COMPARE) || (instruction.encoding() == Encoding.E64 && !opcode.is(Flag.WRITES_EXEC));
        list(" op_sel:[", packed, listsResult ? sources + 1 : sources, 1);
    }

    private void printTruthTable() {
        int table = instruction.fields().truthTable();
        if (table > LARGEST_DECIMAL_TABLE) {
            Numbers.hex(table, out.append(" bitop3:"));
        } else if (table != 0) {
            out.append(" bitop3:").append(table);
        }
    }

    private void printScaleBytes() {
        sourceBits(" op_sel:[", Field.SCALE_BYTE_LOW, 0);
        list(" op_sel_hi:[", instruction.get(Field.SCALE_BYTE_HIGH), sourceCount(opcode), 1);
    }

    private void printBroadcasts() {
        number(Field.CBSZ, " cbsz:");
        number(Field.ABID, " abid:");
        if (target.has(Feature.SCOPE_BITS) && opcode.operand(0).type() == ValueType.F64) {
            // From gfx942 on, a double-precision product uses these bits to negate its sources.
            sourceBits(" neg:[", Field.BLGP, 0);
        } else {
            number(Field.BLGP, " blgp:");
        }
    }

    private void printPacked() {
        number(Field.INDEX_KEY, " index_key:");
        int all = (1 << sourceCount(opcode)) - 1;
        sourceBits(" op_sel:[", Field.OP_SEL, 0);
        sourceBits(" op_sel_hi:[", Field.OP_SEL_HI, opcode.is(Flag.PACKED) ? all : 0);
        if (opcode.is(Flag.PACKED)) {
            sourceBits(" neg_lo:[", Field.NEG, 0);
            sourceBits(" neg_hi:[", Field.NEG_HI, 0);
        }
    }

    private void sourceBits(String prefix, Field field, int usual) {
        int bits = instruction.get(field) & ((1 << sourceCount(opcode)) - 1);
        if (bits != usual) {
            list(prefix, bits, sourceCount(opcode), 1);
        }
    }

    /** The sources that have an entry in a list such as {@code op_sel}. */
    static int sourceCount(GpuOpcode opcode) {
        int third = opcode.operandIndex(Slot.SRC2);
        if (third >= 0 && !opcode.operand(third).isLaneMask()) {
            return 3;
        }
        return opcode.operandIndex(Slot.SRC1) >= 0 ? 2 : 1;
    }

    private void printSdwa() {
        if (!opcode.is(Flag.COMPARE) && !opcode.is(Flag.WHOLE_RESULT)) {
            choice(Field.DST_SEL, " dst_sel:", SELECTS);
            choice(Field.DST_UNUSED, " dst_unused:", UNUSED);
        }
        choice(Field.SRC0_SEL, " src0_sel:", SELECTS);
        if (sourceCount(opcode) > 1) {
            choice(Field.SRC1_SEL, " src1_sel:", SELECTS);
        }
    }

    private void printDpp() {
        LanePatterns.printDppControl(instruction.get(Field.DPP_CTRL), target, out.append(' '));
        Numbers.hex(instruction.get(Field.ROW_MASK), out.append(" row_mask:"));
        Numbers.hex(instruction.get(Field.BANK_MASK), out.append(" bank_mask:"));
        flag(Field.BOUND_CTRL, " bound_ctrl:1");
    }

    private void printScalarMemory() {
        boolean hasOffset = instruction.isSet(Field.OFFSET)
                || instruction.isSet(Field.KEEPS_ZERO_OFFSET)
                || target.has(Feature.WIDE_OFFSETS);
        if (hasOffset && instruction.operand(Slot.SCALAR_OFFSET) != Off.OFF) {
            Numbers.signedHex(instruction.get(Field.OFFSET), out.append(" offset:"));
        }
        printCachePolicy();
    }

    private void printLds() {
        if (opcode == GpuOpcode.DS_SWIZZLE_B32 && instruction.isSet(Field.OFFSET)) {
            out.append(" offset:")
                    .append(LanePatterns.swizzle(
                            instruction.get(Field.OFFSET), target.gpu().generation()));
        } else {
            number(Field.OFFSET, " offset:");
        }
        number(Field.OFFSET0, " offset0:");
        number(Field.OFFSET1, " offset1:");
        flag(Field.GDS, " gds");
    }

    private void printBuffer() {
        if (instruction.fields().has(Field.FORMAT)) {
            out.append(" format:")
                    .append(BufferFormatNames.of(
                            instruction.get(Field.FORMAT), target.gpu().generation()));
        }
        flag(Field.IDXEN, " idxen");
        flag(Field.OFFEN, " offen");
        flag(Field.ADDR64, " addr64");
        printAccess();
        flag(Field.TFE, " tfe");
    }

    private void printAccess() {
        number(Field.OFFSET, " offset:");
        printCachePolicy();
        flag(Field.LDS, " lds");
    }

    private void printImage() {
        if (opcode.is(Flag.IMAGE_RAY) || opcode.is(Flag.IMAGE_RAY_64)) {
            flag(Field.A16, " a16");
            return;
        }
        if (instruction.isSet(Field.DMASK)) {
            Numbers.hex(instruction.get(Field.DMASK), out.append(" dmask:"));
        }
        if (target.has(Feature.IMAGE_DIMENSION)) {
            choice(Field.DIM, " dim:SQ_RSRC_IMG_", DIMENSIONS);
        }
        flag(Field.UNORM, " unorm");
        printCachePolicy();
        flag(Field.R128, " r128");
        flag(Field.A16, " a16");
        flag(Field.TFE, " tfe");
        flag(Field.LWE, " lwe");
        flag(Field.DA, " da");
        flag(Field.D16, " d16");
    }

    private void printCachePolicy() {
        boolean scoped = target.has(Feature.SCOPE_BITS) && opcode.unit() != Unit.SMEM;
        flag(Field.GLC, scoped ? " sc0" : " glc");
        flag(Field.SLC, scoped ? " nt" : " slc");
        flag(Field.DLC, " dlc");
        flag(Field.SC1, scoped ? " sc1" : " scc");
        if (instruction.isSet(Field.TH)) {
            out.append(" th:")
                    .append(TemporalHints.name(opcode, instruction.get(Field.TH), instruction.get(Field.SCOPE)));
        }
        if (instruction.isSet(Field.SCOPE)) {
            choice(Field.SCOPE, " scope:", TemporalHints.SCOPES);
        }
    }

    private void flag(Field field, String text) {
        if (instruction.isSet(field)) {
            out.append(text);
        }
    }

    private void number(Field field, String prefix) {
        if (instruction.isSet(field)) {
            out.append(prefix).append(instruction.get(field));
        }
    }

    private void choice(Field field, String prefix, String[] names) {
        int value = instruction.get(field);
        out.append(prefix).append(value >= 0 && value < names.length ? names[value] : Integer.toString(value));
    }

    private void list(String prefix, int packed, int count, int width) {
        Numbers.list(packed, count, width, out.append(prefix));
        out.append(']');
    }
}
