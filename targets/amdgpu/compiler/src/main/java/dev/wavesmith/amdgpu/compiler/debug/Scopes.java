package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.MetadataNode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Scope} that a place in the source has within one function. */
final class Scopes {
    private record Key(MetadataNode node, @Nullable MetadataNode inlinedAt) {}

    private final Scope root;
    private final Map<Key, @Nullable Scope> scopes = new HashMap<>();

    Scopes(MetadataNode subprogram) {
        root = new Scope(subprogram, null, null);
        scopes.put(new Key(subprogram, null), root);
    }

    Scope root() {
        return root;
    }

    /** The scope of a DILocation; null if the location is not in this function. */
    @Nullable
    Scope of(MetadataNode location) {
        return find(location.node("scope"), location.node("inlinedAt"), 0);
    }

    /** The scope that declares a variable, in the inlined call that a location is in. */
    @Nullable
    Scope declaring(MetadataNode variable, @Nullable MetadataNode inlinedAt) {
        return find(variable.node("scope"), inlinedAt, 0);
    }

    private @Nullable Scope find(@Nullable MetadataNode node, @Nullable MetadataNode inlinedAt, int depth) {
        if (node == null || depth > Limits.NESTING_DEPTH) {
            return null;
        }
        Key key = new Key(node, inlinedAt);
        if (!scopes.containsKey(key)) {
            scopes.put(key, create(node, inlinedAt, depth + 1));
        }
        return scopes.get(key);
    }

    private @Nullable Scope create(MetadataNode node, @Nullable MetadataNode inlinedAt, int depth) {
        Scope parent = null;
        if (!node.kind().equals("DISubprogram")) {
            parent = find(node.node("scope"), inlinedAt, depth);
        } else if (inlinedAt != null) {
            parent = find(inlinedAt.node("scope"), inlinedAt.node("inlinedAt"), depth);
        }
        return parent == null || node.kind().equals("DILexicalBlockFile") ? parent : new Scope(node, inlinedAt, parent);
    }
}
