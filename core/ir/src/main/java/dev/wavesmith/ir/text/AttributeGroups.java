package dev.wavesmith.ir.text;

import dev.wavesmith.ir.AttributeSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes attributes, and numbers the groups of them in the order in which they are first asked for. */
final class AttributeGroups {
    private final Map<String, Integer> numbers = new LinkedHashMap<>();
    private final IdentityHashMap<AttributeSet, String> references = new IdentityHashMap<>();

    /** The attributes of a parameter or result, after a space; nothing if there are none. */
    String inline(AttributeSet set) {
        return set.isEmpty() ? "" : " " + AttributeSyntax.print(set, false);
    }

    /** The number of the group, after a space; nothing if it is empty. */
    String reference(AttributeSet set) {
        if (set.isEmpty()) {
            return "";
        }
        return references.computeIfAbsent(
                set,
                unnumbered -> " #"
                        + numbers.computeIfAbsent(AttributeSyntax.print(unnumbered, true), text -> numbers.size()));
    }

    String definitions() {
        StringBuilder text = new StringBuilder();
        numbers.forEach((attributes, number) -> text.append("attributes #")
                .append(number)
                .append(" = { ")
                .append(attributes)
                .append(" }\n"));
        return text.toString();
    }
}
