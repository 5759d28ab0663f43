package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import java.util.List;

/** The names of the cache hints and scopes from gfx12 on. */
final class TemporalHints {
    static final String[] SCOPES = {"SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"};

    private static final List<String> LOADS = List.of("RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT");
    private static final List<String> STORES = List.of("RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB");
    private static final List<String> ATOMICS =
            List.of("RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "CASCADE_RT", "CASCADE_NT", "CASCADE_NT");
    private static final int CASCADE = 4;
    private static final int BYPASS = 3;
    private static final int DEVICE = 2;
    private static final int SYSTEM = 3;

    private TemporalHints() {}

    static String name(GpuOpcode opcode, int hint, int scope) {
        boolean stores = opcode.is(Flag.MAY_STORE);
        List<String> names = opcode.is(Flag.ATOMIC) ? ATOMICS : stores ? STORES : LOADS;
        if (hint < 0 || hint >= names.size()) {
            return "0x" + Integer.toHexString(hint);
        }
        if (opcode.is(Flag.ATOMIC)) {
            return "TH_ATOMIC_" + (hint >= CASCADE && scope < DEVICE ? "0x" + hint : names.get(hint));
        }
        return (stores ? "TH_STORE_" : "TH_LOAD_") + (hint == BYPASS && scope == SYSTEM ? "BYPASS" : names.get(hint));
    }
}
