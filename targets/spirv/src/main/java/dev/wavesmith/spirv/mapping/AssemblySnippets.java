package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Declares inline assembly, which {@code SPV_INTEL_inline_assembly} hands to the driver as it is. */
public final class AssemblySnippets {
    private final ModuleBuilder module;
    private final Triple triple;
    private final Map<List<Object>, Id> declared = new HashMap<>();
    private int target;

    AssemblySnippets(ModuleBuilder module, Triple triple) {
        this.module = module;
        this.triple = triple;
    }

    /** The id of a snippet that is called with a type of function. */
    public Id of(InlineAsm snippet, SpirvType signature) {
        module.requirements().demand(Extension.SPV_INTEL_inline_assembly, "inline assembly");
        List<Object> key = List.of(snippet.text(), snippet.constraints(), snippet.hasSideEffects(), signature);
        return declared.computeIfAbsent(key, _ -> declare(snippet, signature));
    }

    private Id declare(InlineAsm snippet, SpirvType signature) {
        if (target == 0) {
            target = module.newId();
            module.typeSection().add(Op.AsmTargetINTEL).word(target).string(triple.toString());
        }
        int[] operands = Stream.of(
                        new int[] {signature.id(), target},
                        ModuleSection.encode(snippet.text()),
                        ModuleSection.encode(snippet.constraints()))
                .flatMapToInt(IntStream::of)
                .toArray();
        Id id = module.constants().distinct(Op.AsmINTEL, signature.element(0), operands);
        if (snippet.hasSideEffects()) {
            module.decorate(id.number(), Decoration.SideEffectsINTEL);
        }
        return id;
    }
}
