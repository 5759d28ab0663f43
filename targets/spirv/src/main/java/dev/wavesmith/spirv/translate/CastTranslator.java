package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.mapping.GlobalDeclarations;
import dev.wavesmith.spirv.mapping.Opcodes;
import dev.wavesmith.spirv.mapping.ValueIds;

/**
 * The cast instructions. Booleans are no numbers in SPIR-V, so they come from a comparison and go through a selection.
 * An integer of an odd width, which remains at calls and returns, has unspecified bits above that width.
 */
final class CastTranslator {
    private final ValueIds values;
    private final SpirvCode code;

    CastTranslator(ValueIds values) {
        this.values = values;
        this.code = values.code();
    }

    Id translate(Instruction cast) {
        Opcode opcode = cast.opcode();
        Value source = cast.operand(0);
        SpirvType to = values.typeOf(cast);

        Id value = values.value(source);
        if (opcode == Opcode.BITCAST && (source.type() == cast.type() || value.type() == to)) {
            return value;
        }
        if (opcode == Opcode.TRUNC || opcode == Opcode.ZEXT || opcode == Opcode.SEXT) {
            if (value.type().lanes() != source.type().lanes()
                    || to.lanes() != cast.type().lanes()
                    || to.is(Op.TypeArray)
                    || value.type().is(Op.TypeArray)) {
                throw new Unsupported("SPIR-V cannot cast " + source.type() + " to " + cast.type());
            }
            return resize(value, source.type(), to, opcode);
        }
        values.legality().require(source.type());
        values.legality().require(cast.type());
        if (value.type().isHandle() || to.isHandle()) {
            throw new Unsupported("SPIR-V cannot cast " + value.type() + " to " + to);
        }
        if (!value.type().holdsBooleans() && !to.holdsBooleans()) {
            return code.value(Opcodes.of(opcode), to, value);
        }
        if (opcode == Opcode.BITCAST) {
            throw new Unsupported("SPIR-V cannot reinterpret booleans");
        }
        SpirvType words = code.types().i32().times(to.lanes());
        return to.holdsBooleans()
                ? lowestBit(code.value(Opcodes.of(opcode), words, value))
                : code.value(Opcodes.of(opcode), to, code.widen(value, words, opcode == Opcode.SITOFP ? -1 : 1));
    }

    private Id resize(Id value, Type from, SpirvType to, Opcode opcode) {
        if (value.type().holdsBooleans()) {
            return code.widen(value, to, opcode == Opcode.SEXT ? -1 : 1);
        }
        if (to.holdsBooleans()) {
            return lowestBit(value);
        }
        int width = from.scalar().bits();
        int spare = value.type().bits() - width;
        if (spare > 0 && opcode == Opcode.ZEXT) {
            value = code.binary(Op.BitwiseAnd, value, (1L << width) - 1);
        } else if (spare > 0 && opcode == Opcode.SEXT) {
            value = code.binary(Op.ShiftRightArithmetic, code.binary(Op.ShiftLeftLogical, value, spare), spare);
        }
        return value.type() == to ? value : code.value(Opcodes.of(opcode), to, value);
    }

    private Id lowestBit(Id integer) {
        return code.truth(code.binary(Op.BitwiseAnd, integer, 1));
    }

    /** An input variable is in no address space, whichever the IR declares it in, and is only ever loaded from. */
    Id changeSpace(Value source, SpirvType to) {
        Id pointer = values.value(source);
        if (!pointer.type().isPointer() || !to.isPointer()) {
            return pointer;
        }
        StorageClass from = pointer.type().storage();
        if (from == to.storage() || from == StorageClass.Input) {
            return pointer;
        }
        pointer = code.pointerTo(to.pointee(), pointer);
        for (StorageClass step : GlobalDeclarations.castSteps(from, to.storage())) {
            pointer = code.value(
                    GlobalDeclarations.cast(pointer.type().storage(), step),
                    to.pointee().pointer(step),
                    pointer);
        }
        return pointer;
    }
}
