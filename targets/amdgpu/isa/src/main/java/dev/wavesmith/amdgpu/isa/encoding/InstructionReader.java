package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Format;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.OperandClass;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.OperandWidths;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.amdgpu.isa.Variant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes one instruction whose layout and opcode are known: its fields first, since they decide operands' widths. */
final class InstructionReader {
    private static final List<Field> CHANGING_FIELDS = List.of(Field.OP_SEL, Field.LDS);

    private final Target target;
    private final RegisterCodes codes;
    private final Layout layout;
    private final GpuOpcode opcode;
    private final int[] words;
    private Fields fields = Fields.NONE;
    private int moreWords;

    InstructionReader(Target target, RegisterCodes codes, Layout layout, GpuOpcode opcode, int[] words) {
        this.target = target;
        this.codes = codes;
        this.layout = layout;
        this.opcode = opcode;
        this.words = words;
    }

    @Nullable
    DecodedInstruction read(Variant variant) {
        if (!readFields(variant) || hasUnknownModifier(variant)) {
            return null;
        }
        List<GpuOperand> operands = new ArrayList<>(opcode.operands().size());
        for (OperandSpec spec : opcode.operands()) {
            GpuOperand operand =
                    spec.isTied() && operands.getFirst() != Off.OFF ? operands.getFirst() : readOperand(spec);
            if (operand == null) {
                return null;
            }
            operands.add(operand);
        }
        GpuInstruction instruction = new GpuInstruction(opcode, layout.encoding(), List.copyOf(operands), fields);
        return new DecodedInstruction(instruction, (layout.words() + moreWords) * Integer.BYTES);
    }

    private boolean readFields(Variant variant) {
        for (long rest = FieldRules.applicable(opcode, variant, layout, target); rest != 0; rest &= rest - 1) {
            Field field = FieldRules.FIELDS[Long.numberOfTrailingZeros(rest)];
            BitField bits = layout.get(field);
            boolean signed = field == Field.OFFSET && MemoryOffsets.min(opcode, target) < 0;
            fields = fields.with(
                    field,
                    signed ? bits.readSigned(words) : bits.read(words) & FieldRules.operandBits(opcode, field, target));
        }
        BitField dpp8Mode = layout.find(EncodingSelector.DPP8_MODE);
        int mode = dpp8Mode == null ? Places.DPP8 : dpp8Mode.read(words);
        if (mode == Places.DPP8_FETCHING_INACTIVE) {
            fields = fields.with(Field.FETCH_INACTIVE, 1);
        }
        return mode == Places.DPP8 || mode == Places.DPP8_FETCHING_INACTIVE;
    }

    /** Such a bit changes what the instruction does in a way that the table does not describe. */
    private boolean hasUnknownModifier(Variant variant) {
        boolean sharesBits = opcode.operandIndex(Slot.CARRY_OUT) >= 0
                || opcode.is(Flag.SPARSE)
                || (opcode.is(Flag.CROSS_LANE) && layout.find(Field.BOUND_CTRL) != null);
        long unknown = sharesBits ? 0 : ~FieldRules.applicable(opcode, variant, layout, target);
        for (Field field : CHANGING_FIELDS) {
            BitField bits = layout.find(field);
            if (bits != null && (unknown & field.bit()) != 0 && bits.read(words) != 0) {
                return true;
            }
        }
        return false;
    }

    private @Nullable GpuOperand readOperand(OperandSpec spec) {
        if (spec.isLaneMask() && impliesMask(spec)) {
            return Places.impliedMask(opcode, spec, target);
        }
        if (spec.slot() == Slot.SCALAR_OFFSET && opcode.unit() == Unit.SMEM) {
            return readScalarOffset();
        }
        if (spec.isOptional() && opcode.unit() == Unit.EXPORT) {
            int component = opcode.operandIndex(spec.slot()) - 1;
            boolean isThere = (layout.get(EncodingSelector.EXPORTED).read(words) >> component & 1) != 0;
            return isThere
                    ? Register.vgpr(Places.exported(layout, component, fields.has(Field.COMPRESSED))
                            .read(words))
                    : Off.OFF;
        }
        if (spec.isOptional() && isOmitted(spec)) {
            return Off.OFF;
        }
        if (spec.slot() == Slot.LITERAL) {
            return Immediate.of(readLiteral(spec));
        }
        BitField bits = layout.get(spec.slot());
        if (spec.slot().isImmediate()) {
            boolean signed = spec.type() == ValueType.SIGNED_16 || spec.type() == ValueType.BRANCH;
            return Immediate.of(signed ? bits.readSigned(words) : bits.read(words));
        }
        if (spec.slot() == Slot.ADDRESS && opcode.unit() == Unit.IMAGE && listsAddresses(spec)) {
            return readImageAddresses();
        }
        int value = bits.read(words);
        if (layout.format() == Format.VOPD_Y && spec.isResult()) {
            value = value << 1 | (isSet(EncodingSelector.FIRST_RESULT) ? 0 : 1);
        }
        return operand(
                spec,
                Places.holdsVgprNumber(bits, spec)
                        ? RegisterCodes.FIRST_VGPR + value
                        : value << Places.droppedBits(bits));
    }

    private boolean impliesMask(OperandSpec spec) {
        return Places.isExecResult(opcode, spec, target)
                || !(layout.encoding().isLong() || isSet(EncodingSelector.HAS_RESULT));
    }

    private boolean isOmitted(OperandSpec spec) {
        if (spec.isResult()) {
            return opcode.is(Flag.ATOMIC) ? !fields.asksForOldValue() : fields.has(Field.LDS);
        }
        if (spec.slot() == Slot.BASE) {
            return !hasScalarBase();
        }
        if (opcode.unit() != Unit.SCRATCH) {
            return dwords(spec) == 0;
        }
        if (layout.find(EncodingSelector.HAS_ADDRESS) != null) {
            return !isSet(EncodingSelector.HAS_ADDRESS);
        }
        return hasScalarBase()
                || (target.has(Feature.SCRATCH_OFFSET_ONLY)
                        && layout.get(Slot.BASE).read(words) == Places.NO_BASE);
    }

    private boolean hasScalarBase() {
        BitField bits = layout.find(Slot.BASE);
        return bits != null && bits.read(words) != Places.NO_BASE && bits.read(words) != codes.code(Register.NULL);
    }

    private int dwords(OperandSpec spec) {
        return OperandWidths.dwords(opcode, spec, fields, hasScalarBase(), target);
    }

    private @Nullable GpuOperand operand(OperandSpec spec, int code) {
        OperandClass allowed = spec.operandClass();
        if (code == RegisterCodes.LITERAL) {
            return allowed.allowsLiteral() && Places.hasRoomForLiteral(layout.encoding(), target)
                    ? literalOperand(spec)
                    : null;
        }
        if (InlineConstants.isCode(code, target)) {
            return allowed.allowsInlineConstant()
                    ? Immediate.of(InlineConstants.value(code, spec.type(), target))
                    : null;
        }
        boolean isVector = code >= RegisterCodes.FIRST_VGPR;
        if (isVector ? !allowed.allowsVgpr() : !allowed.allowsSgpr()) {
            return null;
        }
        if (isVector && !layout.encoding().isLong() && spec.isHalf(opcode, target) && (code & Places.HIGH_HALF) != 0) {
            fields = fields.with(Field.OP_SEL, fields.get(Field.OP_SEL) | spec.fieldBit());
            return codes.register(code - Places.HIGH_HALF, 1);
        }
        Register register = codes.register(code, dwords(spec));
        BitField agprBit = Places.agprBit(layout, opcode, spec);
        boolean isAgpr = agprBit == null ? Places.isAlwaysAgpr(layout, opcode, spec) : agprBit.read(words) != 0;
        return register != null && isVector && isAgpr
                ? new Register(RegisterFile.AGPR, register.index(), register.dwords())
                : register;
    }

    private Immediate literalOperand(OperandSpec spec) {
        long bits = readLiteral(spec);
        return new Immediate(bits, InlineConstants.isInline(bits, spec.type(), target));
    }

    private long readLiteral(OperandSpec spec) {
        moreWords = 1;
        int literal = words[layout.words()];
        return InlineConstants.fromLiteral(spec.type().bits() == Short.SIZE ? literal & 0xffff : literal, spec.type());
    }

    private boolean listsAddresses(OperandSpec spec) {
        return isSet(EncodingSelector.NSA_WORDS) || (Places.alwaysListsAddresses(layout, target) && dwords(spec) > 1);
    }

    private @Nullable GpuOperand readImageAddresses() {
        boolean grows = !Places.alwaysListsAddresses(layout, target);
        moreWords = grows ? layout.get(EncodingSelector.NSA_WORDS).read(words) : 0;
        int dwords = OperandWidths.imageAddress(opcode, fields, target);
        int[] parts = OperandWidths.rayParts(opcode, fields, target);
        int count = parts != null
                ? parts.length
                : Math.min(dwords, grows ? 1 + moreWords * Integer.BYTES : Places.addressLimit(layout, target));
        if (count < dwords && !target.has(Feature.PARTIAL_NSA)) {
            return null;
        }
        List<Register> addresses = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            BitField bits = Places.address(layout, i, target);
            Register address = codes.register(
                    RegisterCodes.FIRST_VGPR + bits.read(words),
                    parts != null ? parts[i] : i == count - 1 ? dwords - i : 1);
            if (address == null) {
                return null;
            }
            addresses.add(address);
        }
        return new RegisterList(addresses);
    }

    /** Also settles {@link Field#OFFSET}, whose bits may name the register. */
    private @Nullable GpuOperand readScalarOffset() {
        int offset = fields.get(Field.OFFSET);
        if (layout.find(EncodingSelector.HAS_OFFSET) == null) {
            int code = layout.get(Slot.SCALAR_OFFSET).read(words);
            boolean showsOffset = offset != 0 || target.has(Feature.WIDE_OFFSETS);
            return code == codes.code(Register.NULL) && showsOffset ? Off.OFF : codes.register(code, 1);
        }
        boolean inDwords = target.has(Feature.SCALAR_OFFSET_IN_DWORDS);
        if (inDwords && !isSet(EncodingSelector.HAS_OFFSET) && offset == Places.OFFSET_IN_LITERAL) {
            moreWords = 1;
            fields = fields.with(Field.OFFSET, words[layout.words()] * Integer.BYTES);
            return Off.OFF;
        }
        fields = fields.with(
                Field.OFFSET, !isSet(EncodingSelector.HAS_OFFSET) ? 0 : inDwords ? offset * Integer.BYTES : offset);
        if (isSet(EncodingSelector.HAS_SCALAR_OFFSET)) {
            fields = fields.with(Field.KEEPS_ZERO_OFFSET, fields.has(Field.OFFSET) ? 0 : 1);
            return codes.register(layout.get(Slot.SCALAR_OFFSET).read(words), 1);
        }
        return isSet(EncodingSelector.HAS_OFFSET) ? Off.OFF : codes.register(offset & Byte.MAX_VALUE, 1);
    }

    private boolean isSet(EncodingSelector selector) {
        BitField bits = layout.find(selector);
        return bits != null && bits.read(words) != 0;
    }
}
