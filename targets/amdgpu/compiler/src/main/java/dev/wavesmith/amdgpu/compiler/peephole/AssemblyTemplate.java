package dev.wavesmith.amdgpu.compiler.peephole;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Constraint;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.isa.syntax.RegisterNames;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of one inline assembly statement, and the operands that stand for its {@code $0}, {@code $1} and so on. */
final class AssemblyTemplate {
    /** {@code $$}, {@code $0}, <code>${0}</code>, <code>${0:n}</code> or <code>${:uid}</code>. */
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(?:\\$|(\\d{1,4})|\\{(\\d{0,4})(?::(\\w+))?})");

    private static final Pattern COMMENT = Pattern.compile("/\\*(?s:.*?)\\*/|;.*|//.*");

    private final MachineInstruction statement;
    private final Instruction call;
    private final InlineAsm assembly;
    private final int outputs;

    AssemblyTemplate(MachineInstruction statement) {
        this.statement = statement;
        this.call = Objects.requireNonNull(statement.origin());
        this.assembly = (InlineAsm) call.callee();
        this.outputs = Constraint.of(assembly, Constraint.Role.OUTPUT).size();
    }

    /** The text without comments, and with its operands filled in. */
    List<String> lines() {
        String code = COMMENT.matcher(assembly.text()).replaceAll("");
        return PLACEHOLDER
                .matcher(code)
                .replaceAll(match -> Matcher.quoteReplacement(replacement(match)))
                .lines()
                .toList();
    }

    CompileException error(String message) {
        return call.error("in function '" + call.function().name() + "': in inline assembly: " + message);
    }

    private String replacement(MatchResult match) {
        String number = Objects.requireNonNullElse(match.group(1), Objects.requireNonNullElse(match.group(2), ""));
        String modifier = Objects.requireNonNullElse(match.group(3), "");
        if (!number.isEmpty()) {
            return text(operand(Integer.parseInt(number)), modifier);
        }
        return switch (modifier) {
            case "" -> "$";
            // Labels belong to their statement, so any number is unique enough.
            case "uid" -> "0";
            case "comment" -> ";";
            case "private" -> ".L";
            default -> throw error("there is no '" + match.group() + "'");
        };
    }

    private Operand operand(int number) {
        int index = number < outputs ? number : statement.resultCount() + number - outputs;
        if (index >= statement.operandCount()) {
            throw error("there is no operand $" + number);
        }
        return statement.operand(index);
    }

    private String text(Operand operand, String modifier) {
        if (operand instanceof Bits bits && List.of("", "c", "n").contains(modifier)) {
            return Long.toString(modifier.equals("n") ? -bits.value() : bits.value());
        }
        if (operand instanceof SymbolOperand symbol && modifier.isEmpty()) {
            return '"' + symbol.reference().symbol() + '"';
        }
        if (operand instanceof Registers registers && List.of("", "r").contains(modifier)) {
            return RegisterNames.of(registers.physical());
        }
        throw error("the modifier '" + modifier + "' does not apply to its operand");
    }
}
