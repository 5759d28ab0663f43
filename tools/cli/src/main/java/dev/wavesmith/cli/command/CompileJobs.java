package dev.wavesmith.cli.command;

import dev.wavesmith.api.driver.Compiler;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.work.Parallel;
import dev.wavesmith.cli.CommandException;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.codegen.report.TextReport;
import dev.wavesmith.ir.pass.PassOptions;
import dev.wavesmith.ir.pass.PassRunner;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of {@code llc} or {@code compile}, and where each one's output goes. Several inputs are compiled on all
 * cores, the largest first so that none is left running alone at the end. One that fails does not stop the others, and
 * the messages come in the order of the inputs.
 */
final class CompileJobs {
    static final Option OUTPUT = Option.value("o", "FILE", "Where to write, if there is one output");
    static final Option OUTPUT_FOLDER = Option.value("output-dir", "DIR", "Write the output of NAME.ll to DIR/NAME.*");

    /** One input, and what became of it. */
    private static final class Job {
        final String input;
        final String output;
        final long size;
        List<Diagnostic> diagnostics = List.of();

        @Nullable
        Throwable failure;

        Job(String input, String output, long size) {
            this.input = input;
            this.output = output;
            this.size = size;
        }
    }

    private final String command;
    private final Environment environment;
    private final Request request;
    private final PassRunner runner;
    private List<SourceFile> libraries = List.of();
    private boolean isOneProgram;
    private boolean remarks;
    private List<String> otherInputs = List.of();

    CompileJobs(String command, Environment environment, Request request, PassOptions options) {
        this.command = command;
        this.environment = environment;
        this.request = request;
        this.runner = new PassRunner(options, environment.err());
    }

    /** Links each program against libraries. With {@code isOneProgram}, all inputs together are one. */
    CompileJobs linking(List<String> libraryNames, boolean isOneProgram) {
        this.libraries = libraryNames.stream().map(environment::source).toList();
        this.isOneProgram = isOneProgram;
        return this;
    }

    /** Also prints what each function uses, as {@code report} does. */
    CompileJobs remarking(boolean remarks) {
        this.remarks = remarks;
        return this;
    }

    /** Returns the exit status. With an empty extension nothing is written. */
    int run(CommandArguments arguments, String extension) {
        Compiler.check(request);
        List<Job> jobs = plan(arguments, extension);
        if ((jobs.size() == 1 && !arguments.has(BatchProgress.OPTION))
                || runner.options().prints()) {
            for (Job job : jobs) {
                attempt(job);
            }
        } else {
            attemptInParallel(jobs, new BatchProgress(arguments, environment, jobs.size()));
        }
        runner.reportTimes();
        return report(jobs);
    }

    private List<Job> plan(CommandArguments arguments, String extension) {
        List<String> inputs =
                arguments.operands().isEmpty() ? List.of(Environment.STANDARD_STREAM) : arguments.operands();
        // One job's output may be written before another's input is read.
        inputs.forEach(environment::protect);
        if (isOneProgram) {
            otherInputs = inputs.subList(1, inputs.size());
            inputs = inputs.subList(0, 1);
        }
        if (arguments.has(OUTPUT) && (inputs.size() > 1 || arguments.has(OUTPUT_FOLDER))) {
            throw new UsageException(OUTPUT + " names one output; for several inputs give only " + OUTPUT_FOLDER);
        }
        String folder = arguments.find(OUTPUT_FOLDER);
        List<Job> jobs = new ArrayList<>();
        Map<Path, String> writers = new HashMap<>();
        for (String input : inputs) {
            String output = extension.isEmpty() ? "" : arguments.get(OUTPUT, outputFor(input, folder, extension));
            String other = output.isEmpty()
                    ? null
                    : writers.put(environment.path(output).normalize(), input);
            if (other != null) {
                throw new UsageException(
                        "'" + other + "' and '" + input + "' would both be written to '" + output + "'");
            }
            jobs.add(new Job(
                    input,
                    output,
                    inputs.size() == 1 ? 0 : environment.path(input).toFile().length()));
        }
        if (folder != null && !extension.isEmpty()) {
            environment.createFolder(folder);
        }
        return jobs;
    }

    private static String outputFor(String input, @Nullable String folder, String extension) {
        if (input.equals(Environment.STANDARD_STREAM)) {
            return input;
        }
        boolean isIr = input.endsWith(".ll") || input.endsWith(".bc");
        String output = (isIr ? input.substring(0, input.lastIndexOf('.')) : input) + extension;
        return folder == null ? output : new File(folder, new File(output).getName()).getPath();
    }

    private void attemptInParallel(List<Job> jobs, BatchProgress progress) {
        Parallel.map(jobs, job -> job.size, job -> {
            attempt(job);
            progress.finished(job.input);
            return job;
        });
        progress.erase();
    }

    private void attempt(Job job) {
        Compiler compiler = new Compiler(request, runner, libraries);
        try {
            List<SourceFile> sources = new ArrayList<>(List.of(environment.source(job.input)));
            otherInputs.forEach(input -> sources.add(environment.source(input)));
            byte[] bytes = compiler.compile(sources);
            if (remarks) {
                environment.report(
                        TextReport.write(new Compiler(request, PassRunner.plain()).report(sources.getFirst()))
                                .stripTrailing());
            }
            if (!job.output.isEmpty()) {
                environment.write(job.output, bytes);
            }
        } catch (RuntimeException | Error e) {
            job.failure = e;
        }
        job.diagnostics = compiler.warnings();
    }

    /** A failure that is no fault of the input is thrown last, for the caller to report. */
    private int report(List<Job> jobs) {
        int status = 0;
        Throwable bug = null;
        for (Job job : jobs) {
            String context = command + ": " + (jobs.size() == 1 ? "" : job.input + ": ");
            for (Diagnostic warning : job.diagnostics) {
                print(context, warning);
            }
            if (job.failure instanceof CompileException error) {
                print(context, error.diagnostic());
            } else if (job.failure instanceof CommandException error) {
                environment.report(command + ": error: " + error.getMessage());
            } else if (job.failure != null) {
                bug = bug == null ? job.failure : bug;
                if (jobs.size() > 1) {
                    environment.report(context + "error: not compiled");
                }
            }
            status = job.failure == null ? status : 1;
        }
        if (bug instanceof Error error) {
            throw error;
        } else if (bug instanceof RuntimeException exception) {
            throw exception;
        }
        return status;
    }

    private void print(String context, Diagnostic diagnostic) {
        environment.report((diagnostic.position() == null ? context : "") + diagnostic.render());
    }
}
