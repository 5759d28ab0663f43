package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.syntax.RegisterParser;
import dev.wavesmith.ir.InlineAsm;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What inline assembly asks of one of its operands, such as {@code =v}, {@code {s[0:1]}} or {@code ~{vcc}}.
 *
 * @param code the letters, the register in braces, or the number of an output
 */
public record Constraint(Role role, String code) {
    public enum Role {
        OUTPUT,
        INPUT,
        CLOBBER
    }

    /** The letters that stand for constants, in one range or another. */
    private static final String CONSTANT_LETTERS = "inIJABC";

    public static List<Constraint> of(InlineAsm assembly, Role role) {
        return Stream.of(assembly.constraints().split(",", -1))
                .filter(text -> !text.isEmpty())
                .map(Constraint::parse)
                .filter(constraint -> constraint.role == role)
                .toList();
    }

    /** Every output is treated as written early, so {@code &} needs no record. */
    private static Constraint parse(String text) {
        Role role = text.startsWith("=") ? Role.OUTPUT : text.startsWith("~") ? Role.CLOBBER : Role.INPUT;
        return new Constraint(
                role,
                text.substring(role == Role.INPUT ? 0 : 1).replace("&", "").replace("%", ""));
    }

    public boolean namesRegister() {
        return code.startsWith("{") && code.endsWith("}");
    }

    /** The register in braces; null if there is none of that name. */
    public @Nullable Register register() {
        return namesRegister() ? RegisterParser.parse(code.substring(1, code.length() - 1)) : null;
    }

    /** The output whose register this input shares, or -1. */
    public int tiedOutput() {
        return code.matches("\\d{1,4}") ? Integer.parseInt(code) : -1;
    }

    public boolean allowsConstant() {
        return !namesRegister()
                && !code.equals("^VA")
                && code.chars().anyMatch(letter -> CONSTANT_LETTERS.indexOf(letter) >= 0);
    }

    /** The bank of the register that it names or allows; null if it allows none. */
    public @Nullable Bank bank() {
        Register named = register();
        if (named != null) {
            return named.file() == RegisterFile.AGPR ? Bank.AGPR : named.isVector() ? Bank.VGPR : Bank.SGPR;
        }
        if (namesRegister() || code.contains("*")) {
            return null;
        }
        if (code.contains("v") || code.equals("^VA")) {
            return Bank.VGPR;
        }
        return code.contains("s") || code.contains("r") ? Bank.SGPR : code.contains("a") ? Bank.AGPR : null;
    }
}
