package dev.wavesmith.drivers.vulkan;

import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Driver;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.spirv.format.SpirvInstructionReader;
import dev.wavesmith.spirv.grammar.Enumerants.MemoryModel;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.reflection.Reflection;
import dev.wavesmith.spirv.reflection.ReflectionRecords;
import java.util.ArrayList;
import java.util.List;

/** The Vulkan driver. No native code is loaded until a device is needed. */
public final class VulkanDriver implements Driver {
    /** For {@link java.util.ServiceLoader}. */
    public VulkanDriver() {}

    @Override
    public String name() {
        return "Vulkan";
    }

    @Override
    public boolean accepts(byte[] program) {
        try {
            SpirvInstructionReader reader = SpirvInstructionReader.of(program);
            while (reader.advance()) {
                if (reader.op() == Op.MemoryModel) {
                    return reader.operand(1) != MemoryModel.OpenCL.value();
                }
            }
            return false;
        } catch (SpirvInstructionReader.Malformed damaged) {
            return false;
        }
    }

    @Override
    public List<String> devices() {
        try (Instance instance = new Instance()) {
            return instance.adapters().stream().map(Adapter::toString).toList();
        }
    }

    @Override
    public Device open(byte[] program) {
        Reflection reflection = reflect(program);
        Instance instance = new Instance();
        try {
            Adapter adapter = instance.adapters().getFirst();
            Shortcomings.of(adapter).check(program);
            byte[] adapted = SubnormalModes.of(adapter).addTo(program, reflection);
            return new VulkanDevice(instance, new VulkanContext(adapter), adapted, reflection);
        } catch (SpirvInstructionReader.Malformed damaged) {
            instance.close();
            throw new Fault(Fault.Kind.BAD_PROGRAM, String.valueOf(damaged.getMessage()));
        } catch (Fault unusable) {
            instance.close();
            throw unusable;
        }
    }

    static Reflection reflect(byte[] program) {
        List<String> strings = new ArrayList<>();

        try {
            SpirvInstructionReader reader = SpirvInstructionReader.of(program);
            Op last = null;
            while (reader.advance()) {
                last = reader.op();
                if (last == Op.String) {
                    reader.word();
                    strings.add(reader.string());
                }
            }
            Reflection reflection = ReflectionRecords.read(strings);
            if (last != Op.FunctionEnd) {
                throw new Fault(Fault.Kind.BAD_PROGRAM, "the SPIR-V module is cut short");
            }
            return reflection;
        } catch (SpirvInstructionReader.Malformed | IllegalArgumentException damaged) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, String.valueOf(damaged.getMessage()));
        }
    }
}
