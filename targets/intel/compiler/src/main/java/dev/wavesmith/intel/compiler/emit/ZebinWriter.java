package dev.wavesmith.intel.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfNote;
import dev.wavesmith.binary.elf.ElfTarget;
import dev.wavesmith.binary.elf.ObjectFile;
import dev.wavesmith.binary.elf.Section;
import dev.wavesmith.binary.elf.Symbol;
import dev.wavesmith.intel.compiler.abi.DataSegments;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.ZeInfoWriter;
import dev.wavesmith.intel.isa.zebin.Zebin;
import java.util.List;

/** Writes the file that Intel's runtimes load, or its contents as text. */
public final class ZebinWriter {
    private static final int ABI_VERSION = 1;

    private ZebinWriter() {}

    public static byte[] write(XeGpu gpu, List<EncodedKernel> kernels, DataSegments data) {
        ObjectFile object = new ObjectFile(new ElfTarget(Elf.EM_INTELGT, Elf.ELFOSABI_NONE, ABI_VERSION, 0));
        for (EncodedKernel kernel : kernels) {
            String name = kernel.code().name();
            Section text =
                    object.section(Zebin.CODE_PREFIX + name, Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_EXECINSTR);
            kernel.appendTo(text, object);
            Symbol symbol = object.symbol(name);
            symbol.describe(Elf.STB_LOCAL, Elf.STT_FUNC, Elf.STV_DEFAULT);
            symbol.define(text, 0, kernel.size());
        }
        data.write(object);
        object.section(Zebin.INFO, Zebin.INFO_TYPE, 0)
                .contents()
                .bytes(info(kernels).getBytes(UTF_8));
        Section notes = object.section(Zebin.NOTES, Elf.SHT_NOTE, 0);
        notes.align(ElfNote.ALIGNMENT);
        note(Zebin.PRODUCT_NOTE, gpu.productFamily()).write(notes.contents());
        note(Zebin.CORE_NOTE, XeGpu.CORE_FAMILY).write(notes.contents());
        new ElfNote(Zebin.NOTE_OWNER, Zebin.VERSION_NOTE, (ZeInfoWriter.VERSION + "\0").getBytes(UTF_8))
                .write(notes.contents());
        XeLineTables.write(kernels, object);
        return object.toRelocatable();
    }

    private static ElfNote note(int type, int value) {
        ByteWriter description = new ByteWriter();
        description.u32(value);
        return new ElfNote(Zebin.NOTE_OWNER, type, description.toByteArray());
    }

    private static String info(List<EncodedKernel> kernels) {
        return ZeInfoWriter.write(kernels.stream().map(EncodedKernel::info).toList());
    }

    /** Each kernel as {@code iga64} reads it, and then what the runtime is told, as comments. */
    public static byte[] text(List<EncodedKernel> kernels) {
        StringBuilder out = new StringBuilder();
        kernels.forEach(kernel -> kernel.appendText(out));
        info(kernels).lines().forEach(line -> out.append("// ").append(line).append('\n'));
        return out.toString().getBytes(UTF_8);
    }
}
