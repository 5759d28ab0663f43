package dev.wavesmith.amdgpu.isa.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The generator's command: {@code Generate TABLES OUT_JAVA OUT_RESOURCES}. It writes no resources. */
public final class Generate {
    private Generate() {}

    public static void main(String[] arguments) throws IOException {
        Path tables = Path.of(arguments[0]);
        Path output = Path.of(arguments[1], "dev", "wavesmith", "amdgpu", "isa");
        List<OpcodeRow> rows = OpcodeRow.readAll(tables);
        LayoutTable layouts = LayoutTable.read(tables.resolve(LayoutTable.FILE_NAME));

        Files.createDirectories(output.resolve("encoding"));
        OpcodeWriter opcodes = new OpcodeWriter(rows, layouts);
        Files.writeString(output.resolve("GpuOpcode.java"), opcodes.enumSource());
        Files.writeString(output.resolve("OpcodeData.java"), opcodes.dataSource());
        Files.writeString(output.resolve("encoding/LayoutData.java"), new LayoutWriter(layouts).source());
    }
}
