import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.constant.ConstantDesc;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Writes what the JDK's and GraalVM's own builds would have: the JNI headers that the JDK's C files include, with their
 * constants only, and the options that open the JDK to the image builder.
 *
 * <p>Usage: {@code java JdkInternals.java HEADER_FOLDER OPTIONS_FILE HEADER...}
 */
final class JdkInternals {
    private static final List<String> WITH_NATIVE_CODE = List.of("java.base", "jdk.net");
    private static final List<String> OPENED =
            List.of("java.base", "jdk.internal.vm.ci", "java.management", "jdk.management", "jdk.jfr");
    private static final String BUILDER = "jdk.graal.compiler,org.graalvm.nativeimage.builder,"
            + "org.graalvm.nativeimage.pointsto,org.graalvm.nativeimage.base,org.graalvm.nativeimage.objectfile,"
            + "org.graalvm.nativeimage.configure";

    private JdkInternals() {}

    public static void main(String[] words) throws IOException {
        List<String> wanted = List.of(words).subList(2, words.length);
        for (String module : WITH_NATIVE_CODE) {
            writeHeaders(Path.of(URI.create("jrt:/" + module)), wanted, Path.of(words[0]));
        }
        Files.write(Path.of(words[1]), OPENED.stream().flatMap(JdkInternals::exports).toList());
    }

    private static void writeHeaders(Path module, List<String> wanted, Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(module)) {
            for (Path file : files.toList()) {
                String name =
                        module.relativize(file).toString().replace(".class", "").replaceAll("[/$]", "_");
                if (wanted.contains(name + ".h") && Files.isRegularFile(file)) {
                    Files.writeString(
                            folder.resolve(name + ".h"), "#include <jni.h>\n" + constants(module, file, name));
                }
            }
        }
    }

    /** The integer constants of a class, those that it inherits first. */
    private static String constants(Path module, Path file, String prefix) throws IOException {
        ClassModel model = ClassFile.of().parse(file);
        Optional<Path> parent = model.superclass()
                .map(entry -> module.resolve(entry.asInternalName() + ".class"))
                .filter(Files::exists);
        StringBuilder text = new StringBuilder(parent.isPresent() ? constants(module, parent.get(), prefix) : "");
        for (FieldModel field : model.fields()) {
            for (var attribute : field.findAttributes(Attributes.constantValue())) {
                ConstantDesc value = attribute.constant().constantValue();
                if (value instanceof Integer || value instanceof Long) {
                    text.append(
                            "#undef %1$s_%2$s\n#define %1$s_%2$s %3$sL\n".formatted(prefix, field.fieldName(), value));
                }
            }
        }
        return text.toString();
    }

    private static Stream<String> exports(String name) {
        ModuleDescriptor module =
                ModuleFinder.ofSystem().find(name).orElseThrow().descriptor();
        Set<String> hidden = new TreeSet<>(module.packages());
        module.exports().stream().filter(export -> !export.isQualified()).forEach(open -> hidden.remove(open.source()));
        return hidden.stream().map(inside -> "--add-exports=" + name + "/" + inside + "=" + BUILDER);
    }
}
