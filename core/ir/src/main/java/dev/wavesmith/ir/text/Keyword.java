package dev.wavesmith.ir.text;

import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Visibility;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a bare word can mean. One word may have several meanings: {@code and} is an opcode and an atomic operation. */
final class Keyword {
    /** Stands for every word that is in no table. */
    static final Keyword NONE = new Keyword();

    /** The words of the {@link Flags}, in the order in which they are printed. */
    static final List<Map.Entry<String, Integer>> FLAGS = List.of(
            Map.entry("fast", Flags.FAST),
            Map.entry("reassoc", Flags.REASSOC),
            Map.entry("nnan", Flags.NNAN),
            Map.entry("ninf", Flags.NINF),
            Map.entry("nsz", Flags.NSZ),
            Map.entry("arcp", Flags.ARCP),
            Map.entry("contract", Flags.CONTRACT),
            Map.entry("afn", Flags.AFN),
            Map.entry("inbounds", Flags.INBOUNDS),
            Map.entry("nusw", Flags.NUSW),
            Map.entry("nuw", Flags.NUW),
            Map.entry("nsw", Flags.NSW),
            Map.entry("exact", Flags.EXACT),
            Map.entry("disjoint", Flags.DISJOINT),
            Map.entry("nneg", Flags.NNEG),
            Map.entry("samesign", Flags.SAMESIGN),
            Map.entry("weak", Flags.WEAK),
            Map.entry("volatile", Flags.VOLATILE));

    private static final Map<String, Keyword> TABLE = new HashMap<>(512);

    @Nullable
    Type type;

    @Nullable
    Opcode opcode;

    @Nullable
    Predicate integerPredicate;

    @Nullable
    Predicate floatPredicate;

    @Nullable
    AtomicOrdering ordering;

    @Nullable
    AtomicOperation atomicOperation;

    @Nullable
    CallingConvention callingConvention;

    @Nullable
    Linkage linkage;

    @Nullable
    Visibility visibility;

    AttributeSyntax.@Nullable Shape attribute;
    int flags;

    static {
        for (Type type : List.of(
                Type.VOID,
                Type.LABEL,
                Type.METADATA,
                Type.TOKEN,
                Type.I1,
                Type.I8,
                Type.I16,
                Type.I32,
                Type.I64,
                Type.HALF,
                Type.BFLOAT,
                Type.FLOAT,
                Type.DOUBLE,
                Type.X86_FP80,
                Type.FP128,
                Type.PPC_FP128,
                Type.PTR)) {
            entry(type == Type.PTR ? "ptr" : type.toString()).type = type;
        }
        for (Opcode opcode : Opcode.values()) {
            entry(opcode.keyword()).opcode = opcode == Opcode.COND_BR ? Opcode.BR : opcode;
        }
        for (Predicate predicate : Predicate.values()) {
            if (predicate.isFloat()) {
                entry(predicate.keyword()).floatPredicate = predicate;
            } else {
                entry(predicate.keyword()).integerPredicate = predicate;
            }
        }
        for (AtomicOrdering ordering : AtomicOrdering.values()) {
            entry(ordering.keyword()).ordering = ordering == AtomicOrdering.NOT_ATOMIC ? null : ordering;
        }
        for (AtomicOperation operation : AtomicOperation.values()) {
            entry(operation.keyword()).atomicOperation = operation;
        }
        for (CallingConvention convention : CallingConvention.values()) {
            entry(convention.keyword()).callingConvention = convention;
        }
        for (Linkage linkage : Linkage.values()) {
            entry(linkage.keyword()).linkage = linkage;
        }
        for (Visibility visibility : Visibility.values()) {
            entry(visibility.keyword()).visibility = visibility;
        }
        for (Map.Entry<String, Integer> flag : FLAGS) {
            entry(flag.getKey()).flags = flag.getValue();
        }
        for (String attribute : AttributeSyntax.keywords()) {
            entry(attribute).attribute = AttributeSyntax.shape(attribute);
        }
    }

    private Keyword() {}

    static Keyword of(String word) {
        return TABLE.getOrDefault(word, NONE);
    }

    /** The end of a message about a misspelt word. */
    static String suggestion(String word) {
        return Spelling.suggestion(word, new TreeSet<>(TABLE.keySet()));
    }

    private static Keyword entry(String word) {
        Keyword keyword = TABLE.get(word);
        if (keyword == null) {
            keyword = new Keyword();
            TABLE.put(word, keyword);
        }
        return keyword;
    }
}
