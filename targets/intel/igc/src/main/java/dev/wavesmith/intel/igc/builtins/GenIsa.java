package dev.wavesmith.intel.igc.builtins;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.TypeMangling;
import java.util.Arrays;
import java.util.List;

/**
 * The intrinsics {@code llvm.genx.GenISA.*}. A row gives the rest of the name, the types that are appended to it
 * ({@code r} for the result, a hexadecimal digit for a parameter, {@code l} for the last one), and the effects.
 */
public enum GenIsa {
    // Images.
    GET_BUFFER_POINTER("GetBufferPtr", "r", Effect.PURE),
    LOAD("ldptr", "r45", Effect.READS),
    LOAD_MULTISAMPLE_CONTROL("ldmcsptr", "r04", Effect.READS),
    LOAD_MULTISAMPLE("ldmsptr", "r7", Effect.READS),
    SAMPLE_LEVEL("sampleLptr", "r0567", Effect.READS),
    SAMPLE_GRADIENT("sampleDptr", "r0bcd", Effect.READS),
    TYPED_READ("typedread", "0", Effect.READS),
    TYPED_WRITE("typedwrite", "0", Effect.WRITES),
    RESOURCE_INFO("resinfoptr", "0", Effect.PURE),

    // Atomics, on a 32-bit offset or a 64-bit address.
    INTEGER_ATOMIC("intatomicraw", "r01", Effect.WRITES),
    INTEGER_ATOMIC_64("intatomicrawA64", "r01", Effect.WRITES),
    FLOAT_ATOMIC("floatatomicraw", "r01", Effect.WRITES),
    FLOAT_ATOMIC_64("floatatomicrawA64", "r01", Effect.WRITES),
    INTEGER_EXCHANGE("icmpxchgatomicraw", "r01", Effect.WRITES),
    INTEGER_EXCHANGE_64("icmpxchgatomicrawA64", "r01", Effect.WRITES),
    FLOAT_EXCHANGE("fcmpxchgatomicraw", "r01", Effect.WRITES),
    FLOAT_EXCHANGE_64("fcmpxchgatomicrawA64", "r01", Effect.WRITES),

    // Barriers and fences.
    GROUP_BARRIER("threadgroupbarrier", "", Effect.CONVERGENT),
    GROUP_BARRIER_SIGNAL("threadgroupbarrier.signal", "", Effect.CONVERGENT),
    GROUP_BARRIER_WAIT("threadgroupbarrier.wait", "", Effect.CONVERGENT),
    WAVE_BARRIER("wavebarrier", "", Effect.CONVERGENT),
    MEMORY_FENCE("memoryfence", "", Effect.CONVERGENT),
    TYPED_MEMORY_FENCE("typedmemoryfence", "", Effect.CONVERGENT),
    FLUSH_SAMPLER("flushsampler", "", Effect.WRITES),

    // Sub-groups.
    SIMD_SIZE("simdSize", "", Effect.PURE),
    LANE_ID("simdLaneId", "", Effect.PURE),
    SHUFFLE("WaveShuffleIndex", "0", Effect.CONVERGENT),
    SHUFFLE_DOWN("simdShuffleDown", "0", Effect.CONVERGENT),
    BROADCAST("WaveBroadcast", "0", Effect.CONVERGENT),
    CLUSTERED_BROADCAST("WaveClusteredBroadcast", "0", Effect.CONVERGENT),
    BALLOT("WaveBallot", "", Effect.CONVERGENT),
    CLUSTERED_BALLOT("WaveClusteredBallot", "", Effect.CONVERGENT),
    REDUCE("WaveAll", "0", Effect.CONVERGENT),
    SCAN("WavePrefix", "0", Effect.CONVERGENT),
    CLUSTERED_REDUCE("WaveClustered", "0", Effect.CONVERGENT),
    CLUSTERED_SCAN("WaveClusteredPrefix", "0", Effect.CONVERGENT),
    BLOCK_READ("simdBlockRead", "r0", Effect.CONVERGENT),
    BLOCK_WRITE("simdBlockWrite", "01", Effect.CONVERGENT),
    IMAGE_BLOCK_READ("simdMediaBlockRead", "r0", Effect.CONVERGENT),
    IMAGE_BLOCK_WRITE("simdMediaBlockWrite", "04", Effect.CONVERGENT),
    MEDIA_BLOCK_READ("MediaBlockRead", "r0", Effect.CONVERGENT),
    MEDIA_BLOCK_WRITE("MediaBlockWrite", "06", Effect.CONVERGENT),
    MEDIA_RECTANGLE_READ("MediaBlockRectangleRead", "", Effect.CONVERGENT),

    // Conversions and arithmetic with a rounding mode: to even, up, down or towards zero.
    ROUND_EVEN("ROUNDNE", "", Effect.PURE),
    FLOAT_TO_FLOAT_UP("ftof.rtp", "r0", Effect.PURE),
    FLOAT_TO_FLOAT_DOWN("ftof.rtn", "r0", Effect.PURE),
    FLOAT_TO_FLOAT_TO_ZERO("ftof.rtz", "r0", Effect.PURE),
    FLOAT_TO_SIGNED_EVEN("ftoi.rte", "r0", Effect.PURE),
    FLOAT_TO_SIGNED_UP("ftoi.rtp", "r0", Effect.PURE),
    FLOAT_TO_SIGNED_DOWN("ftoi.rtn", "r0", Effect.PURE),
    FLOAT_TO_UNSIGNED_EVEN("ftoui.rte", "r0", Effect.PURE),
    FLOAT_TO_UNSIGNED_UP("ftoui.rtp", "r0", Effect.PURE),
    FLOAT_TO_UNSIGNED_DOWN("ftoui.rtn", "r0", Effect.PURE),
    SIGNED_TO_FLOAT_UP("itof.rtp", "r0", Effect.PURE),
    SIGNED_TO_FLOAT_DOWN("itof.rtn", "r0", Effect.PURE),
    SIGNED_TO_FLOAT_TO_ZERO("itof.rtz", "r0", Effect.PURE),
    UNSIGNED_TO_FLOAT_UP("uitof.rtp", "r0", Effect.PURE),
    UNSIGNED_TO_FLOAT_DOWN("uitof.rtn", "r0", Effect.PURE),
    UNSIGNED_TO_FLOAT_TO_ZERO("uitof.rtz", "r0", Effect.PURE),
    ADD_TO_ZERO("add.rtz", "0", Effect.PURE),
    MULTIPLY_TO_ZERO("mul.rtz", "0", Effect.PURE),
    FMA_TO_ZERO("fma.rtz", "0", Effect.PURE),
    IEEE_SQRT("IEEE.Sqrt", "", Effect.PURE),
    IEEE_DIVIDE("IEEE.Divide", "0", Effect.PURE),

    // Bits.
    BIT_INSERT("bfi", "", Effect.PURE),
    SIGNED_BIT_EXTRACT("ibfe", "", Effect.PURE),
    UNSIGNED_BIT_EXTRACT("ubfe", "", Effect.PURE),
    BIT_REVERSE("bfrev", "0", Effect.PURE),
    BOOLEAN_FUNCTION("bfn", "0", Effect.PURE),
    DOT_SIGNED("dp4a.ss", "", Effect.PURE),
    DOT_UNSIGNED("dp4a.uu", "", Effect.PURE),
    DOT_SIGNED_UNSIGNED("dp4a.su", "", Effect.PURE),
    DOT_UNSIGNED_SIGNED("dp4a.us", "", Effect.PURE),

    // The state of the hardware, and debugging.
    CYCLE_COUNTER("cycleCounter", "", Effect.WRITES),
    SOURCE_VALUE("source.value", "", Effect.WRITES),
    SET_DEBUG_REGISTER("SetDebugReg", "", Effect.WRITES),
    READ_FLAG("movflag", "", Effect.WRITES),
    READ_CONTROL_REGISTER("movcr", "", Effect.WRITES),
    READ_STATE_REGISTER("getSR0", "", Effect.WRITES),
    THREAD_ID("hw.thread.id", "", Effect.PURE),
    SLICE_ID("slice.id", "", Effect.PURE),
    SUBSLICE_ID("subslice.id", "", Effect.PURE),
    DUAL_SUBSLICE_ID("dual.subslice.id", "", Effect.PURE),
    UNIT_ID("eu.id", "", Effect.PURE),
    UNIT_THREAD_ID("eu.thread.id", "", Effect.PURE),
    PAUSE("eu.thread.pause", "", Effect.WRITES),
    STACK_POINTER("getStackPointer", "", Effect.WRITES),
    STACK_SIZE("getStackSizePerThread", "", Effect.PURE),
    SOFTWARE_EXCEPTION("software.exception", "", Effect.WRITES),
    ENABLE_FLOAT_TRAPS("enable.ieee.exception.trap", "", Effect.WRITES),
    DISABLE_FLOAT_TRAPS("disable.ieee.exception.trap", "", Effect.WRITES),
    THREAD_EXIT("thread.exit", "", Effect.WRITES),
    ASSUME_UNIFORM("assume.uniform", "0", Effect.WRITES),
    PLACEHOLDER("dummyInst", "", Effect.WRITES),

    // Video motion estimation, and the registers ("phases") of its messages.
    INTEGER_MOTION("vmeSendIME", "", Effect.WRITES),
    FRACTIONAL_MOTION("vmeSendFBR", "", Effect.WRITES),
    SKIP_CHECK("vmeSendSIC", "", Effect.WRITES),
    INTEGER_MOTION_2("vmeSendIME2", "r0", Effect.WRITES),
    FRACTIONAL_MOTION_2("vmeSendFBR2", "", Effect.WRITES),
    SKIP_CHECK_2("vmeSendSIC2", "", Effect.WRITES),
    EXTRACT_MOTION("extractMVAndSAD", "", Effect.WRITES),
    COMPARE_DIFFERENCES("cmpSADs", "", Effect.WRITES),
    COPY_REGION("simdMediaRegionCopy", "", Effect.WRITES),
    CREATE_PHASES("createMessagePhases", "", Effect.WRITES),
    CREATE_PHASES_VECTOR("createMessagePhasesV", "r", Effect.WRITES),
    RESERVE_PHASES("createMessagePhasesNoInit", "", Effect.WRITES),
    RESERVE_PHASES_VECTOR("createMessagePhasesNoInitV", "r", Effect.WRITES),
    GET_PHASE("getMessagePhase", "", Effect.WRITES),
    GET_PHASE_VECTOR("getMessagePhaseV", "0", Effect.WRITES),
    GET_PHASE_PART("getMessagePhaseX", "r", Effect.WRITES),
    GET_PHASE_PART_VECTOR("getMessagePhaseXV", "r0", Effect.WRITES),
    GET_PHASE_LANES("simdGetMessagePhase", "r", Effect.WRITES),
    GET_PHASE_LANES_VECTOR("simdGetMessagePhaseV", "r0", Effect.WRITES),
    BROADCAST_PHASE("broadcastMessagePhase", "r", Effect.WRITES),
    BROADCAST_PHASE_VECTOR("broadcastMessagePhaseV", "r0", Effect.WRITES),
    SET_PHASE("setMessagePhase", "", Effect.WRITES),
    SET_PHASE_VECTOR("setMessagePhaseV", "r", Effect.WRITES),
    SET_PHASE_PART("setMessagePhaseX", "l", Effect.WRITES),
    SET_PHASE_PART_VECTOR("setMessagePhaseXV", "rl", Effect.WRITES),
    SET_PHASE_LANES("simdSetMessagePhase", "l", Effect.WRITES),
    SET_PHASE_LANES_VECTOR("simdSetMessagePhaseV", "rl", Effect.WRITES),
    SET_LEGACY_PHASE("setMessagePhase.legacy", "", Effect.WRITES),
    SET_LEGACY_PHASE_PART("setMessagePhaseX.legacy", "l", Effect.WRITES),

    // Video analytics.
    ERODE("vaErode", "", Effect.WRITES),
    DILATE("vaDilate", "", Effect.WRITES),
    MIN_MAX("vaMinMax", "", Effect.WRITES),
    MIN_MAX_FILTER("vaMinMaxFilter", "", Effect.WRITES),
    CONVOLVE("vaConvolve", "", Effect.WRITES),
    CONVOLVE_ROW("vaConvolveGRF.16x1", "", Effect.WRITES),
    CONVOLVE_BLOCK("vaConvolveGRF.16x4", "", Effect.WRITES),
    CENTROID("vaCentroid", "", Effect.WRITES),
    BOOLEAN_CENTROID("vaBoolCentroid", "", Effect.WRITES),
    BOOLEAN_SUM("vaBoolSum", "", Effect.WRITES);

    private enum Effect {
        PURE("nounwind", "readnone"),
        READS("nounwind", "readonly"),
        WRITES("nounwind"),
        CONVERGENT("convergent", "nounwind");

        private final List<Attribute> attributes;

        Effect(String... keywords) {
            this.attributes = Arrays.stream(keywords).map(Attribute::of).toList();
        }
    }

    private final String stem;
    private final String overloads;
    private final Effect effect;

    GenIsa(String stem, String overloads, Effect effect) {
        this.stem = stem;
        this.overloads = overloads;
        this.effect = effect;
    }

    /** Tells whether the name takes the type of a parameter, so that there must be one. */
    public boolean needsParameter() {
        return !overloads.replace("r", "").isEmpty();
    }

    /** Calls the overload that fits the arguments, which is declared if the module lacks it. */
    public Instruction call(Builder builder, Type result, List<Value> arguments) {
        List<Type> parameters = arguments.stream().map(Value::type).toList();
        FunctionType type = builder.types().function(result, parameters, false);
        Function callee = declare(builder.module(), type);
        Instruction call = builder.call(type, callee, arguments.toArray(Value[]::new));
        if (callee.functionType() != type) {
            throw call.error(
                    "this needs " + callee + " as " + type + ", but it is declared as " + callee.functionType());
        }
        return call;
    }

    private Function declare(IrModule module, FunctionType type) {
        StringBuilder name = new StringBuilder("llvm.genx.GenISA.").append(stem);
        for (int i = 0; i < overloads.length(); i++) {
            TypeMangling.append(name.append('.'), overloaded(type, overloads.charAt(i)));
        }
        Function function = module.declare(name.toString(), type);
        if (function.attributes().isEmpty()) {
            AttributeList attributes = function.attributeList();
            function.setAttributeList(attributes.withFunction(AttributeSet.of(effect.attributes)));
        }
        return function;
    }

    private static Type overloaded(FunctionType type, char code) {
        return switch (code) {
            case 'r' -> type.returnType();
            case 'l' -> type.parameters().getLast();
            default -> type.parameters().get(Character.digit(code, 16));
        };
    }
}
