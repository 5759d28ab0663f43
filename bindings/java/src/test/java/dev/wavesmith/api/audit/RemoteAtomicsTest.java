package dev.wavesmith.api.audit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An integer atomic that the bus to other memory cannot carry becomes a loop exactly where llc makes it one. */
class RemoteAtomicsTest {
    private static final List<String> UPDATES = List.of(
            "xchg POINTER, i32 %x",
            "add POINTER, i32 %x",
            "sub POINTER, i32 %x",
            "and POINTER, i32 %x",
            "umax POINTER, i64 %wide",
            "uinc_wrap POINTER, i32 %x",
            "or POINTER, i32 0");

    @ParameterizedTest
    @ValueSource(strings = {"gfx900", "gfx90a", "gfx942", "gfx1100", "gfx1200"})
    void loopsWhereLlcDoes(String gpu) {
        List<String> atomics = atomics();
        StringBuilder ir = new StringBuilder("!0 = !{}\n");
        for (int index = 0; index < atomics.size(); index++) {
            ir.append("""
                    define void @case%d(ptr addrspace(1) %%global, ptr addrspace(3) %%lds, i32 %%x, i64 %%wide) {
                      atomicrmw %s
                      ret void
                    }
                    """.formatted(index, atomics.get(index)));
        }
        BothCompilers llc = new BothCompilers(gpu, "");
        List<String> expected = looping(atomics, llc.llvms(ir.toString()));
        assertFalse(expected.isEmpty());
        assertEquals(expected, looping(atomics, llc.ours(ir.toString())));
    }

    private static List<String> atomics() {
        List<String> atomics = new ArrayList<>();
        for (String update : UPDATES) {
            for (String scope : List.of("", " syncscope(\"agent\")")) {
                atomics.add(update.replace("POINTER", "ptr addrspace(3) %lds") + scope + " seq_cst");
                String global = update.replace("POINTER", "ptr addrspace(1) %global") + scope + " seq_cst";
                atomics.add(global);
                atomics.add(global + ", !amdgpu.no.remote.memory !0");
                atomics.add(global + ", !amdgpu.no.fine.grained.memory !0");
            }
        }
        return atomics;
    }

    private static List<String> looping(List<String> atomics, String assembly) {
        List<String> looping = new ArrayList<>();
        for (int index = 0; index < atomics.size(); index++) {
            int start = assembly.indexOf("\ncase" + index + ":");
            if (assembly.substring(start, assembly.indexOf("s_setpc_b64", start))
                    .contains("s_cbranch_execnz")) {
                looping.add(atomics.get(index));
            }
        }
        return looping;
    }
}
