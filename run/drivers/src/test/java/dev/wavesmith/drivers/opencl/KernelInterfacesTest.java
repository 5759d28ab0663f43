package dev.wavesmith.drivers.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.format.SpirvModule;
import dev.wavesmith.spirv.grammar.Enumerants.AddressingModel;
import dev.wavesmith.spirv.grammar.Enumerants.MemoryModel;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.ExecutionModel;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.grammar.Version;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelInterfacesTest {
    private static final int KERNEL = 1;
    private static final int CHAR = 2;
    private static final int FLOAT = 3;
    private static final int FLOAT3 = 4;
    private static final int STRUCT = 5;
    private static final int POINTER = 6;
    private static final int PARAMETER = 7;

    /** The parts of {@code kernel void k(struct { char; float3; char; } s)} that describe its interface. */
    private static byte[] module() {
        ModuleSection words = new ModuleSection();
        words.add(Op.MemoryModel).words(AddressingModel.Physical64.value(), MemoryModel.OpenCL.value());
        words.add(Op.EntryPoint).words(ExecutionModel.Kernel.value(), KERNEL).string("k");
        words.add(Op.ExecutionMode).words(KERNEL, ExecutionMode.LocalSize.value(), 8, 2, 1);
        words.add(Op.Name).word(PARAMETER).string("s");
        words.add(Op.TypeInt).words(CHAR, 8, 0);
        words.add(Op.TypeFloat).words(FLOAT, 32);
        words.add(Op.TypeVector).words(FLOAT3, FLOAT, 3);
        words.add(Op.TypeStruct).words(STRUCT, CHAR, FLOAT3, CHAR);
        words.add(Op.TypePointer).words(POINTER, StorageClass.Function.value(), STRUCT);
        words.add(Op.Function).words(0, KERNEL, 0, 0);
        words.add(Op.FunctionParameter).words(POINTER, PARAMETER);
        words.add(Op.FunctionEnd);
        return new SpirvModule(Version.V1_4, PARAMETER + 1, List.of(words)).toBinary();
    }

    @Test
    void aStructureByValueHasItsPaddedSize() {
        Parameter parameter = new Parameter("s", "", Parameter.Kind.VALUE, 48);
        assertEquals(
                List.of(new Signature("k", List.of(parameter), new Extent(8, 2, 1), 256)),
                KernelInterfaces.read(module()).signatures(256));
    }

    @Test
    void aModuleCutShortNeverReachesTheDriver() {
        byte[] whole = module();
        int endOfMemoryModel = 8 * Integer.BYTES;
        for (int length = endOfMemoryModel + 1; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            assertEquals(
                    Fault.Kind.BAD_PROGRAM,
                    assertThrows(Fault.class, () -> KernelInterfaces.read(part)).kind());
        }
    }
}
