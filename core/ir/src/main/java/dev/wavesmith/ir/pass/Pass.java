package dev.wavesmith.ir.pass;

/** A transform with a name. */
public sealed interface Pass permits FunctionPass, ModulePass {
    /** The name for {@code -print-after} and its kin; by default {@code promote-allocas} for {@code PromoteAllocas}. */
    default String name() {
        return nameOf(getClass());
    }

    /** A class's name in lower case, with hyphens between its words. */
    static String nameOf(Class<?> pass) {
        String className = pass.getSimpleName();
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
