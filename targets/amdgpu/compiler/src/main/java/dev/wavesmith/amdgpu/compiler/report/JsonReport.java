package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.emit.Footprint;
import dev.wavesmith.codegen.report.Json;
import dev.wavesmith.codegen.report.Place;
import java.util.Locale;

/** The report for programs, as {@code docs/report.md} specifies it. */
final class JsonReport {
    private static final int VERSION = 1;

    private JsonReport() {}

    static Json write(ModuleReport module) {
        return new Json()
                .put("version", VERSION)
                .put("input", module.input())
                .put("target", module.target().id())
                .put("waveSize", module.target().waveSize())
                .put(
                        "functions",
                        module.functions().stream().map(JsonReport::describe).toList());
    }

    private static Json describe(FunctionReport function) {
        Footprint footprint = function.footprint();
        Json json = at(function.place(), new Json().put("name", function.name()))
                .put("isEntry", function.isEntry())
                .put("vgprs", footprint.vgprs())
                .put("vgprBudget", function.vgprBudget())
                .put("sgprs", footprint.sgprs())
                .put("ldsBytes", footprint.ldsBytes())
                .put("scratchBytes", footprint.scratchBytes())
                .put("hasDynamicStack", footprint.hasDynamicStack())
                .put("codeBytes", footprint.codeBytes());
        if (function.isEntry()) {
            json.put("occupancy", describe(function.occupancy()));
        }
        if (function.code().matrixLoop() instanceof MatrixLoop loop) {
            json.put("matrixLoop", describe(loop));
        }
        return json.put("spillCause", function.code().spillCause())
                .put(
                        "spills",
                        function.code().spills().stream()
                                .map(JsonReport::describe)
                                .toList())
                .put(
                        "branches",
                        function.code().branches().stream()
                                .map(JsonReport::describe)
                                .toList());
    }

    private static Json describe(Occupancy occupancy) {
        return new Json()
                .put("waves", occupancy.waves())
                .put("maximum", occupancy.maximum())
                .put(
                        "limits",
                        occupancy.limits().stream().map(JsonReport::describe).toList());
    }

    private static Json describe(Occupancy.Limit limit) {
        return new Json()
                .put("resource", word(limit.resource()))
                .put("used", limit.used())
                .put("wanted", limit.wanted())
                .put("waves", limit.waves());
    }

    private static Json describe(MatrixLoop loop) {
        return at(loop.place(), new Json())
                .put("products", loop.products())
                .put("cycles", loop.cycles())
                .put("matrixCycles", loop.matrixCycles())
                .put("stalls", loop.stalls().stream().map(JsonReport::describe).toList());
    }

    private static Json describe(MatrixLoop.Stall stall) {
        return at(stall.place(), new Json().put("cause", word(stall.cause()))).put("cycles", stall.cycles());
    }

    private static Json describe(Spill spill) {
        return at(spill.place(), new Json().put("variable", spill.variable()))
                .put("bank", word(spill.bank()))
                .put("bytes", spill.bytes())
                .put("stores", spill.stores())
                .put("reloads", spill.reloads())
                .put("loopDepth", spill.loopDepth());
    }

    private static Json describe(CodeFacts.Branch branch) {
        return at(branch.place(), new Json())
                .put("isDivergent", branch.isDivergent())
                .put("exitsLoop", branch.exitsLoop());
    }

    private static Json at(Place place, Json json) {
        return json.put("file", place.file()).put("line", place.line());
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
