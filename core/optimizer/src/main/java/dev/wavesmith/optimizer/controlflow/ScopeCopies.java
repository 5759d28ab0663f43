package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.optimizer.analysis.AliasScopes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Gives one copy of some code alias scopes of its own. A scope promises something about one run of the code behind its
 * declaration, or of its function if it has none, and nothing about two copies of that code.
 */
final class ScopeCopies {
    private final IdentityHashMap<MetadataNode, MetadataNode> scopes = new IdentityHashMap<>(0);
    private final IdentityHashMap<MetadataNode, MetadataNode> lists = new IdentityHashMap<>(0);
    private final List<MetadataNode> undeclared = new ArrayList<>(0);

    /** Takes the copied instructions in order, so that a declaration comes before the accesses. */
    void renew(Instruction copy, boolean leavesFunction) {
        if (copy.is(Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL)
                && copy.operand(0) instanceof MetadataOperand operand
                && operand.metadata() instanceof MetadataNode declared) {
            lists.clear();
            copy.setOperand(0, new MetadataOperand(renewed(declared, true, true)));
        } else if (!copy.attachments().isEmpty() && (leavesFunction || !scopes.isEmpty())) {
            for (String kind : List.of(AliasScopes.OWN, AliasScopes.AVOIDED)) {
                if (copy.metadata(kind) instanceof MetadataNode list) {
                    copy.setMetadata(kind, lists.computeIfAbsent(list, _ -> renewed(list, leavesFunction, false)));
                }
            }
        }
    }

    /** The new scopes that stand for those which held for one run of the function that was left. */
    List<MetadataNode> undeclared() {
        return undeclared;
    }

    private MetadataNode renewed(MetadataNode list, boolean renewsAll, boolean isDeclaration) {
        MetadataNode copy = MetadataNode.tuple();
        for (int i = 0; i < list.operandCount(); i++) {
            MetadataNode scope = list.node(i);
            if (renewsAll && !scopes.containsKey(scope) && AliasScopes.domainOf(scope) instanceof MetadataNode domain) {
                MetadataNode fresh = AliasScopes.newScope(domain);
                scopes.put(scope, fresh);
                if (!isDeclaration) {
                    undeclared.add(fresh);
                }
            }
            copy.add(scopes.getOrDefault(scope, scope));
        }
        return copy;
    }
}
