package dev.wavesmith.testkit.filecheck;

import java.math.BigInteger;
import java.util.function.BinaryOperator;

/** The arithmetic in a numeric block. */
sealed interface NumericExpression {
    BigInteger evaluate(Variables variables);

    record Literal(BigInteger value) implements NumericExpression {
        @Override
        public BigInteger evaluate(Variables variables) {
            return value;
        }
    }

    record Variable(String name, CheckPlace place) implements NumericExpression {
        @Override
        public BigInteger evaluate(Variables variables) {
            return variables.number(name, place);
        }
    }

    record Operation(
            BinaryOperator<BigInteger> operator, NumericExpression left, NumericExpression right, CheckPlace place)
            implements NumericExpression {
        @Override
        public BigInteger evaluate(Variables variables) {
            try {
                return operator.apply(left.evaluate(variables), right.evaluate(variables));
            } catch (ArithmeticException e) {
                throw new CheckFailure(place, "division by zero");
            }
        }
    }
}
