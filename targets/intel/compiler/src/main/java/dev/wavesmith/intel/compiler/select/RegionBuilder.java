package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction.Option;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.Instruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Appends instructions, with the copies that the hardware's restrictions on their operands call for. */
final class RegionBuilder {
    /** So many constants stay in registers from a function's start: four registers' worth. Others are made in each block. */
    private static final int MOST_LASTING_CONSTANTS = 64;

    final KernelCode code;
    final int channels;
    /** What runs once, before the function's first block. */
    final List<KernelInstruction> preamble;

    KernelBlock block;

    @Nullable
    Instruction origin;

    private final Map<XeOperand, XeOperand> lasting = new HashMap<>();
    private final Map<XeOperand, XeOperand> passing = new HashMap<>();
    /** The move of a pair of constants whose second is still free. */
    private @Nullable KernelInstruction halfPair;

    RegionBuilder(KernelCode code, KernelBlock first) {
        this.code = code;
        channels = code.channels();
        block = first;
        preamble = first.instructions();
    }

    void enter(KernelBlock next) {
        block = next;
        passing.clear();
    }

    static XeOperand number(long value) {
        return XeOperand.immediate(DataType.D, value);
    }

    static boolean is(XeOperand operand, long value) {
        return operand.isImmediate() && operand.as(DataType.D).bits() == value;
    }

    static boolean areScalar(XeOperand... operands) {
        for (XeOperand operand : operands) {
            if (!operand.isScalar()) {
                return false;
            }
        }
        return true;
    }

    /** A new register for one value, or for one in each channel. */
    XeOperand register(DataType type, boolean isScalar) {
        int slot = Math.max(type.bytes(), Integer.BYTES);
        return code.newRegister(isScalar ? slot : slot * channels, !isScalar)
                .region(0, type, isScalar ? 0 : slot / type.bytes());
    }

    /** New registers for a message. */
    XeOperand payload(int bytes, DataType type, boolean isScalar) {
        return code.newRegister(bytes, true).region(0, type, isScalar ? 0 : 1);
    }

    KernelInstruction add(KernelInstruction instruction) {
        instruction.setOrigin(origin);
        block.instructions().add(instruction);
        return instruction;
    }

    XeOperand compute(XeOpcode opcode, DataType type, XeOperand... sources) {
        XeOperand result = register(type, areScalar(sources));
        emit(opcode, result, sources);
        return result;
    }

    /** A value in a register of its own, without modifiers, and with no gaps between its elements. */
    XeOperand copy(XeOperand source) {
        return compute(XeOpcode.MOV, source.type(), source);
    }

    /** The lesser or the greater. */
    XeOperand extreme(ConditionModifier choosesFirst, XeOperand first, XeOperand second) {
        XeOperand result = register(first.type(), areScalar(first, second));
        boolean swaps = first.isImmediate();
        emit(XeOpcode.SEL, result, swaps ? second : first, swaps ? first : second)
                .setting(choosesFirst, 0);
        return result;
    }

    /** A value for each channel, in registers of its own kind. */
    XeOperand spread(XeOperand source) {
        if (source.rowStride() == 1 && !source.hasModifier() && source.offset() % XeGpu.REGISTER_BYTES == 0) {
            return source;
        }
        XeOperand result = register(source.type(), false);
        emit(XeOpcode.MOV, result, source);
        return result;
    }

    /** Values in registers that follow each other, apart from {@code other}, the message's first part. */
    XeOperand gather(List<XeOperand> elements, boolean isOnce, XeOperand other) {
        XeOperand first = elements.getFirst();
        int pitch = first.type().bytes() * (isOnce ? 1 : channels);
        boolean isInPlace = !isOnce
                && first.rowStride() == 1
                && first.offset() % XeGpu.REGISTER_BYTES == 0
                && !(KernelCode.isVirtual(other) && other.number() == first.number());
        for (int index = 1; isInPlace && index < elements.size(); index++) {
            isInPlace = elements.get(index).equals(first.plus(index * pitch));
        }
        if (isInPlace) {
            return first;
        }
        XeOperand payload = payload(pitch * elements.size(), first.type(), isOnce);
        for (int index = 0; index < elements.size(); index++) {
            emit(XeOpcode.MOV, payload.plus(index * pitch), elements.get(index));
        }
        return payload;
    }

    /** Reading a message's answer is the way to wait for it. */
    void await(XeOperand answer) {
        add(KernelInstruction.unmasked(XeOpcode.MOV, 1, XeOperand.NULL, answer)).with(KernelInstruction.Effect.ORDERS);
    }

    /** A scalar destination makes the instruction run on one channel. The sources may be changed. */
    KernelInstruction emit(XeOpcode opcode, XeOperand destination, XeOperand... sources) {
        if (sources[0].isImmediate() && opcode.has(XeOpcode.Trait.COMMUTATIVE)) {
            XeOperand first = sources[0];
            sources[0] = sources[1];
            sources[1] = first;
        }
        int widest = destination.type().bytes();
        for (int index = 0; index < sources.length; index++) {
            sources[index] = sources[index].isImmediate() ? immediate(opcode, sources, index) : sources[index];
            widest = Math.max(widest, sources[index].type().bytes());
        }
        if (destination.isScalar()) {
            XeOperand spaced =
                    destination.withStride(widest / destination.type().bytes());
            return add(KernelInstruction.unmasked(opcode, 1, spaced, sources));
        }
        boolean keepsPlaces =
                destination.type().isFloat() || widest == Long.BYTES || opcode.form() == XeOpcode.Form.TERNARY;
        for (int index = 0; keepsPlaces && !destination.isNull() && index < sources.length; index++) {
            sources[index] = alignedWith(destination, sources[index]);
        }
        return add(new KernelInstruction(opcode, channels, destination, sources));
    }

    /** Only the integer pipe moves elements to other places of a register. */
    XeOperand alignedWith(XeOperand destination, XeOperand source) {
        int pitch = destination.distance(1);
        if (source.isScalar() || (source.distance(1) == pitch && source.offset() % XeGpu.REGISTER_BYTES == 0)) {
            return source;
        }
        DataType bits = DataType.integer(source.type().bytes(), false);
        XeOperand moved = code.newRegister(pitch * channels, true).region(0, bits, pitch / bits.bytes());
        add(new KernelInstruction(
                XeOpcode.MOV,
                channels,
                moved,
                source.withModifiers(false, false).as(bits)));
        return moved.as(source.type()).withModifiers(source.negated(), source.absolute());
    }

    /** An immediate as it can be encoded at this place, in the type that lets most instructions be compacted. */
    private XeOperand immediate(XeOpcode opcode, XeOperand[] sources, int index) {
        XeOperand value = sources[index];
        DataType type = value.type();
        boolean isTernary = opcode.form() == XeOpcode.Form.TERNARY;
        if (isTernary ? index == 1 : (index < sources.length - 1 || opcode == XeOpcode.MATH)) {
            return constant(value);
        }
        long bits = value.bits();
        if (!type.isFloat() && type.bytes() > Short.BYTES && opcode != XeOpcode.MACH) {
            if (type.isSigned() && bits == (short) bits) {
                return value.as(DataType.W);
            }
            if (bits == (char) bits) {
                return value.as(DataType.UW);
            }
            if (type.bytes() == Long.BYTES && bits == (int) bits) {
                return value.as(DataType.D);
            }
        }
        boolean fits = isTernary
                ? type.bytes() == Short.BYTES && !type.isFloat()
                : type.bytes() < Long.BYTES || opcode == XeOpcode.MOV;
        return fits ? value : constant(value);
    }

    /** A scalar register that holds an immediate; any other operand itself. */
    XeOperand constant(XeOperand value) {
        if (!value.isImmediate()) {
            return value;
        }
        boolean isWide = value.type().bytes() == Long.BYTES;
        XeOperand bits = XeOperand.immediate(isWide ? DataType.UQ : DataType.UD, value.bits());
        XeOperand known = lasting.getOrDefault(bits, passing.get(bits));
        if (known == null && lasting.size() < MOST_LASTING_CONSTANTS) {
            known = lastingConstant(bits, isWide);
            lasting.put(bits, known);
        } else if (known == null) {
            known = copy(bits);
            passing.put(bits, known);
        }
        return known.as(value.type());
    }

    /** One move makes two constants of 32 bits. */
    private XeOperand lastingConstant(XeOperand bits, boolean isWide) {
        KernelInstruction pair = halfPair;
        if (pair != null && !isWide) {
            pair.setSource(0, XeOperand.immediate(DataType.UQ, pair.source(0).bits() | bits.bits() << Integer.SIZE));
            halfPair = null;
            return pair.destination().withStride(0).part(DataType.UD, 1);
        }
        XeOperand register = register(DataType.UQ, true);
        pair = KernelInstruction.unmasked(XeOpcode.MOV, 1, register.withStride(1), bits.as(DataType.UQ));
        preamble.add(pair);
        halfPair = isWide ? halfPair : pair;
        return register;
    }

    /** Runs {@code work} as a part of the preamble. */
    XeOperand atStart(Supplier<XeOperand> work) {
        KernelBlock current = block;
        Map<XeOperand, XeOperand> known = new HashMap<>(passing);
        Instruction cause = origin;
        enter(new KernelBlock(null));
        origin = null;
        XeOperand result = work.get();
        preamble.addAll(block.instructions());
        enter(current);
        passing.putAll(known);
        origin = cause;
        return result;
    }

    /** Makes an instruction one of 16 channels, the first or the second half of the thread's. */
    KernelInstruction half(int half, XeOpcode opcode, XeOperand destination, XeOperand... sources) {
        int width = XeGpu.CHANNELS / 2;
        KernelInstruction instruction = new KernelInstruction(opcode, width, destination, sources);
        instruction.setFirstChannel(half * width);
        for (int index = 0; index < instruction.operandCount(); index++) {
            XeOperand operand = instruction.operand(index);
            instruction.setOperand(
                    index, KernelCode.isVirtual(operand) ? operand.plus(operand.distance(half * width)) : operand);
        }
        return add(instruction);
    }

    int halves() {
        return channels / (XeGpu.CHANNELS / 2);
    }

    static KernelInstruction unmasked(KernelInstruction instruction, boolean isUnmasked) {
        instruction.set(Option.NO_MASK, isUnmasked);
        return instruction;
    }
}
