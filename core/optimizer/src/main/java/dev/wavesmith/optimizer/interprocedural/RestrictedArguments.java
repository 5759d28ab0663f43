package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.AliasAnalysis;
import dev.wavesmith.optimizer.analysis.AliasScopes;
import dev.wavesmith.optimizer.controlflow.BlockCopier;
import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps what a callee's {@code noalias} arguments promise when it is inlined, as an alias scope for each. */
final class RestrictedArguments {
    private RestrictedArguments() {}

    /** Marks the copies of the callee's accesses, and declares the scopes before {@code start}. */
    static void keepAsScopes(Function callee, BlockCopier copier, Instruction start) {
        Map<Value, MetadataNode> scopes = new LinkedHashMap<>();
        MetadataNode domain = AliasScopes.newDomain();
        for (Argument argument : callee.arguments()) {
            if (argument.attributes().has(Marker.NOALIAS)) {
                scopes.put(argument, AliasScopes.newScope(domain));
            }
        }
        if (scopes.isEmpty()) {
            return;
        }
        Builder b = Builder.before(start);
        scopes.values().forEach(scope -> AliasScopes.declare(b, scope));
        for (Instruction access : callee.instructions()) {
            Value object = access.opcode().isMemoryAccess() ? Address.objectThroughLoops(access.pointer()) : access;
            if (access.opcode().isMemoryAccess()
                    && AliasAnalysis.isOrigin(object)
                    && copier.copyOf(access) instanceof Instruction copy
                    && copy != access) {
                scopes.forEach((argument, scope) ->
                        add(copy, argument == object ? AliasScopes.OWN : AliasScopes.AVOIDED, scope));
            }
        }
    }

    /** An access that is left out of a list only loses a promise, as each call has a domain of its own. */
    private static void add(Instruction access, String kind, MetadataNode scope) {
        MetadataNode list =
                access.metadata(kind) instanceof MetadataNode earlier ? earlier.copy() : MetadataNode.tuple();
        if (list.operandCount() < AliasScopes.MAX_LENGTH) {
            list.add(scope);
            access.setMetadata(kind, list);
        }
    }
}
