package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.SampledImagePart;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Replaces the image and the sampler of a sampled image by what it was made of, as integers. */
final class ResolveSampledImages {
    /** Set in a sampler's offset, this selects the bindless heap. */
    static final int BINDLESS_SAMPLER_BIT = 1;

    /** A sampled image that the runtime made whole has its sampler after two surface states of 64 bytes. */
    private static final int SAMPLER_DISTANCE = 128;

    /** In the names of the functions that make one, whether mangled or not. */
    private static final List<String> CONSTRUCTORS = List.of("SampledImage", "VmeImageINTEL");

    private ResolveSampledImages() {}

    static void run(IgcCompilation compilation) {
        for (BuiltinCallSite site : BuiltinCallSite.all(compilation)) {
            if (site.builtin() instanceof SampledImagePart part) {
                Value operand = site.pointer(0);
                Value whole = withoutCasts(operand);
                site.replace(part == SampledImagePart.IMAGE ? image(site, whole) : sampler(site, whole));
                if (isConstructor(whole)) {
                    eraseUnused(operand);
                }
            }
        }
    }

    private static Value image(BuiltinCallSite site, Value whole) {
        return integer(site, isConstructor(whole) ? ((Instruction) whole).operand(0) : whole);
    }

    private static Value sampler(BuiltinCallSite site, Value whole) {
        Builder builder = site.builder();
        boolean bindless = site.metadata().usesBindlessImages();
        if (!isConstructor(whole)) {
            if (!bindless) {
                throw site.error("is given a sampled image that is not made in this function, and is not bindless");
            }
            Value offset = site.named(builder.add(integer(site, whole), SAMPLER_DISTANCE), "sampler_offset");
            return builder.or(offset, BINDLESS_SAMPLER_BIT);
        }
        Value sampler = ((Instruction) whole).operand(1);
        if (sampler instanceof Instruction call && calls(call, OriginTracer.SAMPLER_INITIALIZER, 1)) {
            return integer(site, call.operand(0));
        }
        return bindless ? builder.or(integer(site, sampler), BINDLESS_SAMPLER_BIT) : integer(site, sampler);
    }

    private static Value integer(BuiltinCallSite site, Value handle) {
        site.require(handle.type().isPointer() || handle.type().isInteger(), "pointers or integers as handles");
        Builder builder = site.builder();
        return handle.type().isPointer() ? builder.ptrToInt(handle, Type.I64) : builder.zextOrTrunc(handle, Type.I64);
    }

    private static boolean isConstructor(Value value) {
        return value instanceof Instruction call && CONSTRUCTORS.stream().anyMatch(name -> calls(call, name, 2));
    }

    private static boolean calls(Instruction call, String namePart, int arguments) {
        Function callee = call.calledFunction();
        return callee != null && callee.name().contains(namePart) && call.argumentCount() == arguments;
    }

    private static Value withoutCasts(Value pointer) {
        Set<Value> seen = new HashSet<>();
        Value value = pointer;
        while (isCast(value) && seen.add(value)) {
            value = ((Instruction) value).operand(0);
        }
        return value;
    }

    private static boolean isCast(Value value) {
        return value.is(Opcode.BITCAST) || value.is(Opcode.ADDRSPACECAST);
    }

    /** Nothing defines the constructor, so its call must go with its last use. */
    private static void eraseUnused(Value start) {
        Value value = start;
        while (value instanceof Instruction instruction
                && !instruction.hasUses()
                && (isCast(value) || isConstructor(value))) {
            value = instruction.operand(0);
            instruction.erase();
        }
    }
}
