package dev.wavesmith.spirv.grammar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds every row of the table against the machine-readable grammar of SPIRV-Headers 1.4.350, whose include folder SPIRV_HEADERS names. */
class GrammarTest {
    private static final Path HEADERS =
            Path.of(System.getenv().getOrDefault("SPIRV_HEADERS", "none"), "spirv/unified1");

    /** The extensions that Intel has published only in its own repository, and the pipes, whose operands Khronos has wrong. */
    private static final Pattern UNLISTED = Pattern.compile(
            "(Packed)?CooperativeMatrix\\w*INTEL|Matrix(AAndB\\w+|\\w+BFloat16)ComponentsINTEL|Predicated\\w+|AtomicBFloat16\\w+|BFloat16ArithmeticINTEL|\\w+PipeBlockingALTERA");

    /** The kinds that llc prints as numbers. */
    private static final String NUMBERED =
            "^(FPEncoding|FPDenormMode|FPOperationMode|HostAccessQualifier|InitializationModeQualifier|LoadCacheControl|StoreCacheControl|LiteralFloat)$";

    /** The grammar's kinds that are not named after an enumeration. */
    private static final Map<OperandKind, String> PLAIN_KINDS = Map.ofEntries(
            Map.entry(OperandKind.TYPE, "IdResultType"),
            Map.entry(OperandKind.RESULT, "IdResult"),
            Map.entry(OperandKind.ID, "IdRef"),
            Map.entry(OperandKind.OPTIONAL_ID, "IdRef?"),
            Map.entry(OperandKind.IDS, "IdRef*"),
            Map.entry(OperandKind.LITERAL, "LiteralInteger"),
            Map.entry(OperandKind.LITERALS, "LiteralInteger*"),
            Map.entry(OperandKind.NUMBER, "LiteralContextDependentNumber"),
            Map.entry(OperandKind.STRING, "LiteralString"),
            Map.entry(OperandKind.CASES, "PairLiteralIntegerIdRef*"),
            Map.entry(OperandKind.OP, "LiteralSpecConstantOpInteger"),
            Map.entry(OperandKind.EXTENDED_OP, "LiteralExtInstInteger"));

    @Test
    void instructionsMatch() throws IOException {
        List<JsonObject> rows = objects(grammar("spirv.core.grammar.json"), "instructions");
        for (Op op : Op.values()) {
            if (isListed(op)) {
                check(op, find(rows, "opname", "Op" + op.spelling()), "opcode", "operands");
            }
        }
    }

    @Test
    void extendedInstructionsMatch() throws IOException {
        List<JsonObject> rows = objects(grammar("extinst.opencl.std.100.grammar.json"), "instructions");
        assertEquals(rows.size(), OpenClStd.values().length);
        for (OpenClStd op : OpenClStd.values()) {
            check(op, find(rows, "opname", op.spelling()), "opcode", "operands");
        }
    }

    @Test
    void shaderInstructionsMatch() throws IOException {
        List<JsonObject> rows = objects(grammar("extinst.glsl.std.450.grammar.json"), "instructions");
        for (GlslStd op : GlslStd.values()) {
            check(op, find(rows, "opname", op.spelling()), "opcode", "operands");
        }
    }

    @Test
    void enumerantsMatch() throws IOException {
        List<JsonObject> kinds = objects(grammar("spirv.core.grammar.json"), "operand_kinds");
        List<Enumerant[]> enumerations = new ArrayList<>(List.of(Enumerants.Scope.values(), MemorySemantics.values()));
        for (OperandKind kind : OperandKind.values()) {
            if (!PLAIN_KINDS.containsKey(kind)) {
                enumerations.add(kind.enumerants());
                assertEquals(text(find(kinds, "kind", name(kind)), "category").equals("BitEnum"), kind.isMask());
            }
        }
        for (Enumerant[] enumeration : enumerations) {
            List<JsonObject> rows = objects(find(kinds, "kind", name(enumeration)), "enumerants");
            for (Enumerant enumerant : enumeration) {
                if (isListed(enumerant)) {
                    check(enumerant, find(rows, "enumerant", enumerant.spelling()), "value", "parameters");
                }
            }
        }
    }

    private static boolean isListed(Enumerant enumerant) {
        return !UNLISTED.matcher(enumerant.spelling()).matches();
    }

    private static void check(Enumerant enumerant, JsonObject row, String valueKey, String operandsKey) {
        String name = enumerant.spelling();
        assertEquals(Long.decode(text(row, valueKey)), enumerant.value(), name);
        List<String> operands =
                objects(row, operandsKey).stream().map(GrammarTest::kind).toList();
        assertEquals(
                operands, enumerant.operands().stream().map(GrammarTest::name).toList(), name);
        if (enumerant instanceof Enumerants.Counted) {
            return;
        }
        String version = text(row, "version");
        Requirement requirement = enumerant.requirement();
        assertEquals(
                version.startsWith("1.") ? version : "1.0",
                requirement.version().toString(),
                name);
        if (enumerant instanceof Capability capability) {
            Extension extension = requirement.extension();
            // Two extensions have OptNoneEXT.
            assertTrue(extension != null || !version.equals("None") || capability == Capability.OptNoneEXT, name);
            assertTrue(extension == null || strings(row, "extensions").contains(extension.name()), name);
        } else {
            List<String> capabilities = strings(row, "capabilities");
            // Image1D implies Sampled1D, and so on, which later grammars leave unsaid.
            Set<Integer> wanted = Arrays.stream(Capability.values())
                    .filter(each -> capabilities.contains(each.spelling())
                            || (enumerant instanceof Dim
                                    && capabilities.contains(each.spelling().replace("Image", "Sampled")))
                            || capabilities.contains(each.spelling().replace("INTEL", "ALTERA")))
                    .map(Capability::value)
                    .collect(Collectors.toSet());
            assertEquals(capabilities.isEmpty(), requirement.anyOf().isEmpty(), name);
            assertEquals(
                    wanted,
                    requirement.anyOf().stream()
                            .filter(GrammarTest::isListed)
                            .map(Capability::value)
                            .collect(Collectors.toSet()),
                    name);
        }
    }

    /** Scopes, semantics and the pairs of a phi are plain ids here, and only an id is marked as optional. */
    private static String kind(JsonObject operand) {
        String kind = text(operand, "kind")
                .replaceAll("^(IdScope|IdMemorySemantics|PairIdRefIdRef)$", "IdRef")
                .replaceAll(NUMBERED, "LiteralInteger");
        String quantifier = text(operand, "quantifier");
        return quantifier.equals("*") || kind.equals("IdRef") ? kind + quantifier : kind;
    }

    private static String name(OperandKind kind) {
        return PLAIN_KINDS.containsKey(kind) ? PLAIN_KINDS.get(kind) : name(kind.enumerants());
    }

    private static String name(Enumerant[] enumeration) {
        return enumeration.getClass().getComponentType().getSimpleName();
    }

    private static JsonObject grammar(String file) throws IOException {
        assumeTrue(Files.exists(HEADERS.resolve(file)));
        return JsonParser.parseString(Files.readString(HEADERS.resolve(file))).getAsJsonObject();
    }

    private static JsonObject find(List<JsonObject> rows, String key, String value) {
        JsonObject found = rows.stream()
                .filter(row ->
                        text(row, key).equals(value) || strings(row, "aliases").contains(value))
                .findFirst()
                .orElse(null);
        assertNotNull(found, value);
        return found;
    }

    private static List<JsonElement> list(JsonObject object, String key) {
        return object.has(key) ? object.getAsJsonArray(key).asList() : List.of();
    }

    private static List<JsonObject> objects(JsonObject object, String key) {
        return list(object, key).stream().map(JsonElement::getAsJsonObject).toList();
    }

    private static List<String> strings(JsonObject object, String key) {
        return list(object, key).stream().map(JsonElement::getAsString).toList();
    }

    private static String text(JsonObject object, String key) {
        return object.has(key) ? object.get(key).getAsString() : "";
    }
}
