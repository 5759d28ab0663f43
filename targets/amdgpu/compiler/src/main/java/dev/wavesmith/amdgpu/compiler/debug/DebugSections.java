package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.binary.dwarf.CodeSpan;
import dev.wavesmith.binary.dwarf.DwarfWriter;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a module's DWARF sections: one unit for each DICompileUnit that asks for one. */
public final class DebugSections {
    private static final int OLDEST_VERSION = 4;
    private static final int NEWEST_VERSION = 5;

    /** A function's information, and the part of its symbol that its instructions take. */
    public record Code(FunctionDebugInfo info, CodeSpan span) {}

    /** A variable at a symbol; or, with an empty name, at a fixed address in its address space. */
    public record Global(GlobalVariable variable, String symbol, long address) {}

    private DebugSections() {}

    /** Whether the module has any debug information. */
    public static boolean isWanted(IrModule module) {
        return !units(module).isEmpty();
    }

    /** The sections by name. Versions before 4 are written as 4. */
    public static Map<String, SectionData> of(IrModule module, List<Code> functions, List<Global> globals) {
        long version = module.moduleFlag("Dwarf Version", NEWEST_VERSION);
        DwarfWriter writer = new DwarfWriter(Math.clamp(version, OLDEST_VERSION, NEWEST_VERSION));
        Map<@Nullable MetadataNode, List<Code>> byUnit = new HashMap<>();
        for (Code code : functions) {
            byUnit.computeIfAbsent(code.info().subprogram().node("unit"), _ -> new ArrayList<>())
                    .add(code);
        }
        Map<Attachment, Global> byAttachment = new HashMap<>();
        for (Global global : globals) {
            global.variable().attachments().forEach(attachment -> byAttachment.putIfAbsent(attachment, global));
        }
        for (MetadataNode unit : units(module)) {
            if (!unit.string("emissionKind").equals("NoDebug")) {
                new UnitBuilder(unit, writer).write(byUnit.getOrDefault(unit, List.of()), byAttachment);
            }
        }
        return writer.finish();
    }

    private static List<MetadataNode> units(IrModule module) {
        return module.namedMetadata("llvm.dbg.cu");
    }
}
