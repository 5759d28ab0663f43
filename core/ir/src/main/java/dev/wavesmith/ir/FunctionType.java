package dev.wavesmith.ir;

import java.util.List;
import java.util.StringJoiner;

/** What a function takes and returns. */
public final class FunctionType extends Type {
    private final Type returnType;
    private final List<Type> parameters;
    private final boolean variadic;

    FunctionType(Type returnType, List<Type> parameters, boolean variadic) {
        this.returnType = returnType;
        this.parameters = List.copyOf(parameters);
        this.variadic = variadic;
    }

    public Type returnType() {
        return returnType;
    }

    public List<Type> parameters() {
        return parameters;
    }

    public boolean isVariadic() {
        return variadic;
    }

    @Override
    public boolean isSized() {
        return false;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", returnType + " (", ")");
        for (Type parameter : parameters) {
            text.add(parameter.toString());
        }
        return (variadic ? text.add("...") : text).toString();
    }
}
