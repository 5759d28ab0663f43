package dev.wavesmith.image;

import dev.wavesmith.cli.Commands;
import dev.wavesmith.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.graalvm.nativeimage.IsolateThread;
import org.graalvm.nativeimage.c.function.CEntryPoint;
import org.graalvm.nativeimage.c.type.CCharPointer;
import org.graalvm.nativeimage.c.type.CCharPointerPointer;

/** Does for the archive's executable what the launcher script does for the JVM. */
public final class CommandEntry {
    private CommandEntry() {}

    @CEntryPoint(name = "image_run_command")
    static int run(IsolateThread thread, CCharPointer path, int count, CCharPointerPointer argv, boolean isTerminal)
            throws IOException {
        List<String> words = new ArrayList<>(tool(Path.of(HostMemory.string(path, ""))));
        for (int index = 0; index < count; index++) {
            words.add(HostMemory.string(argv.read(index), ""));
        }
        if (isTerminal) {
            System.setProperty("wavesmith.terminal", "true");
        }
        Main.main(words.toArray(new String[0]));
        return 0;
    }

    /** The tool, if any, whose name the executable or one of the links that led to it has. */
    private static List<String> tool(Path path) throws IOException {
        Commands.Row row = Commands.find(String.valueOf(path.getFileName()));
        if (row != null && row.kind() == Commands.Kind.TOOL) {
            return List.of(row.name());
        }
        return Files.isSymbolicLink(path) ? tool(path.resolveSibling(Files.readSymbolicLink(path))) : List.of();
    }
}
