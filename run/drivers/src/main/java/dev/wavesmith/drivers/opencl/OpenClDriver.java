package dev.wavesmith.drivers.opencl;

import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Driver;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.spirv.format.SpirvInstructionReader;
import java.util.List;

/** The OpenCL driver. No native code is loaded until a device is needed. */
public final class OpenClDriver implements Driver {
    /** For {@link java.util.ServiceLoader}. */
    public OpenClDriver() {}

    @Override
    public String name() {
        return "OpenCL";
    }

    @Override
    public boolean accepts(byte[] program) {
        return SpirvInstructionReader.isModule(program) && KernelInterfaces.isForOpenCl(program);
    }

    @Override
    public List<String> devices() {
        return Accelerator.all().stream().map(Accelerator::toString).toList();
    }

    @Override
    public Device open(byte[] program) {
        KernelInterfaces interfaces = KernelInterfaces.read(program);
        Accelerator accelerator = Accelerator.all().getFirst();
        if (!accelerator.readsSpirv()) {
            throw new Fault(
                    Fault.Kind.UNSUPPORTED, "no OpenCL device here reads SPIR-V; " + Accelerator.WHAT_TO_INSTALL);
        }
        if (accelerator.addressBits() != interfaces.addressBits()) {
            throw new Fault(
                    Fault.Kind.BAD_PROGRAM,
                    "the module has " + interfaces.addressBits() + "-bit addresses, but " + accelerator.name()
                            + " needs one compiled for spirv" + accelerator.addressBits());
        }
        List<Signature> kernels = interfaces.signatures(accelerator.maximumGroupSize());
        return new OpenClDevice(accelerator, program, kernels);
    }
}
