package dev.wavesmith.ir.upgrade;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import java.util.ArrayList;
import java.util.List;

/** LLVM 23's attribute for the treatment of denormals, as the two string attributes that it replaced. */
public final class Denormals {
    public static final String ATTRIBUTE = "denormal_fpenv";

    /** By their numbers in bitcode. */
    private static final List<String> KINDS = List.of("ieee", "preservesign", "positivezero", "dynamic");

    private static final List<String> OLDER_KINDS = List.of("ieee", "preserve-sign", "positive-zero", "dynamic");
    private static final String IEEE = "ieee,ieee";

    private Denormals() {}

    /** The attribute's text from its number: two bits each for results and inputs, and the same again for {@code float}. */
    public static String spell(long bits) {
        return spellMode(bits) + ", float: " + spellMode(bits >> 4);
    }

    static AttributeSet replace(AttributeSet set) {
        String text = set.value(ATTRIBUTE);
        if (text == null) {
            return set;
        }
        String[] modes = text.split("float *:", -1);
        String all = mode(modes[0]);
        String single = mode(modes[modes.length - 1]);
        AttributeSet rest = set.without(ATTRIBUTE);
        rest = all.equals(IEEE) ? rest : rest.with(Attribute.string("denormal-fp-math", all));
        return single.equals(all) ? rest : rest.with(Attribute.string("denormal-fp-math-f32", single));
    }

    private static String spellMode(long bits) {
        return KINDS.get((int) bits & 3) + "|" + KINDS.get((int) (bits >> 2) & 3);
    }

    /** One kind stands for both results and inputs. */
    private static String mode(String text) {
        List<String> kinds = new ArrayList<>();
        for (String word : text.split("[\\s,|]+", -1)) {
            if (KINDS.contains(word)) {
                kinds.add(OLDER_KINDS.get(KINDS.indexOf(word)));
            } else if (!word.isEmpty()) {
                throw new CompileException("'" + word + "' is no treatment of denormals");
            }
        }
        return kinds.isEmpty() ? IEEE : kinds.getFirst() + "," + kinds.getLast();
    }
}
