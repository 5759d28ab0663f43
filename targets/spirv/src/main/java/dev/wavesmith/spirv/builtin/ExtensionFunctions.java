package dev.wavesmith.spirv.builtin;

import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.grammar.MemorySemantics;
import dev.wavesmith.spirv.grammar.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that extensions add to OpenCL C, each of which is one instruction of a SPIR-V extension. */
final class ExtensionFunctions {
    /** Block reads and writes end in a type and a number of lanes, which the call has anyway. */
    private static final String BLOCK = "(_u[csil])?\\d*";

    /** Emits a call, and gives its result if it has one. */
    interface Body {
        @Nullable
        Id emit(BuiltinCall call);
    }

    private record Row(Pattern name, Body body) {
        Row(String name, Body body) {
            this(Pattern.compile(name), body);
        }

        Row(String name, Op op) {
            this(name, call -> SpirvFunctions.byGrammar(call, op));
        }
    }

    private static final List<Row> ROWS = List.of(
            new Row("bitfield_insert", Op.BitFieldInsert),
            new Row("bitfield_extract_signed", Op.BitFieldSExtract),
            new Row("bitfield_extract_unsigned", Op.BitFieldUExtract),
            new Row("bit_reverse", Op.BitReverse),
            new Row("dot(_acc_sat)?(_4x8packed_(ss|su|us|uu)_u?int)?", DotProductBuiltins::lower),
            new Row("clock_read(_hilo)?_device", call -> readClock(call, Scope.Device)),
            new Row("clock_read(_hilo)?_work_group", call -> readClock(call, Scope.Workgroup)),
            new Row("clock_read(_hilo)?_sub_group", call -> readClock(call, Scope.Subgroup)),
            new Row("intel_sub_group_shuffle", Op.SubgroupShuffleINTEL),
            new Row("intel_sub_group_shuffle_down", Op.SubgroupShuffleDownINTEL),
            new Row("intel_sub_group_shuffle_up", Op.SubgroupShuffleUpINTEL),
            new Row("intel_sub_group_shuffle_xor", Op.SubgroupShuffleXorINTEL),
            new Row(
                    "intel_sub_group_block_read" + BLOCK,
                    call -> SpirvFunctions.byGrammar(
                            call, call.count() == 1 ? Op.SubgroupBlockReadINTEL : Op.SubgroupImageBlockReadINTEL)),
            new Row(
                    "intel_sub_group_block_write" + BLOCK,
                    call -> SpirvFunctions.byGrammar(
                            call, call.count() == 2 ? Op.SubgroupBlockWriteINTEL : Op.SubgroupImageBlockWriteINTEL)),
            new Row(
                    "intel_sub_group_media_block_read" + BLOCK,
                    call -> mediaBlock(call, Op.SubgroupImageMediaBlockReadINTEL)),
            new Row(
                    "intel_sub_group_media_block_write" + BLOCK,
                    call -> mediaBlock(call, Op.SubgroupImageMediaBlockWriteINTEL)),
            new Row(
                    "intel_work_group_barrier_arrive",
                    call -> SynchronizationBuiltins.split(call, Op.ControlBarrierArriveINTEL, MemorySemantics.Release)),
            new Row(
                    "intel_work_group_barrier_wait",
                    call -> SynchronizationBuiltins.split(call, Op.ControlBarrierWaitINTEL, MemorySemantics.Acquire)),
            new Row("intel_convert_bfloat16\\d*_as_ushort\\d*", Op.ConvertFToBF16INTEL),
            new Row("intel_convert_as_bfloat16\\d*_float\\d*", Op.ConvertBF16ToFINTEL),
            new Row("intel_round_(as_tensor_float32\\d*|tensor_float32\\d*_as)_float\\d*", Op.RoundFToTF32INTEL));

    private ExtensionFunctions() {}

    /** The body of a function with this name in the source; null if it is none of these. */
    static @Nullable Body named(String name) {
        return ROWS.stream()
                .filter(row -> row.name().matcher(name).matches())
                .map(Row::body)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Id readClock(BuiltinCall call, Scope scope) {
        return call.emit(Op.ReadClockKHR, call.constants().of(scope));
    }

    /** The image is the last argument of the function, and the first operand of the instruction. */
    private static @Nullable Id mediaBlock(BuiltinCall call, Op op) {
        call.expect(call.count() == op.operands().size() - (op.hasType() ? 2 : 0));
        List<Id> operands = new ArrayList<>(List.of(call.argumentsFrom(0)));
        if (!operands.getFirst().type().is(Op.TypeImage)) {
            operands.addFirst(operands.removeLast());
        }
        return call.emit(op, operands.toArray(new Id[0]));
    }
}
