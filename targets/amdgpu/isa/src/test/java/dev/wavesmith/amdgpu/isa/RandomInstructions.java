package dev.wavesmith.amdgpu.isa;

import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes seeded instructions for a row of the table, by proposing operands and fields until the encoder takes them. */
final class RandomInstructions {
    private static final int ATTEMPTS = 20_000;
    private static final int LITERAL = 0x4321_8765;
    private static final long DOUBLE_LITERAL = (long) LITERAL << Integer.SIZE;
    private static final List<Field> FLAGS = List.of(
            Field.GLC,
            Field.SLC,
            Field.DLC,
            Field.SC1,
            Field.SCOPE,
            Field.CBSZ,
            Field.ABID,
            Field.BLGP,
            Field.INDEX_KEY,
            Field.SCALE_BYTE_LOW,
            Field.SCALE_BYTE_HIGH,
            Field.TRUTH_TABLE_HIGH,
            Field.DONE,
            Field.VALID_MASK,
            Field.COMPRESSED,
            Field.ROW,
            Field.HIGH,
            Field.WAIT_EXP,
            Field.WAIT_VDST,
            Field.WAIT_VSRC,
            Field.OFFEN,
            Field.IDXEN,
            Field.UNORM,
            Field.DA,
            Field.CLAMP,
            Field.BOUND_CTRL,
            Field.FETCH_INACTIVE);
    private static final int[] DPP_CONTROLS = {0x1b, 0xe4, 0x101, 0x11f, 0x123, 0x140, 0x141};

    private static final int[] SWIZZLES = {0x801b, 0x41f, 0x1c1f, 0x3e, 0x907};

    private final Target target;
    private final Encoder encoder;
    private final Random random = new Random(1);

    RandomInstructions(Target target) {
        this.target = target;
        this.encoder = new Encoder(target);
    }

    /** Null if no proposal could be encoded. */
    @Nullable
    GpuInstruction next(GpuOpcode opcode, Encoding encoding) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            GpuInstruction instruction = propose(opcode, encoding);
            if (encoding == Encoding.DUAL) {
                GpuInstruction other = propose(GpuOpcode.V_MUL_F32, encoding);
                instruction = random.nextBoolean()
                        ? GpuInstruction.dual(instruction, other)
                        : GpuInstruction.dual(other, instruction);
            }
            if (encoder.canEncode(instruction)) {
                return withModifiers(instruction);
            }
        }
        return null;
    }

    private GpuInstruction propose(GpuOpcode opcode, Encoding encoding) {
        Fields fields = shapingFields(opcode);
        boolean hasBase = random.nextBoolean();
        List<GpuOperand> operands = new ArrayList<>();
        for (OperandSpec spec : opcode.operands()) {
            int dwords = OperandWidths.dwords(opcode, spec, fields, hasBase, target);
            if (spec.isTied() && operands.getFirst() != Off.OFF) {
                operands.add(operands.getFirst());
            } else if (spec.isOptional()
                    && (dwords == 0 || (spec.slot() == Slot.BASE ? !hasBase : random.nextBoolean()))) {
                operands.add(Off.OFF);
            } else if (opcode.unit() == Unit.IMAGE
                    && spec.slot() == Slot.ADDRESS
                    && dwords > 1
                    && random.nextBoolean()) {
                operands.add(addresses(dwords, OperandWidths.rayParts(opcode, fields, target)));
            } else {
                operands.add(operand(opcode, spec, dwords));
            }
        }
        return new GpuInstruction(opcode, encoding, operands, fields);
    }

    /** The fields that decide which operands there are, and how wide. */
    private Fields shapingFields(GpuOpcode opcode) {
        Fields fields = Fields.NONE;
        if (opcode.is(Flag.ATOMIC) && opcode.unit() != Unit.LDS) {
            fields = fields.with(
                    target.has(Feature.TEMPORAL_HINTS) ? Field.TH : Field.GLC,
                    opcode.name().contains("CSUB") ? 1 : random.nextInt(2));
        }
        if (opcode.unit() == Unit.BUFFER && opcode.accessesMemory()) {
            fields = fields.with(Field.OFFEN, random.nextInt(2)).with(Field.IDXEN, random.nextInt(2));
        }
        if (opcode.unit() == Unit.LDS && opcode.name().matches(".*_(GWS|ORDERED|GS_REG)_.*")) {
            fields = fields.with(Field.GDS, 1);
        }
        return opcode.unit() == Unit.IMAGE ? imageFields(opcode, fields) : fields;
    }

    private Fields imageFields(GpuOpcode opcode, Fields fields) {
        if (opcode.is(Flag.IMAGE_RAY) || opcode.is(Flag.IMAGE_RAY_64)) {
            return fields.with(Field.DMASK, 0xf)
                    .with(Field.UNORM, target.has(Feature.TEMPORAL_HINTS) ? 0 : 1)
                    .with(Field.R128, 1);
        }
        int mask =
                opcode.is(Flag.ATOMIC) ? 3 : opcode.is(Flag.GATHERS) ? 1 << random.nextInt(4) : random.nextInt(1, 16);
        if (!target.has(Feature.IMAGE_DIMENSION)) {
            return fields.with(Field.DMASK, mask);
        }
        int dimension = opcode.name().contains("MSAA") ? 6 : random.nextInt(6);
        return fields.with(Field.DMASK, mask).with(Field.DIM, dimension).with(Field.A16, random.nextInt(2));
    }

    private GpuOperand operand(GpuOpcode opcode, OperandSpec spec, int dwords) {
        OperandClass allowed = spec.operandClass();
        if (spec.slot().isImmediate()) {
            return Immediate.of(immediate(spec.type()));
        }
        if (opcode.name().startsWith("S_WAITCNT_")) {
            return Register.NULL;
        }
        if (spec.isLaneMask() && random.nextBoolean()) {
            return spec.isResult() && opcode.is(Flag.WRITES_EXEC) && random.nextBoolean()
                    ? target.exec()
                    : target.vcc();
        }
        if (allowed == OperandClass.IMMEDIATE || (allowed.allowsInlineConstant() && random.nextInt(4) == 0)) {
            return Immediate.of(constant(spec));
        }
        if (allowed.allowsVgpr() && (!allowed.allowsSgpr() || random.nextInt(3) > 0)) {
            // A result never overlaps a source, which some opcodes forbid.
            RegisterFile file =
                    target.has(Feature.AGPRS) && random.nextInt(3) == 0 ? RegisterFile.AGPR : RegisterFile.VGPR;
            return new Register(file, spec.isResult() ? random.nextInt(114, 126) : random.nextInt(80), dwords);
        }
        return dwords == 1 && random.nextInt(8) == 0 ? Register.VCC_HI : Register.sgpr(random.nextInt(20) * 4, dwords);
    }

    /** Some single registers, and perhaps a tuple for the rest. */
    private RegisterList addresses(int dwords, int[] rayParts) {
        if (rayParts != null) {
            return new RegisterList(IntStream.of(rayParts)
                    .mapToObj(width -> Register.vgpr(random.nextInt(200), width))
                    .toList());
        }
        int singles = random.nextBoolean() ? dwords - 1 : Math.min(dwords - 1, random.nextInt(3, 5));
        List<Register> addresses = new ArrayList<>(
                random.ints(singles, 0, 200).mapToObj(Register::vgpr).toList());
        addresses.add(Register.vgpr(random.nextInt(200), dwords - singles));
        return new RegisterList(addresses);
    }

    private long immediate(ValueType type) {
        return switch (type) {
            case WAIT_COUNTS ->
                new WaitCounts(random.nextInt(70), random.nextInt(9), random.nextInt(20)).pack(target.gpu());
            case ALU_DELAY -> random.nextInt(12) | random.nextInt(6) << 4 | random.nextInt(12) << 7;
            case HARDWARE_REGISTER, DEPENDENCY_COUNTS, UNSIGNED_16 -> random.nextInt(0x10000);
            case EXPORT_TARGET, ATTRIBUTE -> random.nextInt(64);
            case VERTEX -> random.nextInt(3);
            case SIGNED_16 -> (short) random.nextInt();
            default -> random.nextInt(16);
        };
    }

    private long constant(OperandSpec spec) {
        ValueType type = spec.type();
        // Where there is no inline half, the assembler still makes one of a small literal.
        boolean lacksInline = type == ValueType.F16 && !target.has(Feature.INSTRUCTIONS_16_BIT);
        if (spec.slot() == Slot.LITERAL || lacksInline || random.nextInt(3) == 0) {
            return InlineConstants.fromLiteral(type.bits() == Short.SIZE ? LITERAL >> Short.SIZE : LITERAL, type);
        }
        return type.isFloat() && random.nextBoolean()
                ? InlineConstants.value(InlineConstants.FIRST_FLOAT_CODE + random.nextInt(8), type, target)
                : random.nextInt(-16, 65);
    }

    private GpuInstruction withModifiers(GpuInstruction plain) {
        GpuInstruction instruction = plain;
        GpuOpcode opcode = plain.opcode();
        if (plain.operands().isEmpty() || opcode.is(Flag.IMAGE_RAY) || opcode.is(Flag.IMAGE_RAY_64)) {
            return plain;
        }
        for (Field flag : FLAGS) {
            // The assembler quietly drops these from some atomics.
            instruction = (flag == Field.DLC || flag == Field.SC1) && opcode.is(Flag.ATOMIC)
                    ? instruction
                    : maybe(instruction, flag, 1);
        }
        // The assembler prints a double's literal with modifiers in a way that it cannot read.
        boolean hasDouble = plain.operands().stream()
                .anyMatch(operand -> operand instanceof Immediate constant && constant.bits() == DOUBLE_LITERAL);
        for (Field field : hasDouble
                ? List.<Field>of()
                : List.of(Field.NEG, Field.ABS, Field.NEG_HI, Field.SEXT, Field.OP_SEL_HI)) {
            instruction = maybe(instruction, field, random.nextInt(8));
        }
        for (Field field : List.of(Field.DST_SEL, Field.SRC0_SEL, Field.SRC1_SEL, Field.ROW_MASK, Field.BANK_MASK)) {
            instruction = maybe(instruction, field, random.nextInt(7));
        }
        for (Field field : List.of(Field.OFFSET0, Field.OFFSET1, Field.LANE_SELECTS, Field.TRUTH_TABLE_LOW)) {
            instruction = maybe(instruction, field, random.nextInt(64));
        }
        instruction = maybe(instruction, Field.FORMAT, random.nextInt(128));
        instruction = maybe(instruction, Field.TH, random.nextInt(4));
        instruction = maybe(instruction, Field.OMOD, random.nextInt(4));
        instruction = maybe(instruction, Field.OP_SEL, random.nextInt(16));
        instruction = maybe(instruction, Field.DST_UNUSED, random.nextInt(3));
        instruction = maybe(instruction, Field.DPP_CTRL, DPP_CONTROLS[random.nextInt(DPP_CONTROLS.length)]);
        if (opcode == GpuOpcode.DS_SWIZZLE_B32) {
            // Many offsets mean the same pattern, and the assembler picks one of them.
            return instruction.with(Field.OFFSET, SWIZZLES[random.nextInt(SWIZZLES.length)]);
        }
        int limit = random.nextBoolean() ? MemoryOffsets.min(opcode, target) : MemoryOffsets.max(opcode, target);
        return maybe(maybe(instruction, Field.OFFSET, 4 * random.nextInt(500)), Field.OFFSET, limit);
    }

    private GpuInstruction maybe(GpuInstruction instruction, Field field, int value) {
        GpuInstruction changed = instruction.with(field, value);
        return random.nextInt(3) == 0 && encoder.canEncode(changed) ? changed : instruction;
    }
}
