package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Operations that only give bits another type or another place: casts, and the parts of vectors and aggregates. */
final class Repackaging {
    private final RegionBuilder b;
    private final ValueRegions values;
    private final WordArithmetic words;
    private final Conditions conditions;
    private final DataLayout layout;

    Repackaging(RegionBuilder b, ValueRegions values, WordArithmetic words, Conditions conditions) {
        this.b = b;
        this.values = values;
        this.words = words;
        this.conditions = conditions;
        layout = b.code.kernel().module().dataLayout();
    }

    XeOperand[] parts(Value value) {
        return value.type() == Type.I1 ? new XeOperand[] {conditions.word(value)} : values.parts(value);
    }

    void select(Instruction instruction) {
        Value first = instruction.operand(0);
        switch (instruction.opcode()) {
            case FREEZE, ADDRSPACECAST, PTRTOINT, PTRTOADDR, INTTOPTR -> values.alias(instruction, first);
            case ZEXT, SEXT -> extend(instruction, first);
            case TRUNC -> {
                if (values.isWide(first.type()) && !values.isWide(instruction.type())) {
                    values.define(instruction, packed(values.low(first)));
                } else {
                    values.alias(instruction, first);
                }
            }
            case BITCAST -> reinterpret(instruction, first);
            case EXTRACTELEMENT -> values.define(instruction, parts(first)[lane(instruction, 1)]);
            case INSERTELEMENT -> insert(instruction, lane(instruction, 2));
            case EXTRACTVALUE -> {
                int start = firstLeaf(first.type(), instruction.indices());
                values.define(
                        instruction,
                        Arrays.copyOfRange(
                                parts(first),
                                start,
                                start + ValueRegions.leaves(instruction.type()).size()));
            }
            case INSERTVALUE -> insert(instruction, firstLeaf(first.type(), instruction.indices()));
            default -> throw instruction.error("this instruction is not supported on Xe2");
        }
    }

    /** Half of each quadword would make every user take twice the instructions. */
    private XeOperand packed(XeOperand half) {
        return half.rowStride() > 1 ? b.copy(half) : half;
    }

    private static int lane(Instruction instruction, int operand) {
        long index = ((ConstantInt) instruction.operand(operand)).unsignedValue();
        return (int) Long.remainderUnsigned(index, instruction.operand(0).type().lanes());
    }

    private static int firstLeaf(Type aggregate, int[] path) {
        int start = 0;
        Type type = aggregate;
        for (int step : path) {
            for (int index = 0; index < step; index++) {
                start += ValueRegions.leaves(type.elementType(index)).size();
            }
            type = type.elementType(step);
        }
        return start;
    }

    private void insert(Instruction insertion, int start) {
        XeOperand[] whole = parts(insertion.operand(0)).clone();
        XeOperand[] part = parts(insertion.operand(1));
        System.arraycopy(part, 0, whole, start, part.length);
        values.define(insertion, whole);
    }

    private void extend(Instruction cast, Value source) {
        boolean signed = cast.is(Opcode.SEXT);
        int bits = source.type().bits();
        XeOperand word;
        if (bits > Long.SIZE
                && source instanceof Argument
                && Math.ceilDiv(cast.type().bits(), Integer.SIZE) == values.parts(source).length) {
            XeOperand[] parts = values.parts(source).clone();
            parts[parts.length - 1] =
                    words.extend(parts[parts.length - 1], bits - (parts.length - 1) * Integer.SIZE, signed);
            values.define(cast, parts);
            return;
        } else if (bits > Long.SIZE || cast.type().bits() > Long.SIZE) {
            throw cast.error("Xe2 cannot load, store or pass an integer of more than 64 bits like this");
        } else if (bits > Integer.SIZE) {
            values.defineHalves(
                    cast, values.low(source), words.extend(values.high(source), bits - Integer.SIZE, signed));
            return;
        } else if (bits == 1) {
            word = conditions.choose(
                    conditions.of(source), RegionBuilder.number(signed ? -1 : 1), RegionBuilder.number(0));
        } else {
            boolean isClean =
                    !signed && source instanceof Instruction load && load.is(Opcode.LOAD) && bits % Byte.SIZE == 0;
            word = isClean ? values.of(source) : words.extend(values.of(source), bits, signed);
        }
        if (values.isWide(cast.type())) {
            values.defineExtension(cast, word, signed);
        } else {
            values.define(cast, word);
        }
    }

    /** Goes through dwords, which every scalar fills or divides. */
    private void reinterpret(Instruction cast, Value source) {
        int from = (int) layout.bits(source.type().scalar());
        int to = (int) layout.bits(cast.type().scalar());
        if (from == to
                || (from > Long.SIZE
                        && to == Integer.SIZE
                        && values.parts(source).length == cast.type().lanes())) {
            values.alias(cast, source);
            return;
        }
        if (!fitsDwords(source.type(), from) || !fitsDwords(cast.type(), to)) {
            throw cast.error("Xe2 cannot turn " + source.type() + " into " + cast.type());
        }
        List<XeOperand> dwords = source.type().isVector() || from <= Integer.SIZE
                ? dwords(parts(source), from)
                : List.of(values.low(source), values.high(source));
        if (to > Integer.SIZE && !cast.type().isVector()) {
            values.defineHalves(cast, dwords.get(0), dwords.get(1));
            return;
        }
        XeOperand[] parts = new XeOperand[cast.type().lanes()];
        for (int index = 0; index < parts.length; index++) {
            XeOperand dword = dwords.get(index * to / Integer.SIZE);
            int shift = index * to % Integer.SIZE;
            parts[index] = to == Long.SIZE
                    ? values.pack(dword, dwords.get(2 * index + 1))
                    : shift == 0
                            ? packed(dword)
                            : b.compute(XeOpcode.ASR, DataType.D, dword, RegionBuilder.number(shift));
        }
        values.define(cast, parts);
    }

    private static boolean fitsDwords(Type type, int bits) {
        return bits <= Long.SIZE && (!type.isVector() || Integer.bitCount(bits) == 1);
    }

    private List<XeOperand> dwords(XeOperand[] parts, int bits) {
        List<XeOperand> dwords = new ArrayList<>();
        for (int index = 0; index < parts.length; index++) {
            int shift = index * bits % Integer.SIZE;
            if (bits == Long.SIZE) {
                dwords.add(parts[index].part(DataType.D, 0));
                dwords.add(parts[index].part(DataType.D, 1));
            } else if (shift == 0) {
                dwords.add(parts[index]);
            } else {
                XeOperand moved = b.compute(XeOpcode.SHL, DataType.D, parts[index], RegionBuilder.number(shift));
                dwords.add(words.logic(XeOpcode.OR, words.extend(dwords.removeLast(), shift, false), moved));
            }
        }
        return dwords;
    }
}
