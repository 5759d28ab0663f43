package dev.wavesmith.intel.emulator.loader;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.intel.isa.zebin.ZeInfoReader;
import dev.wavesmith.intel.isa.zebin.Zebin;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A zebin's kernels and data. */
public final class LoadedZebin {
    private final ElfFile file;
    private final Map<String, LoadedKernel> kernels = new LinkedHashMap<>();

    /** The addresses of the two blocks of variables. */
    record Bases(long constants, long globals) {}

    public LoadedZebin(ElfFile file) {
        this.file = file;
        for (KernelInfo info : ZeInfoReader.read(file)) {
            // Intel's compiler adds a kernel that only carries the table of symbols.
            if (!info.name().startsWith("Intel_Symbol_Table")) {
                kernels.put(info.name(), new LoadedKernel(file, info));
            }
        }
    }

    public List<Signature> signatures() {
        return kernels.values().stream().map(LoadedKernel::signature).toList();
    }

    public LoadedKernel kernel(String name) {
        return requireNonNull(kernels.get(name));
    }

    byte[] strings() {
        return file.section(Zebin.STRINGS) instanceof ElfSection section ? file.contents(section) : new byte[0];
    }

    Bases placeData(DeviceMemory memory) {
        Map<ElfSection, Long> addresses = new HashMap<>();
        ByteStorage constants = storage(Zebin.CONSTANT_DATA, Zebin.CONSTANT_ZEROS);
        ByteStorage globals = storage(Zebin.GLOBAL_DATA, Zebin.GLOBAL_ZEROS);
        Bases bases = new Bases(
                memory.allocate("the program's constants", constants, XeGpu.REGISTER_BYTES, false),
                memory.allocate("the program's variables", globals));
        for (ElfSection section : file.sections()) {
            switch (section.name()) {
                case Zebin.CONSTANT_DATA -> addresses.put(section, bases.constants);
                case Zebin.CONSTANT_ZEROS -> addresses.put(section, bases.constants + size(Zebin.CONSTANT_DATA));
                case Zebin.GLOBAL_DATA -> addresses.put(section, bases.globals);
                case Zebin.GLOBAL_ZEROS -> addresses.put(section, bases.globals + size(Zebin.GLOBAL_DATA));
                default -> {}
            }
        }
        fill(Zebin.CONSTANT_DATA, constants, addresses);
        fill(Zebin.GLOBAL_DATA, globals, addresses);
        return bases;
    }

    private long size(String name) {
        return file.section(name) instanceof ElfSection section ? section.size() : 0;
    }

    private ByteStorage storage(String data, String zeros) {
        long size = size(data) + size(zeros);
        if (size < 0 || size > Integer.MAX_VALUE / 2) {
            throw new Fault(Fault.Kind.LIMIT, "the program's variables take more than 1 GiB");
        }
        return new ByteStorage((int) size);
    }

    private void fill(String name, ByteStorage storage, Map<ElfSection, Long> addresses) {
        if (file.section(name) instanceof ElfSection section) {
            byte[] bytes = file.relocatedContents(
                    section, symbol -> addresses.getOrDefault(file.sectionOf(symbol), 0L) + symbol.value());
            System.arraycopy(bytes, 0, storage.array(), 0, bytes.length);
        }
    }
}
