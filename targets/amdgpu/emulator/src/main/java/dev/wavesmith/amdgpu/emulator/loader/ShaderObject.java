package dev.wavesmith.amdgpu.emulator.loader;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.MetadataNote;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfRelocation;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.RelocationNumbers;
import dev.wavesmith.binary.msgpack.Node;
import dev.wavesmith.run.memory.ByteStorage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** An object file with one shader, as a graphics driver gets it: unlinked, and described for Mesa or for PAL. */
public final class ShaderObject implements LoadedCode {
    /** Where the driver puts it. */
    public static final long BASE = 0x7000_0000_0000L;

    private static final int SECTION_ALIGNMENT = 256;
    private static final int VGPR_MASK = 0x3f;
    private static final int SGPR_SHIFT = 6;
    private static final int SGPR_MASK = 0xf;
    private static final int SGPR_GRANULE = 8;
    private static final int FLOAT_MODE_SHIFT = 12;

    /** The first resource register of each stage, in dwords. */
    private static final int PIXEL_RESOURCES = 0x2c0a;

    private static final Set<Integer> RESOURCES =
            Set.of(PIXEL_RESOURCES, 0x2c4a, 0x2c8a, 0x2cca, 0x2d0a, 0x2d4a, 0x2e12);

    private final ElfFile file;
    private final Map<ElfSection, Integer> places = new LinkedHashMap<>();
    private final byte[] image;
    private final ElfSection text;
    private final Target target;
    private final boolean isPixelShader;
    private final long resources;

    /** The file does not say how many lanes a wave has, so {@code features} may. Graphics run without XNACK. */
    public ShaderObject(byte[] bytes, String features) {
        file = ElfFile.read(bytes);
        if (file.target().machine() != Elf.EM_AMDGPU
                || !file.isRelocatable()
                || !(file.section(".text") instanceof ElfSection code)) {
            throw CodeObject.malformed("this is no object file with code for an AMD GPU");
        }
        text = code;
        target = Target.of(Target.fromElfFlags(file.target().flags() & 0xff).gpu())
                .withAttributes("-xnack")
                .withAttributes(features);
        image = load();
        Map<Integer, Long> registers = registers();
        registers.keySet().retainAll(RESOURCES);
        if (registers.size() != 1) {
            throw CodeObject.malformed("the file must describe one shader, by the registers of its stage");
        }
        isPixelShader = registers.containsKey(PIXEL_RESOURCES);
        resources = registers.values().iterator().next();
    }

    private byte[] load() {
        long end = 0;
        for (ElfSection section :
                Stream.concat(Stream.of(text), file.sections().stream()).toList()) {
            if (section.isAllocated() && places.putIfAbsent(section, (int) end) == null) {
                if (section.size() < 0 || section.size() > Limits.LOADED_BYTES.value() - end) {
                    throw CodeObject.malformed("the loaded shader would take " + Limits.LOADED_BYTES.exceeded("bytes"));
                }
                end += Math.ceilDiv(section.size(), SECTION_ALIGNMENT) * SECTION_ALIGNMENT;
            }
        }
        byte[] memory = new byte[(int) end];
        places.forEach((section, place) -> {
            byte[] contents = file.contents(section);
            System.arraycopy(contents, 0, memory, place, contents.length);
            file.relocations(section).forEach(relocation -> relocate(new ByteStorage(memory), place, relocation));
        });
        return memory;
    }

    /** A symbol that the driver would define, such as the start of a ring in LDS, is taken for zero. */
    private void relocate(ByteStorage memory, int place, ElfRelocation relocation) {
        RelocationKind type = RelocationNumbers.AMDGPU.kindOf(relocation.type());
        long at = place + relocation.offset();
        if (type == null || type.usesGot() || !memory.contains(at, type.size())) {
            throw CodeObject.malformed("cannot apply a relocation of type " + relocation.type());
        }
        Integer start = places.get(file.sectionOf(relocation.symbol()));
        long symbol = start == null ? 0 : BASE + start + relocation.symbol().value();
        long addend = relocation.hasAddend() ? relocation.addend() : (int) memory.load(at, Integer.BYTES);
        memory.store(at, type.size(), type.resolve(symbol, addend, BASE + at));
    }

    private Map<Integer, Long> registers() {
        Map<Integer, Long> registers = new HashMap<>();
        if (file.section(".AMDGPU.config") instanceof ElfSection config) {
            ByteBuffer pairs = ByteBuffer.wrap(file.contents(config)).order(ByteOrder.LITTLE_ENDIAN);
            while (pairs.remaining() >= 2 * Integer.BYTES) {
                // The shader comes first, and then what it calls.
                registers.putIfAbsent(pairs.getInt() / Integer.BYTES, Integer.toUnsignedLong(pairs.getInt()));
            }
        } else if (MetadataNote.read(file) instanceof Node.Mapping metadata) {
            for (Node pipeline : metadata.get("amdpal.pipelines").asList()) {
                pipeline.asMapping()
                        .child(".registers")
                        .entries()
                        .forEach((number, value) -> registers.put((int) number.asLong(), value.asLong()));
            }
        }
        return registers;
    }

    public Target target() {
        return target;
    }

    public boolean isPixelShader() {
        return isPixelShader;
    }

    public int vgprs() {
        return ((int) (resources & VGPR_MASK) + 1) * target.vgprEncodingGranule();
    }

    public int sgprs() {
        int granules = (int) (resources >> SGPR_SHIFT & SGPR_MASK) + 1;
        return target.has(Feature.FIXED_SGPR_ALLOCATION) ? Integer.MAX_VALUE : granules * SGPR_GRANULE;
    }

    /** The settings for rounding and denormals, which LLVM leaves to Mesa as zero. */
    public int floatMode() {
        return (int) (resources >> FLOAT_MODE_SHIFT & 0xff);
    }

    /** Its code and constants, from {@link #BASE} on. */
    public ByteBuffer image() {
        return ByteBuffer.wrap(image).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public long textStart() {
        return 0;
    }

    @Override
    public long textEnd() {
        return Math.min(text.size(), image.length);
    }

    @Override
    public ByteBuffer text() {
        return image().limit((int) textEnd());
    }

    @Override
    public boolean isFromLlvm() {
        return CodeObject.isFromLlvm(file);
    }

    @Override
    public String describe(long address) {
        return "0x" + Long.toHexString(address);
    }
}
