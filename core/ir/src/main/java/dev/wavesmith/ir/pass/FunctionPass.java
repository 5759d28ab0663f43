package dev.wavesmith.ir.pass;

import dev.wavesmith.ir.Function;
import java.util.function.Consumer;

/** Transforms one function with a body. It may run on several functions at once, so it keeps no state in itself. */
public non-sealed interface FunctionPass extends Pass {
    void run(Function function);

    static FunctionPass of(String name, Consumer<Function> body) {
        return new FunctionPass() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public void run(Function function) {
                body.accept(function);
            }
        };
    }
}
