package dev.wavesmith.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What has been released stays: every line of {@code released.txt} is still true. The present interface is written to
 * {@code target/released.txt}, which replaces that file at a release.
 */
class ReleasedInterfaceTest {
    private static final Set<String> EXPORTED = Set.of("dev.wavesmith.api", "dev.wavesmith.base", "dev.wavesmith.ir");
    private static final Pattern FLAG = Pattern.compile("(?<=^  |^  -\\S{1,40}, )--?\\w[\\w-]*", Pattern.MULTILINE);

    private final Set<String> present = new TreeSet<>();

    @Test
    void everyReleasedSignatureAndFlagRemains() throws IOException {
        for (JavaClass type : new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages(EXPORTED)) {
            if (EXPORTED.contains(type.getPackageName()) && isVisible(type.reflect())) {
                describe(type.reflect());
            }
        }
        for (Commands.Row row : Commands.all()) {
            FLAG.matcher(row.command().get().syntax().help(row.name()))
                    .results()
                    .forEach(flag -> present.add(row.invocation() + " " + flag.group()));
        }
        Files.write(Files.createDirectories(Path.of("target")).resolve("released.txt"), present);

        List<String> released = Files.readAllLines(Path.of("src/test/resources/released.txt"));
        assertEquals(
                List.of(),
                released.stream().filter(line -> !present.contains(line)).toList());
    }

    private static boolean isVisible(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
    }

    private void describe(Class<?> type) {
        String name = nameOf(type);
        for (Class<?> above = type.getSuperclass(); above != null; above = above.getSuperclass()) {
            present.add(name + " is " + nameOf(above));
        }
        Arrays.stream(type.getInterfaces()).forEach(above -> present.add(name + " is " + nameOf(above)));
        for (Field field : type.getFields()) {
            present.add(name + "." + field.getName() + ": " + prefix(field) + nameOf(field.getGenericType()));
        }
        Arrays.stream(type.getConstructors()).forEach(constructor -> present.add(name + parameters(constructor)));
        Stream.of(type.getMethods())
                .filter(method -> method.getDeclaringClass().getName().startsWith("dev.wavesmith"))
                .filter(method -> !Set.of("equals", "hashCode", "toString").contains(method.getName()))
                .forEach(method -> present.add(name + "." + signature(method)));
    }

    private static String signature(Method method) {
        return method.getName() + parameters(method) + ": " + prefix(method) + nameOf(method.getGenericReturnType());
    }

    private static String parameters(Executable code) {
        return Arrays.stream(code.getGenericParameterTypes())
                .map(ReleasedInterfaceTest::nameOf)
                .collect(Collectors.joining(", ", "(", code.isVarArgs() ? "...)" : ")"));
    }

    private static String prefix(Member member) {
        return Modifier.isStatic(member.getModifiers()) ? "static " : "";
    }

    private static String nameOf(Type type) {
        return type.getTypeName().replace("dev.wavesmith.", "").replace("java.lang.", "");
    }
}
