package dev.wavesmith.amdgpu.compiler.flow;

import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The marks that {@link FormWholeWaveRegions} leaves in the IR for instruction selection. */
public final class WholeWaveRegions {
    /** Registers that keep all their lanes from one region to another. */
    public record Variable(int number) {}

    /** On a function that has regions, and on the first instruction of each: whether it runs in quads. */
    private static final String START = "amdgpu.region";

    private static final String VARIABLE = "amdgpu.region.variable";

    private final boolean exist;

    public WholeWaveRegions(Function function) {
        exist = function.metadata(START) != null;
    }

    static void mark(Function function, Map<Instruction, LaneMode> starts, Map<Instruction, Variable> variables) {
        Constants constants = function.module().constants();
        function.setMetadata(START, MetadataNode.tuple());
        starts.forEach((first, mode) ->
                first.setMetadata(START, holding(constants, mode == LaneMode.STRICT_QUAD ? 1 : 0)));
        variables.forEach((call, variable) -> call.setMetadata(VARIABLE, holding(constants, variable.number())));
    }

    private static MetadataNode holding(Constants constants, int number) {
        return MetadataNode.tuple(new Metadata.Wrapped(constants.integer(Type.I32, number)));
    }

    /** The mode of the region that starts at an instruction, if one does. */
    public @Nullable LaneMode startingAt(Instruction instruction) {
        MetadataNode mark = exist ? instruction.metadata(START) : null;
        return mark == null ? null : mark.integer(0, 0) != 0 ? LaneMode.STRICT_QUAD : LaneMode.WAVE;
    }

    /** The variable that the end of a region also writes, or that a {@code set.inactive} reads instead of its arguments. */
    public @Nullable Variable variableOf(Instruction call) {
        MetadataNode mark = call.metadata(VARIABLE);
        return mark == null ? null : new Variable((int) mark.integer(0, 0));
    }

    public static boolean endsRegion(Value value) {
        return value.is(Intrinsic.AMDGCN_STRICT_WWM)
                || value.is(Intrinsic.AMDGCN_WWM)
                || value.is(Intrinsic.AMDGCN_STRICT_WQM);
    }

    public static boolean setsInactiveLanes(Value value) {
        return value.is(Intrinsic.AMDGCN_SET_INACTIVE) || value.is(Intrinsic.AMDGCN_SET_INACTIVE_CHAIN_ARG);
    }
}
