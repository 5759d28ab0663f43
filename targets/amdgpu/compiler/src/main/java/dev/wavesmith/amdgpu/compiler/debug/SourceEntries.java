package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.EntryBuilder;
import dev.wavesmith.binary.dwarf.LineProgram;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one unit that only restate metadata: types, declarations, namespaces and the abstract form of inlined
 * functions. An entry is made when something first refers to it and filled in later, so cycles and long chains of types
 * need no recursion.
 */
final class SourceEntries {
    /** A field of a debug node, or a word among its flags, and the attribute that it becomes. */
    private record Rule(String key, int attribute) {}

    /** The tags of the kinds of node that need not state one. */
    private static final Map<String, Integer> TAGS = Map.ofEntries(
            Map.entry("DIBasicType", Dwarf.DW_TAG_base_type),
            Map.entry("DIStringType", Dwarf.DW_TAG_string_type),
            Map.entry("DISubroutineType", Dwarf.DW_TAG_subroutine_type),
            Map.entry("DISubrange", Dwarf.DW_TAG_subrange_type),
            Map.entry("DIEnumerator", Dwarf.DW_TAG_enumerator),
            Map.entry("DITemplateTypeParameter", Dwarf.DW_TAG_template_type_parameter),
            Map.entry("DITemplateValueParameter", Dwarf.DW_TAG_template_value_parameter),
            Map.entry("DINamespace", Dwarf.DW_TAG_namespace),
            Map.entry("DIModule", Dwarf.DW_TAG_module),
            Map.entry("DISubprogram", Dwarf.DW_TAG_subprogram),
            Map.entry("DILexicalBlock", Dwarf.DW_TAG_lexical_block),
            Map.entry("DIGlobalVariable", Dwarf.DW_TAG_variable),
            Map.entry("DILocalVariable", Dwarf.DW_TAG_variable),
            Map.entry("DILabel", Dwarf.DW_TAG_label));

    private static final List<Rule> STRINGS =
            List.of(new Rule("name", Dwarf.DW_AT_name), new Rule("linkageName", Dwarf.DW_AT_linkage_name));
    private static final List<Rule> NUMBERS = List.of(
            new Rule("encoding", Dwarf.DW_AT_encoding),
            new Rule("dwarfAddressSpace", Dwarf.DW_AT_address_class),
            new Rule("count", Dwarf.DW_AT_count),
            new Rule("upperBound", Dwarf.DW_AT_upper_bound),
            new Rule("lowerBound", Dwarf.DW_AT_lower_bound));
    private static final List<Rule> REFERENCES = List.of(
            new Rule("baseType", Dwarf.DW_AT_type),
            new Rule("entity", Dwarf.DW_AT_import),
            new Rule("vtableHolder", Dwarf.DW_AT_containing_type));
    private static final List<Rule> FLAGS = List.of(
            new Rule("DIFlagFwdDecl", Dwarf.DW_AT_declaration),
            new Rule("DIFlagStaticMember", Dwarf.DW_AT_declaration),
            new Rule("DIFlagPrototyped", Dwarf.DW_AT_prototyped),
            new Rule("DIFlagArtificial", Dwarf.DW_AT_artificial),
            new Rule("DIFlagExplicit", Dwarf.DW_AT_explicit),
            new Rule("DIFlagVector", Dwarf.DW_AT_GNU_vector),
            new Rule("DIFlagEnumClass", Dwarf.DW_AT_enum_class),
            new Rule("DIFlagNoReturn", Dwarf.DW_AT_noreturn),
            new Rule("DIFlagExportSymbols", Dwarf.DW_AT_export_symbols));
    /** In the order of their {@code DW_ACCESS} values, from 1. */
    private static final List<String> ACCESS_FLAGS = List.of("DIFlagPublic", "DIFlagProtected", "DIFlagPrivate");

    private final EntryBuilder root;
    private final LineProgram lines;
    private final int ownFile;
    private final Map<MetadataNode, EntryBuilder> entries = new HashMap<>();
    private final Map<MetadataNode, Integer> fileNumbers = new HashMap<>();
    private final Deque<MetadataNode> unfilled = new ArrayDeque<>();
    private final Set<MetadataNode> attached = new HashSet<>();

    SourceEntries(MetadataNode unit, EntryBuilder root, LineProgram lines) {
        this.root = root;
        this.lines = lines;
        MetadataNode file = unit.node("file") instanceof MetadataNode node ? node : new MetadataNode("DIFile");
        ownFile = numberOf(file);
        putString(root, Dwarf.DW_AT_producer, unit.string("producer"));
        putNumber(root, Dwarf.DW_AT_language, unit, "language");
        root.string(Dwarf.DW_AT_name, Names.toText(file.string("filename")));
        putString(root, Dwarf.DW_AT_comp_dir, file.string("directory"));
    }

    /** The nodes in a tuple. */
    static List<MetadataNode> elements(@Nullable MetadataNode tuple) {
        List<MetadataNode> nodes = new ArrayList<>();
        for (int i = 0; tuple != null && i < tuple.operandCount(); i++) {
            if (tuple.node(i) instanceof MetadataNode node) {
                nodes.add(node);
            }
        }
        return nodes;
    }

    /** -1 for a node that has no entry. */
    static int tagOf(MetadataNode node) {
        if (node.integer("arg", 0) > 0) {
            return Dwarf.DW_TAG_formal_parameter;
        }
        return node.field("tag") == null ? TAGS.getOrDefault(node.kind(), -1) : (int) number(node, "tag");
    }

    /** The number in the line table of the file that a node is in. */
    int fileOf(@Nullable MetadataNode node) {
        return node != null && node.node("file") instanceof MetadataNode file ? numberOf(file) : ownFile;
    }

    private int numberOf(MetadataNode file) {
        String md5 = file.string("checksumkind").equals("CSK_MD5") ? file.string("checksum") : "";
        return fileNumbers.computeIfAbsent(
                file,
                _ -> lines.file(Names.toText(file.string("directory")), Names.toText(file.string("filename")), md5));
    }

    boolean has(MetadataNode node) {
        return entries.containsKey(node);
    }

    @Nullable
    EntryBuilder entryFor(MetadataNode node) {
        if (!has(node) && tagOf(node) >= 0) {
            entries.put(node, new EntryBuilder(tagOf(node)));
            unfilled.add(node);
        }
        return entries.get(node);
    }

    /** Lets an entry with code stand for a scope, so that the types and statics declared there go into it. */
    void adopt(MetadataNode scope, EntryBuilder entry) {
        entries.putIfAbsent(scope, entry);
    }

    void refer(EntryBuilder from, int attribute, @Nullable MetadataNode node) {
        if (node != null && entryFor(node) instanceof EntryBuilder target) {
            from.reference(attribute, target);
        }
    }

    /** The entry that a node's own belongs in. A definition of something declared elsewhere stands at the top. */
    EntryBuilder ownerOf(MetadataNode node) {
        MetadataNode owner = null;
        MetadataNode scope = node.node("declaration") == null ? node.node("scope") : null;
        for (int depth = 0; scope != null; depth++, scope = scope.node("scope")) {
            if (depth > Limits.NESTING_DEPTH) {
                return root; // The scopes form a cycle.
            }
            owner = owner == null && tagOf(scope) >= 0 ? scope : owner;
        }
        return owner != null && entryFor(owner) instanceof EntryBuilder entry ? entry : root;
    }

    /** Fills in all the entries that have been referred to, and those that they refer to. */
    void finish() {
        while (!unfilled.isEmpty()) {
            MetadataNode node = unfilled.remove();
            if (entryFor(node) instanceof EntryBuilder entry) {
                if (attached.add(node)) {
                    ownerOf(node).add(entry);
                }
                fill(node, entry);
            }
        }
    }

    private void fill(MetadataNode node, EntryBuilder entry) {
        if (entry.tag() == Dwarf.DW_TAG_subprogram) {
            describeFunction(node, entry);
            if (isDefinition(node)) {
                entry.unsigned(Dwarf.DW_AT_inline, Dwarf.DW_INL_inlined);
            }
        } else if (entry.tag() != Dwarf.DW_TAG_lexical_block) {
            describe(node, entry);
        }
    }

    void describeFunction(MetadataNode node, EntryBuilder entry) {
        elements(node.node("retainedNodes")).stream()
                .filter(retained -> retained.kind().equals("DIImportedEntity"))
                .forEach(this::entryFor);
        if (node.node("declaration") != null) {
            refer(entry, Dwarf.DW_AT_specification, node.node("declaration"));
            return;
        }
        describe(node, entry);
        if (!node.string("spFlags").contains("DISPFlagLocalToUnit") && !isTrue(node, "isLocal")) {
            entry.flag(Dwarf.DW_AT_external);
        }
        if (node.string("spFlags").contains("Virtual")) {
            boolean isPure = node.string("spFlags").contains("DISPFlagPureVirtual");
            entry.unsigned(
                    Dwarf.DW_AT_virtuality, isPure ? Dwarf.DW_VIRTUALITY_pure_virtual : Dwarf.DW_VIRTUALITY_virtual);
        }
        if (!isDefinition(node)) {
            entry.flag(Dwarf.DW_AT_declaration);
        }
        if (node.node("type") instanceof MetadataNode type) {
            describeSignature(type, entry, !isDefinition(node));
        }
    }

    private static boolean isDefinition(MetadataNode node) {
        return node.string("spFlags").contains("DISPFlagDefinition") || isTrue(node, "isDefinition");
    }

    /** The first type is that of the result; a missing last one stands for further arguments. */
    private void describeSignature(MetadataNode signature, EntryBuilder entry, boolean withParameters) {
        MetadataNode types = signature.node("types");
        for (int i = 0; types != null && i < types.operandCount() && (i == 0 || withParameters); i++) {
            int tag = types.node(i) == null ? Dwarf.DW_TAG_unspecified_parameters : Dwarf.DW_TAG_formal_parameter;
            refer(i == 0 ? entry : entry.add(new EntryBuilder(tag)), Dwarf.DW_AT_type, types.node(i));
        }
    }

    /** Gives an entry the attributes and children that its node's fields call for. */
    void describe(MetadataNode node, EntryBuilder entry) {
        for (Rule rule : STRINGS) {
            putString(entry, rule.attribute(), node.string(rule.key()));
        }
        if (node.integer("line", 0) != 0) {
            entry.unsigned(Dwarf.DW_AT_decl_file, fileOf(node));
            entry.unsigned(Dwarf.DW_AT_decl_line, node.integer("line", 0));
        }
        for (Rule rule : NUMBERS) {
            putNumber(entry, rule.attribute(), node, rule.key());
        }
        for (Rule rule : REFERENCES) {
            refer(entry, rule.attribute(), node.node(rule.key()));
        }
        describeFlags(node.string("flags"), entry);
        describeLayout(node, entry);
        describeByTag(node, entry);
        addChildren(node.node("templateParams"), entry);
        if (entry.tag() == Dwarf.DW_TAG_variant_part) {
            addVariants(node, entry);
        } else {
            addChildren(node.node("elements"), entry);
        }
    }

    private static void describeFlags(String flags, EntryBuilder entry) {
        for (Rule rule : FLAGS) {
            if (flags.contains(rule.key())) {
                entry.flag(rule.attribute());
            }
        }
        for (int i = 0; i < ACCESS_FLAGS.size(); i++) {
            if (flags.contains(ACCESS_FLAGS.get(i))) {
                entry.unsigned(Dwarf.DW_AT_accessibility, i + 1L);
                return;
            }
        }
    }

    private static void describeLayout(MetadataNode node, EntryBuilder entry) {
        long bits = node.integer("size", 0);
        boolean isMember = entry.tag() == Dwarf.DW_TAG_member || entry.tag() == Dwarf.DW_TAG_inheritance;
        if (node.string("flags").contains("DIFlagBitField")) {
            entry.unsigned(Dwarf.DW_AT_bit_size, bits);
            entry.unsigned(Dwarf.DW_AT_data_bit_offset, node.integer("offset", 0));
        } else if (isMember && !node.string("flags").contains("DIFlagStaticMember")) {
            entry.unsigned(Dwarf.DW_AT_data_member_location, node.integer("offset", 0) / Byte.SIZE);
        } else if (bits != 0 && entry.tag() != Dwarf.DW_TAG_variant_part) {
            entry.unsigned(Dwarf.DW_AT_byte_size, Math.ceilDiv(bits, Byte.SIZE));
        }
        if (node.integer("align", 0) != 0 && entry.tag() != Dwarf.DW_TAG_base_type) {
            entry.unsigned(Dwarf.DW_AT_alignment, node.integer("align", 0) / Byte.SIZE);
        }
    }

    private void describeByTag(MetadataNode node, EntryBuilder entry) {
        if (entry.tag() != Dwarf.DW_TAG_subprogram) {
            refer(entry, Dwarf.DW_AT_type, node.node("type"));
        }
        switch (entry.tag()) {
            case Dwarf.DW_TAG_subroutine_type -> describeSignature(node, entry, true);
            case Dwarf.DW_TAG_ptr_to_member_type -> refer(entry, Dwarf.DW_AT_containing_type, node.node("extraData"));
            case Dwarf.DW_TAG_GNU_template_parameter_pack -> addChildren(node.node("value"), entry);
            case Dwarf.DW_TAG_GNU_template_template_param ->
                putString(entry, Dwarf.DW_AT_GNU_template_name, node.string("value"));
            case Dwarf.DW_TAG_enumerator, Dwarf.DW_TAG_template_value_parameter -> putConstant(entry, node, "value");
            case Dwarf.DW_TAG_variable, Dwarf.DW_TAG_member -> {
                if (node.string("flags").contains("DIFlagStaticMember")) {
                    putConstant(entry, node, "extraData");
                }
                if (node.string("isLocal").equals("false")) {
                    entry.flag(Dwarf.DW_AT_external);
                }
                refer(entry, Dwarf.DW_AT_specification, node.node("declaration"));
            }
            default -> {}
        }
    }

    /** Each member is one case of a tagged union. One without a value is the case for all other values of the tag. */
    private void addVariants(MetadataNode part, EntryBuilder entry) {
        boolean isSigned = false;
        if (part.node("discriminator") instanceof MetadataNode tag && tagOf(tag) == Dwarf.DW_TAG_member) {
            EntryBuilder member = entry.add(new EntryBuilder(Dwarf.DW_TAG_member));
            entry.reference(Dwarf.DW_AT_discr, member);
            describe(tag, member);
            isSigned = tag.node("baseType") instanceof MetadataNode type
                    && type.string("encoding").startsWith("DW_ATE_signed");
        }
        for (MetadataNode member : elements(part.node("elements"))) {
            if (tagOf(member) != Dwarf.DW_TAG_member) {
                continue;
            }
            EntryBuilder variant = entry.add(new EntryBuilder(Dwarf.DW_TAG_variant));
            if (member.field("extraData") instanceof Metadata.Wrapped(ConstantInt value)) {
                if (isSigned) {
                    variant.signed(Dwarf.DW_AT_discr_value, value.signedValue());
                } else {
                    variant.unsigned(Dwarf.DW_AT_discr_value, value.unsignedValue());
                }
            }
            describe(member, variant.add(new EntryBuilder(Dwarf.DW_TAG_member)));
        }
    }

    /** Nodes without a scope, such as subranges, may be shared between owners, so each owner gets a copy. */
    private void addChildren(@Nullable MetadataNode tuple, EntryBuilder owner) {
        for (MetadataNode child : elements(tuple)) {
            boolean isShared = child.field("scope") == null && child.field("elements") == null;
            if (isShared && tagOf(child) >= 0 && owner.tag() != tagOf(child)) {
                describe(child, owner.add(new EntryBuilder(tagOf(child))));
            } else if (entryFor(child) instanceof EntryBuilder entry
                    && owner == ownerOf(child)
                    && attached.add(child)) {
                owner.add(entry);
            }
        }
    }

    private static void putConstant(EntryBuilder entry, MetadataNode node, String field) {
        boolean isInteger = node.field(field) instanceof Metadata.Literal
                || (node.field(field) instanceof Metadata.Wrapped wrapped && wrapped.value() instanceof ConstantInt);
        if (isInteger && isTrue(node, "isUnsigned")) {
            entry.unsigned(Dwarf.DW_AT_const_value, node.integer(field, 0));
        } else if (isInteger) {
            entry.signed(Dwarf.DW_AT_const_value, node.integer(field, 0));
        }
    }

    private static void putString(EntryBuilder entry, int attribute, String value) {
        if (!value.isEmpty()) {
            entry.string(attribute, Names.toText(value.startsWith("\1") ? value.substring(1) : value));
        }
    }

    private static void putNumber(EntryBuilder entry, int attribute, MetadataNode node, String field) {
        long value = number(node, field);
        if (value >= 0) {
            entry.unsigned(attribute, value);
        }
    }

    /** A field that is a number or the name of a DWARF constant; -1 if it is neither. */
    private static long number(MetadataNode node, String field) {
        return node.string(field).startsWith("DW_") ? Dwarf.named(node.string(field)) : node.integer(field, -1);
    }

    private static boolean isTrue(MetadataNode node, String field) {
        return node.string(field).equals("true");
    }
}
