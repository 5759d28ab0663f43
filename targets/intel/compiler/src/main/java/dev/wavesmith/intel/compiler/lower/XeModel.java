package dev.wavesmith.intel.compiler.lower;

import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.PayloadArgument;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.optimizer.analysis.TargetModel;

/** What the optimizer needs to know about Xe2. */
public record XeModel() implements TargetModel {
    /** Each dynamic index costs a comparison and a selection for every element. */
    private static final int LONGEST_ARRAY_BYTES = 32;

    @Override
    public long knownZeroBits(Instruction call) {
        return switch (call.intrinsic()) {
            case XE_LOCAL_ID -> -XeGpu.MAXIMUM_GROUP_SIZE;
            case XE_CHANNEL -> -XeGpu.CHANNELS;
            case XE_THREAD_CHANNELS -> ~(XeGpu.CHANNELS | XeGpu.CHANNELS / 2);
            case XE_PAYLOAD -> isGroupSize(call) ? -2L * XeGpu.MAXIMUM_GROUP_SIZE : 0;
            default -> 0;
        };
    }

    private static boolean isGroupSize(Instruction call) {
        return call.operand(0) instanceof ConstantInt kind
                && (kind.signedValue() == PayloadArgument.Kind.LOCAL_SIZE.ordinal()
                        || kind.signedValue() == PayloadArgument.Kind.ENQUEUED_LOCAL_SIZE.ordinal());
    }

    @Override
    public int vectorBudget(Function function) {
        return LONGEST_ARRAY_BYTES;
    }
}
