package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.compiler.abi.AddressSpace;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * What the IR says about the memory that an access may touch.
 *
 * @param variable the LDS variable that it lies in, if that is known and has bytes of its own
 * @param scopes its {@code !alias.scope}
 * @param excluded its {@code !noalias}
 */
public record AccessIdentity(
        @Nullable GlobalVariable variable,
        @Nullable MetadataNode scopes,
        @Nullable MetadataNode excluded) {
    public static final AccessIdentity UNKNOWN = new AccessIdentity(null, null, null);

    /** Offsets are folded before selection, so a longer chain is rare, and following it could take quadratic time. */
    private static final int LONGEST_CHAIN = 8;

    /** Where a scope names its domain. */
    private static final int DOMAIN = 1;

    /** The identity of a load, store or call that goes through {@code pointer}. */
    public static AccessIdentity of(Instruction access, Value pointer) {
        AccessIdentity identity = new AccessIdentity(
                variableOf(pointer, access.module().dataLayout()),
                access.metadata("alias.scope"),
                access.metadata("noalias"));
        return identity.variable == null && identity.scopes == null && identity.excluded == null ? UNKNOWN : identity;
    }

    /** All dynamic LDS variables start at one address, and one that was placed by hand may lie anywhere. */
    private static @Nullable GlobalVariable variableOf(Value pointer, DataLayout layout) {
        Value object = pointer;
        for (int steps = 0;
                steps < LONGEST_CHAIN && object instanceof Instruction step && step.is(Opcode.GETELEMENTPTR);
                steps++) {
            object = step.operand(0);
        }
        return pointer.type().addressSpace() == AddressSpace.LDS
                        && object instanceof GlobalVariable variable
                        && !variable.isDeclaration()
                        && layout.allocationSize(variable.valueType()) > 0
                        && variable.metadata("absolute_symbol") == null
                ? variable
                : null;
    }

    /** Whether the two never touch the same byte. */
    @SuppressWarnings("ReferenceEquality")
    boolean excludes(AccessIdentity other) {
        return (variable != null && other.variable != null && variable != other.variable)
                || covers(excluded, other.scopes)
                || covers(other.excluded, scopes);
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
