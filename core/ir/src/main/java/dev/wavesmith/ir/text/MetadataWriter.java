package dev.wavesmith.ir.text;

import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes metadata. As in LLVM, equal nodes share a number, and numbers are handed out depth first from each use. */
final class MetadataWriter {
    /** The kinds of attachment that LLVM predefines, in the order in which it prints them. Others follow. */
    private static final List<String> ATTACHMENT_ORDER =
            List.of(("dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal "
                            + "llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit "
                            + "unpredictable invariant.group align llvm.loop type section_prefix absolute_symbol associated "
                            + "callees irr_loop llvm.access.group callback llvm.preserve.access.index vcall_visibility noundef "
                            + "annotation nosanitize func_sanitize exclude memprof callsite kcfi_type pcsections DIAssignID "
                            + "coro.outside.frame mmra noalias.addrspace")
                    .split(" ", -1));

    private final ValueWriter values;
    private final IdentityHashMap<MetadataNode, MetadataNode> representatives = new IdentityHashMap<>();
    private final Map<String, MetadataNode> byContents = new HashMap<>();
    private final IdentityHashMap<MetadataNode, Integer> identities = new IdentityHashMap<>();
    private final IdentityHashMap<MetadataNode, Integer> numbers = new IdentityHashMap<>();
    private final List<MetadataNode> numbered = new ArrayList<>();

    MetadataWriter(ValueWriter values) {
        this.values = values;
    }

    /** How an operand is written. A node gets its number now if it has none. */
    String reference(@Nullable Metadata metadata) {
        if (metadata instanceof MetadataNode node && !isInline(node)) {
            return "!" + number(node);
        }
        return leaf(metadata);
    }

    /** The attachments in LLVM's order, each after {@code separator}. */
    String attachments(List<Attachment> attachments, String separator) {
        if (attachments.isEmpty()) {
            return "";
        }
        List<Attachment> sorted = new ArrayList<>(attachments);
        sorted.sort((a, b) ->
                Integer.compareUnsigned(ATTACHMENT_ORDER.indexOf(a.kind()), ATTACHMENT_ORDER.indexOf(b.kind())));
        StringBuilder text = new StringBuilder();
        for (Attachment attachment : sorted) {
            text.append(separator)
                    .append('!')
                    .append(attachment.kind())
                    .append(' ')
                    .append(reference(attachment.node()));
        }
        return text.toString();
    }

    /** A line for each node that has been given a number. */
    String definitions() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < numbered.size(); i++) {
            MetadataNode node = numbered.get(i);
            text.append('!')
                    .append(i)
                    .append(isDistinct(node) ? " = distinct " : " = ")
                    .append(contents(node, true))
                    .append('\n');
        }
        return text.toString();
    }

    private int number(MetadataNode root) {
        Integer known = numbers.get(representative(root));
        if (known != null) {
            return known;
        }
        int first = numbered.size();
        Deque<MetadataNode> pending = new ArrayDeque<>();
        pending.push(root);
        while (!pending.isEmpty()) {
            MetadataNode node = representative(pending.pop());
            if (numbers.putIfAbsent(node, numbered.size()) == null) {
                numbered.add(node);
                children(node).reversed().forEach(pending::push);
            }
        }
        return first;
    }

    /** The first node seen with the same contents. A node on a cycle may stand for itself although it has an equal. */
    private MetadataNode representative(MetadataNode root) {
        Deque<MetadataNode> pending = new ArrayDeque<>(4);
        pending.push(root);
        while (!pending.isEmpty()) {
            MetadataNode node = pending.element();
            if (representatives.containsKey(node)) {
                pending.pop();
            } else if (identities.putIfAbsent(node, identities.size()) == null && !isDistinct(node)) {
                for (MetadataNode child : children(node)) {
                    if (!identities.containsKey(child)) {
                        pending.push(child);
                    }
                }
            } else {
                representatives.put(
                        node, isDistinct(node) ? node : byContents.computeIfAbsent(contents(node, false), key -> node));
            }
        }
        return representatives.getOrDefault(root, root);
    }

    /** The nodes with a number that a node refers to, in the order in which they get it. */
    private static List<MetadataNode> children(MetadataNode node) {
        List<MetadataNode> children = new ArrayList<>();
        DebugSchema schema = DebugSchema.of(node.kind());
        if (schema == null) {
            for (int i = 0; i < node.operandCount(); i++) {
                addChild(children, node.node(i));
            }
        } else {
            for (String field : schema.numberingOrder()) {
                addChild(children, node.node(field));
            }
        }
        return children;
    }

    private static void addChild(List<MetadataNode> children, @Nullable MetadataNode child) {
        if (child != null && !isInline(child)) {
            children.add(child);
        }
    }

    /** The node's text, with the final numbers of other nodes in it, or else with any that tell them apart. */
    private String contents(MetadataNode node, boolean finalNumbers) {
        DebugSchema schema = DebugSchema.of(node.kind());
        StringJoiner text = node.isTuple()
                ? new StringJoiner(", ", "!{", "}")
                : new StringJoiner(", ", "!" + node.kind() + "(", ")");
        if (schema == null || isInline(node)) {
            for (int i = 0; i < node.operandCount(); i++) {
                text.add(operand(node.operand(i), finalNumbers));
            }
            return text.toString();
        }
        for (String field : schema.fields()) {
            Metadata value = node.field(field);
            if (schema.isPrintedWhenZero(field) ? value != null || hasField(node, field) : !isZero(value)) {
                String entry = field + ": "
                        + (value instanceof Metadata.Text string
                                ? Names.stringLiteral(string.text())
                                : operand(value, finalNumbers));
                if (!DebugSchema.NONZERO_DEFAULTS.contains(entry)) {
                    text.add(entry);
                }
            }
        }
        return text.toString();
    }

    private String operand(@Nullable Metadata metadata, boolean finalNumbers) {
        if (!finalNumbers && metadata instanceof MetadataNode node && !isInline(node)) {
            return "!" + identities.get(representatives.getOrDefault(node, node));
        }
        return reference(metadata);
    }

    private String leaf(@Nullable Metadata metadata) {
        if (metadata instanceof MetadataNode node) {
            return contents(node, true);
        }
        if (metadata instanceof Metadata.Text string) {
            return "!" + Names.stringLiteral(string.text());
        }
        if (metadata instanceof Metadata.Wrapped wrapped) {
            return values.typed(wrapped.value());
        }
        return metadata instanceof Metadata.Literal literal ? literal.text() : "null";
    }

    private static boolean hasField(MetadataNode node, String field) {
        for (int i = 0; i < node.operandCount(); i++) {
            if (node.fieldName(i).equals(field)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isZero(@Nullable Metadata value) {
        return value == null
                || (value instanceof Metadata.Literal literal && literal.text().equals("0"))
                || (value instanceof Metadata.Text string && string.text().isEmpty());
    }

    private static boolean isInline(MetadataNode node) {
        return node.kind().equals("DIExpression");
    }

    /** A node that refers to itself is distinct even if it does not say so. */
    private static boolean isDistinct(MetadataNode node) {
        boolean distinct = node.isDistinct();
        for (int i = 0; !distinct && i < node.operandCount(); i++) {
            distinct = node.node(i) == node;
        }
        return distinct;
    }
}
