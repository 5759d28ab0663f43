package dev.wavesmith.ir.pass;

import dev.wavesmith.ir.IrModule;
import java.util.function.Consumer;

/** Transforms a whole module. */
public non-sealed interface ModulePass extends Pass {
    void run(IrModule module);

    static ModulePass of(String name, Consumer<IrModule> body) {
        return new ModulePass() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public void run(IrModule module) {
                body.accept(module);
            }
        };
    }
}
