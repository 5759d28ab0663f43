package dev.wavesmith.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data travels one way through the modules, and only the entry point touches the process. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.wavesmith");

    /** Execution judges the back ends, so it must share no code with them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # module  | may be used by
        ir        | optimizer builtins amdgpu spirv intel execution drivers api cli
        optimizer | amdgpu spirv api cli
        builtins  | amdgpu spirv execution drivers api cli
        binary    | amdgpu debugview execution api cli
        isa       | amdgpu debugview execution api cli
        amdgpu    | api cli
        spirv     | drivers api cli
        intel     | api cli
        debugview | api cli
        execution | drivers api cli
        drivers   | api cli
        testkit   | cli
        api       | cli
        cli       | cli
        """)
    void dependenciesPointOneWay(String module, String users) {
        String[] allowed = Arrays.stream((module + " " + users).split(" "))
                .map(ArchitectureTest::packagesOf)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideOutsideOfPackages(allowed)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(packagesOf(module))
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

    private static String packagesOf(String module) {
        return "dev.wavesmith." + module + "..";
    }
}
