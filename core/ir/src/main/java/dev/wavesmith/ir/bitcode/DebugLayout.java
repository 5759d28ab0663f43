package dev.wavesmith.ir.bitcode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a debug node in the order of its record, after the first operand, whose lowest bit says "distinct".
 *
 * @param version the bits of the first operand that say that the record has this form and no older one
 * @param sizeFlag the bit of the first operand which says that sizes are metadata, as they are since LLVM 21
 */
record DebugLayout(int code, String kind, int version, int sizeFlag, List<Field> fields) {
    /** How an operand is to be read, by the character that precedes the field's name in the table. */
    enum Form {
        /** One more than the number of other metadata. */
        REFERENCE,
        /** {@code ^}: the number of other metadata. */
        REQUIRED_REFERENCE,
        /** {@code #}. */
        NUMBER,
        /** {@code +}: one more than a number, or 0 for none. */
        OPTIONAL_NUMBER,
        /** {@code ?}. */
        BOOLEAN,
        /** {@code =}: a reference, which is written as a bare number if it is to a constant. */
        BOUND,
        /** {@code $}: a number or a bound, as the size flag says. */
        SIZE,
        /** {@code -}: not kept. */
        SKIPPED
    }

    /** A field that is {@code required} is kept even when it is zero; the table marks it with {@code !}. */
    record Field(String name, Form form, boolean required) {}

    private static final String FORM_MARKS = " ^#+?=$-";
    private static final Map<Integer, DebugLayout> BY_CODE = new HashMap<>();
    private static final Map<String, DebugLayout> BY_KIND = new HashMap<>();

    static {
        add(7, "DILocation", 0, 0, "#line! #column ^scope inlinedAt ?isImplicitCode #atomGroup #atomRank");
        add(13, "DISubrange", 4, 0, "=count =lowerBound =upperBound =stride");
        add(15, "DIBasicType", 0, 2, "#tag name $size #align #encoding #flags #num_extra_inhabitants #dataSize");
        add(16, "DIFile", 0, 0, "filename! directory! #checksumkind checksum source");
        add(
                17,
                "DIDerivedType",
                0,
                2,
                "#tag name file #line scope baseType! $size #align $offset #flags extraData +dwarfAddressSpace annotations");
        add(
                18,
                "DICompositeType",
                2,
                4,
                "#tag name file #line scope baseType $size #align $offset #flags elements #runtimeLang "
                        + "vtableHolder templateParams identifier discriminator dataLocation associated allocated =rank "
                        + "annotations #num_extra_inhabitants specification");
        add(19, "DISubroutineType", 2, 0, "#flags types! #cc");
        add(
                20,
                "DICompileUnit",
                0,
                0,
                "#language file producer ?isOptimized! flags #runtimeVersion! splitDebugFilename "
                        + "#emissionKind! enums retainedTypes - globals imports #dwoId macros ?splitDebugInlining! "
                        + "?debugInfoForProfiling #nameTableKind ?rangesBaseAddress sysroot sdk");
        add(
                21,
                "DISubprogram",
                6,
                0,
                "scope! name linkageName file #line type #scopeLine containingType #spFlags! #virtualIndex "
                        + "#flags unit templateParams declaration retainedNodes #thisAdjustment thrownTypes annotations "
                        + "targetFuncName ?keyInstructions");
        add(22, "DILexicalBlock", 0, 0, "scope file #line #column");
        add(23, "DILexicalBlockFile", 0, 0, "scope file #discriminator!");
        add(24, "DINamespace", 0, 0, "scope! name");
        add(25, "DITemplateTypeParameter", 0, 0, "name type! ?defaulted");
        add(26, "DITemplateValueParameter", 0, 0, "#tag name type ?defaulted value!");
        add(
                27,
                "DIGlobalVariable",
                4,
                0,
                "scope! name linkageName file #line type ?isLocal! ?isDefinition! declaration templateParams #align annotations");
        add(28, "DILocalVariable", 2, 0, "scope name file #line type #arg #flags #align annotations");
        add(31, "DIImportedEntity", 0, 0, "#tag scope entity #line name file elements");
        add(32, "DIModule", 0, 0, "file scope! name configMacros includePath apinotes #line ?isDecl");
        add(33, "DIMacro", 0, 0, "#type #line name value");
        add(34, "DIMacroFile", 0, 0, "#type #line file nodes");
        add(37, "DIGlobalVariableExpression", 0, 0, "var expr");
        add(40, "DILabel", 0, 0, "scope name file #line #column");
        add(
                41,
                "DIStringType",
                0,
                2,
                "#tag name stringLength stringLengthExpression stringLocationExpression $size #align #encoding");
        add(44, "DICommonBlock", 0, 0, "scope! declaration! name file #line");
        add(45, "DIGenericSubrange", 0, 0, "count lowerBound upperBound stride");
        add(47, "DIAssignID", 0, 0, "-");
    }

    static DebugLayout of(int code) {
        DebugLayout layout = BY_CODE.get(code);
        if (layout == null) {
            throw BitcodeException.unknown("metadata record", code);
        }
        return layout;
    }

    /** Null for a tuple, and for the kinds whose records are no list of fields. */
    static @Nullable DebugLayout named(String kind) {
        return BY_KIND.get(kind);
    }

    /** Whether a field is written as the number of other metadata. */
    boolean refersBy(String name) {
        for (Field field : fields) {
            if (field.name().equals(name)) {
                return field.form() == Form.REFERENCE
                        || field.form() == Form.REQUIRED_REFERENCE
                        || field.form() == Form.BOUND;
            }
        }
        return false;
    }

    private static void add(int code, String kind, int version, int sizeFlag, String row) {
        List<Field> fields = new ArrayList<>();
        for (String field : row.split(" ", -1)) {
            int mark = Math.max(0, FORM_MARKS.indexOf(field.charAt(0)));
            fields.add(new Field(
                    field.substring(mark == 0 ? 0 : 1).replace("!", ""), Form.values()[mark], field.endsWith("!")));
        }
        BY_CODE.put(code, new DebugLayout(code, kind, version, sizeFlag, fields));
        BY_KIND.put(kind, of(code));
    }
}
