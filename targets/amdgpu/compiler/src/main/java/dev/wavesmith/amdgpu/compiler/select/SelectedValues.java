package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.ValueOrigins;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantZero;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Tells debug information what selection made of a value, without ever adding code for it. */
record SelectedValues(Selection selection) implements ValueOrigins.Selected {
    @Override
    public Operand @Nullable [] dwords(Value value) {
        boolean isSelected = value instanceof Argument || (value instanceof Instruction own && !own.isErased());
        boolean isLiteral = (value instanceof ConstantAggregate vector
                        && vector.type().isVector())
                ? vector.elements().stream().allMatch(element -> isNumber(element) || element instanceof Undefined)
                : isNumber(value);
        return isSelected || isLiteral ? selection.values().dwords(value) : null;
    }

    private static boolean isNumber(Value value) {
        boolean isScalar = value instanceof ConstantInt || value instanceof ConstantFloat;
        return isScalar
                ? value.type().bits() <= Long.SIZE
                : value instanceof ConstantZero && !value.type().isAggregate();
    }

    @Override
    public int frameOffset(Value value) {
        return selection.stack().offsetOf(value);
    }
}
