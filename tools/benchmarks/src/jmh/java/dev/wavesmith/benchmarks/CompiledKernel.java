package dev.wavesmith.benchmarks;

import dev.wavesmith.amdgpu.emulator.CycleEstimate;
import dev.wavesmith.testkit.Judges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A kernel of either compiler, as LLVM's tools read it and as the emulator runs it.
 *
 * @param estimate null if the kernel does not run to its end on the made-up inputs
 */
record CompiledKernel(
        int instructions,
        int vgprs,
        int scratchBytes,
        @Nullable CycleEstimate estimate) {
    private static final Set<String> PADDING_AND_HINTS =
            Set.of("s_code_end", "s_nop", "s_clause", "s_delay_alu", "...");
    private static final Pattern LABEL = Pattern.compile("[0-9a-f]+ <(.+)>:");
    /** A kernel's keys are sorted, and the ones of its arguments lie deeper. */
    private static final Pattern METADATA = Pattern.compile(
            "^    \\.private_segment_fixed_size: +(\\d+).*?^    \\.symbol: +(\\S+)\\.kd.*?^    \\.vgpr_count: +(\\d+)",
            Pattern.MULTILINE | Pattern.DOTALL);

    static Map<String, CompiledKernel> readAll(Path object) throws IOException {
        Path linked = object.resolveSibling(object.getFileName() + ".hsaco");
        Processes.run(List.of("ld.lld-22", "-shared", object.toString(), "-o", linked.toString()));
        Map<String, CycleEstimate> estimates = TrialRuns.estimateAll(Files.readAllBytes(linked));
        Map<String, Integer> instructions = countInstructions(object);
        Map<String, CompiledKernel> kernels = new LinkedHashMap<>();
        Matcher metadata = METADATA.matcher(Judges.output("", "llvm-readelf-22", "--notes", object));
        while (metadata.find()) {
            String name = metadata.group(2);
            kernels.put(
                    name,
                    new CompiledKernel(
                            Objects.requireNonNull(instructions.get(name), name),
                            Integer.parseInt(metadata.group(3)),
                            Integer.parseInt(metadata.group(1)),
                            estimates.get(name)));
        }
        return kernels;
    }

    private static Map<String, Integer> countInstructions(Path object) {
        Map<String, Integer> counts = new HashMap<>();
        String function = "";
        for (String line :
                Judges.output("", "llvm-objdump-22", "-d", object).lines().toList()) {
            Matcher label = LABEL.matcher(line);
            if (label.matches()) {
                function = label.group(1);
            } else if (line.startsWith("\t")
                    && !PADDING_AND_HINTS.contains(line.strip().split(" ", 2)[0])) {
                counts.merge(function, 1, Integer::sum);
            }
        }
        return counts;
    }

    OptionalDouble cycles(boolean hidesStalls) {
        return estimate == null
                ? OptionalDouble.empty()
                : OptionalDouble.of((double) (hidesStalls ? estimate.busyCycles() : estimate.cycles()));
    }
}
