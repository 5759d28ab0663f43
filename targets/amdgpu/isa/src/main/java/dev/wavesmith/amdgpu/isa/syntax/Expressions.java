package dev.wavesmith.amdgpu.isa.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads and evaluates integer expressions, with the operators and precedence of the GNU assembler. */
public final class Expressions {
    private record Operator(String text, int precedence) {}

    /** Longer operators come before those that they start with. */
    private static final List<Operator> OPERATORS = List.of(
            new Operator("||", 1),
            new Operator("&&", 2),
            new Operator("<<", 6),
            new Operator(">>", 6),
            new Operator("==", 3),
            new Operator("!=", 3),
            new Operator("<=", 3),
            new Operator(">=", 3),
            new Operator("<", 3),
            new Operator(">", 3),
            new Operator("+", 4),
            new Operator("-", 4),
            new Operator("|", 5),
            new Operator("&", 5),
            new Operator("^", 5),
            new Operator("*", 6),
            new Operator("/", 6),
            new Operator("%", 6));

    /** {@code 1b} and {@code 1f} are the nearest label {@code 1} before and after. */
    private static final Pattern NUMBERED_LABEL = Pattern.compile("\\d+[bf]");

    private static final int MAX_DEPTH = 200;

    private final Line line;
    private final Symbols symbols;
    private int depth;

    public Expressions(Line line, Symbols symbols) {
        this.line = line;
        this.symbols = symbols;
    }

    public AssemblyValue value() {
        return binary(0);
    }

    /** An expression that must come to a number. */
    public long number() {
        int start = line.position();
        return numberIn(value(), start);
    }

    /** A number within bounds, both included. */
    public int number(int least, int greatest) {
        int start = line.position();
        long number = number();
        if (number < least || number > greatest) {
            throw new SyntaxException(start, "expected a number from " + least + " to " + greatest);
        }
        return (int) number;
    }

    private AssemblyValue binary(int outerPrecedence) {
        AssemblyValue left = unary();
        while (true) {
            int position = line.position();
            Operator operator = OPERATORS.stream()
                    .filter(candidate -> line.startsWith(candidate.text()))
                    .findFirst()
                    .orElse(null);
            if (operator == null || operator.precedence() <= outerPrecedence || !line.accept(operator.text())) {
                return left;
            }
            left = combine(operator.text(), left, binary(operator.precedence()), position);
        }
    }

    /** An expression without a binary operator outside parentheses. */
    AssemblyValue unary() {
        int start = line.position();
        if (++depth > MAX_DEPTH) {
            throw line.error("the expression is nested too deeply");
        }
        AssemblyValue value;
        if (line.accept("(")) {
            value = value();
            line.expect(")");
        } else if (line.accept("-")) {
            value = combine("-", AssemblyValue.of(0), unary(), start);
        } else if (line.accept("~")) {
            value = combine("^", AssemblyValue.of(-1), unary(), start);
        } else if (line.accept("!")) {
            value = combine("&", AssemblyValue.of(1), combine("==", AssemblyValue.of(0), unary(), start), start);
        } else {
            value = line.accept("+") ? unary() : atom();
        }
        depth--;
        return value;
    }

    private AssemblyValue atom() {
        int start = line.position();
        String word = line.peek() == '"' ? "" : line.peekWord();
        if (!word.isEmpty()
                && Character.isDigit(word.charAt(0))
                && !NUMBERED_LABEL.matcher(word).matches()) {
            return AssemblyValue.of(integer(line.word("a number"), start));
        }
        if (word.isEmpty() && line.peek() != '"') {
            throw line.error("expected an operand");
        }
        String name = line.name();
        if (line.accept("(")) {
            return call(name, start);
        }
        StringBuilder suffix = new StringBuilder();
        while (line.accept("@")) {
            suffix.append('@').append(line.word("a kind of relocation"));
        }
        AssemblyValue value = symbols.valueOf(name);
        return suffix.isEmpty()
                ? value
                : new AssemblyValue(
                        value.number(), value.symbol() == null ? name : value.symbol(), suffix.toString(), false);
    }

    private AssemblyValue call(String function, int start) {
        List<Long> arguments = new ArrayList<>();
        boolean provisional = false;
        do {
            int position = line.position();
            AssemblyValue argument = value();
            provisional |= argument.isProvisional();
            arguments.add(numberIn(argument, position));
        } while (line.accept(","));
        line.expect(")");
        Long result = symbols.apply(function, arguments);
        if (result == null) {
            throw new SyntaxException(start, "there is no function '" + function + "' for these arguments");
        }
        return new AssemblyValue(result, null, "", provisional);
    }

    private static long integer(String word, int position) {
        int radix = word.startsWith("0x") || word.startsWith("0X")
                ? 16
                : word.startsWith("0b") ? 2 : word.startsWith("0") ? 8 : 10;
        try {
            return Long.parseUnsignedLong(radix == 16 || radix == 2 ? word.substring(2) : word, radix);
        } catch (NumberFormatException _) {
            throw new SyntaxException(position, "'" + word + "' is no 64-bit integer");
        }
    }

    private AssemblyValue combine(String operator, AssemblyValue left, AssemblyValue right, int position) {
        boolean provisional = left.isProvisional() || right.isProvisional();
        if (operator.equals("-") && left.symbol() != null && right.symbol() != null) {
            Long distance = symbols.distance(right.symbol(), left.symbol());
            if (distance == null) {
                throw new SyntaxException(
                        position, "'" + left.symbol() + "' and '" + right.symbol() + "' are not in one section");
            }
            return new AssemblyValue(distance + left.number() - right.number(), null, "", true);
        }
        if (operator.equals("+") && left.symbol() == null && right.symbol() != null) {
            return combine(operator, right, left, position);
        }
        boolean keepsSymbol = operator.equals("+") || operator.equals("-");
        long first = keepsSymbol ? left.number() : numberIn(left, position);
        long second = numberIn(right, position);
        if (second == 0 && (operator.equals("/") || operator.equals("%"))) {
            throw new SyntaxException(position, "division by zero");
        }
        return new AssemblyValue(compute(operator, first, second), left.symbol(), left.suffix(), provisional);
    }

    /** A comparison that holds gives -1. */
    private static long compute(String operator, long left, long right) {
        return switch (operator) {
            case "||" -> left != 0 || right != 0 ? 1 : 0;
            case "&&" -> left != 0 && right != 0 ? 1 : 0;
            case "==" -> left == right ? -1 : 0;
            case "!=" -> left != right ? -1 : 0;
            case "<=" -> left <= right ? -1 : 0;
            case ">=" -> left >= right ? -1 : 0;
            case "<" -> left < right ? -1 : 0;
            case ">" -> left > right ? -1 : 0;
            case "<<" -> left << right;
            case ">>" -> left >>> right;
            case "+" -> left + right;
            case "-" -> left - right;
            case "|" -> left | right;
            case "&" -> left & right;
            case "^" -> left ^ right;
            case "*" -> left * right;
            case "/" -> left / right;
            case "%" -> left % right;
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private static long numberIn(AssemblyValue value, int position) {
        if (value.symbol() != null) {
            throw new SyntaxException(position, "expected a number, but '" + value.symbol() + "' has no known value");
        }
        return value.number();
    }
}
