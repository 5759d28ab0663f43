package dev.wavesmith.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.cli.command.AssembleCommand;
import dev.wavesmith.cli.command.FuzzCommand;
import dev.wavesmith.cli.command.IgcOptCommand;
import dev.wavesmith.cli.command.ObjdumpCommand;
import dev.wavesmith.cli.command.ShadeCommand;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data travels one way through the modules, and only the entry point touches the process. */
class ArchitectureTest {
    private static final Pattern MODULE = Pattern.compile("dev\\.wavesmith\\.((?:amdgpu\\.|intel\\.|run\\.)?\\w+)");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.wavesmith");

    /** The emulators and the interpreter judge the compilers, so they share no code with them but the encodings. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # module        | may use
        base            |
        ir              | base
        optimizer       | base ir
        builtins        | base ir
        binary          | base
        codegen         | base ir optimizer builtins binary
        amdgpu.isa      | base binary
        amdgpu.compiler | base ir optimizer builtins binary codegen amdgpu.isa
        amdgpu.emulator | base binary run.device amdgpu.isa
        intel.isa       | base binary
        intel.emulator  | base binary run.device intel.isa
        intel.compiler  | base ir optimizer builtins binary codegen intel.isa
        intel.igc       | base ir
        spirv           | base ir optimizer builtins codegen
        run.device      | base
        run.interpreter | base ir builtins run.device
        run.check       | base ir builtins run.device run.interpreter
        drivers         | base run.device spirv
        debugview       | base binary amdgpu.isa
        testkit         | base
        """)
    void dependenciesPointOneWay(String module, String used) {
        List<String> allowed = List.of((module + " " + (used == null ? "" : used)).split(" "));
        for (JavaClass origin : PRODUCT) {
            if (moduleOf(origin).equals(module)) {
                for (Dependency dependency : origin.getDirectDependenciesFromSelf()) {
                    String target = moduleOf(dependency.getTargetClass());
                    assertTrue(target.isEmpty() || allowed.contains(target), dependency::getDescription);
                }
            }
        }
    }

    @Test
    void theApiKnowsBackEndsThroughOneList() {
        noClasses()
                .that()
                .resideInAPackage("dev.wavesmith.api..")
                .and()
                .doNotBelongToAnyOf(Backends.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.wavesmith.amdgpu..", "dev.wavesmith.intel..", "dev.wavesmith.spirv..")
                .check(PRODUCT);
    }

    /** The others work for any back end. */
    @Test
    void onlyTheCommandsOfOneVendorNameIt() {
        noClasses()
                .that()
                .resideInAPackage("dev.wavesmith.cli..")
                .and()
                .doNotBelongToAnyOf(
                        AssembleCommand.class,
                        ObjdumpCommand.class,
                        ShadeCommand.class,
                        FuzzCommand.class,
                        IgcOptCommand.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.wavesmith.amdgpu..", "dev.wavesmith.intel..", "dev.wavesmith.spirv..")
                .check(PRODUCT);
    }

    @Test
    void onlyMainExitsOrTouchesTheStandardStreams() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Main.class)
                .should(ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(PRODUCT);
    }

    /** The Java module that a class is compiled in, without {@code dev.wavesmith}; empty for other people's classes. */
    private static String moduleOf(JavaClass type) {
        Matcher name = MODULE.matcher(type.getPackageName().replace("run.fuzz", "run.check"));
        if (!name.lookingAt()) {
            return "";
        }
        return name.group(1).matches("run.(?!check|interpreter).*") ? "run.device" : name.group(1);
    }
}
