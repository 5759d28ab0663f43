package dev.wavesmith.ir.text;

import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.verify.IntrinsicRules;
import java.util.HashMap;
import java.util.Map;

/** Declares the intrinsics that a file calls without declaring them. Their names need not spell out their types. */
final class UndeclaredIntrinsics {
    /** LLVM declares them by the name as written, and for one name from the last call backwards. */
    private record Call(String name, int offset) implements Comparable<Call> {
        @Override
        public int compareTo(Call other) {
            int order = name.compareTo(other.name);
            return order != 0 ? order : Integer.compare(other.offset, offset);
        }
    }

    private static final Call DECLARED = new Call("", 0);

    private final IrModule module;
    private final Map<GlobalValue, Call> firstInOrder = new HashMap<>();

    UndeclaredIntrinsics(IrModule module) {
        this.module = module;
    }

    Function declare(String name, FunctionType type, SourcePosition position) {
        Intrinsic intrinsic = Intrinsic.named(name);
        boolean mangles = !intrinsic.isFamily() && IntrinsicRules.problem(intrinsic, type) == null;
        String mangled = mangles ? intrinsic.mangledName(type) : name;
        Function function = module.declare(mangled, type);
        for (int copy = 1; function.functionType() != type; copy++) {
            function = module.declare(mangled + ".i" + copy, type);
        }
        Call call = new Call(name, position.offset());
        if (function.position() == null) {
            function.setPosition(position);
            firstInOrder.put(function, call);
        } else if (call.compareTo(firstInOrder.getOrDefault(function, DECLARED)) < 0) {
            firstInOrder.put(function, call);
        }
        return function;
    }

    /** Puts the declarations at the end of the module, in LLVM's order. */
    void finish() {
        if (!firstInOrder.isEmpty()) {
            module.sortGlobals((left, right) ->
                    firstInOrder.getOrDefault(left, DECLARED).compareTo(firstInOrder.getOrDefault(right, DECLARED)));
        }
    }
}
