package dev.wavesmith.ir;

import dev.wavesmith.ir.internal.Names;
import java.util.List;
import java.util.StringJoiner;

/** A type that only the target understands, such as {@code target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)}. */
public final class TargetType extends Type {
    private final String name;
    private final List<Type> typeParameters;
    private final List<Integer> integerParameters;

    TargetType(String name, List<Type> typeParameters, List<Integer> integerParameters) {
        this.name = name;
        this.typeParameters = List.copyOf(typeParameters);
        this.integerParameters = List.copyOf(integerParameters);
    }

    public String name() {
        return name;
    }

    public List<Type> typeParameters() {
        return typeParameters;
    }

    public List<Integer> integerParameters() {
        return integerParameters;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "target(", ")").add(Names.stringLiteral(name));
        for (Type parameter : typeParameters) {
            text.add(parameter.toString());
        }
        for (int parameter : integerParameters) {
            text.add(Integer.toUnsignedString(parameter));
        }
        return text.toString();
    }
}
