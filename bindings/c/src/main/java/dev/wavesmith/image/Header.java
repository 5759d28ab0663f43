package dev.wavesmith.image;

import java.util.List;
import org.graalvm.nativeimage.c.CContext;
import org.graalvm.nativeimage.c.constant.CConstant;
import org.graalvm.nativeimage.c.constant.CEnum;
import org.graalvm.nativeimage.c.constant.CEnumLookup;
import org.graalvm.nativeimage.c.constant.CEnumValue;
import org.graalvm.nativeimage.c.struct.CField;
import org.graalvm.nativeimage.c.struct.CFieldAddress;
import org.graalvm.nativeimage.c.struct.CStruct;
import org.graalvm.nativeimage.c.type.CCharPointer;
import org.graalvm.nativeimage.c.type.CIntPointer;
import org.graalvm.word.Pointer;
import org.graalvm.word.PointerBase;
import org.jspecify.annotations.Nullable;

/** The types of {@code wavesmith.h} and {@code call.h}. The builder asks the C compiler for their layout. */
@CContext(Header.Files.class)
final class Header {
    private Header() {}

    static final class Files implements CContext.Directives {
        @Override
        public List<String> getHeaderFiles() {
            return List.of("<call.h>");
        }
    }

    @CConstant("WAVESMITH_INTERFACE")
    static native int interfaceVersion();

    @CEnum("enum operation")
    enum Operation {
        LIST_TARGETS,
        COMPILE,
        REPORT,
        RUN,
        CHECK,
        FUZZ,
        REDUCE;

        @CEnumLookup
        static native Operation of(int value);
    }

    @CEnum("wavesmith_status")
    enum Status {
        WAVESMITH_OK,
        WAVESMITH_COMPILE_ERROR,
        WAVESMITH_RUN_ERROR,
        WAVESMITH_CANCELLED,
        WAVESMITH_INVALID_CALL,
        WAVESMITH_OUT_OF_MEMORY,
        WAVESMITH_INTERNAL_ERROR;

        @CEnumValue
        native int value();
    }

    @CEnum("wavesmith_severity")
    enum Severity {
        WAVESMITH_ERROR,
        WAVESMITH_WARNING,
        WAVESMITH_NOTE;

        @CEnumValue
        native int value();
    }

    @CEnum("wavesmith_outcome")
    enum Outcome {
        WAVESMITH_PASSED,
        WAVESMITH_DIFFERENT,
        WAVESMITH_INCONCLUSIVE;

        @CEnumValue
        native int value();
    }

    @CEnum("wavesmith_output")
    enum Output {
        WAVESMITH_EXECUTABLE,
        WAVESMITH_OBJECT,
        WAVESMITH_ASSEMBLY;

        @CEnumLookup
        static native @Nullable Output of(int value);
    }

    @CEnum("wavesmith_format")
    enum Format {
        WAVESMITH_TEXT,
        WAVESMITH_JSON,
        WAVESMITH_HTML;

        @CEnumLookup
        static native @Nullable Format of(int value);
    }

    @CEnum("wavesmith_argument_kind")
    enum ArgumentKind {
        WAVESMITH_VALUE,
        WAVESMITH_BUFFER,
        WAVESMITH_LOCAL,
        WAVESMITH_IMAGE,
        WAVESMITH_SAMPLER;

        @CEnumLookup
        static native @Nullable ArgumentKind of(int value);
    }

    @CStruct("wavesmith_call")
    interface CallStruct extends PointerBase {
        @CField
        int operation();

        @CField
        FileStruct file();

        @CField
        OptionsStruct options();

        @CField
        LaunchStruct launch();

        @CField
        int format();

        @CField
        long seed();

        @CField
        ResultStruct result();
    }

    @CStruct("wavesmith_file")
    interface FileStruct extends PointerBase {
        @CField
        CCharPointer name();

        @CField
        Pointer data();

        @CField
        long size();

        FileStruct addressOf(int index);
    }

    @CStruct("wavesmith_options")
    interface OptionsStruct extends PointerBase {
        @CField
        int version();

        @CField
        CCharPointer target();

        @CField
        CCharPointer features();

        @CField("optimization_level")
        int optimizationLevel();

        @CField
        int output();

        @CField
        FileStruct libraries();

        @CField("library_count")
        long libraryCount();

        @CField
        CIntPointer cancel();
    }

    @CStruct("wavesmith_argument")
    interface ArgumentStruct extends PointerBase {
        @CField
        int kind();

        @CField
        Pointer data();

        @CField
        long size();

        @CField
        int width();

        @CField
        int height();

        @CField
        CCharPointer format();

        ArgumentStruct addressOf(int index);
    }

    @CStruct("wavesmith_launch")
    interface LaunchStruct extends PointerBase {
        @CField
        int version();

        @CField
        CCharPointer kernel();

        @CFieldAddress("global_size")
        CIntPointer globalSize();

        @CFieldAddress("local_size")
        CIntPointer localSize();

        @CFieldAddress("offset")
        CIntPointer offset();

        @CField
        ArgumentStruct arguments();

        @CField("argument_count")
        long argumentCount();

        @CField("step_limit")
        long stepLimit();

        @CField
        int threads();

        @CField
        CIntPointer cancel();
    }

    @CStruct("wavesmith_diagnostic")
    interface DiagnosticStruct extends PointerBase {
        @CField("severity")
        void setSeverity(int severity);

        @CField("line")
        void setLine(int line);

        @CField("column")
        void setColumn(int column);

        @CField("file")
        void setFile(CCharPointer file);

        @CField("message")
        void setMessage(CCharPointer message);

        @CField("text")
        void setText(CCharPointer text);

        DiagnosticStruct addressOf(int index);
    }

    @CStruct("wavesmith_verdict")
    interface VerdictStruct extends PointerBase {
        @CField("outcome")
        void setOutcome(int outcome);

        @CField("kernel")
        void setKernel(CCharPointer kernel);

        @CField("detail")
        void setDetail(CCharPointer detail);

        VerdictStruct addressOf(int index);
    }

    @CStruct("wavesmith_result")
    interface ResultStruct extends PointerBase {
        @CField("status")
        void setStatus(int status);

        @CField("data")
        void setData(CCharPointer data);

        @CField("size")
        void setSize(long size);

        @CField("diagnostics")
        void setDiagnostics(DiagnosticStruct diagnostics);

        @CField("diagnostic_count")
        void setDiagnosticCount(long count);

        @CField("verdicts")
        void setVerdicts(VerdictStruct verdicts);

        @CField("verdict_count")
        void setVerdictCount(long count);
    }
}
