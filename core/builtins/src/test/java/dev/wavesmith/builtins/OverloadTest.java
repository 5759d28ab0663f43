package dev.wavesmith.builtins;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.builtins.Overload.Combiner;
import dev.wavesmith.builtins.Overload.Group;
import dev.wavesmith.builtins.Overload.Precision;
import dev.wavesmith.builtins.Overload.Rounding;
import dev.wavesmith.builtins.SourceType.Scalar;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverloadTest {
    private static Overload mangled(String name, String parameters) {
        return Overload.of("_Z" + name.length() + name + parameters);
    }

    @Test
    void readsAConversion() {
        Overload convert = mangled("convert_uchar16_sat_rtp", "Dv16_i");
        assertEquals(Builtin.CONVERT, convert.builtin());
        assertEquals(Scalar.UCHAR, convert.element());
        assertEquals(16, convert.lanes());
        assertEquals(Rounding.UPWARD, convert.rounding());
        assertTrue(convert.saturates());
        assertFalse(convert.isUnsigned(0));
    }

    @Test
    void readsCollectives() {
        Overload scan = mangled("sub_group_non_uniform_scan_exclusive_logical_xor", "i");
        assertEquals(Builtin.GROUP_SCAN_EXCLUSIVE, scan.builtin());
        assertEquals(Group.ACTIVE_LANES, scan.group());
        assertEquals(Combiner.LOGICAL_XOR, scan.combiner());
        assertEquals(
                Builtin.GROUP_SHUFFLE_XOR,
                mangled("sub_group_shuffle_xor", "ij").builtin());
        assertEquals(Group.SUB_GROUP, mangled("sub_group_barrier", "j").group());
    }

    @Test
    void foldsSpellingsIntoRows() {
        assertEquals(Precision.NATIVE, mangled("native_exp2", "f").precision());
        assertEquals(Builtin.ATOMIC_MIN, mangled("atom_min", "PU3AS1Vmm").builtin());
        assertEquals(
                Builtin.ATOMIC_LOAD,
                mangled("atomic_load_explicit", "PVU7_Atomici").builtin());
        assertEquals(
                Builtin.VSTOREA_HALF, mangled("vstorea_half3_rtz", "Dv3_fmPDh").builtin());
        assertEquals(Builtin.NDRANGE_2D, mangled("ndrange_2D", "PKm").builtin());
        assertEquals(
                Builtin.GET_PIPE_NUM_PACKETS,
                Overload.of("__get_pipe_num_packets_ro").builtin());
        assertEquals(Builtin.PRINTF, Overload.of("printf").builtin());
    }

    @Test
    void leavesOtherNamesToPrograms() {
        for (String name : List.of("convert", "divide", "native_erf", "group_all", "work_group_reduce", "Sin")) {
            assertNull(mangled(name, "f"), name);
        }
        assertNull(Overload.of("sin"));
        assertNull(Overload.of("__sin"));
    }
}
