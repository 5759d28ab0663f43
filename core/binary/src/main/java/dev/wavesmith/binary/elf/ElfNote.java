package dev.wavesmith.binary.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.ByteWriter;

/** One record of a note section: data whose meaning its owner and type give. */
public final class ElfNote {
    /** The alignment of a note section, and of each name and description in it. */
    public static final int ALIGNMENT = 4;

    private final String owner;
    private final int type;
    private final byte[] description;

    public ElfNote(String owner, int type, byte[] description) {
        this.owner = owner;
        this.type = type;
        this.description = description.clone();
    }

    static ElfNote read(ByteReader in) {
        long ownerSize = in.u32();
        long descriptionSize = in.u32();
        int type = in.i32();
        byte[] owner = readPadded(in, ownerSize);
        String name = new String(owner, 0, Math.max(owner.length - 1, 0), UTF_8);
        return new ElfNote(name, type, readPadded(in, descriptionSize));
    }

    private static byte[] readPadded(ByteReader in, long size) {
        byte[] bytes = in.bytes(size);
        in.skip(Math.min(ByteWriter.alignUp(size, ALIGNMENT) - size, in.remaining()));
        return bytes;
    }

    public void write(ByteWriter out) {
        out.u32(owner.getBytes(UTF_8).length + 1L);
        out.u32(description.length);
        out.u32(type);
        out.cString(owner);
        out.align(ALIGNMENT);
        out.bytes(description);
        out.align(ALIGNMENT);
    }

    public String owner() {
        return owner;
    }

    public int type() {
        return type;
    }

    public byte[] description() {
        return description.clone();
    }
}
