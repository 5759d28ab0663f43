package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.KernelArguments;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.SectionData;
import java.util.List;
import java.util.Map;

/** Describes entry points as Mesa's drivers expect: a section of register values, and a header before each kernel. */
final class MesaMetadata {
    private static final OutputSection CONFIG = OutputSection.unloaded(".AMDGPU.config");
    private static final int WAVE_SIZE_SHIFT = 12;
    // Statistics that pass for register addresses.
    private static final int SPILLED_SGPRS = 4;
    private static final int SPILLED_VGPRS = 8;

    private static final int HEADER_SIZE = 256;
    private static final int MACHINE_KIND_AMDGPU = 1;
    private static final int PRIVATE_ELEMENTS_OF_4_BYTES = 1 << 17;
    private static final int IS_PTR64 = 1 << 19;
    private static final int IS_DYNAMIC_CALLSTACK = 1 << 20;
    private static final int IS_XNACK_ENABLED = 1 << 22;
    /** The user SGPRs and the wave size, which a header holds in the same bits as a descriptor. */
    private static final int SHARED_PROPERTIES = 0x47f;

    private MesaMetadata() {}

    /** Pairs of a register's byte address and its value, for one entry point after another. */
    static Program.Table config(List<Program.Routine> routines) {
        SectionData data = new SectionData();
        for (Program.Routine routine : routines) {
            if (routine.code().isEntry()) {
                HardwareStage stage = HardwareStage.of(routine.code().function());
                Map<Integer, Long> registers = stage.registers(routine);
                registers.put(stage.scratchRegister(), routine.setup().scratchGranules() << WAVE_SIZE_SHIFT);
                for (Map.Entry<Integer, Long> register : registers.entrySet()) {
                    pair(data, register.getKey() * Integer.BYTES, register.getValue());
                }
                pair(data, SPILLED_SGPRS, routine.code().frame().spilled(Bank.SGPR));
                pair(data, SPILLED_VGPRS, routine.code().frame().spilled(Bank.VGPR));
            }
        }
        return new Program.Table(CONFIG, data);
    }

    private static void pair(SectionData data, int address, long value) {
        data.bytes().u32(address);
        data.bytes().u32(value);
    }

    /** The {@code amd_kernel_code_t} that stands between a kernel's symbol and its first instruction. */
    static SectionData kernelHeader(WaveSetup setup, Target target) {
        KernelDescriptor descriptor = setup.descriptor();
        SectionData data = new SectionData();
        ByteWriter out = data.bytes();
        out.u32(1); // the structure's version is 1.2
        out.u32(2);
        out.u16(MACHINE_KIND_AMDGPU);
        writeIsaVersion(target.gpu().firstOfFamily().processorName(), out);
        out.u64(HEADER_SIZE); // the entry's offset
        out.zeros(3 * Long.BYTES); // prefetch offset and size; reserved
        out.u32(descriptor.get(Field.COMPUTE_PGM_RSRC1));
        out.u32(descriptor.get(Field.COMPUTE_PGM_RSRC2));
        out.u32(codeProperties(setup, target));
        out.u32(setup.usage().scratchBytes());
        out.u32(setup.ldsBytes());
        out.u32(0); // GDS
        out.u64(descriptor.get(Field.KERNARG_SIZE));
        out.u32(0); // fine-grained barriers
        out.u16(setup.totalSgprs());
        out.u16(setup.vectorRegisters());
        out.zeros(6 * Short.BYTES); // registers set aside for a debugger
        for (int segment = 0; segment < 3; segment++) { // kernarg, group and private
            out.u8(Integer.numberOfTrailingZeros(KernelArguments.SEGMENT_ALIGNMENT));
        }
        out.u8(Integer.numberOfTrailingZeros(target.waveSize()));
        out.u32(-1); // no calling convention
        out.align(HEADER_SIZE);
        return data;
    }

    /** A name such as gfx90c is the major version in decimal, then a digit each for the minor one and the stepping. */
    private static void writeIsaVersion(String name, ByteWriter out) {
        int minor = name.length() - 2;
        out.u16(Integer.parseInt(name.substring("gfx".length(), minor)));
        out.u16(Character.digit(name.charAt(minor), 16));
        out.u16(Character.digit(name.charAt(minor + 1), 16));
    }

    private static int codeProperties(WaveSetup setup, Target target) {
        ByteReader descriptor = new ByteReader(setup.descriptor().toBytes(), "the descriptor");
        descriptor.seek(Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER.byteOffset());
        return (descriptor.u16() & SHARED_PROPERTIES)
                | PRIVATE_ELEMENTS_OF_4_BYTES
                | IS_PTR64
                | (setup.usage().hasDynamicStack() ? IS_DYNAMIC_CALLSTACK : 0)
                | (target.xnack().mayBeOn() ? IS_XNACK_ENABLED : 0);
    }
}
