package dev.wavesmith.amdgpu.isa.encoding;

import static dev.wavesmith.amdgpu.isa.encoding.EncodingException.require;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.ExportTargets;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Format;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Label;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.OperandClass;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.OperandWidths;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.amdgpu.isa.Variant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one instruction after another: the layout's fixed bits and the opcode, then each operand, then the fields. It
 * holds the words of the last. An {@link Encoder} gives one for each thread.
 */
public final class InstructionWriter {
    private static final int MAX_WORDS = 5;

    private final Target target;
    private final RegisterCodes codes;
    private final Layouts layouts;
    private final int[] words = new int[MAX_WORDS];
    private int size;
    private boolean hasLiteral;
    private int literal;
    private @Nullable GpuOperand unresolved;
    private @Nullable RegisterFile dataFile;

    /** The bits of {@link Field#OP_SEL} that went into VGPR numbers. */
    private int halvesWritten;

    /** A bit for each width at which the literal is read: each takes the constant bus once. */
    private int literalWidths;

    private int scalarRegisters;

    InstructionWriter(Target target, RegisterCodes codes, Layouts layouts) {
        this.target = target;
        this.codes = codes;
        this.layouts = layouts;
    }

    /** The length of the last instruction, in words. */
    public int size() {
        return size;
    }

    public int word(int index) {
        return words[index];
    }

    int[] copyOfWords() {
        return Arrays.copyOf(words, size);
    }

    /**
     * Returns the place that is still to be filled in, if there is one.
     *
     * @throws EncodingException with the bare reason, if the target has no such instruction
     */
    public @Nullable Fixup write(GpuInstruction instruction) {
        Arrays.fill(words, 0);
        hasLiteral = false;
        unresolved = null;
        dataFile = null;
        halvesWritten = 0;
        literalWidths = 0;
        scalarRegisters = 0;
        Variant variant = variant(instruction);
        GpuInstruction second = instruction.second();
        require((instruction.encoding() == Encoding.DUAL) == (second != null), "a VOPD pair has two halves");
        if (second == null) {
            write(instruction, variant, layouts.get(variant.format(), instruction.encoding()), variant.number());
        } else {
            require(variant.canLeadDual(), "it can only be the second half of a pair");
            SourceRules.checkBanks(instruction, second);
            write(instruction, variant, layouts.get(Format.VOPD_X, Encoding.DUAL), variant.dualNumber());
            Variant secondVariant = variant(second);
            write(second, secondVariant, layouts.get(Format.VOPD_Y, Encoding.DUAL), secondVariant.dualNumber());
        }
        if (instruction.opcode().unit() == Unit.VALU && mayOverloadBus(instruction)) {
            SourceRules.checkConstantBus(instruction, Integer.bitCount(literalWidths), target);
        }
        int fixupOffset = unresolved instanceof Label ? 0 : size * Integer.BYTES;
        if (hasLiteral) {
            words[size++] = literal;
        }
        return unresolved == null ? null : new Fixup(fixupOffset, unresolved);
    }

    /** Most instructions are plainly within the limit, without asking which of their scalars are the same. */
    private boolean mayOverloadBus(GpuInstruction instruction) {
        return scalarRegisters + Integer.bitCount(literalWidths) > 1
                || instruction.opcode().is(Flag.READS_VCC)
                || instruction.opcode().is(Flag.READS_M0);
    }

    private Variant variant(GpuInstruction instruction) {
        GpuOpcode opcode = instruction.opcode();
        Variant variant = opcode.variant(target.gpu());
        if (variant == null) {
            throw new EncodingException("the GPU lacks it");
        }
        require(variant.has(instruction.encoding(), target), "it has no such encoding");
        require(instruction.operands().size() == opcode.operandCount(), "it has the wrong number of operands");
        return variant;
    }

    private void write(GpuInstruction instruction, Variant variant, Layout layout, int number) {
        size = layout.words();
        layout.writeFixedBits(words);
        layout.get(EncodingSelector.OP).write(words, number + layout.firstNumber());
        GpuOpcode opcode = instruction.opcode();
        boolean isPlainAlu = opcode.unit() == Unit.VALU && layout.format() != Format.MAI && !opcode.is(Flag.MATRIX);
        List<GpuOperand> operands = instruction.operands();
        for (int i = 0, count = opcode.operandCount(); i < count; i++) {
            OperandSpec spec = opcode.operand(i);
            if (isPlainAlu && operands.get(i) instanceof Register register && isPlainVgpr(register, spec)) {
                writeCode(spec, RegisterCodes.FIRST_VGPR + register.index(), layout);
            } else {
                writeOperand(instruction, spec, operands.get(i), layout);
            }
        }
        if (!instruction.fields().isEmpty() || !layout.isClearByDefault()) {
            writeFields(instruction, variant, layout);
        }
        switch (variant.format()) {
            case SMEM -> writeScalarOffset(instruction, layout);
            case EXP -> writeExported(instruction, layout);
            case GLOBAL, SCRATCH -> writeAddressMode(instruction, layout);
            default -> {}
        }
    }

    /** Most operands are one whole VGPR where one may stand, and then none of the rules for registers applies. */
    private static boolean isPlainVgpr(Register register, OperandSpec spec) {
        return register.file() == RegisterFile.VGPR
                && register.dwords() == 1
                && spec.dwords() == 1
                && spec.type().bits() == Integer.SIZE
                && !spec.isTied()
                && spec.operandClass().allowsVgpr()
                && spec.operandClass() != OperandClass.AGPR;
    }

    private void writeOperand(GpuInstruction instruction, OperandSpec spec, GpuOperand operand, Layout layout) {
        GpuOpcode opcode = instruction.opcode();
        if (operand instanceof Register register && !register.isVector() && !spec.isResult()) {
            scalarRegisters++;
        }
        if (opcode == GpuOpcode.V_CNDMASK_B16 && (instruction.get(Field.OP_SEL) & spec.fieldBit()) != 0) {
            require(operand instanceof Register register && register.isVector(), "only a VGPR has a high half here");
        }
        if (spec.isTied() && instruction.operand(0) != Off.OFF) {
            require(operand.equals(instruction.operand(0)), "a tied source is not in the result's register");

        } else if (spec.slot() == Slot.SCALAR_OFFSET && opcode.unit() == Unit.SMEM) {
            require(operand == Off.OFF || operand instanceof Register, "the offset must be a register or a field");
        } else if (spec.isLaneMask() && (!layout.encoding().isLong() || Places.isExecResult(opcode, spec, target))) {
            writeImpliedMask(instruction, spec, operand, layout);
        } else if (operand instanceof Register register) {
            writeRegister(instruction, spec, register, layout);
        } else if (operand instanceof Immediate immediate) {
            writeImmediate(spec, immediate, layout);
        } else if (operand instanceof RegisterList list) {
            require(opcode.unit() == Unit.IMAGE && spec.slot() == Slot.ADDRESS, "only image addresses can be lists");
            writeImageAddresses(instruction, list.registers(), layout);
        } else if (operand instanceof SymbolReference symbol) {
            require(!hasLiteral, "it has two literals");
            writeLiteral(spec, 0, layout);
            unresolved = symbol;
        } else if (operand instanceof Label label) {
            require(spec.operandClass() == OperandClass.LABEL, "a label stands where no branch target can");
            unresolved = label;
        } else {
            checkOmitted(instruction, spec);
        }
    }

    private void checkOmitted(GpuInstruction instruction, OperandSpec spec) {
        require(spec.isOptional(), "an operand is missing");
        if (spec.isResult()) {
            boolean atomic = instruction.opcode().is(Flag.ATOMIC);
            require(
                    atomic ? !instruction.fields().asksForOldValue() : instruction.isSet(Field.LDS),
                    "its result is missing");
        } else if (spec.slot() == Slot.ADDRESS && instruction.opcode().unit() == Unit.BUFFER) {
            require(dwords(instruction, spec) == 0, "its address is missing");
        }
    }

    private void writeImpliedMask(GpuInstruction instruction, OperandSpec spec, GpuOperand operand, Layout layout) {
        Register implied = Places.impliedMask(instruction.opcode(), spec, target);
        boolean isExec = Places.isExecResult(instruction.opcode(), spec, target);
        BitField hasResult = layout.find(EncodingSelector.HAS_RESULT);
        if (hasResult != null && !isExec && operand instanceof Register register && !register.equals(implied)) {
            hasResult.write(words, 1);
            writeRegister(instruction, spec, register, layout);
            return;
        }
        require(operand.equals(implied) || (isExec && operand == Off.OFF), "this encoding cannot name that lane mask");
        if (layout.encoding().isLong()) {
            writeRegister(instruction, spec, implied, layout);
        }
    }

    private void writeRegister(GpuInstruction instruction, OperandSpec spec, Register register, Layout layout) {
        GpuOpcode opcode = instruction.opcode();
        OperandClass allowed = spec.operandClass();
        require(register.isVector() ? allowed.allowsVgpr() : allowed.allowsSgpr(), "a register is of the wrong kind");
        int dwords = dwords(instruction, spec);
        boolean openEnded =
                spec.slot() == Slot.ADDRESS && opcode.unit() == Unit.IMAGE && !target.has(Feature.IMAGE_DIMENSION);
        require(
                register.dwords() == dwords || openEnded || codes.hasAnyWidth(register),
                "a register has the wrong width");
        if (spec.isResult() && spec.isOptional()) {
            require(
                    opcode.is(Flag.ATOMIC) ? instruction.fields().asksForOldValue() : !instruction.isSet(Field.LDS),
                    "it has no result");
        }
        if (register.isVector() && (register.file() == RegisterFile.AGPR || target.has(Feature.AGPRS))) {
            writeVectorFile(opcode, spec, register.file(), layout);
        }
        if (spec.slot() == Slot.ADDRESS && opcode.unit() == Unit.IMAGE) {
            require(dwords == 1 || !Places.alwaysListsAddresses(layout, target), "its addresses must be a list");
        }
        int code = code(register);
        if (register.isVector() && !layout.encoding().isLong() && spec.isHalf(opcode, target)) {
            require(register.index() < Places.HIGH_HALF, "this encoding reaches halves of v0 to v127 only");
            boolean high = (instruction.get(Field.OP_SEL) & spec.fieldBit()) != 0;
            require(!high || target.has(Feature.HALF_REGISTER_NAMES), "assembly has no name for the high half");
            code += high ? Places.HIGH_HALF : 0;
            halvesWritten |= spec.fieldBit();
        }
        if (opcode.unit() != Unit.EXPORT) {
            writeCode(spec, code, layout);
        }
    }

    private void writeExported(GpuInstruction instruction, Layout layout) {
        boolean isCompressed = instruction.isSet(Field.COMPRESSED);
        for (int component = 0; component < Places.COMPONENTS; component++) {
            GpuOperand source = instruction.operand(1 + component);
            require(
                    !isCompressed || source.equals(instruction.operand(1 + (component ^ 1))),
                    "compressed components come in pairs");
            if (source instanceof Register register) {
                layout.get(EncodingSelector.EXPORTED).write(words, 1 << component);
                Places.exported(layout, component, isCompressed).write(words, register.index());
            }
        }
    }

    private void writeVectorFile(GpuOpcode opcode, OperandSpec spec, RegisterFile file, Layout layout) {
        BitField bit = Places.agprBit(layout, opcode, spec);
        boolean isAgpr = file == RegisterFile.AGPR;
        require(bit != null || isAgpr == Places.isAlwaysAgpr(layout, opcode, spec), "a register is of the wrong kind");
        if (bit != null && Places.isData(opcode, spec)) {
            require(dataFile == null || dataFile == file, "its result and its data must both be VGPRs or both AGPRs");
            dataFile = file;
        }
        if (isAgpr) {
            set(bit);
        }
    }

    private int code(Register register) {
        int code = codes.code(register);
        require(code != RegisterCodes.NONE, "a register is misaligned or does not exist");
        return code;
    }

    private int dwords(GpuInstruction instruction, OperandSpec spec) {
        boolean hasBase = spec.slot() == Slot.ADDRESS && instruction.operand(Slot.BASE) != Off.OFF;
        return OperandWidths.dwords(instruction.opcode(), spec, instruction.fields(), hasBase, target);
    }

    private void writeCode(OperandSpec spec, int code, Layout layout) {
        BitField bits = layout.get(spec.slot());
        int value = code >> Places.droppedBits(bits);
        if (Places.holdsVgprNumber(bits, spec)) {
            require(code >= RegisterCodes.FIRST_VGPR, "this encoding needs a VGPR there");
            value = code - RegisterCodes.FIRST_VGPR;
        }
        if (layout.format() == Format.VOPD_Y && spec.isResult()) {
            value >>= 1;
        }
        require(bits.holds(value), "an operand does not fit its place");
        if (layout.encoding().isDpp() && spec.slot() == Slot.SRC1) {
            boolean mayBeScalar = target.has(Feature.DPP_SCALAR_SOURCE) && layout.format() != Format.VOP3P;
            require(code >= RegisterCodes.FIRST_VGPR || mayBeScalar, "DPP needs a VGPR there");
        }
        bits.write(words, value);
    }

    private void writeImmediate(OperandSpec spec, Immediate immediate, Layout layout) {
        long value = immediate.bits();
        if (spec.slot().isImmediate()) {
            BitField bits = layout.get(spec.slot());
            require(
                    spec.type() != ValueType.EXPORT_TARGET || ExportTargets.name((int) value, target.gpu()) != null,
                    "the GPU has no such target");
            boolean signed = spec.type() == ValueType.SIGNED_16 || spec.type() == ValueType.BRANCH;
            boolean fitsSigned = value == (short) value && bits.width() == Short.SIZE;
            require(fitsSigned || (!signed && bits.holds(value)), "an immediate is out of range");
            bits.write(words, (int) value);
            return;
        }
        require(spec.operandClass().allowsInlineConstant(), "a constant stands where only a register can");
        int code = InlineConstants.code(value, spec.type(), target);
        if (code != InlineConstants.NONE && !immediate.forcesLiteral() && spec.slot() != Slot.LITERAL) {
            writeCode(spec, code, layout);
        } else {
            require(InlineConstants.fitsLiteral(value, spec.type(), target), "a constant does not fit a literal");
            writeLiteral(spec, InlineConstants.toLiteral(value, spec.type()), layout);
        }
    }

    private void writeLiteral(OperandSpec spec, int value, Layout layout) {
        boolean hasRoom = Places.hasRoomForLiteral(layout.encoding(), target);
        require(
                hasRoom && spec.operandClass().allowsLiteral() && spec.slot() != Slot.IMMEDIATE,
                "no literal can stand there");
        require(!hasLiteral || (literal == value && unresolved == null), "it has two literals");
        hasLiteral = true;
        literal = value;
        literalWidths |= spec.type().bits();
        if (spec.slot() != Slot.LITERAL) {
            writeCode(spec, RegisterCodes.LITERAL, layout);
        }
    }

    private void writeImageAddresses(GpuInstruction instruction, List<Register> addresses, Layout layout) {
        int count = addresses.size();
        int limit = Places.addressLimit(layout, target);
        require(count >= 2 && count <= limit, "it has too many or too few separate addresses");
        int[] parts = OperandWidths.rayParts(instruction.opcode(), instruction.fields(), target);
        require(parts == null || parts.length == count, "a ray has another number of parts");
        int dwords = 0;
        for (int i = 0; i < count; i++) {
            Register address = addresses.get(i);
            boolean mayBeTuple = i == limit - 1 && target.has(Feature.PARTIAL_NSA);
            boolean fits = parts != null ? address.dwords() == parts[i] : address.dwords() == 1 || mayBeTuple;
            require(address.isVector() && fits, "an address has the wrong width");
            dwords += address.dwords();
            Places.address(layout, i, target).write(words, code(address) - RegisterCodes.FIRST_VGPR);
        }
        require(
                dwords == OperandWidths.imageAddress(instruction.opcode(), instruction.fields(), target),
                "its address has the wrong length");
        if (!Places.alwaysListsAddresses(layout, target)) {
            int moreWords = Math.ceilDiv(count - 1, Integer.BYTES);
            layout.get(EncodingSelector.NSA_WORDS).write(words, moreWords);
            size += moreWords;
        }
    }

    private void writeFields(GpuInstruction instruction, Variant variant, Layout layout) {
        GpuOpcode opcode = instruction.opcode();
        long applicable = FieldRules.applicable(opcode, variant, layout, target);
        long unwritten = instruction.fields().mask() & ~applicable;
        if ((instruction.get(Field.OP_SEL) & ~halvesWritten) == 0) {
            unwritten &= ~Field.OP_SEL.bit();
        }
        if (layout.find(EncodingSelector.HAS_SCALAR_OFFSET) != null) {
            unwritten &= ~Field.KEEPS_ZERO_OFFSET.bit();
        }
        BitField dpp8Mode = layout.find(EncodingSelector.DPP8_MODE);
        if (dpp8Mode != null) {
            dpp8Mode.write(
                    words, instruction.isSet(Field.FETCH_INACTIVE) ? Places.DPP8_FETCHING_INACTIVE : Places.DPP8);
            unwritten &= ~Field.FETCH_INACTIVE.bit();
        }
        if (!variant.takesOpSel() || opcode.is(Flag.MATRIX)) {
            require(
                    instruction.get(Field.OP_SEL_HI) == GpuInstruction.usualHighHalves(opcode),
                    "it cannot select halves");
        }
        if (unwritten != 0) {
            throw new EncodingException("it has no field " + FieldRules.FIELDS[Long.numberOfTrailingZeros(unwritten)]);
        }
        if (layout.encoding() == Encoding.SDWA) {
            // Where there is no choice, it still says that the result is a whole dword.
            applicable |= layout.fieldMask() & Field.DST_SEL.bit();
        }
        for (long rest = applicable; rest != 0; rest &= rest - 1) {
            writeField(instruction, FieldRules.FIELDS[Long.numberOfTrailingZeros(rest)], layout);
        }
    }

    private void writeField(GpuInstruction instruction, Field field, Layout layout) {
        GpuOpcode opcode = instruction.opcode();
        int value = instruction.get(field);
        if (field == Field.OP_SEL_HI && opcode.operandIndex(Slot.SRC2) < 0) {
            // Assemblers set the bit of the missing source.
            value |= 1 << 2;
        }
        if (value == 0) {
            return;
        }
        BitField bits = layout.get(field);
        if (field == Field.OFFSET) {
            require(MemoryOffsets.fits(opcode, value, target), "its offset is out of range");
        } else if (!bits.holds(value) || (value & ~FieldRules.operandBits(opcode, field, target)) != 0) {
            throw new EncodingException(field + " cannot be " + value);
        }
        if (field != Field.OFFSET || opcode.unit() != Unit.SMEM) {
            bits.write(words, value);
        }
    }

    private void writeScalarOffset(GpuInstruction instruction, Layout layout) {
        if (instruction.opcode().operandIndex(Slot.SCALAR_OFFSET) < 0) {
            return;
        }
        int offset = instruction.get(Field.OFFSET);
        BitField offsetBits = layout.get(Field.OFFSET);
        BitField hasOffset = layout.find(EncodingSelector.HAS_OFFSET);
        if (instruction.operand(Slot.SCALAR_OFFSET) instanceof Register register) {
            int code = code(register);
            require(layout.get(Slot.DST).holds(code) && register.dwords() == 1, "its offset must be one SGPR");
            if (hasOffset != null && offset == 0 && !instruction.isSet(Field.KEEPS_ZERO_OFFSET)) {
                offsetBits.write(words, code);
                return;
            }
            require(target.has(Feature.SCALAR_REGISTER_PLUS_OFFSET), "it cannot add both a register and an offset");
            layout.get(Slot.SCALAR_OFFSET).write(words, code);
            set(layout.find(EncodingSelector.HAS_SCALAR_OFFSET));
        } else if (hasOffset == null) {
            layout.get(Slot.SCALAR_OFFSET).write(words, code(Register.NULL));
        }
        int units = target.has(Feature.SCALAR_OFFSET_IN_DWORDS) ? offset / Integer.BYTES : offset;
        if (units < 0 || offsetBits.holds(units)) {
            offsetBits.write(words, units);
            set(hasOffset);
        } else {
            offsetBits.write(words, Places.OFFSET_IN_LITERAL);
            hasLiteral = true;
            literal = units;
        }
    }

    private void writeAddressMode(GpuInstruction instruction, Layout layout) {
        boolean vector = instruction.operand(Slot.ADDRESS) != Off.OFF;
        boolean scalar = instruction.operand(Slot.BASE) != Off.OFF;
        BitField hasAddress = layout.find(EncodingSelector.HAS_ADDRESS);
        boolean isScratch = layout.format() == Format.SCRATCH;
        if (isScratch && vector == scalar) {
            Feature mode = vector ? Feature.SCRATCH_VECTOR_PLUS_SCALAR : Feature.SCRATCH_OFFSET_ONLY;
            require(target.has(mode), "it needs either a vector or a scalar address");
        }
        if (vector) {
            set(hasAddress);
        }
        if (!scalar) {
            boolean useNull = target.has(Feature.NULL_REGISTER) && (vector || !isScratch || hasAddress != null);
            layout.get(Slot.BASE).write(words, useNull ? code(Register.NULL) : Places.NO_BASE);
        }
    }

    private void set(@Nullable BitField flag) {
        if (flag != null) {
            flag.write(words, 1);
        }
    }
}
