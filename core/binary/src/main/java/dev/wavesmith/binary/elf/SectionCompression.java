package dev.wavesmith.binary.elf;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;

/** One way in which a section may be compressed. */
@FunctionalInterface
public interface SectionCompression {
    int ELFCOMPRESS_ZLIB = 1;
    int ELFCOMPRESS_ZSTD = 2;

    /** For a reader that has no decoder. */
    SectionCompression ABSENT = (_, _) -> {
        throw new IOException("only zlib is read here");
    };

    /** Returns the first {@code size} bytes, or as many as there are. */
    byte[] decompress(InputStream compressed, int size) throws IOException;

    /** Reads a section that starts with a compression header. */
    static byte[] expand(SectionCompression zstd, ByteReader in, String subject) {
        int kind = in.i32();
        if (kind != ELFCOMPRESS_ZLIB && kind != ELFCOMPRESS_ZSTD) {
            throw new MalformedBinaryException(subject + " is compressed, but with neither zlib nor zstd");
        }
        in.skip(Integer.BYTES); // ch_reserved
        long size = in.i64();
        if (size < 0 || size > Limits.FILE_BYTES.value()) {
            throw new MalformedBinaryException(subject + " has " + Limits.FILE_BYTES.exceeded("bytes"));
        }
        in.skip(Long.BYTES); // ch_addralign
        InputStream compressed = new ByteArrayInputStream(in.bytes(in.remaining()));
        try (InputStream data = kind == ELFCOMPRESS_ZLIB ? new InflaterInputStream(compressed) : compressed) {
            return kind == ELFCOMPRESS_ZLIB ? data.readNBytes((int) size) : zstd.decompress(data, (int) size);
        } catch (IOException damaged) {
            throw new MalformedBinaryException(subject + " cannot be decompressed: " + damaged.getMessage());
        }
    }
}
