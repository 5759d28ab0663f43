package dev.wavesmith.image;

import dev.wavesmith.api.Compilation;
import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeClassInitialization;

/** Runs in the image builder, and tells it what its analysis of the code cannot find out. */
public final class ImageContents implements Feature {
    /** The system property that names some kernels, with commas between them. */
    private static final String SAMPLES = "wavesmith.samples";

    /** Every table is made in the builder and mapped from the image's file. Only the drivers need the real process. */
    @Override
    public void afterRegistration(AfterRegistrationAccess access) {
        RuntimeClassInitialization.initializeAtBuildTime("dev.wavesmith");
        RuntimeClassInitialization.initializeAtRunTime("dev.wavesmith.drivers");
    }

    /** What a back end works out at its first use is then in the image too. */
    @Override
    public void beforeAnalysis(BeforeAnalysisAccess access) {
        try {
            String names = Objects.requireNonNull(System.getProperty(SAMPLES));
            for (String name : names.split(",")) {
                SourceFile sample = SourceFile.read(Path.of(name));
                for (String target : CompileOptions.targets()) {
                    compile(sample, CompileOptions.forTarget(target));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void compile(SourceFile sample, CompileOptions options) {
        try {
            Compilation.of(sample, options);
        } catch (CompileException unfit) {
            // This target needs other input. It fills the rest of its tables in each process.
        }
    }
}
