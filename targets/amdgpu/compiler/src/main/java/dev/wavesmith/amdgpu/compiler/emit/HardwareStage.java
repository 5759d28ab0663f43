package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.PixelInputs;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A stage of the GPU's pipeline, and the registers through which a graphics driver sets its waves up. */
enum HardwareStage {
    LS(CallingConvention.AMDGPU_LS, 0x2d4a, 0, 0, 0, 0),
    HS(CallingConvention.AMDGPU_HS, 0x2d0a, 1 << 24, 1 << 26, HardwareStage.VGT_SHADER_STAGES_EN, 1 << 21),
    ES(CallingConvention.AMDGPU_ES, 0x2cca, 0, 0, 0, 0),
    GS(CallingConvention.AMDGPU_GS, 0x2c8a, 1 << 25, 1 << 27, HardwareStage.VGT_SHADER_STAGES_EN, 1 << 22),
    VS(CallingConvention.AMDGPU_VS, 0x2c4a, 1 << 27, 0, HardwareStage.VGT_SHADER_STAGES_EN, 1 << 23),
    PS(CallingConvention.AMDGPU_PS, 0x2c0a, 1 << 25, 0, HardwareStage.SPI_PS_IN_CONTROL, 1 << 15),
    CS(CallingConvention.AMDGPU_CS, 0x2e12, 0, 0, HardwareStage.COMPUTE_DISPATCH_INITIATOR, 1 << 15);

    // Registers are numbered in dwords.
    private static final int COMPUTE_DISPATCH_INITIATOR = 0x2e00;
    private static final int COMPUTE_TMPRING_SIZE = 0x2e18;
    private static final int SPI_PS_INPUT_ENA = 0xa1b3;
    private static final int SPI_PS_INPUT_ADDR = 0xa1b4;
    private static final int SPI_PS_IN_CONTROL = 0xa1b6;
    private static final int SPI_TMPRING_SIZE = 0xa1ba;
    private static final int VGT_SHADER_STAGES_EN = 0xa2d5;

    /** The bits of RSRC1 that mean the same in every stage: the register counts and the float modes. */
    private static final int COMMON_RSRC1_BITS = (1 << 24) - 1;

    private static final int EXTRA_LDS_SHIFT = 8;
    private static final int EXTRA_LDS_GRANULE = 512;

    private final CallingConvention convention;
    private final int rsrc1;
    private final int memoryOrderedBit;
    private final int workgroupProcessorBit;
    private final int wave32Register;
    private final int wave32Bit;

    HardwareStage(
            CallingConvention convention,
            int rsrc1,
            int memoryOrderedBit,
            int workgroupProcessorBit,
            int wave32Register,
            int wave32Bit) {
        this.convention = convention;
        this.rsrc1 = rsrc1;
        this.memoryOrderedBit = memoryOrderedBit;
        this.workgroupProcessorBit = workgroupProcessorBit;
        this.wave32Register = wave32Register;
        this.wave32Bit = wave32Bit;
    }

    /** Kernels run in the compute stage. */
    static HardwareStage of(Function entry) {
        for (HardwareStage stage : values()) {
            if (stage.convention == entry.callingConvention()) {
                return stage;
            }
        }
        return CS;
    }

    /** The register that holds the size of a wave's scratch memory. */
    int scratchRegister() {
        return this == CS ? COMPUTE_TMPRING_SIZE : SPI_TMPRING_SIZE;
    }

    /** The values of the stage's own registers, by register number. */
    SortedMap<Integer, Long> registers(Program.Routine routine) {
        KernelDescriptor descriptor = routine.setup().descriptor();
        SortedMap<Integer, Long> registers = new TreeMap<>();
        long first = descriptor.get(Field.COMPUTE_PGM_RSRC1);
        if (this != CS) {
            first &= COMMON_RSRC1_BITS;
            first |= descriptor.isSet(Field.MEMORY_ORDERED) ? memoryOrderedBit : 0;
            first |= descriptor.isSet(Field.WORKGROUP_PROCESSOR_MODE) ? workgroupProcessorBit : 0;
        }
        registers.put(rsrc1, first);
        registers.put(rsrc1 + 1, descriptor.get(this == CS ? Field.COMPUTE_PGM_RSRC2 : Field.ENABLE_PRIVATE_SEGMENT));
        if (this == PS) {
            PixelInputs inputs = PixelInputs.of(routine.code().function());
            registers.put(SPI_PS_INPUT_ENA, (long) inputs.enabled());
            registers.put(SPI_PS_INPUT_ADDR, (long) inputs.laidOut());
            long granules =
                    extraLdsBytes(routine) / extraLdsGranule(routine.code().target());
            registers.merge(rsrc1 + 1, granules << EXTRA_LDS_SHIFT, (left, right) -> left | right);
        }
        return registers;
    }

    /** The LDS that a pixel shader has beside its attributes. */
    static long extraLdsBytes(Program.Routine routine) {
        return DataLayout.alignUp(
                routine.setup().ldsBytes(), extraLdsGranule(routine.code().target()));
    }

    private static int extraLdsGranule(Target target) {
        return target.has(Feature.ATTRIBUTE_RING) ? 2 * EXTRA_LDS_GRANULE : WaveSetup.ldsGranule(target);
    }

    /** The bit that selects waves of 32 lanes, in a register that other state shares. */
    Map<Integer, Long> wave32Setting() {
        return wave32Bit == 0 ? Map.of() : Map.of(wave32Register, (long) wave32Bit);
    }
}
