package dev.wavesmith.intel.isa.encoding;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeInstruction.Option;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.encoding.XeLayout.Slot;

/** Turns instructions into bytes. A value that its field cannot hold is an {@link IllegalArgumentException}. */
public final class XeEncoder {
    public static final int FULL_BYTES = 16;
    public static final int COMPACT_BYTES = 8;

    private final long[] words = new long[2];

    /** Appends an instruction, in the short form if it is marked so. */
    public void write(XeInstruction instruction, ByteWriter out) {
        encode(instruction);
        if (!instruction.has(Option.COMPACTED)) {
            out.u64(words[0]);
            out.u64(words[1]);
            return;
        }
        long compact = Compaction.compact(instruction.opcode(), words);
        if (compact == Compaction.IMPOSSIBLE) {
            throw new IllegalArgumentException(instruction.opcode() + " has no short form with these operands");
        }
        out.u64(compact);
    }

    public boolean hasShortForm(XeInstruction instruction) {
        if (!Compaction.hasShortForm(instruction.opcode())) {
            return false;
        }
        encode(instruction);
        return Compaction.compact(instruction.opcode(), words) != Compaction.IMPOSSIBLE;
    }

    private void encode(XeInstruction instruction) {
        words[0] = 0;
        words[1] = 0;
        XeLayout.OPCODE.put(words, instruction.opcode().number());
        XeLayout.DEPENDENCE.put(words, DependenceCodes.encode(instruction.opcode(), instruction.dependence()));
        if (instruction.opcode().form() != XeOpcode.Form.BARE) {
            controls(instruction);
        }
        switch (instruction.opcode().form()) {
            case BARE -> {}
            case SYNC -> sync(instruction.source(0));
            case JUMP, FORK, CALL -> branch(instruction);
            case SEND -> send(instruction, requireNonNull(instruction.message()));
            case BASIC -> basic(instruction);
            case TERNARY -> ternary(instruction);
            case SYSTOLIC -> systolic(instruction, requireNonNull(instruction.product()));
        }
    }

    private void controls(XeInstruction instruction) {
        XeLayout.LOG_CHANNELS.put(words, Integer.numberOfTrailingZeros(instruction.channels()));
        XeLayout.CHANNEL_OCTET.put(words, instruction.firstChannel() / Byte.SIZE);
        XeLayout.FLAG.put(words, instruction.flag());
        XeLayout.PREDICATION.put(words, instruction.predication().ordinal());
        XeLayout.INVERTED.put(words, instruction.has(Option.INVERTED));
        XeLayout.BREAKPOINT.put(words, instruction.has(Option.BREAKPOINT));
        XeLayout.NO_MASK.put(words, instruction.has(Option.NO_MASK));
        XeLayout.ATOMIC.put(words, instruction.has(Option.ATOMIC));
        XeLayout.SATURATE.put(words, instruction.has(Option.SATURATE) || instruction.has(Option.END_OF_THREAD));
        if (instruction.function() != null) {
            XeLayout.FUNCTION.put(words, instruction.function().number());
        } else if (instruction.opcode() == XeOpcode.BFN) {
            XeLayout.TRUTH_TABLE.put(words, instruction.truthTable());
            XeLayout.TRUTH_CONDITION.put(words, XeLayout.TRUTH_CONDITIONS.indexOf(instruction.condition()));
        } else {
            XeLayout.FUNCTION.put(words, instruction.condition().code());
        }
    }

    private void sync(XeOperand source) {
        XeLayout.BASIC.getFirst().columnStride().put(words, 1);
        if (source.isImmediate()) {
            source(XeLayout.BASIC.get(1), source);
        } else {
            place(XeLayout.BASIC.get(1), source);
        }
    }

    private void branch(XeInstruction instruction) {
        XeLayout.BRANCH_CONTROL.put(words, instruction.has(Option.BRANCH_CONTROL));
        if (instruction.opcode().form() == XeOpcode.Form.CALL) {
            place(XeLayout.BASIC.getFirst(), instruction.destination());
        }
        if (instruction.sourceCount() > 0) {
            place(XeLayout.BASIC.get(1), instruction.source(0));
            return;
        }
        requireNonNull(XeLayout.BASIC.get(1).isImmediate()).put(words, true);
        XeLayout.IMMEDIATE.put(words, instruction.jump());
        if (instruction.opcode().form() == XeOpcode.Form.FORK) {
            requireNonNull(XeLayout.BASIC.get(2).isImmediate()).put(words, true);
            XeLayout.HIGH_IMMEDIATE.put(words, instruction.target());
        }
    }

    private void send(XeInstruction instruction, XeInstruction.Message message) {
        place(XeLayout.BASIC.get(0), instruction.destination());
        place(XeLayout.BASIC.get(1), instruction.source(0));
        place(XeLayout.BASIC.get(2), instruction.source(1));
        XeLayout.DESCRIPTOR.put(words, message.descriptor());
        XeLayout.DESCRIPTOR_IS_INDIRECT.put(words, message.isIndirect());
        XeLayout.EXTENDED.put(words, message.extended() >>> XeLayout.EXTENDED_SHIFT);
        XeLayout.DATA_REGISTERS.put(words, message.dataRegisters());
        if (message.extendedRegister() >= 0) {
            XeLayout.HAS_EXTENDED_REGISTER.put(words, true);
            XeLayout.EXTENDED_REGISTER.put(words, message.extendedRegister());
            XeLayout.BINDLESS_OFFSET.put(words, instruction.has(Option.BINDLESS_OFFSET));
        }
    }

    private void basic(XeInstruction instruction) {
        Slot slot = XeLayout.BASIC.getFirst();
        place(slot, instruction.destination());
        slot.type().put(words, instruction.destination().type().code());
        slot.columnStride()
                .put(
                        words,
                        XeLayout.COLUMN_STRIDES.indexOf(
                                instruction.destination().rowStride()));
        for (int index = 0; index < instruction.sourceCount(); index++) {
            XeOperand source = instruction.source(index);
            if (source.isImmediate() && index < instruction.sourceCount() - 1) {
                throw new IllegalArgumentException("only the last source may be an immediate");
            }
            source(XeLayout.BASIC.get(index + 1), source);
        }
    }

    private void source(Slot slot, XeOperand source) {
        slot.type().put(words, source.type().code());
        if (source.isImmediate()) {
            requireNonNull(slot.isImmediate()).put(words, true);
            int bits = (int) source.bits();
            boolean isWord =
                    source.type().bytes() == Short.BYTES && !source.type().isVector();
            XeLayout.IMMEDIATE.put(words, isWord ? bits << Short.SIZE | (bits & 0xffff) : bits);
            if (source.type().bytes() == Long.BYTES) {
                XeLayout.HIGH_IMMEDIATE.put(words, (int) (source.bits() >>> Integer.SIZE));
            }
            return;
        }
        place(slot, source);
        modifiers(slot, source);
        requireNonNull(slot.rowStride()).put(words, XeLayout.ROW_STRIDES.indexOf(source.rowStride()));
        requireNonNull(slot.width()).put(words, Integer.numberOfTrailingZeros(source.width()));
        slot.columnStride().put(words, XeLayout.COLUMN_STRIDES.indexOf(source.columnStride()));
    }

    private void ternary(XeInstruction instruction) {
        Slot slot = XeLayout.TERNARY.getFirst();
        XeOperand destination = instruction.destination();
        XeLayout.TERNARY_IS_FLOAT.put(words, destination.type().isFloat());
        slot.type().put(words, destination.type().code() % Byte.SIZE);
        slot.columnStride().put(words, destination.rowStride() - 1);
        place(slot, destination);
        for (int index = 0; index < instruction.sourceCount(); index++) {
            ternarySource(XeLayout.TERNARY.get(index + 1), instruction.source(index), instruction.isMacro());
        }
    }

    /** The fields of the modifiers say into how many elements a byte of each factor divides. */
    private void systolic(XeInstruction instruction, XeInstruction.Product product) {
        XeLayout.TERNARY_IS_FLOAT.put(words, instruction.destination().type().isFloat());
        XeLayout.LOG_DEPTH.put(words, Integer.numberOfTrailingZeros(XeInstruction.Product.DEPTH));
        XeLayout.LAST_ROW.put(words, product.rows() - 1);
        for (int index = 0; index < XeLayout.TERNARY.size(); index++) {
            XeOperand operand = index == 0 ? instruction.destination() : instruction.source(index - 1);
            XeLayout.TERNARY.get(index).type().put(words, operand.type().code() % Byte.SIZE);
            place(XeLayout.TERNARY.get(index), operand);
        }
        requireNonNull(XeLayout.TERNARY.get(2).modifiers()).put(words, product.rightHasNibbles());
        requireNonNull(XeLayout.TERNARY.get(3).modifiers()).put(words, product.leftHasNibbles());
    }

    /** There is no width: it is the ratio of the strides. */
    private void ternarySource(Slot slot, XeOperand source, boolean isMacro) {
        slot.type().put(words, source.type().code() % Byte.SIZE);
        if (source.isImmediate()) {
            if (slot.shortImmediate() == null || source.type().bytes() != Short.BYTES) {
                throw new IllegalArgumentException("only the first and the third source may be immediates, of 16 bits");
            }
            requireNonNull(slot.isImmediate()).put(words, true);
            slot.shortImmediate().put(words, (int) source.bits() & 0xffff);
            return;
        }
        place(slot, source);
        modifiers(slot, source);
        if (isMacro && slot.rowStride() != null) {
            slot.rowStride().put(words, XeLayout.TERNARY_ROW_STRIDES.indexOf(XeLayout.MACRO_ROW_STRIDE));
        }
        if (isMacro || slot.rowStride() == null) {
            slot.columnStride().put(words, XeLayout.COLUMN_STRIDES.indexOf(source.rowStride()));
        } else {
            slot.rowStride().put(words, XeLayout.TERNARY_ROW_STRIDES.indexOf(source.rowStride()));
            slot.columnStride().put(words, XeLayout.COLUMN_STRIDES.indexOf(source.columnStride()));
        }
    }

    private void modifiers(Slot slot, XeOperand source) {
        requireNonNull(slot.modifiers()).put(words, (source.negated() ? 2 : 0) | (source.absolute() ? 1 : 0));
    }

    private void place(Slot slot, XeOperand operand) {
        if (operand.file() == XeOperand.File.VIRTUAL || (operand.offset() & slot.offsetShift()) != 0) {
            throw new IllegalArgumentException("there is no encoding of " + operand);
        }
        if (operand.file() == XeOperand.File.INDIRECT) {
            XeLayout.Indirection indirection = requireNonNull(slot.indirection());
            int offset = operand.offset() & (1 << XeLayout.INDIRECT_OFFSET_BITS) - 1;
            indirection.isIndirect().put(words, true);
            indirection.word().put(words, operand.number());
            indirection.offset().put(words, offset >> slot.offsetShift());
        } else {
            slot.isGeneral().put(words, operand.file() == XeOperand.File.GENERAL);
            slot.number().put(words, operand.number());
            slot.offset().put(words, operand.offset() >> slot.offsetShift());
        }
    }
}
