package dev.wavesmith.testkit.filecheck;

import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the inside of a numeric block, {@code [[#%FORMAT, NAME: == EXPRESSION]]}, where every part is optional. */
final class NumericParser {
    /**
     * A numeric block.
     *
     * @param name the variable that takes the matched number
     * @param expression what the number must equal; without it any number matches
     */
    record Block(
            NumberFormat format,
            @Nullable String name,
            @Nullable NumericExpression expression) {}

    private static final Map<String, BinaryOperator<BigInteger>> FUNCTIONS = Map.of(
            "add", BigInteger::add,
            "sub", BigInteger::subtract,
            "mul", BigInteger::multiply,
            "div", BigInteger::divide,
            "max", BigInteger::max,
            "min", BigInteger::min);

    /** Reading and evaluating recurse, and must fit the stack. */
    private static final int MAX_OPERANDS = 1000;

    /** A precision is spelled out in zeros. */
    private static final int MAX_PRECISION_DIGITS = 3;

    private final Cursor in;
    private final Variables variables;
    private final Set<String> definedOnThisLine;
    private final Set<NumberFormat> operandFormats = new LinkedHashSet<>();
    private int operands;

    NumericParser(Cursor in, Variables variables, Set<String> definedOnThisLine) {
        this.in = in;
        this.variables = variables;
        this.definedOnThisLine = definedOnThisLine;
    }

    /** Reads the block; {@code assignment} is the sign that follows the name of a variable being defined. */
    Block parse(String assignment) {
        NumberFormat explicit = in.skipBlanks().accept("%") ? format() : null;
        CheckPlace start = in.skipBlanks().place();
        String name = in.rest().contains(assignment) ? definedName(assignment) : null;
        boolean constrained = in.skipBlanks().accept("==");
        NumericExpression expression = in.skipBlanks().atEnd() && !constrained ? null : sum();
        if (!in.atEnd()) {
            throw in.failure("unsupported operation '" + in.peek() + "'");
        }
        NumberFormat format = explicit != null ? explicit : implicitFormat(start);
        // A later use on this line means the variable's previous value, so is wrong only if there can be none.
        if (name != null && variables.declareNumber(name, format, start)) {
            definedOnThisLine.add(name);
        }
        return new Block(format, name, expression);
    }

    private NumberFormat format() {
        boolean prefixed = in.accept("#");
        String precision = in.accept(".") ? in.takeWhile(Cursor::isDigit) : "0";
        if (precision.isEmpty() || precision.length() > MAX_PRECISION_DIGITS) {
            throw in.failure("invalid precision in format specifier");
        }
        char conversion = in.peek();
        if ("udxX".indexOf(conversion) < 0) {
            throw in.failure("invalid format specifier in expression");
        }
        NumberFormat format = new NumberFormat(conversion, Integer.parseInt(precision), prefixed);
        if (prefixed && !format.isHexadecimal()) {
            throw in.failure("alternate form only supported for hex values");
        }
        in.take(1);
        in.expect(",", "invalid matching format specification in expression");
        return format;
    }

    private NumberFormat implicitFormat(CheckPlace place) {
        if (operandFormats.size() > 1) {
            throw new CheckFailure(
                    place,
                    "implicit format conflict between " + operandFormats + ", need an explicit format specifier");
        }
        return operandFormats.isEmpty()
                ? NumberFormat.UNSIGNED
                : operandFormats.iterator().next();
    }

    private String definedName(String assignment) {
        if (in.startsWith("@")) {
            throw in.failure("definition of pseudo numeric variable unsupported");
        }
        String name = in.name();
        in.expect(assignment, "unexpected characters after numeric variable name");
        return name;
    }

    private NumericExpression sum() {
        NumericExpression sum = operand();
        while (in.skipBlanks().peek() == '+' || in.peek() == '-') {
            CheckPlace place = in.place();
            BinaryOperator<BigInteger> operator = in.peek() == '+' ? BigInteger::add : BigInteger::subtract;
            in.take(1);
            sum = new NumericExpression.Operation(operator, sum, operand(), place);
        }
        return sum;
    }

    private NumericExpression operand() {
        if (++operands > MAX_OPERANDS) {
            throw in.failure("expression has more than " + MAX_OPERANDS + " operands");
        }
        CheckPlace place = in.skipBlanks().place();
        if (in.accept("(")) {
            NumericExpression inner = sum();
            in.expect(")", "missing ')' at end of nested expression");
            return inner;
        }
        if (in.atEnd()) {
            throw in.failure("missing operand in expression");
        }
        if (in.peek() == '-' || Cursor.isDigit(in.peek())) {
            return literal();
        }
        String name = in.name();
        return in.skipBlanks().accept("(") ? call(name, place) : variable(name, place);
    }

    private NumericExpression literal() {
        boolean negative = in.accept("-");
        int radix = in.accept("0x") || in.accept("0X") ? 16 : in.accept("0b") ? 2 : in.startsWith("0") ? 8 : 10;
        String digits = in.takeWhile(c -> Character.digit(c, radix) >= 0);
        if (digits.isEmpty()) {
            throw in.failure("invalid operand format");
        }
        BigInteger value = new BigInteger(digits, radix);
        return new NumericExpression.Literal(negative ? value.negate() : value);
    }

    private NumericExpression call(String name, CheckPlace place) {
        BinaryOperator<BigInteger> function = FUNCTIONS.get(name);
        if (function == null) {
            throw new CheckFailure(place, "call to undefined function '" + name + "'");
        }
        String arity = "function '" + name + "' takes 2 arguments";
        NumericExpression left = sum();
        in.expect(",", arity);
        NumericExpression right = sum();
        in.expect(")", arity);
        return new NumericExpression.Operation(function, left, right, place);
    }

    private NumericExpression variable(String name, CheckPlace place) {
        if (name.equals("@LINE")) {
            operandFormats.add(NumberFormat.UNSIGNED);
            return new NumericExpression.Literal(BigInteger.valueOf(place.line()));
        }
        if (name.startsWith("@")) {
            throw new CheckFailure(place, "invalid pseudo numeric variable '" + name + "'");
        }
        if (definedOnThisLine.contains(name)) {
            throw new CheckFailure(
                    place, "numeric variable '" + name + "' defined earlier in the same CHECK directive");
        }
        operandFormats.add(variables.formatOf(name, NumberFormat.UNSIGNED));
        return new NumericExpression.Variable(name, place);
    }
}
