package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.builtins.GenIsa;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin;
import dev.wavesmith.intel.igc.builtins.IgcBuiltins;
import dev.wavesmith.intel.igc.metadata.FunctionMetadata;
import dev.wavesmith.intel.igc.metadata.IgcMetadata;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of a builtin, and the means to replace it. New instructions go before the call and take its debug location.
 * A builtin is only a name, so the accessors check its operands, and a call that does not fit is an error.
 */
final class BuiltinCallSite {
    private final Scope scope;
    private final Instruction call;
    private final IgcBuiltin builtin;
    private final String name;

    /** What the calls in one function share. */
    private record Scope(IgcCompilation compilation, LocalNames names, OriginTracer tracer) {}

    private BuiltinCallSite(Scope scope, Instruction call, IgcBuiltin builtin, String name) {
        this.scope = scope;
        this.call = call;
        this.builtin = builtin;
        this.name = name;
    }

    /** Returns the calls of builtins in a function, in layout order. */
    static List<BuiltinCallSite> in(Function function, IgcCompilation compilation) {
        Scope scope = new Scope(compilation, new LocalNames(function), new OriginTracer(function));
        List<BuiltinCallSite> sites = new ArrayList<>();
        for (Instruction instruction : function.instructions()) {
            Function callee = instruction.calledFunction();
            IgcBuiltin builtin = callee == null ? null : IgcBuiltins.named(callee.name());
            if (callee != null && builtin != null) {
                sites.add(new BuiltinCallSite(scope, instruction, builtin, callee.name()));
            }
        }
        return sites;
    }

    static List<BuiltinCallSite> all(IgcCompilation compilation) {
        List<BuiltinCallSite> sites = new ArrayList<>();
        compilation.module().definitions().forEach(function -> sites.addAll(in(function, compilation)));
        return sites;
    }

    IgcBuiltin builtin() {
        return builtin;
    }

    Instruction call() {
        return call;
    }

    Type type() {
        return call.type();
    }

    IrModule module() {
        return call.module();
    }

    IgcCompilation compilation() {
        return scope.compilation();
    }

    IgcMetadata metadata() {
        return compilation().metadata();
    }

    /** Returns the metadata of the function that makes the call, for reading. */
    FunctionMetadata caller() {
        return metadata().peek(call.function());
    }

    Builder builder() {
        return Builder.before(call);
    }

    ConstantInt i32(int value) {
        return module().constants().i32(value);
    }

    Value operand(int index) {
        require(index < call.argumentCount(), "at least " + (index + 1) + " operands");
        return call.operand(index);
    }

    Value operand(int index, Type type) {
        require(operand(index).type() == type, type + " as operand " + (index + 1));
        return operand(index);
    }

    Value pointer(int index) {
        require(operand(index).type().isPointer(), "a pointer as operand " + (index + 1));
        return operand(index);
    }

    /** Returns the first lanes of an operand, each named by a prefix and its axis. A scalar is its own only lane. */
    List<Value> lanes(int index, Type element, int count, String prefix) {
        Value value = operand(index);
        require(
                value.type().scalar() == element && value.type().lanes() >= count,
                module().types().scalarOrVector(element, count) + " as operand " + (index + 1));
        return lanes(value, count, prefix);
    }

    List<Value> lanes(Value value, int count, String prefix) {
        if (!value.type().isVector()) {
            return List.of(value);
        }
        List<Value> lanes = new ArrayList<>();
        for (int lane = 0; lane < count; lane++) {
            lanes.add(named(builder().extractElement(value, lane), prefix + "XYZW".charAt(lane)));
        }
        return lanes;
    }

    /** Returns what an operand is a copy of, or null if that depends on the path taken. */
    @Nullable
    Value origin(int index) {
        return scope.tracer().origin(operand(index));
    }

    /** Names a value that was just made. A cast that came to nothing is an older value, which keeps its name. */
    Value named(Value value, String wanted) {
        if (value == call.previous()
                && value.name().isEmpty()
                && !call.operands().contains(value)) {
            scope.names().name((Instruction) value, wanted);
        }
        return value;
    }

    Instruction intrinsic(GenIsa intrinsic, Type result, Value... arguments) {
        return intrinsic(intrinsic, result, List.of(arguments));
    }

    Instruction intrinsic(GenIsa intrinsic, Type result, List<Value> arguments) {
        require(!arguments.isEmpty() || !intrinsic.needsParameter(), "an operand");
        return intrinsic.call(builder(), result, arguments);
    }

    /** Replaces the call by an intrinsic that gives the same result, under a name like the call's. */
    void replaceBy(GenIsa intrinsic, List<Value> arguments) {
        replace(named(intrinsic(intrinsic, type(), arguments), call.name()));
    }

    void replace(Value replacement) {
        if (replacement.type() != type()) {
            throw call.error(name + " must return " + replacement.type() + ", not " + type());
        }
        call.replaceAllUsesWith(replacement);
        erase();
    }

    void erase() {
        scope.names().release(call);
        call.erase();
    }

    void require(boolean holds, String needed) {
        if (!holds) {
            throw error("needs " + needed);
        }
    }

    /** Returns an error at the call, whose message continues the builtin's name. */
    CompileException error(String predicate) {
        return call.error(name + " " + predicate);
    }

    /** Returns an error that says, in IGC's words, what the hardware cannot do. */
    CompileException violation(String message) {
        return call.error(compilation().describe(call.function()) + ": " + message);
    }

    void reportViolation(String message) {
        compilation().reportViolation(call, message);
    }
}
