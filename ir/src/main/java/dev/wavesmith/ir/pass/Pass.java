package dev.wavesmith.ir.pass;

/** A transform with a name. */
public sealed interface Pass permits FunctionPass, ModulePass {
    /** The name for {@code -print-after} and its kin; by default {@code promote-allocas} for {@code PromoteAllocas}. */
    default String name() {
        String className = getClass().getSimpleName();
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < className.length(); i++) {
            char c = className.charAt(i);
            if (i > 0 && Character.isUpperCase(c)) {
                name.append('-');
            }
            name.append(Character.toLowerCase(c));
        }
        return name.toString();
    }
}
