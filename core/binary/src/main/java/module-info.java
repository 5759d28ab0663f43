import org.jspecify.annotations.NullMarked;

/** Binary formats, read and written: ELF, MessagePack and DWARF. */
@NullMarked
module dev.wavesmith.binary {
    requires dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.binary;
    exports dev.wavesmith.binary.dwarf;
    exports dev.wavesmith.binary.elf;
    exports dev.wavesmith.binary.msgpack;
}
