package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.ValueIds;

/** Takes vectors and aggregates apart and puts them together. */
final class Composites {
    private final ValueIds values;
    private final SpirvCode code;

    Composites(ValueIds values) {
        this.values = values;
        this.code = values.code();
    }

    Id extract(Instruction extract) {
        Id whole = values.value(extract.operand(0));
        if (extract.is(Opcode.EXTRACTVALUE)) {
            return code.extract(whole, extract.indices());
        }
        SpirvType lane = whole.type().element(0);
        if (!(extract.operand(1) instanceof ConstantInt index)) {
            return code.value(Op.VectorExtractDynamic, lane, whole, dynamicIndex(extract, 1));
        }
        return isLane(extract, index)
                ? code.extract(whole, (int) index.unsignedValue())
                : code.constants().undefined(lane);
    }

    Id insert(Instruction insert) {
        Id whole = values.value(insert.operand(0));
        Value part = insert.operand(1);
        Id element = values.value(part, values.typeOf(part.type()));
        if (insert.is(Opcode.INSERTVALUE)) {
            return code.insert(whole, element, insert.indices());
        }
        if (!(insert.operand(2) instanceof ConstantInt index)) {
            return code.value(Op.VectorInsertDynamic, whole.type(), whole, element, dynamicIndex(insert, 2));
        }
        return isLane(insert, index) ? code.insert(whole, element, (int) index.unsignedValue()) : whole;
    }

    /** Both languages write an undefined lane as -1. */
    Id shuffle(Instruction shuffle) {
        values.legality().require(shuffle.type());
        values.legality().require(shuffle.operand(0).type());
        Id first = values.value(shuffle.operand(0));
        Id result = code.value(Op.VectorShuffle, values.typeOf(shuffle), first, values.value(shuffle.operand(1)));
        code.last().words(shuffle.indices());
        return result;
    }

    private Id dynamicIndex(Instruction instruction, int operand) {
        values.legality().require(instruction.operand(0).type());
        values.legality().require(instruction.operand(operand).type());
        Id index = values.value(instruction.operand(operand));
        return index.type().holdsBooleans() ? code.widen(index, code.types().i32(), 1) : index;
    }

    private static boolean isLane(Instruction instruction, ConstantInt index) {
        return Long.compareUnsigned(
                        index.unsignedValue(), instruction.operand(0).type().lanes())
                < 0;
    }
}
