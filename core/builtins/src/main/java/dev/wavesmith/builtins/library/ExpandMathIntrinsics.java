package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces the transcendental intrinsics that a back end lacks, such as {@code llvm.pow.f64}, with the library's bodies. */
public final class ExpandMathIntrinsics implements ModulePass {
    private final Primitives primitives;

    public ExpandMathIntrinsics(Primitives primitives) {
        this.primitives = primitives;
    }

    @Override
    public void run(IrModule module) {
        Set<Function> lacking = new HashSet<>();
        for (Function function : module.functions()) {
            if (isLacking(function)) {
                lacking.add(function);
            }
        }
        if (lacking.isEmpty()) {
            return;
        }
        for (Function function : module.definitions()) {
            // From the last call up, so that splitting a block moves each instruction once.
            for (Instruction instruction :
                    function.calls(intrinsic -> builtinFor(intrinsic) != null).reversed()) {
                if (lacking.contains(instruction.calledFunction())) {
                    instruction.replaceWith(expand(new Code(instruction, primitives), instruction));
                }
            }
        }
    }

    private boolean isLacking(Function function) {
        if (builtinFor(function.intrinsic()) == null) {
            return false;
        }
        Type type = function.functionType().parameters().getFirst().scalar();
        return type.bits() <= Double.SIZE && !primitives.has(function.intrinsic(), type);
    }

    private static @Nullable Builtin builtinFor(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case SIN,
                    COS,
                    SINCOS,
                    TAN,
                    ASIN,
                    ACOS,
                    ATAN,
                    ATAN2,
                    SINH,
                    COSH,
                    TANH,
                    EXP,
                    EXP2,
                    EXP10,
                    LOG,
                    LOG2,
                    LOG10,
                    POW -> Builtin.valueOf(intrinsic.name());
            default -> null;
        };
    }

    private static Value expand(Code code, Instruction call) {
        Builtin builtin = Objects.requireNonNull(builtinFor(call.intrinsic()));
        Type type = call.operand(0).type();
        List<Value> firsts = new ArrayList<>();
        List<Value> seconds = new ArrayList<>();
        for (int lane = 0; lane < type.lanes(); lane++) {
            Term x = code.term(call.operand(0)).lane(lane);
            if (builtin == Builtin.SINCOS) {
                List<Term> both = MathFunctions.withSecondResult(builtin, List.of(x));
                firsts.add(both.getFirst().value());
                seconds.add(both.getLast().value());
            } else {
                Term y = call.argumentCount() == 1
                        ? x
                        : code.term(call.operand(1)).lane(lane);
                firsts.add(MathFunctions.ofAnyFloat(builtin, x, y).value());
            }
        }
        Builder b = code.b;
        Value first = type.isVector() ? b.vector(firsts) : firsts.getFirst();
        if (builtin != Builtin.SINCOS) {
            return first;
        }
        return b.insertValue(
                b.insertValue(b.poison(call.type()), first, 0),
                type.isVector() ? b.vector(seconds) : seconds.getFirst(),
                1);
    }
}
