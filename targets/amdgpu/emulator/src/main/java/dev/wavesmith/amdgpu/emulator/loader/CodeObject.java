package dev.wavesmith.amdgpu.emulator.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.amdgpu.isa.descriptor.MetadataNote;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.binary.dwarf.LineLookup;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfRelocation;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.binary.elf.ElfSegment;
import dev.wavesmith.binary.elf.ElfSymbol;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.RelocationNumbers;
import dev.wavesmith.binary.msgpack.Node;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A linked AMDHSA code object. */
public final class CodeObject implements LoadedCode {
    private static final int PAGE_SIZE = 4096;

    private final ElfFile file;
    private final byte[] image;
    private final List<ElfRelocation> relocations;
    private final List<Kernel> kernels = new ArrayList<>();
    private final List<String> printfFormats;
    private final boolean isFromLlvm;
    private long textStart;
    private long textEnd;

    public CodeObject(byte[] bytes) {
        file = ElfFile.read(bytes);
        if (file.target().machine() != Elf.EM_AMDGPU) {
            throw malformed("this ELF file is not for an AMD GPU");
        }
        if (file.isRelocatable()) {
            throw malformed("this object file is not linked; compile to a .hsaco file, or link it with ld.lld -shared");
        }
        image = mapSegments();
        isFromLlvm = isFromLlvm(file);
        relocations = file.dynamicRelocations();
        Node.Mapping metadata = MetadataNote.read(file);
        if (metadata == null) {
            throw malformed("the code object has no AMDHSA metadata");
        }
        for (Node entry : metadata.get("amdhsa.kernels").asList()) {
            kernels.add(new Kernel(file, entry.asMapping()));
        }
        printfFormats = metadata.find("amdhsa.printf") instanceof Node formats
                ? formats.asList().stream().map(Node::asString).toList()
                : List.of();
    }

    public List<String> printfFormats() {
        return printfFormats;
    }

    static boolean isFromLlvm(ElfFile file) {
        return file.symbols().stream().anyMatch(symbol -> symbol.name().endsWith(".has_dyn_sized_stack"))
                || file.section(".AMDGPU.gpr_maximums") != null
                || (file.section(".comment") instanceof ElfSection comment
                        && new String(file.contents(comment), ISO_8859_1).contains("clang"));
    }

    static Fault malformed(String problem) {
        return new Fault(Fault.Kind.BAD_PROGRAM, problem);
    }

    private byte[] mapSegments() {
        List<ElfSegment> loaded = new ArrayList<>();
        long end = 0;
        for (ElfSegment segment : file.segments()) {
            if (segment.type() == Elf.PT_LOAD) {
                long size = Math.max(segment.memorySize(), segment.fileSize());
                if ((segment.address() | size) < 0 || size > Limits.LOADED_BYTES.value() - segment.address()) {
                    throw malformed("the loaded code object would take " + Limits.LOADED_BYTES.exceeded("bytes"));
                }
                loaded.add(segment);
                end = Math.max(end, segment.address() + size);
            }
        }
        byte[] memory = new byte[(int) end];
        for (ElfSegment segment : loaded) {
            byte[] contents = file.contents(segment);
            System.arraycopy(contents, 0, memory, (int) segment.address(), contents.length);
            if ((segment.flags() & Elf.PF_X) != 0) {
                textStart = textEnd == 0 ? segment.address() : Math.min(textStart, segment.address());
                textEnd = Math.max(textEnd, segment.address() + contents.length);
            }
        }
        return memory;
    }

    public List<Kernel> kernels() {
        return kernels;
    }

    public Kernel kernel(String name) {
        for (Kernel kernel : kernels) {
            if (kernel.signature().name().equals(name)) {
                return kernel;
            }
        }
        throw new Fault(Fault.Kind.BAD_LAUNCH, "no kernel named '" + name + "'");
    }

    @Override
    public boolean isFromLlvm() {
        return isFromLlvm;
    }

    @Override
    public long textStart() {
        return textStart;
    }

    @Override
    public long textEnd() {
        return textEnd;
    }

    @Override
    public ByteBuffer text() {
        return ByteBuffer.wrap(image, 0, (int) textEnd).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Adds a relocated copy of the segments to a run's memory, and returns where address 0 went. */
    public long loadInto(DeviceMemory memory) {
        ByteStorage copy = new ByteStorage(image.clone());
        long base = memory.allocate("the code object", copy, PAGE_SIZE, true);
        for (ElfRelocation relocation : relocations) {
            RelocationKind type = RelocationNumbers.AMDGPU.kindOf(relocation.type());
            if (type == null || type.usesGot() || !copy.contains(relocation.offset(), type.size())) {
                throw malformed("cannot apply a dynamic relocation of type " + relocation.type());
            }
            ElfSymbol symbol = relocation.symbol();
            long target = 0;
            if (type == RelocationKind.RELATIVE64 || symbol.isDefined()) {
                target = base + symbol.value();
            } else if (symbol.binding() != Elf.STB_WEAK) {
                throw malformed("the code object refers to '" + symbol.name() + "', which it does not define");
            }
            long value = type.resolve(target, relocation.addend(), base + relocation.offset());
            copy.store(relocation.offset(), type.size(), value);
        }
        return base;
    }

    @Override
    public String describe(long address) {
        String position = LineLookup.find(file, address);
        return position == null ? withFunction(address) : withFunction(address) + " at " + position;
    }

    private String withFunction(long address) {
        String place = "0x" + Long.toHexString(address);
        for (ElfSymbol symbol : file.symbols()) {
            long offset = address - symbol.value();
            if (symbol.type() == Elf.STT_FUNC && offset >= 0 && offset < symbol.size()) {
                return place + " <" + symbol.name() + "+0x" + Long.toHexString(offset) + ">";
            }
        }
        return place;
    }
}
