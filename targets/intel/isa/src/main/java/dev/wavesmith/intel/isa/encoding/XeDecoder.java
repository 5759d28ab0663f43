package dev.wavesmith.intel.isa.encoding;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeInstruction.Option;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.encoding.XeLayout.Slot;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads instructions. Bytes that are none are a {@link MalformedBinaryException}. */
public final class XeDecoder {
    private final long[] words = new long[2];

    /** Reads the next instruction. The reader has passed it even if it is malformed. */
    public XeInstruction read(ByteReader in) {
        words[0] = in.i64();
        boolean isCompact = XeLayout.COMPACTED.isSet(words);
        words[1] = isCompact ? 0 : in.i64();
        XeOpcode opcode = known(XeOpcode.of(XeLayout.OPCODE.get(words)), "opcode");
        if (isCompact) {
            Compaction.expand(opcode, words);
        }
        XeInstruction instruction = new XeInstruction(opcode, 1, XeOperand.NULL);
        instruction.set(Option.COMPACTED, isCompact);
        instruction.setDependence(known(DependenceCodes.decode(opcode, XeLayout.DEPENDENCE.get(words)), "dependence"));
        if (opcode.form() != XeOpcode.Form.BARE) {
            controls(instruction);
        }
        switch (opcode.form()) {
            case BARE -> {}
            case SYNC -> sync(instruction);
            case JUMP, FORK, CALL -> branch(instruction);
            case SEND -> send(instruction);
            case BASIC -> basic(instruction);
            case TERNARY -> ternary(instruction);
            case SYSTOLIC -> systolic(instruction);
        }
        return instruction;
    }

    private static <T> T known(@Nullable T value, String what) {
        if (value == null) {
            throw new MalformedBinaryException("an instruction has an unknown " + what);
        }
        return value;
    }

    private void controls(XeInstruction instruction) {
        instruction.setChannels(1 << XeLayout.LOG_CHANNELS.get(words));
        instruction.setFirstChannel(XeLayout.CHANNEL_OCTET.get(words) * Byte.SIZE);
        if (instruction.firstChannel() + instruction.channels() > XeGpu.CHANNELS) {
            throw new MalformedBinaryException("an instruction has channels past the last");
        }
        instruction.setFlag(XeLayout.FLAG.get(words));
        instruction.setPredication(XeInstruction.Predication.values()[XeLayout.PREDICATION.get(words)]);
        instruction.set(Option.INVERTED, XeLayout.INVERTED.isSet(words));
        instruction.set(Option.BREAKPOINT, XeLayout.BREAKPOINT.isSet(words));
        instruction.set(Option.NO_MASK, XeLayout.NO_MASK.isSet(words));
        instruction.set(Option.ATOMIC, XeLayout.ATOMIC.isSet(words));
        instruction.set(Option.SATURATE, instruction.opcode().isArithmetic() && XeLayout.SATURATE.isSet(words));
    }

    private Subfunction function(XeInstruction instruction) {
        return known(Subfunction.of(instruction.opcode(), XeLayout.FUNCTION.get(words)), "function");
    }

    private ConditionModifier condition() {
        int code = XeLayout.FUNCTION.get(words);
        return known(
                Arrays.stream(ConditionModifier.values())
                        .filter(condition -> condition.code() == code)
                        .findAny()
                        .orElse(null),
                "condition");
    }

    private boolean isImmediate(Slot slot) {
        return slot.isImmediate() != null && slot.isImmediate().isSet(words);
    }

    private void sync(XeInstruction instruction) {
        Slot slot = XeLayout.BASIC.get(1);
        instruction.setFunction(function(instruction));
        instruction.setSources(new XeOperand[] {isImmediate(slot) ? source(slot) : place(slot, DataType.UW, 0)});
    }

    private void branch(XeInstruction instruction) {
        instruction.set(Option.BRANCH_CONTROL, XeLayout.BRANCH_CONTROL.isSet(words));
        if (instruction.opcode().form() == XeOpcode.Form.CALL) {
            instruction.setDestination(place(XeLayout.BASIC.getFirst(), DataType.UD, 1));
        }
        if (isImmediate(XeLayout.BASIC.get(1))) {
            instruction.setJump(XeLayout.IMMEDIATE.get(words));
            instruction.setTarget(XeLayout.HIGH_IMMEDIATE.get(words));
        } else {
            instruction.setSources(new XeOperand[] {place(XeLayout.BASIC.get(1), DataType.UD, 0)});
        }
    }

    private void send(XeInstruction instruction) {
        instruction.setFunction(function(instruction));
        instruction.set(Option.END_OF_THREAD, XeLayout.SATURATE.isSet(words));
        instruction.setDestination(wholeRegisters(XeLayout.BASIC.getFirst()));
        instruction.setSources(
                new XeOperand[] {wholeRegisters(XeLayout.BASIC.get(1)), wholeRegisters(XeLayout.BASIC.get(2))});
        int extended = XeLayout.EXTENDED.get(words) << XeLayout.EXTENDED_SHIFT;
        int register = -1;
        if (XeLayout.HAS_EXTENDED_REGISTER.isSet(words)) {
            register = XeLayout.EXTENDED_REGISTER.get(words);
            extended &= ~XeLayout.EXTENDED_REGISTER_BITS;
            if (instruction.function() != Subfunction.UGM && XeLayout.BINDLESS_OFFSET.isSet(words)) {
                instruction.set(Option.BINDLESS_OFFSET);
                extended &= ~(1 << 15);
            }
        }
        instruction.setMessage(new XeInstruction.Message(
                XeLayout.DESCRIPTOR.get(words),
                extended,
                register,
                XeLayout.DATA_REGISTERS.get(words),
                XeLayout.DESCRIPTOR_IS_INDIRECT.isSet(words)));
    }

    private XeOperand wholeRegisters(Slot slot) {
        return slot.isGeneral().isSet(words)
                ? XeOperand.general(slot.number().get(words), 0, DataType.UD, 1)
                : XeOperand.NULL;
    }

    private void basic(XeInstruction instruction) {
        int count = instruction.opcode().sources();
        if (instruction.opcode() == XeOpcode.MATH) {
            instruction.setFunction(function(instruction));
            instruction.setCondition(instruction.isMacro() ? ConditionModifier.EO : ConditionModifier.NONE);
            count = instruction.function() == Subfunction.INVM ? 2 : 1;
        }
        Slot slot = XeLayout.BASIC.getFirst();
        int stride = XeLayout.COLUMN_STRIDES.get(slot.columnStride().get(words));
        instruction.setDestination(place(slot, type(slot, 0), stride));
        instruction.setSources(new XeOperand[count]);
        for (int index = 0; index < count; index++) {
            instruction.setSource(index, source(XeLayout.BASIC.get(index + 1)));
        }
        XeOperand first = instruction.source(0);
        if (instruction.function() == null
                && !(first.isImmediate() && first.type().bytes() == Long.BYTES)) {
            instruction.setCondition(condition());
        }
    }

    private DataType type(Slot slot, int floatBit) {
        return known(DataType.of(slot.type().get(words) | floatBit, isImmediate(slot)), "type");
    }

    private XeOperand source(Slot slot) {
        DataType type = type(slot, 0);
        if (isImmediate(slot)) {
            long low = Integer.toUnsignedLong(XeLayout.IMMEDIATE.get(words));
            return XeOperand.immediate(type, (long) XeLayout.HIGH_IMMEDIATE.get(words) << Integer.SIZE | low);
        }
        return region(
                place(slot, type, 0),
                XeLayout.ROW_STRIDES.get(requireNonNull(slot.rowStride()).get(words)),
                1 << requireNonNull(slot.width()).get(words),
                XeLayout.COLUMN_STRIDES.get(slot.columnStride().get(words)),
                requireNonNull(slot.modifiers()).get(words));
    }

    private void ternary(XeInstruction instruction) {
        boolean hasTable = instruction.opcode() == XeOpcode.BFN;
        instruction.setTruthTable(hasTable ? XeLayout.TRUTH_TABLE.get(words) : 0);
        instruction.setCondition(
                hasTable ? XeLayout.TRUTH_CONDITIONS.get(XeLayout.TRUTH_CONDITION.get(words)) : condition());
        int floatBit = XeLayout.TERNARY_IS_FLOAT.get(words) * Byte.SIZE;
        Slot first = XeLayout.TERNARY.getFirst();
        instruction.setDestination(
                place(first, type(first, floatBit), first.columnStride().get(words) + 1));
        instruction.setSources(new XeOperand[3]);
        for (int index = 0; index < instruction.sourceCount(); index++) {
            Slot slot = XeLayout.TERNARY.get(index + 1);
            DataType type = type(slot, floatBit);
            instruction.setSource(
                    index,
                    isImmediate(slot)
                            ? XeOperand.immediate(
                                    type, requireNonNull(slot.shortImmediate()).get(words))
                            : ternarySource(instruction, slot, type));
        }
    }

    private void systolic(XeInstruction instruction) {
        int floatBit = XeLayout.TERNARY_IS_FLOAT.get(words) * Byte.SIZE;
        List<XeOperand> operands = XeLayout.TERNARY.stream()
                .map(slot -> place(slot, known(DataType.of(slot.type().get(words) | floatBit, false), "type"), 1))
                .toList();
        int rightDivision = requireNonNull(XeLayout.TERNARY.get(2).modifiers()).get(words);
        int leftDivision = requireNonNull(XeLayout.TERNARY.get(3).modifiers()).get(words);
        if (1 << XeLayout.LOG_DEPTH.get(words) != XeInstruction.Product.DEPTH
                || rightDivision > 1
                || leftDivision > 1) {
            throw new MalformedBinaryException("a product of matrices has an unknown shape");
        }
        instruction.setDestination(operands.getFirst());
        instruction.setSources(operands.subList(1, operands.size()).toArray(new XeOperand[0]));
        instruction.setProduct(
                new XeInstruction.Product(XeLayout.LAST_ROW.get(words) + 1, rightDivision > 0, leftDivision > 0));
    }

    private XeOperand ternarySource(XeInstruction instruction, Slot slot, DataType type) {
        int modifiers = instruction.opcode() == XeOpcode.BFN
                ? 0
                : requireNonNull(slot.modifiers()).get(words);
        int columns = XeLayout.COLUMN_STRIDES.get(slot.columnStride().get(words));
        if (slot.rowStride() == null || instruction.isMacro()) {
            return region(place(slot, type, 0), columns, 1, 0, modifiers);
        }
        int rows = XeLayout.TERNARY_ROW_STRIDES.get(slot.rowStride().get(words));
        int width = columns == 0 ? 1 : rows == 0 ? instruction.channels() : Math.max(1, rows / columns);
        return region(place(slot, type, 0), rows, width, columns, modifiers);
    }

    private static XeOperand region(XeOperand start, int rows, int width, int columns, int modifiers) {
        boolean negated = (modifiers & 2) != 0;
        boolean absolute = (modifiers & 1) != 0;
        return new XeOperand(
                start.file(), start.number(), start.offset(), start.type(), rows, width, columns, negated, absolute, 0);
    }

    private XeOperand place(Slot slot, DataType type, int stride) {
        XeLayout.Indirection indirection = slot.indirection();
        if (indirection != null && indirection.isIndirect().isSet(words)) {
            int unused = Integer.SIZE - XeLayout.INDIRECT_OFFSET_BITS;
            int offset = indirection.offset().get(words) << slot.offsetShift() << unused >> unused;
            return XeOperand.of(XeOperand.File.INDIRECT, indirection.word().get(words), offset, type, stride);
        }
        int number = slot.number().get(words);
        int offset = slot.offset().get(words) << slot.offsetShift();
        if (slot.isGeneral().isSet(words)) {
            return XeOperand.general(number, offset, type, stride);
        }
        known(ArchitectureRegister.of(number), "register");
        return XeOperand.of(XeOperand.File.ARCHITECTURE, number, offset, type, stride);
    }
}
