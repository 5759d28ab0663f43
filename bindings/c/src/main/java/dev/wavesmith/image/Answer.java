package dev.wavesmith.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.api.CheckResult;
import dev.wavesmith.api.Finding;
import dev.wavesmith.api.RunException;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.image.Header.DiagnosticStruct;
import dev.wavesmith.image.Header.Outcome;
import dev.wavesmith.image.Header.ResultStruct;
import dev.wavesmith.image.Header.Severity;
import dev.wavesmith.image.Header.Status;
import dev.wavesmith.image.Header.VerdictStruct;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.graalvm.nativeimage.UnmanagedMemory;
import org.graalvm.nativeimage.c.struct.SizeOf;

/** What goes into a {@code wavesmith_result}. */
record Answer(Status status, byte[] data, List<Diagnostic> diagnostics, List<Judgement> verdicts) {
    /** What goes into a {@code wavesmith_verdict}. */
    record Judgement(CheckResult.Outcome outcome, String kernel, String detail) {}

    static Answer of(byte[] data, List<Diagnostic> warnings) {
        return new Answer(Status.WAVESMITH_OK, data, warnings, List.of());
    }

    static Answer of(String text) {
        return of(text.getBytes(UTF_8), List.of());
    }

    static Answer of(List<CheckResult> results) {
        List<Judgement> verdicts = results.stream()
                .map(result -> new Judgement(result.outcome(), result.kernel(), result.detail()))
                .toList();
        return new Answer(Status.WAVESMITH_OK, new byte[0], List.of(), verdicts);
    }

    static Answer of(Finding finding) {
        CheckResult.Outcome outcome = switch (finding.kind()) {
            case PASSED -> CheckResult.Outcome.PASSED;
            case INCONCLUSIVE -> CheckResult.Outcome.INCONCLUSIVE;
            case REJECTED, DIFFERENT, CRASHED -> CheckResult.Outcome.DIFFERENT;
        };
        return new Answer(
                Status.WAVESMITH_OK,
                finding.source().bytes(),
                List.of(),
                List.of(new Judgement(outcome, "", finding.toString())));
    }

    static Answer of(Throwable failure) {
        return switch (failure) {
            case CompileException error -> failure(Status.WAVESMITH_COMPILE_ERROR, error.diagnostic());
            case RunException _ -> failure(Status.WAVESMITH_RUN_ERROR, String.valueOf(failure.getMessage()));
            case InvalidCall _ -> failure(Status.WAVESMITH_INVALID_CALL, String.valueOf(failure.getMessage()));
            case CancellationException _ -> failure(Status.WAVESMITH_CANCELLED, "cancelled");
            case OutOfMemoryError _ -> failure(Status.WAVESMITH_OUT_OF_MEMORY, "out of memory");
            default -> failure(Status.WAVESMITH_INTERNAL_ERROR, failure + " (a bug in Wavesmith)");
        };
    }

    private static Answer failure(Status status, String message) {
        return failure(status, Diagnostic.error(null, message));
    }

    private static Answer failure(Status status, Diagnostic error) {
        return new Answer(status, new byte[0], List.of(error), List.of());
    }

    /** If memory runs out on the way, the result can still be freed. */
    void writeTo(ResultStruct result) {
        result.setStatus(status.value());
        result.setData(HostMemory.copyOf(data));
        result.setSize(data.length);
        if (!diagnostics.isEmpty()) {
            DiagnosticStruct array = UnmanagedMemory.calloc(diagnostics.size() * SizeOf.get(DiagnosticStruct.class));
            result.setDiagnostics(array);
            result.setDiagnosticCount(diagnostics.size());
            for (int index = 0; index < diagnostics.size(); index++) {
                write(diagnostics.get(index), array.addressOf(index));
            }
        }
        if (!verdicts.isEmpty()) {
            VerdictStruct array = UnmanagedMemory.calloc(verdicts.size() * SizeOf.get(VerdictStruct.class));
            result.setVerdicts(array);
            result.setVerdictCount(verdicts.size());
            for (int index = 0; index < verdicts.size(); index++) {
                write(verdicts.get(index), array.addressOf(index));
            }
        }
    }

    private static void write(Diagnostic diagnostic, DiagnosticStruct to) {
        Severity severity = switch (diagnostic.severity()) {
            case ERROR -> Severity.WAVESMITH_ERROR;
            case WARNING -> Severity.WAVESMITH_WARNING;
            case NOTE -> Severity.WAVESMITH_NOTE;
        };
        to.setSeverity(severity.value());
        to.setMessage(HostMemory.copyOf(diagnostic.message()));
        to.setText(HostMemory.copyOf(diagnostic.render()));
        SourcePosition position = diagnostic.position();
        if (position != null) {
            to.setFile(HostMemory.copyOf(position.file().name()));
            to.setLine(position.line());
            to.setColumn(position.column());
        }
    }

    private static void write(Judgement verdict, VerdictStruct to) {
        Outcome outcome = switch (verdict.outcome()) {
            case PASSED -> Outcome.WAVESMITH_PASSED;
            case DIFFERENT -> Outcome.WAVESMITH_DIFFERENT;
            case INCONCLUSIVE -> Outcome.WAVESMITH_INCONCLUSIVE;
        };
        to.setOutcome(outcome.value());
        to.setKernel(HostMemory.copyOf(verdict.kernel()));
        to.setDetail(HostMemory.copyOf(verdict.detail()));
    }
}
