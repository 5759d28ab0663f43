package dev.wavesmith.ir.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of each kind of debug node. */
final class DebugSchema {
    /** The fields that are left out although they are not zero. */
    static final Set<String> NONZERO_DEFAULTS = Set.of("tag: DW_TAG_base_type", "splitDebugInlining: true");

    private static final Map<String, DebugSchema> KINDS = new LinkedHashMap<>();

    // A row has the fields in printing order, with '!' after those that are printed even when zero, and then the
    // fields whose nodes LLVM numbers before the others.
    static {
        add("DILocation", "line! column scope inlinedAt isImplicitCode atomGroup atomRank", "");
        add("DIAssignID", "", "");
        add("DIExpression", "", "");
        add("DIFile", "filename! directory! checksumkind checksum source", "");
        add(
                "DICompileUnit",
                "language sourceLanguageName sourceLanguageVersion file producer isOptimized! flags runtimeVersion! "
                        + "splitDebugFilename emissionKind! enums retainedTypes globals imports macros dwoId "
                        + "splitDebugInlining! debugInfoForProfiling nameTableKind rangesBaseAddress sysroot sdk dialect subprograms",
                "");
        add(
                "DISubprogram",
                "name linkageName scope! file line type isLocal isDefinition scopeLine containingType virtuality "
                        + "virtualIndex! thisAdjustment flags spFlags! isOptimized unit templateParams declaration "
                        + "retainedNodes thrownTypes annotations targetFuncName keyInstructions",
                "file scope type unit declaration retainedNodes");
        add("DILexicalBlock", "scope file line column", "file");
        add("DILexicalBlockFile", "scope file discriminator!", "file");
        add("DINamespace", "name scope! exportSymbols", "");
        add("DIModule", "scope! name configMacros includePath apinotes file line isDecl", "file");
        add("DICommonBlock", "scope! declaration! name file line", "");
        add("DIBasicType", "tag name scope file line size align dataSize encoding num_extra_inhabitants flags", "");
        add(
                "DIFixedPointType",
                "tag name scope file line size align encoding flags kind factor numerator denominator",
                "");
        add("DISubrangeType", "name scope file line size align flags baseType lowerBound upperBound stride bias", "");
        add(
                "DIStringType",
                "tag name stringLength stringLengthExpression stringLocationExpression size align encoding",
                "");
        add(
                "DIDerivedType",
                "tag name scope file line baseType! size align offset flags extraData dwarfAddressSpace! annotations",
                "file");
        add(
                "DICompositeType",
                "tag name scope file line baseType size align offset num_extra_inhabitants flags elements runtimeLang "
                        + "vtableHolder templateParams identifier discriminator dataLocation associated allocated rank "
                        + "annotations specification enumKind bitStride",
                "file");
        add("DISubroutineType", "flags cc types!", "");
        add("DISubrange", "count! lowerBound! upperBound! stride!", "");
        add("DIGenericSubrange", "count! lowerBound! upperBound! stride!", "");
        add("DIEnumerator", "name! value! isUnsigned", "");
        add("DITemplateTypeParameter", "name type! defaulted", "");
        add("DITemplateValueParameter", "tag name type defaulted value!", "");
        add(
                "DIGlobalVariable",
                "name linkageName scope! file line type isLocal! isDefinition! declaration templateParams align annotations",
                "");
        add("DIGlobalVariableExpression", "var expr", "");
        add("DILocalVariable", "name arg scope file line type flags align annotations", "");
        add("DILabel", "scope name file line column isArtificial coroSuspendIdx!", "");
        add("DIImportedEntity", "tag name scope entity file line elements", "");
        add("DIMacro", "type line name value", "");
        add("DIMacroFile", "type line file nodes", "");
    }

    private final List<String> fields = new ArrayList<>();
    private final Map<String, Boolean> printedWhenZero = new HashMap<>();
    private final Set<String> numberingOrder = new LinkedHashSet<>();

    private DebugSchema() {}

    static @Nullable DebugSchema of(String kind) {
        return KINDS.get(kind);
    }

    static Set<String> kinds() {
        return KINDS.keySet();
    }

    /** In printing order. */
    List<String> fields() {
        return fields;
    }

    boolean has(String field) {
        return printedWhenZero.containsKey(field);
    }

    boolean isPrintedWhenZero(String field) {
        return printedWhenZero.getOrDefault(field, true);
    }

    Set<String> numberingOrder() {
        return numberingOrder;
    }

    private static void add(String kind, String fields, String numberedFirst) {
        DebugSchema schema = new DebugSchema();
        for (String field : words(fields)) {
            boolean always = field.endsWith("!");
            String name = always ? field.substring(0, field.length() - 1) : field;
            schema.fields.add(name);
            schema.printedWhenZero.put(name, always);
        }
        schema.numberingOrder.addAll(words(numberedFirst));
        schema.numberingOrder.addAll(schema.fields);
        KINDS.put(kind, schema);
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : Arrays.asList(text.split(" ", -1));
    }
}
