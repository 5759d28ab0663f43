package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcPlatform;
import dev.wavesmith.intel.igc.builtins.GenIsa;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Access;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Shape;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lowers one access to an image. The operands of each intrinsic come in the order of the hardware's message. */
final class ImageMessages {
    private static final int AXES = 3;
    private static final int CHANNELS = 4;

    private final BuiltinCallSite site;
    private final Handles handles;
    private final Shape shape;
    private final Value zero;
    private final Value floatZero;

    ImageMessages(BuiltinCallSite site, Shape shape) {
        this.site = site;
        this.handles = new Handles(site);
        this.shape = shape;
        this.zero = site.i32(0);
        this.floatZero = site.builder().f32(0);
    }

    void lower(Access access) {
        switch (access) {
            case LOAD -> load();
            case LOAD_WRITABLE -> loadWritable();
            case LOAD_MULTISAMPLE_CONTROL -> loadMultisampleControl();
            case LOAD_MULTISAMPLE -> loadMultisample();
            case SAMPLE_LEVEL -> sampleLevel();
            case SAMPLE_GRADIENT -> sampleGradient();
            case WRITE -> write();
        }
    }

    private void load() {
        List<Value> at = coordinates(1, zero);
        Value level = site.operand(2, Type.I32);
        send(GenIsa.LOAD, List.of(at.get(0), at.get(1), level, at.get(2), handles.pairedResource(), handles.image()));
    }

    private void loadWritable() {
        if (!site.compilation().platform().has(IgcPlatform.Feature.TYPED_READS)) {
            load();
            return;
        }
        Type texel = site.module().types().vector(Type.FLOAT, CHANNELS);
        site.require(site.type().bits() == texel.bits(), "four channels of 32 bits as its result");
        List<Value> at = coordinates(1, zero);
        Value level = site.operand(2, Type.I32);
        Value read = site.intrinsic(GenIsa.TYPED_READ, texel, handles.image(), at.get(0), at.get(1), at.get(2), level);
        site.replace(site.builder().bitcast(site.named(read, site.call().name()), site.type()));
    }

    private void loadMultisampleControl() {
        List<Value> at = coordinates(1, zero);
        send(GenIsa.LOAD_MULTISAMPLE_CONTROL, List.of(at.get(0), at.get(1), at.get(2), zero, handles.image()));
    }

    private void loadMultisample() {
        List<Value> at = coordinates(1, zero);
        List<Value> control = site.lanes(3, Type.FLOAT, 2, "mcs");
        Value low = site.named(site.builder().bitcast(control.get(0), Type.I32), "imcsl");
        Value high = site.named(site.builder().bitcast(control.get(1), Type.I32), "imcsh");
        Value sample = site.operand(2, Type.I32);
        send(
                GenIsa.LOAD_MULTISAMPLE,
                List.of(sample, low, high, at.get(0), at.get(1), at.get(2), zero, handles.image()));
    }

    private void sampleLevel() {
        List<Value> operands = new ArrayList<>(List.of(site.operand(3, Type.FLOAT)));
        operands.addAll(coordinates(2, floatZero));
        Value cubeArrayIndex = floatZero;
        operands.add(cubeArrayIndex);
        sample(GenIsa.SAMPLE_LEVEL, operands);
    }

    private void sampleGradient() {
        List<Value> at = coordinates(2, floatZero);
        List<Value> alongX = padded(site.lanes(3, Type.FLOAT, shape.dimensions(), "gradX"), AXES, floatZero);
        List<Value> alongY = padded(site.lanes(4, Type.FLOAT, shape.dimensions(), "gradY"), AXES, floatZero);
        List<Value> operands = new ArrayList<>();
        for (int axis = 0; axis < AXES; axis++) {
            operands.addAll(List.of(at.get(axis), alongX.get(axis), alongY.get(axis)));
        }
        Value cubeArrayIndex = floatZero;
        Value leastLevel = floatZero;
        operands.addAll(List.of(cubeArrayIndex, leastLevel));
        sample(GenIsa.SAMPLE_GRADIENT, operands);
    }

    private void sample(GenIsa intrinsic, List<Value> operands) {
        operands.addAll(List.of(handles.pairedResource(), handles.image(), handles.sampler()));
        send(intrinsic, operands);
    }

    /** Every message to the sampler ends with an offset along each axis. */
    private void send(GenIsa intrinsic, List<Value> operands) {
        site.require(site.type().isVector(), "a vector result");
        site.replaceBy(intrinsic, padded(operands, operands.size() + AXES, zero));
    }

    private void write() {
        List<Value> operands = new ArrayList<>(List.of(handles.image()));
        operands.addAll(coordinates(1, zero));
        operands.add(site.operand(3, Type.I32));
        operands.addAll(
                padded(channels(site.operand(2)), CHANNELS, site.builder().undef(Type.FLOAT)));
        site.replace(site.intrinsic(GenIsa.TYPED_WRITE, Type.VOID, operands));
    }

    /** The intrinsic takes the bits of a colour as floats, whatever the image holds. */
    private List<Value> channels(Value colour) {
        Type type = colour.type();
        site.require(
                type.scalar().bits() == Integer.SIZE && type.lanes() <= CHANNELS, "up to four channels of 32 bits");
        Value floats = site.named(site.builder().bitcast(colour, type.withScalar(Type.FLOAT)), "floatColor");
        return site.lanes(floats, type.lanes(), "Color");
    }

    private List<Value> coordinates(int operand, Value unused) {
        return padded(site.lanes(operand, unused.type(), shape.coordinates(), "Coord"), AXES, unused);
    }

    private static List<Value> padded(List<Value> values, int size, Value filler) {
        List<Value> result = new ArrayList<>(values);
        result.addAll(Collections.nCopies(size - values.size(), filler));
        return result;
    }
}
