package dev.wavesmith.image;

import dev.wavesmith.api.Check;
import dev.wavesmith.api.Compilation;
import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.api.Executable;
import dev.wavesmith.api.Fuzz;
import dev.wavesmith.api.OutputKind;
import dev.wavesmith.api.Report;
import dev.wavesmith.api.RunOptions;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.image.Header.CallStruct;
import dev.wavesmith.image.Header.FileStruct;
import dev.wavesmith.image.Header.Format;
import dev.wavesmith.image.Header.Operation;
import dev.wavesmith.image.Header.OptionsStruct;
import dev.wavesmith.image.Header.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.graalvm.nativeimage.IsolateThread;
import org.graalvm.nativeimage.c.function.CEntryPoint;

/** Serves the functions of {@code wavesmith.h} with the Java API. */
public final class LibraryEntry {
    private LibraryEntry() {}

    /** Nothing may be thrown from here, since that would end the process. */
    @CEntryPoint(name = "image_serve")
    static boolean serve(IsolateThread thread, CallStruct call) {
        try {
            answer(call).writeTo(call.result());
            return true;
        } catch (Throwable noMemory) {
            return false;
        }
    }

    private static Answer answer(CallStruct call) {
        try {
            return switch (Operation.of(call.operation())) {
                case LIST_TARGETS -> Answer.of(String.join("\n", CompileOptions.targets()) + "\n");
                case COMPILE -> compile(file(call.file()), options(call.options()));
                case REPORT -> report(file(call.file()), options(call.options()), call.format());
                case RUN -> run(file(call.file()), new HostLaunch(call.launch()));
                case CHECK -> check(call);
                case FUZZ -> Answer.of(Fuzz.of(options(call.options())).run(call.seed()));
                case REDUCE -> Answer.of(Fuzz.of(options(call.options())).reduce(file(call.file()), call.seed()));
            };
        } catch (RuntimeException | Error failure) {
            return Answer.of(failure);
        }
    }

    private static Answer compile(SourceFile source, CompileOptions options) {
        Compilation compilation = Compilation.of(source, options);
        return Answer.of(compilation.bytes(), compilation.warnings());
    }

    private static Answer report(SourceFile source, CompileOptions options, int formatValue) {
        Format format = Format.of(formatValue);
        if (format == null) {
            throw new InvalidCall("unknown format " + formatValue);
        }
        Report report = Report.of(source, options);
        return Answer.of(
                switch (format) {
                    case WAVESMITH_TEXT -> report.toText();
                    case WAVESMITH_JSON -> report.toJson();
                    case WAVESMITH_HTML -> report.toHtml(name -> Optional.empty());
                });
    }

    private static Answer run(SourceFile program, HostLaunch launch) {
        StringBuilder printed = new StringBuilder();
        RunOptions options = launch.options().withOutput(printed::append);
        try (Executable executable = Executable.load(program.name(), program.bytes(), options)) {
            executable.run(launch.among(executable.kernels()));
        }
        launch.writeBack();
        return Answer.of(printed.toString());
    }

    private static Answer check(CallStruct call) {
        Check check = Check.of(file(call.file()), options(call.options()));
        if (call.launch().isNonNull()) {
            return Answer.of(List.of(check.run(new HostLaunch(call.launch()).among(check.kernels()))));
        }
        long seed = call.seed();
        return Answer.of(
                check.kernels().stream().map(kernel -> check.run(kernel, seed)).toList());
    }

    private static SourceFile file(FileStruct file) {
        InvalidCall.unless(file.isNonNull(), "a file is NULL");
        byte[] bytes = HostMemory.of(file.data(), file.size()).read();
        return new SourceFile(HostMemory.string(file.name(), "<input>"), bytes);
    }

    private static CompileOptions options(OptionsStruct options) {
        InvalidCall.unless(options.isNonNull(), "the options are NULL");
        checkVersion(options.version());
        InvalidCall.unless(options.target().isNonNull(), "the target is NULL");
        List<SourceFile> libraries = new ArrayList<>();
        for (int index = 0; index < HostMemory.count(options.libraryCount()); index++) {
            libraries.add(file(options.libraries().addressOf(index)));
        }
        CompileOptions chosen = CompileOptions.forTarget(HostMemory.string(options.target(), ""))
                .withFeatures(HostMemory.string(options.features(), ""))
                .withOutput(output(options.output()))
                .withLibraries(libraries)
                .withCancellation(HostMemory.watch(options.cancel()));
        int level = options.optimizationLevel();
        return InvalidCall.ifRefused(() -> chosen.withOptimizationLevel(level));
    }

    private static OutputKind output(int value) {
        return switch (Output.of(value)) {
            case WAVESMITH_EXECUTABLE -> OutputKind.EXECUTABLE;
            case WAVESMITH_OBJECT -> OutputKind.OBJECT;
            case WAVESMITH_ASSEMBLY -> OutputKind.ASSEMBLY;
            case null -> throw new InvalidCall("unknown kind of output " + value);
        };
    }

    static void checkVersion(int version) {
        if (version < 1 || version > Header.interfaceVersion()) {
            throw new InvalidCall("a structure has version " + version + ", but this library's WAVESMITH_INTERFACE is "
                    + Header.interfaceVersion());
        }
    }
}
