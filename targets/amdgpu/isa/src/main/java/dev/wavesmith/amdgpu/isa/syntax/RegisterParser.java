package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the names that {@link RegisterNames} writes. */
public final class RegisterParser {
    private static final Pattern NUMBERED = Pattern.compile("(s|v|a|ttmp)(?:(\\d{1,3})(?:\\.[lh])?)?");
    private static final int LONGEST_TUPLE = 32;

    private RegisterParser() {}

    /** The register that a whole text names, or null. */
    public static @Nullable Register parse(String text) {
        Line line = new Line(text);
        try {
            Register register = parse(line, new Expressions(line, Symbols.NONE));
            return line.isAtEnd() ? register : null;
        } catch (SyntaxException _) {
            return null;
        }
    }

    static boolean isNext(Line line) {
        String word = line.peekWord();
        if (line.startsWith(word + "@")) {
            // A symbol with a kind of relocation, even if a register has its name.
            return false;
        }
        Matcher numbered = NUMBERED.matcher(word);
        return numbered.matches() ? numbered.group(2) != null || line.startsWith(word + "[") : special(word) != null;
    }

    static Register parse(Line line, Expressions expressions) {
        if (!isNext(line)) {
            throw line.error("expected a register");
        }
        String word = line.word("a register");
        Matcher numbered = NUMBERED.matcher(word);
        if (!numbered.matches()) {
            return Objects.requireNonNull(special(word));
        }
        RegisterFile file = Stream.of(RegisterFile.values())
                .filter(candidate -> RegisterNames.of(candidate).equals(numbered.group(1)))
                .findFirst()
                .orElseThrow();
        if (numbered.group(2) != null) {
            return new Register(file, Integer.parseInt(numbered.group(2)), 1);
        }
        line.expect("[");
        int first = expressions.number(0, Target.ADDRESSABLE_VGPRS - 1);
        int last = line.accept(":") ? expressions.number(first, first + LONGEST_TUPLE - 1) : first;
        line.expect("]");
        return new Register(file, first, last - first + 1);
    }

    private static @Nullable Register special(String word) {
        for (RegisterFile file : RegisterFile.values()) {
            String name = RegisterNames.of(file);
            boolean isPair = isPair(file);
            if (isPair && (word.equals(name + "_lo") || word.equals(name + "_hi"))) {
                return new Register(file, word.endsWith("_lo") ? 0 : 1, 1);
            }
            if (file != RegisterFile.MODE && (word.equals(name) || name.equals("src_" + word))) {
                return new Register(file, 0, isPair ? 2 : 1);
            }
        }
        return null;
    }

    private static boolean isPair(RegisterFile file) {
        return file == RegisterFile.VCC
                || file == RegisterFile.EXEC
                || file == RegisterFile.FLAT_SCRATCH
                || file == RegisterFile.XNACK_MASK;
    }
}
