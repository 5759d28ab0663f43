package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.text.IrPrinter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tests that passes keep debug information, as LLVM's passes of the same name do. The first gives each instruction a
 * line of its own and each value a variable named by a number; the second says which of them are gone.
 */
final class Debugify {
    private static final String COUNTS = "llvm.debugify";
    private static final String UNITS = "llvm.dbg.cu";
    private static final String VERSION_FLAG = "Debug Info Version";
    private static final int VERSION = 3;
    private static final int WARN_ON_MISMATCH = 2;

    private final IrModule module;
    private final MetadataNode file;
    private final MetadataNode unit;
    private int lines;
    private int variables;

    private Debugify(IrModule module) {
        this.module = module;
        file = new MetadataNode("DIFile");
        file.setField("filename", new Metadata.Text(module.name()));
        file.setField("directory", new Metadata.Text("/"));
        unit = new MetadataNode("DICompileUnit");
        unit.setDistinct(true);
        unit.setField("language", literal("DW_LANG_C"));
        unit.setField("file", file);
        unit.setField("producer", new Metadata.Text("debugify"));
        unit.setField("isOptimized", literal(true));
        unit.setField("runtimeVersion", literal(0));
        unit.setField("emissionKind", literal("FullDebug"));
    }

    static void add(IgcCompilation compilation) {
        IrModule module = compilation.module();
        if (!module.namedMetadata(UNITS).isEmpty()) {
            compilation.log("ModuleDebugify: Skipping module with debug info");
            return;
        }
        Debugify pass = new Debugify(module);
        module.definitions().forEach(pass::describe);
        pass.append(UNITS, pass.unit);
        pass.append(COUNTS, MetadataNode.tuple(pass.i32(pass.lines)));
        pass.append(COUNTS, MetadataNode.tuple(pass.i32(pass.variables)));
        if (module.moduleFlag(VERSION_FLAG, 0) == 0) {
            Metadata name = new Metadata.Text(VERSION_FLAG);
            pass.append("llvm.module.flags", MetadataNode.tuple(pass.i32(WARN_ON_MISMATCH), name, pass.i32(VERSION)));
        }
    }

    private void describe(Function function) {
        MetadataNode retained = MetadataNode.tuple();
        MetadataNode subprogram = subprogram(function, retained);
        function.setMetadata("dbg", subprogram);
        for (Block block : function.blocks()) {
            for (Instruction instruction : block) {
                MetadataNode location = new MetadataNode("DILocation");
                location.setField("line", literal(++lines));
                location.setField("column", literal(1));
                location.setField("scope", subprogram);
                instruction.setDebugLocation(location);
                Instruction next = instruction.is(Opcode.PHI) ? block.firstNonPhi() : instruction.next();
                if (next != null && instruction.type().isSized()) {
                    MetadataNode variable = variable(subprogram, instruction.type());
                    retained.add(variable);
                    MetadataNode expression = new MetadataNode("DIExpression");
                    next.addDebugRecord(new DebugRecord(
                            DebugRecord.Kind.VALUE, List.of(instruction), false, variable, expression, location));
                }
            }
        }
    }

    private MetadataNode subprogram(Function function, MetadataNode retained) {
        MetadataNode signature = new MetadataNode("DISubroutineType");
        signature.setField("types", MetadataNode.tuple());
        MetadataNode subprogram = new MetadataNode("DISubprogram");
        subprogram.setDistinct(true);
        subprogram.setField("name", new Metadata.Text(function.name()));
        subprogram.setField("linkageName", new Metadata.Text(function.name()));
        subprogram.setField("scope", null);
        subprogram.setField("file", file);
        subprogram.setField("line", literal(lines + 1));
        subprogram.setField("type", signature);
        subprogram.setField("scopeLine", literal(lines + 1));
        String local = function.linkage().isLocal() ? "DISPFlagLocalToUnit | " : "";
        subprogram.setField("spFlags", literal(local + "DISPFlagDefinition | DISPFlagOptimized"));
        subprogram.setField("unit", unit);
        subprogram.setField("retainedNodes", retained);
        return subprogram;
    }

    private MetadataNode variable(MetadataNode scope, Type valueType) {
        long bits = module.dataLayout().allocationSize(valueType) * Byte.SIZE;
        MetadataNode type = new MetadataNode("DIBasicType");
        type.setField("name", new Metadata.Text("ty" + bits));
        type.setField("size", literal(bits));
        type.setField("encoding", literal("DW_ATE_unsigned"));
        MetadataNode variable = new MetadataNode("DILocalVariable");
        variable.setField("name", new Metadata.Text(Integer.toString(++variables)));
        variable.setField("scope", scope);
        variable.setField("file", file);
        variable.setField("line", literal(lines));
        variable.setField("type", type);
        return variable;
    }

    private void append(String list, MetadataNode node) {
        List<MetadataNode> nodes = new ArrayList<>(module.namedMetadata(list));
        nodes.add(node);
        module.namedMetadata().put(list, nodes);
    }

    private Metadata i32(int value) {
        return new Metadata.Wrapped(module.constants().i32(value));
    }

    private static Metadata literal(Object value) {
        return new Metadata.Literal(value.toString());
    }

    static void check(IgcCompilation compilation) {
        List<MetadataNode> counts = compilation.module().namedMetadata(COUNTS);
        if (counts.size() != 2 || counts.stream().anyMatch(count -> count.operandCount() != 1)) {
            compilation.log("CheckModuleDebugify: Skipping module without debugify metadata");
            return;
        }
        Set<String> lines = new HashSet<>();
        Set<String> variables = new HashSet<>();
        for (Function function : compilation.module().definitions()) {
            for (Instruction instruction : function.instructions()) {
                MetadataNode location = instruction.debugLocation();
                if (location != null) {
                    lines.add(location.string("line"));
                } else if (!instruction.is(Opcode.PHI)) {
                    compilation.log("WARNING: Instruction with empty DebugLoc in function " + function.name() + " --"
                            + IrPrinter.print(instruction).stripTrailing());
                }
                instruction
                        .debugRecords()
                        .forEach(record -> variables.add(record.variable().string("name")));
            }
        }
        reportMissing(compilation, "line", counts.get(0), lines);
        reportMissing(compilation, "variable", counts.get(1), variables);
        compilation.log("CheckModuleDebugify: PASS");
    }

    private static void reportMissing(IgcCompilation compilation, String noun, MetadataNode count, Set<String> found) {
        for (long number = 1; number <= count.integer(0, 0); number++) {
            if (!found.contains(Long.toString(number))) {
                compilation.log("WARNING: Missing " + noun + " " + number);
            }
        }
    }
}
