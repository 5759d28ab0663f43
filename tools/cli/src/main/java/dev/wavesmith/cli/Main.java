package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.OptionParser;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The entry point: finds the command, runs it, and turns what it throws into a message and an exit status. */
public final class Main {
    static final String PRODUCT = "wavesmith";

    private Main() {}

    /** Runs the command that the first word names. */
    public static void main(String[] words) {
        PrintStream out =
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
        Map<String, String> variables = System.getenv();
        Terminal terminal = Terminal.of(Boolean.getBoolean(Terminal.PROPERTY), variables);
        Environment environment =
                new Environment(Path.of("").toAbsolutePath(), variables, System.in, out, System.err, terminal);
        int status = run(PRODUCT, List.of(words), environment);
        // Exiting starts the logging framework, which a successful compile has no time for.
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Runs {@code wavesmith} or a tool in this process, and returns its exit status. */
    public static int run(String program, List<String> words, Environment environment) {
        if (program.equals(PRODUCT)) {
            return runProduct(words, environment);
        }
        Commands.Row row = Commands.find(program);
        if (row == null) {
            List<String> names = Commands.all().stream().map(Commands.Row::name).toList();
            String problem = "unknown command '" + program + "'" + Spelling.suggestion(program, names);
            environment.report(PRODUCT + ": error: " + problem);
            return 1;
        }
        return run(row.invocation(), row.command().get(), words, environment);
    }

    private static int runProduct(List<String> words, Environment environment) {
        if (words.isEmpty()) {
            environment.err().print(About.overview());
            return 1;
        }
        List<String> rest = words.subList(1, words.size());
        switch (words.getFirst()) {
            case "help", "-h", "-help", "--help" -> {
                if (!rest.isEmpty() && Commands.find(rest.getFirst()) != null) {
                    return run(rest.getFirst(), List.of("--help"), environment);
                }
                environment.out().print(About.overview());
            }
            case "-version", "--version" -> environment.out().println(About.version());
            default -> {
                return run(words.getFirst(), rest, environment);
            }
        }
        environment.out().flush();
        return 0;
    }

    static int run(String name, Command command, List<String> words, Environment environment) {
        try {
            int status = parseAndRun(name, command, words, environment);
            if (environment.out().checkError()) {
                throw new CommandException("cannot write to standard output");
            }
            return status;
        } catch (CompileException e) {
            String prefix = e.diagnostic().position() == null ? name + ": " : "";
            environment.report(prefix + e.diagnostic().render());
            return command.failureStatus();
        } catch (CommandException e) {
            environment.report(name + ": error: " + e.getMessage());
            return command.failureStatus();
        } catch (UsageException e) {
            environment.report(name + ": error: " + e.getMessage());
            return 1;
        } catch (RuntimeException | Error e) {
            return InternalErrors.report(name, e, environment);
        }
    }

    private static int parseAndRun(String name, Command command, List<String> words, Environment environment) {
        Syntax syntax = command.syntax();
        CommandArguments arguments = OptionParser.parse(syntax, words, environment::readText);
        if (arguments.has(Syntax.HELP)) {
            environment.out().print(syntax.help(name));
            return 0;
        }
        if (arguments.has(Syntax.VERSION)) {
            environment.out().println(About.version());
            return 0;
        }
        return command.run(arguments, environment);
    }
}
