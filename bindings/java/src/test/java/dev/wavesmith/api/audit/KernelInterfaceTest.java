package dev.wavesmith.api.audit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A runtime learns the same of a kernel from our descriptor and metadata as from llc's, but for its registers. */
class KernelInterfaceTest {
    private static final Path KERNELS = Path.of("src/test/resources/kernel-interfaces.ll");

    /** What depends on the code, and what llc states although the assembler assumes it. */
    private static final String UNCOMPARED =
            ".*(gpr_count|next_free|accum_offset|inst_pref_size|reserve_|flat_scratch_init).*|\\.amdhsa_\\w+ 0";

    /** Version 4's metadata may name the gaps between hidden arguments, or leave them out. */
    private static final String GAP = " +- \\.offset: +\\d+\n +\\.size: +8\n +\\.value_kind: +hidden_none\n";

    @ParameterizedTest
    @CsvSource({"gfx700,4", "gfx700,5", "gfx900,5", "gfx90a,6", "gfx942,5", "gfx1030,4", "gfx1100,5", "gfx1200,6"})
    void agreesWithLlc(String gpu, int version) throws IOException {
        String ir = Files.readString(KERNELS) + "!llvm.module.flags = !{!99}\n"
                + "!99 = !{i32 1, !\"amdhsa_code_object_version\", i32 " + version + "00}\n";
        BothCompilers llc = new BothCompilers(gpu, "");
        List<String> expected = facts(llc.llvms(ir));
        assertTrue(expected.contains(".device_enqueue_symbol: enqueued.handle"));
        assertEquals(String.join("\n", expected), String.join("\n", facts(llc.ours(ir))));
    }

    private static List<String> facts(String assembly) {
        return assembly.replaceAll(GAP, "")
                .lines()
                .filter(line -> line.matches("\\s*\\.amdhsa_.*| +(- )?[.\\d].*|amdhsa\\..*"))
                .map(line -> line.replaceAll("[\\s-]+", " ").strip())
                .filter(line -> !line.matches(UNCOMPARED + "|\\.args:( \\[])?"))
                .toList();
    }
}
