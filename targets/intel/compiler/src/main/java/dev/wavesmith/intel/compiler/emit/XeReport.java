package dev.wavesmith.intel.compiler.emit;

import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.codegen.report.Json;
import dev.wavesmith.codegen.report.Place;
import dev.wavesmith.intel.compiler.abi.KernelParameters;
import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.syntax.XePrinter;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each kernel costs. */
public final class XeReport {
    private static final int JSON_VERSION = 1;
    private static final List<String> COLUMNS =
            List.of("kernel", "SIMD", "registers", "local", "private", "spilled", "code", "limited by");

    private XeReport() {}

    public static CostReport of(XeGpu gpu, List<EncodedKernel> kernels) {
        List<CostReport.Section> sections =
                kernels.stream().map(XeReport::section).toList();
        List<Json> functions = new ArrayList<>();
        for (int index = 0; index < kernels.size(); index++) {
            functions.add(json(kernels.get(index), sections.get(index)));
        }
        Json json = new Json()
                .put("version", JSON_VERSION)
                .put("target", gpu.toString())
                .put("functions", functions);
        return new CostReport(gpu.toString(), COLUMNS, new CostReport.Banks("registers", "flags"), sections, json);
    }

    private static boolean isNarrowed(KernelCode code) {
        return code.channels() < XeGpu.CHANNELS
                && !code.resources().needs().contains(KernelInfo.Need.MATRIX_UNIT)
                && KernelParameters.requiredChannels(code.kernel()) == 0;
    }

    private static CostReport.Section section(EncodedKernel kernel) {
        KernelCode code = kernel.code();
        KernelResources resources = code.resources();
        List<CostReport.Row> rows = new ArrayList<>();
        Set<Place> spilled = new LinkedHashSet<>();
        for (KernelBlock block : code.blocks()) {
            String label = "L" + block.start();
            for (KernelInstruction instruction : block.instructions()) {
                Place place = instruction.origin() == null ? Place.UNKNOWN : Place.of(instruction.origin());
                String text =
                        XePrinter.print(instruction, label(instruction.jumpBlock()), label(instruction.targetBlock()));
                rows.add(new CostReport.Row(label, text, place, instruction.liveRegisters(), 0, instruction.isSpill()));
                label = "";
                if (instruction.isSpill()) {
                    spilled.add(place);
                }
            }
        }
        Set<Place> divergent =
                code.divergentBranches().stream().map(Place::of).collect(Collectors.toCollection(LinkedHashSet::new));
        List<CostReport.Finding> findings = new ArrayList<>();
        if (isNarrowed(code)) {
            findings.add(new CostReport.Finding(
                    "runs 16 work-items to a thread, since 32 would need too many registers or too much scratch memory",
                    List.of()));
        }
        addFinding(
                findings,
                "needs " + resources.pressure() + " of " + XeGpu.REGISTERS + " registers, and spills",
                spilled,
                "moves a spilled value");
        addFinding(findings, "has branches that diverge", divergent, "work-items may part here");
        List<String> cells = Stream.of(
                        code.name(),
                        code.channels(),
                        resources.pressure(),
                        resources.localBytes(),
                        resources.privateBytes() / code.channels(),
                        resources.spillBytes(),
                        kernel.size(),
                        resources.spillBytes() > 0 || isNarrowed(code) ? "registers" : "-")
                .map(String::valueOf)
                .toList();
        return new CostReport.Section(
                Place.of(code.kernel()), cells, findings, XeGpu.REGISTERS, rows, spilled, divergent);
    }

    private static String label(@Nullable KernelBlock block) {
        return block == null ? "" : "L" + block.start();
    }

    private static void addFinding(List<CostReport.Finding> findings, String text, Set<Place> places, String detail) {
        if (!places.isEmpty()) {
            findings.add(new CostReport.Finding(
                    text,
                    places.stream()
                            .map(place -> new CostReport.Detail(place, detail))
                            .toList()));
        }
    }

    private static Json json(EncodedKernel kernel, CostReport.Section section) {
        KernelCode code = kernel.code();
        return new Json()
                .put("name", section.name())
                .put("kernel", true)
                .put("simd", code.channels())
                .put("registers", code.resources().pressure())
                .put("localBytes", code.resources().localBytes())
                .put("privateBytes", code.resources().privateBytes() / code.channels())
                .put("spillBytes", code.resources().spillBytes())
                .put("codeBytes", kernel.size())
                .put("instructions", section.listing().size())
                .put("spills", places(section.spilled()))
                .put("divergentBranches", places(section.divergent()));
    }

    private static List<Json> places(Set<Place> places) {
        return places.stream()
                .map(place -> new Json().put("file", place.file()).put("line", place.line()))
                .toList();
    }
}
