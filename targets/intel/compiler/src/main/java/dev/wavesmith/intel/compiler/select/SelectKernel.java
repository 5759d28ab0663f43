package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.abi.DataSegments;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.portable.ChooseCalls;
import dev.wavesmith.ir.Function;
import java.util.List;

/** Selects the instructions of a kernel and of all that it calls. */
public final class SelectKernel implements KernelPass {
    private final DataSegments data;

    public SelectKernel(DataSegments data) {
        this.data = data;
    }

    @Override
    public void run(KernelCode code) {
        List<Function> functions = ChooseCalls.reachedFrom(code.kernel());
        ThreadPayload payload = new ThreadPayload(code, data);
        Subroutines subroutines = new Subroutines(code, functions);
        for (Function function : functions) {
            code.blocks().add(subroutines.entryOf(function));
            new BodySelection(function, new RegionBuilder(code, code.blocks().getLast()), payload, subroutines).run();
        }
        payload.fetch();
    }
}
