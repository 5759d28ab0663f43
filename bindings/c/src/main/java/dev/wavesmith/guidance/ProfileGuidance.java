package dev.wavesmith.guidance;

import static java.util.Objects.requireNonNull;

import com.oracle.svm.util.ModuleSupport;
import dev.wavesmith.training.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.graalvm.nativeimage.hosted.Feature;

/** Runs in the image builder: trains, and puts the parts that use the profile in the place of the builder's own. */
public final class ProfileGuidance implements Feature {
    /** The system property that names the file of commands. */
    private static final String COMMANDS = "wavesmith.training.commands";

    /** The system property that names a folder for scratch files. */
    private static final String FOLDER = "wavesmith.training.folder";

    private static final List<String> BUILDER_MODULES = List.of(
            "jdk.internal.vm.ci",
            "jdk.graal.compiler",
            "org.graalvm.nativeimage.builder",
            "org.graalvm.nativeimage.pointsto");

    @Override
    public void afterRegistration(AfterRegistrationAccess access) {
        for (String module : BUILDER_MODULES) {
            ModuleSupport.accessPackagesToClass(ModuleSupport.Access.EXPORT, ProfileGuidance.class, false, module);
        }
        try {
            GuidedBuilder.install(Training.run(path(COMMANDS), access.getApplicationClassPath(), path(FOLDER)));
        } catch (IOException | InterruptedException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path path(String property) {
        return Path.of(requireNonNull(System.getProperty(property), property));
    }
}
