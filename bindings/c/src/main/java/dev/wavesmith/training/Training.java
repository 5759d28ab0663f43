package dev.wavesmith.training;

import dev.wavesmith.counters.Counters;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes a {@link Profile}: instruments the classes, and has another JVM run the {@link Workload} on them. */
public final class Training {
    private static final Pattern PRODUCT = Pattern.compile("dev/wavesmith/.*\\.class");

    /** What a compile uses of the JDK. The rest of {@code java.lang} runs before the JVM could count. */
    private static final Pattern JDK = Pattern.compile(
            "(java/(util|util/(concurrent|concurrent/\\w+|function|regex|stream)"
                    + "|io|math|nio|nio/\\w+)/[^/]*|sun/nio/(ch|cs|fs)/[^/]*|jdk/internal/util/[^/]*"
                    + "|java/lang/(String|AbstractString|Char|Integer|Long|Float|Double|Math|Enum|Iterable|ThreadLocal)[^/]*)\\.class");

    private final Instrumenter instrumenter = new Instrumenter();
    private final Path folder;

    private Training(Path folder) {
        this.folder = folder;
    }

    /** Runs a file of commands on the classes of some jars, with scratch files in a folder. */
    public static Profile run(Path commands, List<Path> classPath, Path folder)
            throws IOException, InterruptedException, ClassNotFoundException {
        Training training = new Training(folder);
        training.instrumentJdk();
        for (Path entry : classPath) {
            if (Files.isRegularFile(entry)) {
                try (FileSystem jar = FileSystems.newFileSystem(entry)) {
                    training.instrument(jar.getPath("/"), PRODUCT, folder.resolve("product"));
                }
            }
        }
        return training.measure(commands, classPath);
    }

    private void instrumentJdk() throws IOException {
        instrument(Path.of(URI.create("jrt:/java.base")), JDK, folder.resolve("jdk"));
        String counters = Counters.class.getName().replace('.', '/') + ".class";
        try (InputStream in = Objects.requireNonNull(Counters.class.getResourceAsStream("/" + counters))) {
            write(folder.resolve("jdk").resolve(counters), in.readAllBytes());
        }
    }

    private void instrument(Path root, Pattern names, Path destination) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.toList()) {
                String name = root.relativize(file).toString();
                if (names.matcher(name).matches()) {
                    write(destination.resolve(name), instrumenter.instrument(Files.readAllBytes(file)));
                }
            }
        }
    }

    private static void write(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
    }

    /** On one processor no count is lost in a race. */
    private Profile measure(Path commands, List<Path> classPath)
            throws IOException, InterruptedException, ClassNotFoundException {
        List<String> entries = new ArrayList<>(List.of(folder.resolve("product").toString()));
        classPath.forEach(entry -> entries.add(entry.toString()));
        Path counts = folder.resolve("counts");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:ActiveProcessorCount=1",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:-BytecodeVerificationRemote",
                        "-XX:-PrintWarnings",
                        "-Xss16m",
                        "--patch-module=java.base=" + folder.resolve("jdk"),
                        "--add-exports=java.base/" + Counters.class.getPackageName() + "=ALL-UNNAMED",
                        "--class-path=" + String.join(File.pathSeparator, entries),
                        Workload.class.getName(),
                        commands.toString(),
                        counts.toString())
                .inheritIO()
                .start();
        if (jvm.waitFor() != 0) {
            throw new IOException("the training run failed");
        }
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(counts))) {
            long[][] counters = (long[][]) in.readObject();
            return new Profile(instrumenter.methods(), counters[0], counters[1]);
        }
    }
}
