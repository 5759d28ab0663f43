package dev.wavesmith.testkit.filecheck;

import java.math.BigInteger;
import java.util.function.BinaryOperator;

/** The arithmetic in a numeric block. */
sealed interface Expression {
    BigInteger evaluate(Variables variables);

    record Literal(BigInteger value) implements Expression {
        @Override
        public BigInteger evaluate(Variables variables) {
            return value;
        }
    }

    record Variable(String name, Place place) implements Expression {
        @Override
        public BigInteger evaluate(Variables variables) {
            return variables.number(name, place);
        }
    }

    record Operation(BinaryOperator<BigInteger> operator, Expression left, Expression right, Place place)
            implements Expression {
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
