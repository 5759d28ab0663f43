package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.List;

/**
 * Drops the vector arguments of a pixel shader that it does not use, since the hardware packs the inputs that it is asked
 * for, and notes the {@link PixelInputs} in attributes. Must see the arguments before they are flattened.
 */
public final class LayOutPixelInputs implements ModulePass {
    @Override
    public void run(IrModule module) {
        for (Function function : module.definitions()) {
            if (function.callingConvention() == CallingConvention.AMDGPU_PS) {
                layOut(function);
            }
        }
    }

    private static void layOut(Function shader) {
        int laidOut = PixelInputs.of(shader).laidOut() & ((1 << PixelInputs.NAMES.size()) - 1);
        int enabled = 0;
        List<Argument> kept = new ArrayList<>();
        int input = 0;
        for (Argument argument : shader.arguments()) {
            boolean isInput = !argument.attributes().has(Marker.INREG) && input < PixelInputs.NAMES.size();
            int bit = isInput ? 1 << input++ : 0;
            enabled |= argument.hasUses() ? bit : 0;
            laidOut |= enabled;
            if (!isInput || (laidOut & bit) != 0) {
                kept.add(argument);
            }
        }
        boolean addsWeights = PixelInputs.lacksWeights(laidOut);
        if (addsWeights) {
            laidOut |= 1;
            enabled |= 1;
        }
        // Mesa may enable more itself, and sees to this then.
        if (Platform.of(shader.module()).os() == Platform.Os.PAL && PixelInputs.lacksWeights(enabled)) {
            enabled |= Integer.lowestOneBit(laidOut);
        }
        setArguments(shader, kept, addsWeights);
        AttributeList all = shader.attributeList();
        AttributeSet own = all.function()
                .without(FunctionAttribute.LAID_OUT_PIXEL_INPUTS.key())
                .with(Attribute.string(FunctionAttribute.LAID_OUT_PIXEL_INPUTS.key(), Integer.toString(laidOut)))
                .with(Attribute.string(FunctionAttribute.ENABLED_PIXEL_INPUTS.key(), Integer.toString(enabled)));
        shader.setAttributeList(all.withFunction(own));
    }

    private static void setArguments(Function shader, List<Argument> kept, boolean addsWeights) {
        Types types = shader.module().types();
        List<Type> parameters = new ArrayList<>();
        List<AttributeSet> attributes = new ArrayList<>();
        if (addsWeights) {
            parameters.add(types.vector(Type.FLOAT, 2));
            attributes.add(AttributeSet.EMPTY);
        }
        int first = parameters.size();
        for (Argument argument : kept) {
            parameters.add(argument.type());
            attributes.add(argument.attributes());
        }
        AttributeList old = shader.attributeList();
        shader.replaceSignature(types.function(shader.returnType(), parameters, false));
        shader.setAttributeList(new AttributeList(old.function(), old.result(), attributes));
        for (int index = 0; index < kept.size(); index++) {
            kept.get(index).replaceAllUsesWith(shader.argument(first + index));
        }
    }
}
