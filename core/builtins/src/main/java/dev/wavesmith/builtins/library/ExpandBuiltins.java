package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each call of an OpenCL builtin that the module only declares with its body, once for every lane of a vector.
 * The code is naive, and meant to be optimized. A builtin that the target cannot do is an error at the call.
 */
public final class ExpandBuiltins implements ModulePass {
    /** One lane of a result, from that lane of the arguments. */
    private interface ScalarBody {
        Term of(Call call, List<Term> arguments);
    }

    private final Primitives primitives;

    public ExpandBuiltins(Primitives primitives) {
        this.primitives = primitives;
    }

    @Override
    public void run(IrModule module) {
        Map<Function, Overload> overloads = new LinkedHashMap<>();
        for (Function function : module.functions()) {
            Overload overload =
                    function.isDeclaration() && !function.isIntrinsic() ? Overload.of(function.name()) : null;
            if (overload != null && !primitives.keeps(overload)) {
                overloads.put(function, overload);
            }
        }
        if (overloads.isEmpty()) {
            return;
        }
        for (Function function : module.definitions()) {
            // From the last call up, so that splitting a block moves each instruction once.
            for (Instruction instruction : function.ordinaryCalls().reversed()) {
                Overload overload = overloads.get(instruction.calledFunction());
                if (overload != null) {
                    replace(new Call(instruction, overload, new Code(instruction, primitives)));
                }
            }
        }
    }

    private void replace(Call call) {
        Instruction instruction = call.instruction();
        String name = call.overload().signature().name();
        if (!CallShapes.isValid(call)) {
            throw instruction.error("the arguments or the result of this call do not fit the builtin '" + name + "'");
        }
        Value result = expand(call);
        if (result == null) {
            throw instruction.error("the builtin '" + name + "' is not supported for this target");
        }
        if (call.type().isVoid()) {
            instruction.erase();
        } else if (result.type() == call.type()) {
            instruction.replaceWith(result);
        } else {
            throw instruction.error("the builtin '" + name + "' gives " + result.type() + ", not " + call.type());
        }
    }

    private @Nullable Value expand(Call call) {
        return switch (call.builtin().family()) {
            case WORK_ITEM -> new WorkItems(call.code()).of(call).value();
            case MATH -> laneByLane(call, MathFunctions::of);
            case MATH_WITH_POINTER -> withSecondResult(call);
            case INTEGER -> laneByLane(call, ScalarFunctions::integer);
            case COMMON -> laneByLane(call, ScalarFunctions::common);
            case COMPARISON -> laneByLane(call, ScalarFunctions::comparison);
            case CONVERSION -> laneByLane(call, (_, arguments) -> Conversions.of(call, arguments.getFirst()));
            case GEOMETRIC -> VectorFunctions.geometric(call).value();
            case VECTOR_MEMORY -> VectorFunctions.access(call).value();
            case SELECTION ->
                switch (call.builtin()) {
                    case ALL, ANY -> VectorFunctions.anyOrAll(call).value();
                    case SHUFFLE, SHUFFLE2 -> VectorFunctions.shuffle(call).value();
                    default -> laneByLane(call, ScalarFunctions::select);
                };
            case SYNCHRONIZATION -> {
                Synchronization.fenceOrBarrier(call);
                yield call.argument(0).value();
            }
            case LEGACY_ATOMIC -> Synchronization.legacyAtomic(call);
            case ATOMIC -> Synchronization.atomic(call);
            case ASYNC_COPY -> Synchronization.asynchronous(call);
            case COLLECTIVE ->
                switch (call.builtin()) {
                    case GROUP_ALL_EQUAL -> new Collectives(call).allEqual().value();
                    case GROUP_ELECT -> new Collectives(call).elect().value();
                    case GROUP_BALLOT,
                            GROUP_INVERSE_BALLOT,
                            GROUP_BALLOT_BIT_EXTRACT,
                            GROUP_BALLOT_BIT_COUNT,
                            GROUP_BALLOT_INCLUSIVE_SCAN,
                            GROUP_BALLOT_EXCLUSIVE_SCAN,
                            GROUP_BALLOT_FIND_LSB,
                            GROUP_BALLOT_FIND_MSB -> Ballots.of(call).value();
                    default -> laneByLane(call, (_, arguments) -> new Collectives(call).of(arguments));
                };
            case ADDRESS_SPACE, IMAGE, PIPE, ENQUEUE, PRINTF ->
                primitives.expand(call.code().b, call.instruction(), call.overload());
        };
    }

    private static Value laneByLane(Call call, ScalarBody body) {
        List<Term> lanes = new ArrayList<>();
        for (int lane = 0; lane < call.type().lanes(); lane++) {
            lanes.add(body.of(call, call.arguments(lane)));
        }
        return call.code().vector(lanes).value();
    }

    private static Value withSecondResult(Call call) {
        List<Term> seconds = new ArrayList<>();
        Value result = laneByLane(call, (_, arguments) -> {
            List<Term> both = MathFunctions.withSecondResult(call.builtin(), arguments);
            seconds.add(both.getLast());
            return both.getFirst();
        });
        call.code()
                .b
                .store(
                        call.code().vector(seconds).value(),
                        call.argument(call.argumentCount() - 1).value());
        return result;
    }
}
