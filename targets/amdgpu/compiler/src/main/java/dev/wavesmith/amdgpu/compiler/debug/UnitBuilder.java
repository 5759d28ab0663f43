package dev.wavesmith.amdgpu.compiler.debug;

import static dev.wavesmith.amdgpu.compiler.debug.SourceEntries.elements;

import dev.wavesmith.amdgpu.compiler.debug.DebugSections.Code;
import dev.wavesmith.amdgpu.compiler.debug.DebugSections.Global;
import dev.wavesmith.binary.dwarf.CodeSpan;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.DwarfWriter;
import dev.wavesmith.binary.dwarf.EntryBuilder;
import dev.wavesmith.binary.dwarf.LineProgram;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Builds the entries of one unit that have addresses: functions, their blocks, inlined calls and variables, and globals.
 * What the source alone says comes from {@link SourceEntries}. A function that is inlined anywhere is described there
 * once, and each copy of it, out of line too, refers to that.
 */
final class UnitBuilder {
    private final MetadataNode unit;
    private final DwarfWriter writer;
    private final LineProgram lines;
    private final EntryBuilder root = new EntryBuilder(Dwarf.DW_TAG_compile_unit);
    private final SourceEntries source;
    private final Set<MetadataNode> inlined = new HashSet<>();

    UnitBuilder(MetadataNode unit, DwarfWriter writer) {
        this.unit = unit;
        this.writer = writer;
        this.lines = writer.newLineProgram();
        this.source = new SourceEntries(unit, root, lines);
    }

    void write(List<Code> functions, Map<Attachment, Global> globals) {
        List<CodeSpan> spans = new ArrayList<>();
        for (Code code : functions) {
            findInlined(code.info().root());
            spans.add(code.span());
        }
        for (MetadataNode global : elements(unit.node("globals"))) {
            addGlobal(global, globals);
        }
        for (Code code : functions) {
            addLines(code);
            addScope(code.info().root(), root, inlined.contains(code.info().subprogram()), code);
        }
        for (String list : List.of("enums", "retainedTypes", "imports")) {
            elements(unit.node(list)).forEach(source::entryFor);
        }
        source.finish();
        if (!spans.isEmpty()) {
            writer.setRanges(root, spans);
        }
        writer.addUnit(root, lines);
    }

    private void findInlined(Scope scope) {
        if (scope.inlinedAt != null) {
            inlined.add(scope.node);
        }
        scope.children.forEach(this::findInlined);
    }

    private void addGlobal(MetadataNode description, Map<Attachment, Global> globals) {
        MetadataNode variable = description.node("var");
        EntryBuilder entry = variable == null || source.has(variable) ? null : source.entryFor(variable);
        if (entry == null) {
            return;
        }
        Expression expression =
                description.node("expr") instanceof MetadataNode node ? Expression.parse(node) : Expression.EMPTY;
        Expression.Step last = expression.steps().getLast();
        if (expression.isValue() && last.code() == Dwarf.DW_OP_constu) {
            entry.unsigned(Dwarf.DW_AT_const_value, last.operand());
            return;
        }
        Global global = globals.get(new Attachment("dbg", description));
        if (global != null && expression.isPlain() && expression.fragmentBits() == 0) {
            entry.expression(Dwarf.DW_AT_location, addressOf(global));
        }
    }

    private static SectionData addressOf(Global global) {
        SectionData location = new SectionData();
        if (global.symbol().isEmpty()) {
            location.bytes().u8(Dwarf.DW_OP_constu);
            location.bytes().uleb128(global.address());
        } else {
            location.bytes().u8(Dwarf.DW_OP_addr);
            location.reference(RelocationKind.ABS64, global.symbol(), 0);
        }
        Locations.inAddressSpace(location.bytes(), global.variable().addressSpace());
        return location;
    }

    /** A row starts a statement when its line differs from the last real one. */
    private void addLines(Code code) {
        MetadataNode subprogram = code.info().subprogram();
        List<FunctionDebugInfo.Row> rows = code.info().rows();
        int start = code.span().start();
        lines.beginSequence(code.span().symbol());
        lines.addRow(start, source.fileOf(subprogram), (int) subprogram.integer("scopeLine", 0), 0, true);
        int lastLine = 0;
        for (FunctionDebugInfo.Row row : rows) {
            int line = (int) row.location().integer("line", 0);
            if (lastLine == 0 && line != 0) {
                lines.endPrologue();
            }
            int file = source.fileOf(row.location().node("scope"));
            int column = (int) row.location().integer("column", 0);
            lines.addRow(start + row.offset(), file, line, column, line != 0 && line != lastLine);
            lastLine = line == 0 ? lastLine : line;
        }
        lines.endSequence(code.span().end());
    }

    private void addScope(Scope scope, EntryBuilder parent, boolean inCopy, Code code) {
        boolean isFunction = scope.node.kind().equals("DISubprogram");
        boolean isCopy = inCopy || scope.inlinedAt != null;
        EntryBuilder entry = parent;
        if (isFunction) {
            declareUnusedVariables(scope, code.info().scopes());
            entry = addFunction(scope, parent, isCopy);
        } else if (!scope.variables.isEmpty()) {
            entry = parent.add(new EntryBuilder(Dwarf.DW_TAG_lexical_block));
        }
        if (isFunction || !scope.variables.isEmpty()) {
            writer.setRanges(
                    entry,
                    scope.spans.stream()
                            .map(span -> spanOf(span.start, span.end, code))
                            .toList());
        }
        if (!isCopy) {
            source.adopt(scope.node, entry);
        }
        List<Variable> variables = new ArrayList<>(scope.variables.values());
        variables.sort(Comparator.comparingLong(variable -> variable.node.integer("arg", Long.MAX_VALUE)));
        for (Variable variable : variables) {
            addVariable(variable, entry, isCopy, code);
        }
        for (Scope child : scope.children) {
            addScope(child, entry, isCopy, code);
        }
    }

    private static void declareUnusedVariables(Scope function, Scopes scopes) {
        for (MetadataNode node : elements(function.node.node("retainedNodes"))) {
            if (node.kind().equals("DILocalVariable")
                    && scopes.declaring(node, function.inlinedAt) instanceof Scope owner) {
                owner.variable(node);
            }
        }
    }

    private EntryBuilder addFunction(Scope scope, EntryBuilder parent, boolean isCopy) {
        MetadataNode call = scope.inlinedAt;
        EntryBuilder entry = new EntryBuilder(call == null ? Dwarf.DW_TAG_subprogram : Dwarf.DW_TAG_inlined_subroutine);
        if (isCopy) {
            source.refer(entry, Dwarf.DW_AT_abstract_origin, scope.node);
        } else {
            source.describeFunction(scope.node, entry);
        }
        if (call != null) {
            entry.unsigned(Dwarf.DW_AT_call_file, source.fileOf(call.node("scope")));
            entry.unsigned(Dwarf.DW_AT_call_line, call.integer("line", 0));
            entry.unsigned(Dwarf.DW_AT_call_column, call.integer("column", 0));
        }
        return (isCopy ? parent : source.ownerOf(scope.node)).add(entry);
    }

    private void addVariable(Variable variable, EntryBuilder scope, boolean isCopy, Code code) {
        EntryBuilder entry = scope.add(new EntryBuilder(SourceEntries.tagOf(variable.node)));
        if (isCopy) {
            source.refer(entry, Dwarf.DW_AT_abstract_origin, variable.node);
        } else {
            source.describe(variable.node, entry);
        }
        if (variable.hasSingleLocation()) {
            entry.expression(Dwarf.DW_AT_location, toData(variable.stays.getFirst()));
        } else if (!variable.stays.isEmpty()) {
            List<DwarfWriter.LocatedSpan> list = new ArrayList<>();
            for (Variable.Stay stay : variable.stays) {
                list.add(new DwarfWriter.LocatedSpan(spanOf(stay.start, stay.end, code), toData(stay)));
            }
            writer.setLocations(entry, list);
        }
    }

    private static SectionData toData(Variable.Stay stay) {
        SectionData expression = new SectionData();
        expression.bytes().bytes(stay.expression);
        return expression;
    }

    private static CodeSpan spanOf(int start, int end, Code code) {
        return new CodeSpan(
                code.span().symbol(), code.span().start() + start, code.span().start() + end);
    }
}
