package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;

/** Declares {@code !alias.scope} and {@code !noalias} lists, if {@code SPV_INTEL_memory_access_aliasing} is enabled. */
public final class AliasScopeDeclarations {
    public static final String SCOPES = "alias.scope";
    public static final String DISJOINT_SCOPES = "noalias";

    private final ModuleBuilder module;
    private final boolean isEnabled;
    private final IdentityHashMap<MetadataNode, Integer> ids = new IdentityHashMap<>();

    AliasScopeDeclarations(ModuleBuilder module) {
        this.module = module;
        this.isEnabled = module.environment().has(Extension.SPV_INTEL_memory_access_aliasing);
    }

    /** Declares the lists of a function's loads and stores in the order of their last uses, which is llc's. */
    public void declareFor(Function function) {
        if (!isEnabled) {
            return;
        }
        LinkedHashSet<MetadataNode> lists = new LinkedHashSet<>();
        for (Instruction access : function.instructions()) {
            for (String kind : List.of(SCOPES, DISJOINT_SCOPES)) {
                if ((access.is(Opcode.LOAD) || access.is(Opcode.STORE))
                        && access.metadata(kind) instanceof MetadataNode list) {
                    lists.addLast(list);
                }
            }
        }
        lists.forEach(this::list);
    }

    /** The id of an instruction's list of one kind; 0 if there is none. */
    public int of(Instruction instruction, String kind) {
        return isEnabled && instruction.metadata(kind) instanceof MetadataNode list ? list(list) : 0;
    }

    private int list(MetadataNode list) {
        int[] scopes = new int[list.operandCount()];
        for (int index = 0; index < scopes.length; index++) {
            MetadataNode scope = list.node(index);
            if (scope == null || scope.operandCount() < 2 || !(scope.node(1) instanceof MetadataNode domain)) {
                return 0;
            }
            scopes[index] = declare(scope, Op.AliasScopeDeclINTEL, declare(domain, Op.AliasDomainDeclINTEL));
        }
        return scopes.length == 0 ? 0 : declare(list, Op.AliasScopeListDeclINTEL, scopes);
    }

    private int declare(MetadataNode node, Op op, int... operands) {
        return ids.computeIfAbsent(node, _ -> {
            int id = module.newId();
            module.requirements().use(op);
            module.aliasing().add(op).word(id).words(operands);
            return id;
        });
    }
}
