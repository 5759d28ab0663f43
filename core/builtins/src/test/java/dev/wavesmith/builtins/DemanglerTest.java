package dev.wavesmith.builtins;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.wavesmith.builtins.SourceType.Named;
import dev.wavesmith.builtins.SourceType.Pointer;
import dev.wavesmith.builtins.SourceType.Scalar;
import dev.wavesmith.builtins.SourceType.Vector;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemanglerTest {
    private static final Vector FLOAT4 = new Vector(Scalar.FLOAT, 4);

    private static void check(String symbol, String name, SourceType... parameters) {
        assertEquals(new BuiltinSignature(name, List.of(parameters)), Demangler.demangle(symbol));
    }

    @Test
    void readsScalarsAndVectors() {
        check("_Z12get_work_dimv", "get_work_dim");
        check("_Z3mixDhDF16_m", "mix", Scalar.HALF, Scalar.HALF, Scalar.ULONG);
        check("_Z5clampDv4_fS_S_", "clamp", FLOAT4, FLOAT4, FLOAT4);
    }

    @Test
    void readsQualifiedPointers() {
        check("_Z5fractDv4_fPU3AS1S_", "fract", FLOAT4, new Pointer(FLOAT4, 1));
        check("_Z1fPU3AS3KfPS_S0_", "f", local(Scalar.FLOAT), local(Scalar.FLOAT), local(Scalar.FLOAT));
        check("_Z1fPU3AS3VU7_AtomicjS_S1_", "f", local(Scalar.UINT), Scalar.UINT, local(Scalar.UINT));
    }

    @Test
    void countsOpaqueTypesAsSubstitutions() {
        check("_Z1f14ocl_image3d_woDv4_fS0_", "f", new Named("ocl_image3d_wo"), FLOAT4, FLOAT4);
    }

    @Test
    void readsTemplatesAndNestedNames() {
        check("_Z3addIjET_N5__spv5Scope4FlagES0_", "add", new Named("__spv::Scope::Flag"), Scalar.UINT);
        check("_ZN2cl4sycl3absIiLi2EEEvT_", "cl::sycl::abs", Scalar.INT);
    }

    @Test
    void keepsWhatPrecedesAMalformedParameter() {
        check("_Z3maxjS7_", "max", Scalar.UINT);
        check("_Z1f" + "P".repeat(100_000) + "i", "f");
        assertNull(Demangler.demangle("_Z99short"));
        assertNull(Demangler.demangle("sin"));
    }

    @Test
    void survivesEveryTruncation() {
        String symbol = "_Z3addIDv4_jLi2EET_N5__spv5Scope4FlagEPU3AS4VU7_AtomiciS0_";
        for (int length = "_Z3add".length(); length <= symbol.length(); length++) {
            assertEquals("add", Demangler.demangle(symbol.substring(0, length)).name());
        }
    }

    private static Pointer local(SourceType pointee) {
        return new Pointer(pointee, 3);
    }
}
