package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes the generic intrinsics that no GPU has any part of in terms of those in {@link Intrinsic}. It runs first, so no
 * other pass need know them.
 */
public final class ExpandCompoundIntrinsics implements ModulePass {
    @Override
    public void run(IrModule module) {
        Map<Function, CompoundIntrinsic> compounds = new HashMap<>();
        for (Function function : module.functions()) {
            if (function.intrinsic() == Intrinsic.UNKNOWN
                    && CompoundIntrinsic.named(function.name()) instanceof CompoundIntrinsic compound) {
                compounds.put(function, compound);
            }
        }
        if (compounds.isEmpty()) {
            return;
        }
        Expansion.OfCalls expansion =
                (b, call) -> compounds.get(call.calledFunction()) instanceof CompoundIntrinsic compound
                        ? compound.expand(b, call)
                        : null;
        for (Function function : module.definitions()) {
            ExpandOperations.expandAll(function, expansion);
        }
        compounds.keySet().forEach(module::remove);
    }
}
