package dev.wavesmith.api.report;

import dev.wavesmith.amdgpu.compiler.report.FunctionReport;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.List;

/** The costs of all the functions of one input. */
public record ModuleReport(String input, Target target, List<FunctionReport> functions) {
    String title() {
        return input + " on " + target.id() + ", wave" + target.waveSize();
    }
}
