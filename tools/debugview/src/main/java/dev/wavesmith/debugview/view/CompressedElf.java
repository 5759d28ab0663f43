package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.elf.ElfFile;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads ELF files whose sections may be compressed with zstd, which Java lacks and the compiler itself never needs. */
public final class CompressedElf {
    private CompressedElf() {}

    public static ElfFile read(byte[] bytes) {
        return ElfFile.read(bytes, CompressedElf::decompress);
    }

    private static byte[] decompress(InputStream compressed, int size) throws IOException {
        try (InputStream data = new ZstdInputStream(compressed)) {
            return data.readNBytes(size);
        } catch (MalformedInputException
                | IllegalStateException
                | IllegalArgumentException
                | IndexOutOfBoundsException damaged) {
            throw new IOException(damaged.getMessage(), damaged);
        }
    }
}
