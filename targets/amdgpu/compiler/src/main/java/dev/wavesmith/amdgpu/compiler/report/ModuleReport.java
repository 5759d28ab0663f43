package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.codegen.report.Place;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The costs of all the functions of one input. */
public record ModuleReport(String input, Target target, List<FunctionReport> functions) {
    private static final CostReport.Banks BANKS = new CostReport.Banks("VGPRs", "SGPRs");

    public CostReport toCostReport() {
        return new CostReport(
                input + " on " + target.id() + ", wave" + target.waveSize(),
                Findings.COLUMNS,
                BANKS,
                functions.stream().map(ModuleReport::section).toList(),
                JsonReport.write(this));
    }

    private static CostReport.Section section(FunctionReport function) {
        CodeFacts code = function.code();
        Set<Place> spilled = code.spills().stream().map(Spill::place).collect(Collectors.toSet());
        Set<Place> divergent = code.branches().stream()
                .filter(CodeFacts.Branch::isDivergent)
                .map(CodeFacts.Branch::place)
                .collect(Collectors.toSet());
        return new CostReport.Section(
                function.place(),
                Findings.cells(function),
                Findings.of(function),
                function.vgprBudget(),
                code.listing(),
                spilled,
                divergent);
    }
}
