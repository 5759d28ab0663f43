package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.emit.Footprint;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.codegen.report.CostReport.Detail;
import dev.wavesmith.codegen.report.CostReport.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The words that the text and the HTML report share. */
final class Findings {
    static final List<String> COLUMNS =
            List.of("function", "VGPRs", "SGPRs", "LDS", "scratch", "code", "occupancy", "limited by");

    private Findings() {}

    static List<String> cells(FunctionReport function) {
        Footprint footprint = function.footprint();
        Occupancy occupancy = function.occupancy();
        List<String> limits = occupancy.limits().stream().map(Findings::nameOf).toList();
        return List.of(
                function.name(),
                Integer.toString(footprint.vgprs()),
                Integer.toString(footprint.sgprs()),
                function.isEntry() ? Integer.toString(footprint.ldsBytes()) : "",
                footprint.scratchBytes() + (footprint.hasDynamicStack() ? "+" : ""),
                Integer.toString(footprint.codeBytes()),
                function.isEntry() ? occupancy.waves() + "/" + occupancy.maximum() : "",
                function.isEntry() ? String.join(", ", limits) : "");
    }

    private static String nameOf(Occupancy.Limit limit) {
        return switch (limit.resource()) {
            case VGPRS, SGPRS -> limit.resource().unit();
            case LDS -> "LDS";
            case WORK_GROUP_SIZE -> "group size";
        };
    }

    static List<Finding> of(FunctionReport function) {
        List<Finding> findings = new ArrayList<>();
        if (function.isEntry() && !function.occupancy().limits().isEmpty()) {
            findings.add(new Finding(advise(function.occupancy()), List.of()));
        }
        addSpills(
                function,
                Bank.VGPR,
                "VGPRs spill to scratch memory: " + function.code().spillCause() + ".",
                findings);
        addSpills(function, Bank.SGPR, "SGPRs spill into the lanes of VGPRs, which costs no memory access.", findings);
        if (function.footprint().hasDynamicStack()) {
            findings.add(new Finding(
                    "The stack's depth is not known, because of recursion, an alloca or a call that cannot be followed.",
                    List.of()));
        }
        addBranches(function.code().branches(), findings);
        if (function.code().matrixLoop() instanceof MatrixLoop loop) {
            findings.add(explain(loop));
        }
        return findings;
    }

    private static Finding explain(MatrixLoop loop) {
        List<Detail> details = new ArrayList<>();
        for (MatrixLoop.Stall stall : loop.stalls()) {
            details.add(new Detail(
                    stall.place(),
                    stall.cause().words() + ": " + count(stall.cycles(), "cycle") + ", "
                            + loop.percentOf(stall.cycles()) + "%"));
        }
        return new Finding(
                "The matrix unit is busy for " + loop.percentOf(loop.matrixCycles()) + "% of the hottest loop, at "
                        + loop.place() + ": " + count(loop.products(), "product") + " in about " + loop.cycles()
                        + " cycles, for a wave alone on its SIMD.",
                details);
    }

    private static String advise(Occupancy occupancy) {
        List<String> steps = new ArrayList<>();
        int waves = occupancy.maximum();
        for (Occupancy.Limit limit : occupancy.limits()) {
            steps.add(limit.wanted() + " " + limit.resource().unit() + " (now " + limit.used() + ")");
            waves = Math.min(waves, limit.waves());
        }
        return "Occupancy is " + occupancy.waves() + " of " + occupancy.maximum() + " waves. With at most "
                + String.join(" and ", steps) + " it could rise to " + waves + ".";
    }

    private static void addSpills(FunctionReport function, Bank bank, String text, List<Finding> findings) {
        List<Detail> details = new ArrayList<>();
        for (Spill spill : function.code().spills()) {
            if (spill.bank() == bank) {
                details.add(new Detail(
                        spill.place(),
                        spill.subject() + ": " + spill.bytes() + " bytes, " + count(spill.stores(), "store") + ", "
                                + count(spill.reloads(), "reload")
                                + (spill.loopDepth() == 0 ? "" : ", in a loop of depth " + spill.loopDepth())));
            }
        }
        if (!details.isEmpty()) {
            findings.add(new Finding(text, details));
        }
    }

    private static void addBranches(List<CodeFacts.Branch> branches, List<Finding> findings) {
        Map<CodeFacts.Branch, Integer> divergent = new LinkedHashMap<>();
        branches.stream()
                .filter(CodeFacts.Branch::isDivergent)
                .forEach(branch -> divergent.merge(branch, 1, Integer::sum));
        List<Detail> details = new ArrayList<>();
        divergent.forEach((branch, times) ->
                details.add(new Detail(branch.place(), count(times, branch.exitsLoop() ? "loop exit" : "condition"))));
        if (!details.isEmpty()) {
            int total = divergent.values().stream().mapToInt(Integer::intValue).sum();
            findings.add(new Finding("Branches that diverge: " + total + " of " + branches.size() + ".", details));
        }
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
