package dev.wavesmith.ir;

import java.util.Set;

/** Assembly text, as the callee of a call. */
public final class InlineAsm extends Value {
    /** What may precede the text, in the order that IR text lists them. */
    public enum Option {
        SIDEEFFECT,
        ALIGNSTACK,
        INTELDIALECT,
        UNWIND
    }

    private final String text;
    private final String constraints;
    private final Set<Option> options;

    public InlineAsm(String text, String constraints, Set<Option> options) {
        super(Type.PTR);
        this.text = text;
        this.constraints = constraints;
        this.options = Set.copyOf(options);
    }

    public String text() {
        return text;
    }

    public String constraints() {
        return constraints;
    }

    public boolean has(Option option) {
        return options.contains(option);
    }

    public boolean hasSideEffects() {
        return has(Option.SIDEEFFECT);
    }
}
