package dev.wavesmith.api.audit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * For each operation, ordering, scope and address space, our code has llc's cache bits and cache operations, and waits
 * for at least as much. A run takes a sample of the cases; {@code -Daudit.all=true} takes them all.
 */
class MemoryModelTest {
    private static final int SAMPLE = 40;
    private static final int VOLATILE_POLICY = 1 << 31;
    private static final int WIDEST_SCOPE_POLICY = 0b11000;
    private static final List<String> POINTERS =
            List.of("ptr %flat", "ptr addrspace(1) %global", "ptr addrspace(3) %lds");
    private static final List<String> SCOPES = List.of(
            "singlethread",
            "wavefront",
            "workgroup",
            "cluster",
            "agent",
            "",
            "workgroup-one-as",
            "agent-one-as",
            "one-as");
    private static final List<String> ATOMICS = List.of(
            "%v = load atomic i32, POINTER SCOPE ORDER, align 4 | unordered, monotonic, acquire, seq_cst",
            "store atomic i32 %x, POINTER SCOPE ORDER, align 4 | unordered, monotonic, release, seq_cst",
            "%v = atomicrmw xchg POINTER, i32 %x SCOPE ORDER | monotonic, acquire, release, acq_rel, seq_cst",
            "atomicrmw add POINTER, i32 %x SCOPE ORDER | monotonic, acquire, release, acq_rel, seq_cst",
            "cmpxchg POINTER, i32 %x, i32 %x SCOPE ORDER | monotonic monotonic, monotonic acquire, monotonic seq_cst,"
                    + " release acquire, acquire monotonic, release monotonic, seq_cst seq_cst",
            "fence SCOPE ORDER | acquire, release, acq_rel, seq_cst");
    private static final List<String> OTHERS = List.of(
            "%v = load volatile i32, POINTER",
            "store volatile i32 %x, POINTER",
            "%v = load i32, POINTER, !nontemporal !0",
            "store i32 %x, POINTER, !nontemporal !0",
            "%v = load volatile i32, POINTER, !nontemporal !0",
            "store volatile i32 %x, POINTER, !nontemporal !0");

    @ParameterizedTest
    @CsvSource({
        "gfx700,''",
        "gfx900,''",
        "gfx908,''",
        "gfx90a,''",
        "gfx942,''",
        "gfx950,''",
        "gfx1030,''",
        "gfx1030,+cumode",
        "gfx1100,''",
        "gfx1100,+cumode",
        "gfx1200,''",
        "gfx1200,+cumode"
    })
    void isAtLeastAsStrongAsLlc(String gpu, String features) {
        List<String> atomics = atomics();
        Collections.shuffle(atomics, new Random((gpu + features).hashCode()));
        List<String> cases = new ArrayList<>(Boolean.getBoolean("audit.all") ? atomics : atomics.subList(0, SAMPLE));
        cases.addAll(others());
        StringBuilder ir = new StringBuilder("!0 = !{i32 1}\n");
        for (int index = 0; index < cases.size(); index++) {
            ir.append(function(index, cases.get(index)));
        }
        BothCompilers llc = new BothCompilers(gpu, features);
        List<CodeSequence> expected = CodeSequence.allIn(llc.llvms(ir.toString()));
        List<CodeSequence> actual = CodeSequence.allIn(llc.ours(ir.toString()));
        assertEquals(cases.size(), expected.size());
        List<String> weaker = new ArrayList<>();
        for (int index = 0; index < cases.size(); index++) {
            if (!actual.get(index).covers(expected.get(index))) {
                weaker.add(cases.get(index) + " | llc: " + expected.get(index) + " | ours: " + actual.get(index));
            }
        }
        assertTrue(weaker.isEmpty(), () -> String.join("\n", weaker));
    }

    /** A load, a store and a write to LDS are in flight before the operation, so that no wait can be left out. */
    private static String function(int index, String operation) {
        return """
            define i32 @case%d(ptr %%flat, ptr addrspace(1) %%global, ptr addrspace(3) %%lds, ptr addrspace(5) %%private,
                               ptr addrspace(1) %%in, ptr addrspace(1) %%out, ptr addrspace(3) %%other,
                               ptr addrspace(8) inreg %%buffer, i32 %%x, i32 %%y) {
              %%early = load i32, ptr addrspace(1) %%in
              store i32 %%x, ptr addrspace(1) %%out
              store i32 %%x, ptr addrspace(3) %%other
              call void asm sideeffect "s_sleep 1", "~{memory}"()
              %s
              call void asm sideeffect "s_sleep 2", "~{memory}"()
              %%sum = add i32 %%early, %s
              ret i32 %%sum
            }
            """.formatted(index, operation, operation.startsWith("%v") ? "%v" : "%y");
    }

    private static List<String> atomics() {
        List<String> cases = new ArrayList<>();
        for (String row : ATOMICS) {
            String[] parts = row.split(" \\| ");
            for (String ordering : parts[1].split(", ")) {
                for (String scope : SCOPES) {
                    String operation = parts[0].replace("SCOPE ORDER", "syncscope(\"" + scope + "\") " + ordering);
                    cases.addAll(inEachSpace(operation));
                }
            }
        }
        return cases;
    }

    private static List<String> others() {
        List<String> cases = new ArrayList<>();
        for (String operation : OTHERS) {
            cases.addAll(inEachSpace(operation));
            cases.add(operation.replace("POINTER", "ptr addrspace(5) %private"));
        }
        for (int policy : List.of(VOLATILE_POLICY, WIDEST_SCOPE_POLICY)) {
            String rest = "ptr addrspace(8) %buffer, i32 %y, i32 0, i32 " + policy + ")";
            cases.add("%v = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(" + rest);
            cases.add("call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %x, " + rest);
        }
        return cases;
    }

    private static List<String> inEachSpace(String operation) {
        return POINTERS.stream()
                .map(pointer -> operation.replace("POINTER", pointer))
                .distinct()
                .toList();
    }
}
