package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.IntelBuiltin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.semantics.NoModel;
import org.jspecify.annotations.Nullable;

/** Sends each call of a builtin to the class that knows it. */
public final class BuiltinActions {
    private BuiltinActions() {}

    /** Null unless the instruction calls a builtin that the module does not define. */
    public static @Nullable Action of(Instruction call, DataLayout layout) {
        Function callee = call.calledFunction();
        Overload overload = callee == null ? null : overloadOf(callee);
        if (overload == null) {
            return IntelBuiltin.of(call) instanceof IntelBuiltin builtin ? IntelFunctions.of(builtin) : null;
        }
        if (!overload.builtin().accepts(call.argumentCount())) {
            throw NoModel.operation(call);
        }
        return switch (overload.builtin().family()) {
            case WORK_ITEM -> WorkItemFunctions.of(call, overload.builtin());
            case MATH, MATH_WITH_POINTER -> MathActions.of(call, overload);
            case INTEGER -> IntegerFunctions.of(overload);
            case COMMON ->
                call.type().scalar().isFloat()
                        ? CommonFunctions.common(overload.builtin())
                        : IntegerFunctions.of(overload);
            case GEOMETRIC -> CommonFunctions.geometric(overload);
            case COMPARISON -> CommonFunctions.comparison(call, overload.builtin());
            case SELECTION -> CommonFunctions.selection(call, overload.builtin());
            case CONVERSION -> ConvertFunctions.of(call, overload);
            case COLLECTIVE -> GroupFunctions.of(call, overload);
            case IMAGE -> ImageFunctions.of(call, overload);
            case PRINTF -> PrintFunction.of(layout);
            default -> MemoryFunctions.of(call, overload, layout);
        };
    }

    /** Whether the work-items of a sub-group take part in a call of this function together. */
    public static boolean involvesSubGroup(Function callee) {
        Overload overload = overloadOf(callee);
        return overload != null ? overload.group() != Overload.Group.WORK_GROUP : IntelBuiltin.of(callee) != null;
    }

    /** The builtin that a declaration stands for, if any. */
    public static @Nullable Overload overloadOf(Function function) {
        return function.isDeclaration() && !function.isIntrinsic() ? Overload.of(function.name()) : null;
    }
}
