package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Scoped aliasing. An access lies in the scopes of its {@code !alias.scope}, and stays clear of the accesses in those of
 * its {@code !noalias}. A scope that an intrinsic declares promises that for one run of the code behind the declaration.
 */
public final class AliasScopes {
    public static final String OWN = "alias.scope";
    public static final String AVOIDED = "noalias";

    /** Comparing two lists takes the product of their lengths. */
    public static final int MAX_LENGTH = 32;

    private AliasScopes() {}

    static boolean mayOverlap(Instruction first, Instruction second) {
        return !avoids(first, second) && !avoids(second, first);
    }

    /** True if, in some domain, the access avoids all the scopes that the other lies in. */
    private static boolean avoids(Instruction access, Instruction other) {
        MetadataNode avoided = access.metadata(AVOIDED);
        MetadataNode own = avoided == null ? null : other.metadata(OWN);
        if (avoided == null || own == null || Math.max(avoided.operandCount(), own.operandCount()) > MAX_LENGTH) {
            return false;
        }
        for (int i = 0; i < own.operandCount(); i++) {
            if (domainOf(own.node(i)) instanceof MetadataNode domain && coversDomain(avoided, own, domain)) {
                return true;
            }
        }
        return false;
    }

    private static boolean coversDomain(MetadataNode avoided, MetadataNode own, MetadataNode domain) {
        for (int i = 0; i < own.operandCount(); i++) {
            if (domainOf(own.node(i)) == domain && !contains(avoided, own.node(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean contains(MetadataNode list, @Nullable MetadataNode scope) {
        for (int i = 0; i < list.operandCount(); i++) {
            if (list.node(i) == scope) {
                return true;
            }
        }
        return false;
    }

    public static @Nullable MetadataNode domainOf(@Nullable MetadataNode scope) {
        return scope != null && scope.operandCount() > 1 ? scope.node(1) : null;
    }

    /** Starts the code for one run of which a scope holds. */
    public static void declare(Builder b, MetadataNode scope) {
        b.intrinsic(
                Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL, Type.VOID, new MetadataOperand(MetadataNode.tuple(scope)));
    }

    public static MetadataNode newDomain() {
        MetadataNode domain = MetadataNode.tuple();
        domain.add(domain);
        domain.setDistinct(true);
        return domain;
    }

    public static MetadataNode newScope(MetadataNode domain) {
        MetadataNode scope = newDomain();
        scope.add(domain);
        return scope;
    }
}
