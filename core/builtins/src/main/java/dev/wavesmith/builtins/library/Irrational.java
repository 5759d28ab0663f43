package dev.wavesmith.builtins.library;

import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Type;
import java.math.BigDecimal;

/** The constants that are needed beyond the precision of {@code double}. */
enum Irrational {
    HALF_PI("1.57079632679489661923132169163975144209858469968755291048747"),
    LN_2("0.6931471805599453094172321214581765680755"),
    LN_10("2.3025850929940456840179914546843642076011"),
    LOG10_2("0.3010299956639811952137388947244930267682"),
    LN_SQRT_TWO_PI("0.9189385332046727417803297364056176398614"),
    TWO_THIRDS("0.6666666666666666666666666666666666666667");

    /** A reduction of angles subtracts three. */
    private static final int PARTS = 3;

    @SuppressWarnings("ImmutableEnumChecker")
    private final double[] inFloat;

    @SuppressWarnings("ImmutableEnumChecker")
    private final double[] inDouble;

    Irrational(String digits) {
        inFloat = parts(new BigDecimal(digits), (FloatType) Type.FLOAT);
        inDouble = parts(new BigDecimal(digits), (FloatType) Type.DOUBLE);
    }

    private static double[] parts(BigDecimal number, FloatType type) {
        double[] parts = new double[PARTS];
        BigDecimal rest = number;
        for (int i = 0; i < PARTS; i++) {
            parts[i] = type.decode(type.encode(rest.doubleValue()));
            rest = rest.subtract(new BigDecimal(parts[i]));
        }
        return parts;
    }

    /** Part 0 is the nearest {@code float} or {@code double}, as the term is, and each further part the nearest to what is still missing. */
    Term part(int index, Term like) {
        return like.of((like.type() == Type.FLOAT ? inFloat : inDouble)[index]);
    }
}
