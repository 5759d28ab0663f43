package dev.wavesmith.spirv.format;

import dev.wavesmith.spirv.grammar.Version;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** A finished module, ready to be written in either form. */
public final class SpirvModule {
    static final int MAGIC = 0x07230203;

    /** The number for tools that Khronos has not registered. */
    private static final int GENERATOR = 0;

    private static final int SCHEMA = 0;

    private final Version version;
    private final int bound;
    private final int[] words;

    /** Takes sections in the order of the logical layout, whose ids are all less than {@code bound}. */
    public SpirvModule(Version version, int bound, List<ModuleSection> sections) {
        this.version = version;
        this.bound = bound;
        this.words = ModuleSection.join(sections);
    }

    public byte[] toBinary() {
        int[] header = {MAGIC, version.word(), GENERATOR, bound, SCHEMA};
        ByteBuffer bytes = ByteBuffer.allocate((header.length + words.length) * Integer.BYTES);
        bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(header).put(words);
        return bytes.array();
    }

    public String toAssembly() {
        return new SpirvTextWriter(new SpirvInstructionReader(words, 0), bound).write();
    }
}
