package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.grammar.Op;
import org.jspecify.annotations.Nullable;

/** Keeps debug locations as {@code OpLine}, which holds until the next one or the end of its block. */
final class LineInstructions {
    private final SpirvCode code;
    private int file;
    private long line;
    private long column;

    LineInstructions(SpirvCode code) {
        this.code = code;
    }

    void startBlock() {
        line = 0;
    }

    void moveTo(@Nullable MetadataNode location) {
        long newLine = location == null ? 0 : location.integer("line", 0);
        if (location == null || newLine == 0) {
            if (line != 0) {
                code.effect(Op.NoLine);
            }
            line = 0;
            return;
        }
        int newFile = code.module().string(path(location));
        long newColumn = location.integer("column", 0);
        if (newFile != file || newLine != line || newColumn != column) {
            file = newFile;
            line = newLine;
            column = newColumn;
            code.effect(Op.Line).words(file, (int) line, (int) column);
        }
    }

    private static String path(MetadataNode location) {
        MetadataNode scope = location.node("scope");
        MetadataNode file = scope == null ? null : scope.node("file");
        if (file != null) {
            String name = file.string("filename");
            String folder = file.string("directory");
            return name.startsWith("/") || folder.isEmpty() ? name : folder + "/" + name;
        }
        return "";
    }
}
