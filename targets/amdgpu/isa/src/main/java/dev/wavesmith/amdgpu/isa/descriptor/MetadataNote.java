package dev.wavesmith.amdgpu.isa.descriptor;

import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfNote;
import dev.wavesmith.binary.msgpack.MessagePack;
import dev.wavesmith.binary.msgpack.Node;
import org.jspecify.annotations.Nullable;

/** The note that describes a code object's kernels ({@code amdhsa.kernels}) or shaders ({@code amdpal.pipelines}). */
public final class MetadataNote {
    private static final String OWNER = "AMDGPU";
    private static final int NT_AMDGPU_METADATA = 32;

    private MetadataNote() {}

    public static ElfNote of(Node.Mapping metadata) {
        return new ElfNote(OWNER, NT_AMDGPU_METADATA, MessagePack.write(metadata));
    }

    /** The metadata of a file, if it has any. */
    public static Node.@Nullable Mapping read(ElfFile file) {
        for (ElfNote note : file.notes()) {
            if (note.type() == NT_AMDGPU_METADATA && note.owner().equals(OWNER)) {
                return MessagePack.read(note.description()).asMapping();
            }
        }
        return null;
    }
}
