package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function or lexical block of the source as it occurs in one machine function: once for each time it was inlined. */
final class Scope {
    /** The DISubprogram or DILexicalBlock. */
    final MetadataNode node;
    /** The DILocation of the call that it was inlined at. */
    final @Nullable MetadataNode inlinedAt;

    final @Nullable Scope parent;
    /** Those that have code, in the order of its first instruction. */
    final List<Scope> children = new ArrayList<>();
    /** By DILocalVariable. */
    final Map<MetadataNode, Variable> variables = new LinkedHashMap<>();
    /** Those of them that may have moved since the last instruction that it covered. */
    final List<Variable> stale = new ArrayList<>();

    /** The code of this scope and of those within it, in order. */
    final List<Span> spans = new ArrayList<>();

    /** A range of offsets in the function's code. */
    static final class Span {
        final int start;
        int end;

        Span(int start, int end) {
            this.start = start;
            this.end = end;
        }
    }

    Scope(MetadataNode node, @Nullable MetadataNode inlinedAt, @Nullable Scope parent) {
        this.node = node;
        this.inlinedAt = inlinedAt;
        this.parent = parent;
    }

    Variable variable(MetadataNode declaration) {
        Variable variable = variables.computeIfAbsent(declaration, _ -> new Variable(declaration, this));
        variable.invalidate();
        return variable;
    }

    /** Where the code that it covers so far ends. */
    int end() {
        return spans.getLast().end;
    }

    void cover(int start, int end) {
        if (spans.isEmpty() && parent != null) {
            parent.children.add(this);
        }
        if (!spans.isEmpty() && spans.getLast().end == start) {
            spans.getLast().end = end;
        } else {
            spans.add(new Span(start, end));
        }
    }
}
