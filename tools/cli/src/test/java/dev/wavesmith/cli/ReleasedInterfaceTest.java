package dev.wavesmith.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.wavesmith.base.Internal;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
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
 * What has been promised stays: every line of {@code released.txt} is still true. The present interface, without what is
 * {@link Internal}, is written to {@code target/released.txt}, which replaces that file at a release.
 */
class ReleasedInterfaceTest {
    private static final Set<String> EXPORTED = Set.of("dev.wavesmith.api", "dev.wavesmith.base", "dev.wavesmith.ir");
    private static final Set<String> UNIVERSAL = Set.of("equals", "hashCode", "toString", "valueOf", "values");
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

    private static boolean isExported(Class<?> type) {
        return !type.getPackageName().startsWith("dev.wavesmith.") || EXPORTED.contains(type.getPackageName());
    }

    private static boolean isPromised(AnnotatedElement element) {
        return !element.isAnnotationPresent(Internal.class);
    }

    /** A class with one permitted subclass is only a part of that, and is not promised by its own name. */
    private static Class<?> wholeOf(Class<?> type) {
        return type.isSealed() && type.getPermittedSubclasses().length == 1
                ? wholeOf(type.getPermittedSubclasses()[0])
                : type;
    }

    private void describe(Class<?> type) {
        String name = nameOf(wholeOf(type));
        present.add(name);
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .filter(above ->
                        !Set.of(Object.class, Enum.class, Record.class).contains(above) && wholeOf(above) == above)
                .forEach(above -> present.add(name + " is " + nameOf(above)));
        Stream.of(type.getFields())
                .filter(field -> field.getDeclaringClass() == type && isPromised(field))
                .forEach(field -> present.add(
                        name + "." + field.getName() + ": " + prefix(field) + nameOf(field.getGenericType())));
        Stream.of(type.getConstructors())
                .filter(ReleasedInterfaceTest::isPromised)
                .forEach(constructor -> present.add(name + parameters(constructor)));
        for (Method method : type.getMethods()) {
            if (method.getDeclaringClass() == type && isPromised(method) && !UNIVERSAL.contains(method.getName())) {
                present.add(name + "." + signature(method));
                Stream.concat(Stream.of(method.getReturnType()), Stream.of(method.getParameterTypes()))
                        .forEach(used -> assertTrue(isExported(used), method + " shows an internal type"));
            }
        }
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
