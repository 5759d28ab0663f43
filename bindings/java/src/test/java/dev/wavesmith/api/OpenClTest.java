package dev.wavesmith.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.builtins.Mangler;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builtins by their plain names. */
class OpenClTest {
    private final IrModule module = new IrModule("builtins");
    private final Function kernel = module.addFunction(
            "k", module.types().function(Type.VOID, module.types().pointer(1)));
    private final Builder b = Builder.atEnd(kernel.addBlock("entry"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        fma | float4,float4,float4 | _Z3fmaDv4_fS_S_
        ldexp | half2,int2 | _Z5ldexpDv2_DhDv2_i
        vload4 | ulong,const float* | _Z6vload4mPU3AS1Kf
        sincos | float4,float4 * | _Z6sincosDv4_fPU3AS1S_
        atomic_min | volatile uint*,uint | _Z10atomic_minPU3AS1Vjj
        atomic_load_explicit | volatile atomic_int*,memory_order | _Z20atomic_load_explicitPU3AS1VU7_Atomici12memory_order
        read_imagef | image2d_t,sampler_t,int2 | _Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i
        write_imagei | write_only image3d_t,int4,int4 | _Z12write_imagei14ocl_image3d_woDv4_iS0_
        """)
    void symbolsAreThoseOfClang(String name, String parameters, String symbol) {
        List<String> types = List.of(parameters.split(","));
        assertEquals(symbol, Mangler.mangle(name, types, Collections.nCopies(types.size(), 1)));
    }

    @Test
    void integersAreSignedUnlessTheirTypesSayOtherwise() {
        module.setTriple(new Triple("spirv64"));
        kernel.setCallingConvention(CallingConvention.SPIR_KERNEL);
        Value id = OpenCl.call(b, "get_global_id", Type.I64, b.i32(0));
        Value signed = OpenCl.call(b, "max", Type.I32, b.i32(-1), b.i32(7));
        Value unsigned = OpenCl.call(b, "max(uint, uint)", Type.I32, b.i32(-1), b.i32(7));
        Value element = b.gep(Type.I32, kernel.argument(0), id);
        OpenCl.call(b, "atomic_add(volatile int*, int)", Type.I32, element, b.add(signed, unsigned));
        b.ret();
        assertTrue(module.function("_Z13get_global_idj") != null);

        byte[] code =
                Compilation.of(module, CompileOptions.forTarget("gfx1100")).bytes();
        byte[] sums = new byte[8];
        try (Executable program = Executable.load("k", code, RunOptions.defaults())) {
            program.run(KernelLaunch.of("k", 2).withArguments(List.of(KernelArgument.buffer(sums))));
        }
        assertArrayEquals(new byte[] {6, 0, 0, 0, 6, 0, 0, 0}, sums);
    }

    @Test
    void mistakesAreNamed() {
        assertEquals("OpenCL C has no builtin 'sqr'", refusal("sqr", b.i32(1)));
        assertEquals("'max' cannot take 1 arguments", refusal("max", b.i32(1)));
        assertEquals("unknown type 'unit'", refusal("abs(unit)", b.i32(1)));
        assertTrue(refusal("atomic_inc", kernel.argument(0)).contains("needs the types of the parameters"));
    }

    private String refusal(String builtin, Value argument) {
        return assertThrows(IllegalArgumentException.class, () -> OpenCl.call(b, builtin, Type.I32, argument))
                .getMessage();
    }
}
