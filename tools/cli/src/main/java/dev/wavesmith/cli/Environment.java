package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.input.FileKind;
import dev.wavesmith.base.input.InputBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that a command knows of the process around it.
 *
 * @param folder the working folder, as an absolute path
 * @param variables the environment variables
 * @param terminal what {@code err} leads to
 */
public record Environment(
        Path folder,
        Map<String, String> variables,
        InputStream in,
        PrintStream out,
        PrintStream err,
        Terminal terminal,
        OutputFiles files) {
    /** The file name that stands for standard input or standard output. */
    public static final String STANDARD_STREAM = "-";

    public Environment(
            Path folder,
            Map<String, String> variables,
            InputStream in,
            PrintStream out,
            PrintStream err,
            Terminal terminal) {
        this(folder, variables, in, out, err, terminal, new OutputFiles());
    }

    /** An environment that no person watches. */
    public Environment(Path folder, Map<String, String> variables, InputStream in, PrintStream out, PrintStream err) {
        this(folder, variables, in, out, err, Terminal.NONE);
    }

    /** Prints an error or a warning, after all that has been written so far. */
    public void report(String message) {
        out.flush();
        err.println(terminal.highlight(message));
    }

    /** Returns the name that diagnostics give to an input. */
    public static String displayName(String name) {
        return name.equals(STANDARD_STREAM) ? "<stdin>" : name;
    }

    /** Resolves a name from the command line against the working folder. */
    public Path path(String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new CommandException("'" + name + "' is not a file name: " + e.getReason(), e);
        }
    }

    /** Notes that no output may replace a file, if there is one of this name. */
    public void protect(String name) {
        if (!name.equals(STANDARD_STREAM) && name.indexOf(0) < 0) {
            files.protect(path(name), name);
        }
    }

    /** Reads a whole file, or standard input for {@code -}. No output may replace it afterwards. */
    public byte[] read(String name) {
        protect(name);
        return readToUpdate(name);
    }

    /** Reads a file that the user has asked to have changed. */
    public byte[] readToUpdate(String name) {
        try {
            return name.equals(STANDARD_STREAM) ? InputBytes.read(in) : InputBytes.read(path(name));
        } catch (IOException e) {
            throw failure("read", displayName(name), e);
        }
    }

    /**
     * Reads a program, under the name that diagnostics give it. An empty file mostly means that its maker failed, but a
     * filter in a pipeline may well leave nothing of an empty module.
     */
    public SourceFile source(String name) {
        byte[] bytes = read(name);
        if (!name.equals(STANDARD_STREAM) && FileKind.isBlank(bytes)) {
            throw new CommandException("'" + name + "' is empty");
        }
        return new SourceFile(displayName(name), bytes);
    }

    public String readText(String name) {
        return FileKind.text(read(name));
    }

    /** Writes a whole file or leaves it as it was; {@code -} is standard output. */
    public void write(String name, byte[] contents) {
        if (name.equals(STANDARD_STREAM) || name.equals("/dev/stdout")) {
            out.writeBytes(contents);
            return;
        }
        try {
            if (name.endsWith("/") || name.endsWith("/.")) {
                throw new FileSystemException(null, null, "Is a directory");
            }
            files.write(path(name), contents);
        } catch (IOException e) {
            throw failure("write", name, e);
        }
    }

    public void write(String name, String text) {
        write(name, text.getBytes(UTF_8));
    }

    /** Creates a folder, and those above it, where they are missing. */
    public void createFolder(String name) {
        try {
            Files.createDirectories(path(name));
        } catch (IOException e) {
            throw failure("create the folder", name, e);
        }
    }

    /** Words a failure to do something to a file, as in {@code cannot read 'a.ll': Permission denied}. */
    public static CommandException failure(String action, String name, IOException cause) {
        return new CommandException("cannot " + action + " '" + name + "': " + reason(cause), cause);
    }

    private static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (failure instanceof FileSystemException known) {
            return known.getReason() == null ? "File exists" : known.getReason();
        }
        return String.valueOf(failure.getMessage());
    }
}
