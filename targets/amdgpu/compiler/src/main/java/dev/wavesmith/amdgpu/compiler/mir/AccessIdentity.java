package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import org.jspecify.annotations.Nullable;

/**
 * What the IR's alias scopes say about the memory that an access may touch, whichever lanes make it.
 *
 * @param scopes its {@code !alias.scope}
 * @param excluded its {@code !noalias}
 */
public record AccessIdentity(
        @Nullable MetadataNode scopes, @Nullable MetadataNode excluded) {
    public static final AccessIdentity UNKNOWN = new AccessIdentity(null, null);

    /** Where a scope names its domain. */
    private static final int DOMAIN = 1;

    /** The identity of a load, store or call. */
    public static AccessIdentity of(Instruction access) {
        MetadataNode scopes = access.metadata("alias.scope");
        MetadataNode excluded = access.metadata("noalias");
        return scopes == null && excluded == null ? UNKNOWN : new AccessIdentity(scopes, excluded);
    }

    /** Whether the two never touch the same byte. */
    boolean excludes(AccessIdentity other) {
        return covers(excluded, other.scopes) || covers(other.excluded, scopes);
    }

    /** The Language Reference's rule: for some domain, all the scopes of one access are in the other's list. */
    private static boolean covers(@Nullable MetadataNode list, @Nullable MetadataNode scopes) {
        for (int index = 0; list != null && scopes != null && index < scopes.operandCount(); index++) {
            if (domainOf(scopes.node(index)) instanceof MetadataNode domain && coversDomain(list, scopes, domain)) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean coversDomain(MetadataNode list, MetadataNode scopes, MetadataNode domain) {
        for (int index = 0; index < scopes.operandCount(); index++) {
            if (domainOf(scopes.node(index)) == domain && !contains(list, scopes.node(index))) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable MetadataNode domainOf(@Nullable MetadataNode scope) {
        return scope != null && scope.operandCount() > DOMAIN ? scope.node(DOMAIN) : null;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean contains(MetadataNode list, @Nullable MetadataNode scope) {
        for (int index = 0; index < list.operandCount(); index++) {
            if (list.node(index) == scope) {
                return true;
            }
        }
        return false;
    }
}
