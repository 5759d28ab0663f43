package dev.wavesmith.intel.isa.zebin;

import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import org.jspecify.annotations.Nullable;

/** The names and numbers of the container. */
public final class Zebin {
    public static final String CODE_PREFIX = ".text.";
    public static final String INFO = ".ze_info";
    public static final int INFO_TYPE = 0xff000011;
    public static final String NOTES = ".note.intelgt.compat";
    public static final String NOTE_OWNER = "IntelGT";
    public static final int PRODUCT_NOTE = 1;
    public static final int CORE_NOTE = 2;
    public static final int VERSION_NOTE = 4;

    /** A runtime puts the zeros right after the data, and passes the address of the whole. */
    public static final String CONSTANT_DATA = ".data.const";

    public static final String CONSTANT_ZEROS = ".bss.const";
    public static final String GLOBAL_DATA = ".data.global";
    public static final String GLOBAL_ZEROS = ".bss.global";

    /** The strings of {@code printf}. They stay with the host, and the code passes their addresses there. */
    public static final String STRINGS = ".data.const.string";

    /** The bytes of the arguments that a thread finds in a register when it starts. */
    public static final int INLINE_BYTES = 32;

    private Zebin() {}

    public static boolean is(ElfFile file) {
        return file.target().machine() == Elf.EM_INTELGT;
    }

    /** The name of the kernel whose code a section holds, if any. */
    public static @Nullable String kernelOf(ElfSection section) {
        return section.name().startsWith(CODE_PREFIX) ? section.name().substring(CODE_PREFIX.length()) : null;
    }
}
