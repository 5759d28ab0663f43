package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.analysis.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives the accesses to each LDS variable an alias scope, so that they can still be told apart once the variables have
 * become addresses. That lets a load into one variable stay in flight while another is read, so it is done only in a module
 * that has such loads.
 */
public final class ScopeLdsVariables implements ModulePass {
    /** Each variable lists all the others, and a pipeline has only a few buffers. Further ones get no scope. */
    private static final int MOST_VARIABLES = 16;

    /** The argument of a load into LDS that says where. */
    private static final int DESTINATION = 1;

    @Override
    public void run(IrModule module) {
        if (module.functions().stream().anyMatch(callee -> callee.intrinsic().loadsIntoLds())) {
            module.definitions().forEach(ScopeLdsVariables::addScopes);
        }
    }

    private static void addScopes(Function function) {
        Map<GlobalVariable, List<Instruction>> accesses = new LinkedHashMap<>();
        for (Instruction instruction : function.instructions()) {
            if (variableOf(instruction) instanceof GlobalVariable variable
                    && (accesses.size() < MOST_VARIABLES || accesses.containsKey(variable))) {
                accesses.computeIfAbsent(variable, _ -> new ArrayList<>()).add(instruction);
            }
        }
        MetadataNode domain = selfNamed();
        Map<GlobalVariable, MetadataNode> scopes = new LinkedHashMap<>();
        accesses.keySet().forEach(variable -> scopes.put(variable, selfNamed(domain)));
        scopes.forEach((variable, scope) -> {
            List<MetadataNode> others = new ArrayList<>(scopes.values());
            others.remove(scope);
            extend(accesses.getOrDefault(variable, List.of()), "alias.scope", List.of(scope));
            extend(accesses.getOrDefault(variable, List.of()), "noalias", others);
        });
    }

    /** All dynamic variables start at one address, and one that was placed by hand may lie anywhere. */
    private static @Nullable GlobalVariable variableOf(Instruction access) {
        boolean isPlain = access.is(Opcode.LOAD) || access.is(Opcode.STORE);
        if (!isPlain && !(access.is(Opcode.CALL) && access.intrinsic().loadsIntoLds())) {
            return null;
        }
        Value pointer = isPlain ? access.pointer() : access.operand(DESTINATION);
        return pointer.type().addressSpace() == AmdgpuSpace.LDS
                        && Address.underlyingObject(pointer) instanceof GlobalVariable variable
                        && !variable.isDeclaration()
                        && access.module().dataLayout().allocationSize(variable.valueType()) > 0
                        && variable.metadata("absolute_symbol") == null
                ? variable
                : null;
    }

    /** A domain or a scope: a node that is its own first operand. */
    private static MetadataNode selfNamed(MetadataNode... rest) {
        MetadataNode node = MetadataNode.tuple();
        node.setDistinct(true);
        node.add(node);
        for (MetadataNode operand : rest) {
            node.add(operand);
        }
        return node;
    }

    /** Accesses that shared a list before share one afterwards, which is how later passes see that they are alike. */
    private static void extend(List<Instruction> accesses, String kind, List<MetadataNode> scopes) {
        Map<@Nullable MetadataNode, MetadataNode> extended = new HashMap<>();
        for (Instruction access : accesses) {
            access.setMetadata(kind, extended.computeIfAbsent(access.metadata(kind), old -> {
                MetadataNode list = MetadataNode.tuple(scopes);
                for (int index = 0; old != null && index < old.operandCount(); index++) {
                    list.add(old.operand(index));
                }
                return list;
            }));
        }
    }
}
