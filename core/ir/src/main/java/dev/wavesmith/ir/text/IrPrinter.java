package dev.wavesmith.ir.text;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.DllStorage;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Visibility;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Writes IR text as LLVM does, down to the numbering of values, attribute groups and metadata. */
public final class IrPrinter {
    private static final int PREDECESSOR_COLUMN = 50;

    private final StringBuilder out = new StringBuilder();
    private final IrModule module;
    private final ValueWriter values;
    private final MetadataWriter metadata;
    private final AttributeGroups groups = new AttributeGroups();
    private final InstructionTextWriter instructions;

    private IrPrinter(IrModule module, Dialect dialect) {
        this.module = module;
        values = new ValueWriter(module, dialect);
        metadata = new MetadataWriter(values);
        instructions = new InstructionTextWriter(out, module, dialect, values, metadata, groups);
    }

    public static String print(IrModule module) {
        return print(module, Dialect.CURRENT);
    }

    public static String print(IrModule module, Dialect dialect) {
        IrPrinter printer = new IrPrinter(module, dialect);
        printer.module();
        return printer.out.toString();
    }

    /** One function, for debugging: the groups and nodes that it mentions are numbered afresh and not listed. */
    public static String print(Function function) {
        IrPrinter printer = new IrPrinter(function.module(), Dialect.CURRENT);
        printer.function(function);
        return printer.out.toString();
    }

    /** One instruction of a function, on one line, for messages. */
    public static String print(Instruction instruction) {
        IrPrinter printer = new IrPrinter(instruction.module(), Dialect.CURRENT);
        printer.values.enter(instruction.function());
        printer.instructions.writeWithoutRecords(instruction);
        return printer.out.toString().strip();
    }

    private void module() {
        header();
        paragraph(structs());
        comdats();
        paragraph(lines(module.variables()));
        paragraph(lines(module.aliases()));
        // LLVM numbers the named metadata, and the attributes of all functions, before what is in any body.
        String namedMetadata = namedMetadata();
        for (Function function : module.functions()) {
            groups.reference(function.attributes());
        }
        for (Function function : module.functions()) {
            out.append('\n');
            function(function);
        }
        paragraph(groups.definitions());
        paragraph(namedMetadata);
        paragraph(metadata.definitions());
    }

    private void paragraph(String text) {
        if (!text.isEmpty()) {
            out.append('\n').append(text);
        }
    }

    private void header() {
        out.append("; ModuleID = '").append(module.name().replace('\n', ' ')).append("'\n");
        setting("source_filename", module.sourceFileName());
        setting("target datalayout", module.dataLayout().toString());
        setting("target triple", module.triple().text());
        if (!module.inlineAsm().isEmpty()) {
            out.append('\n');
            module.inlineAsm()
                    .lines()
                    .forEach(line -> out.append("module asm ")
                            .append(Names.stringLiteral(line))
                            .append('\n'));
        }
    }

    private void setting(String key, String value) {
        if (!value.isEmpty()) {
            out.append(key).append(" = ").append(Names.stringLiteral(value)).append('\n');
        }
    }

    private String structs() {
        StringBuilder numbered = new StringBuilder();
        StringBuilder named = new StringBuilder();
        for (StructType struct : StructFinder.find(module)) {
            String name = struct.toString();
            (Character.isDigit(name.charAt(1)) ? numbered : named)
                    .append(name)
                    .append(" = type ")
                    .append(struct.bodyText())
                    .append('\n');
        }
        return numbered.append(named).toString();
    }

    private void comdats() {
        Set<String> used = new LinkedHashSet<>();
        module.functions().forEach(function -> used.add(function.comdat()));
        module.variables().forEach(variable -> used.add(variable.comdat()));
        used.remove("");
        for (String name : used) {
            paragraph("$" + Names.quote(name) + " = comdat " + module.comdats().getOrDefault(name, "any") + "\n");
        }
    }

    private String namedMetadata() {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, List<MetadataNode>> entry :
                module.namedMetadata().entrySet()) {
            StringJoiner nodes = new StringJoiner(", ", " = !{", "}\n");
            entry.getValue().forEach(node -> nodes.add(metadata.reference(node)));
            text.append('!').append(entry.getKey()).append(nodes);
        }
        return text.toString();
    }

    private String lines(List<? extends GlobalValue> globals) {
        StringBuilder text = new StringBuilder();
        for (GlobalValue global : globals) {
            text.append(values.value(global)).append(" =");
            text.append(global instanceof GlobalVariable variable ? variable(variable) : alias((GlobalAlias) global))
                    .append('\n');
        }
        return text.toString();
    }

    private String variable(GlobalVariable variable) {
        StringBuilder text = new StringBuilder(
                variable.isDeclaration() && variable.linkage() == Linkage.EXTERNAL ? " external" : "");
        text.append(prefix(variable));
        String model = variable.threadLocalModel();
        if (model != null) {
            text.append(model.isEmpty() ? " thread_local" : " thread_local(" + model + ")");
        }
        text.append(unnamedAddress(variable));
        if (variable.addressSpace() != 0) {
            text.append(" addrspace(").append(variable.addressSpace()).append(')');
        }
        text.append(variable.isExternallyInitialized() ? " externally_initialized" : "");
        text.append(variable.isConstant() ? " constant " : " global ");
        Constant initializer = variable.initializer();
        text.append(initializer == null ? values.type(variable.valueType()) : values.typed(initializer));
        return text
                + properties(variable, ", ")
                + metadata.attachments(variable.attachments(), ", ")
                + groups.reference(variable.attributes());
    }

    private String alias(GlobalAlias alias) {
        Constant aliasee = alias.aliasee();
        return prefix(alias) + unnamedAddress(alias) + " alias " + values.type(alias.valueType()) + ", "
                + (aliasee instanceof ConstantExpression ? values.value(aliasee) : values.typed(aliasee));
    }

    private static String prefix(GlobalValue global) {
        boolean visible = global.visibility() == Visibility.DEFAULT;
        boolean impliesDsoLocal = global.linkage().isLocal() || (!visible && global.linkage() != Linkage.EXTERN_WEAK);
        return (global.linkage() == Linkage.EXTERNAL
                        ? ""
                        : " " + global.linkage().keyword())
                + (global.isDsoLocal() && !impliesDsoLocal ? " dso_local" : "")
                + (visible ? "" : " " + global.visibility().keyword())
                + (global.storageClass() == DllStorage.DEFAULT
                        ? ""
                        : " " + global.storageClass().name().toLowerCase(Locale.ROOT));
    }

    private static String unnamedAddress(GlobalValue global) {
        return switch (global.unnamedAddress()) {
            case NONE -> "";
            case LOCAL -> " local_unnamed_addr";
            case GLOBAL -> " unnamed_addr";
        };
    }

    private static String properties(GlobalValue global, String separator) {
        StringBuilder text = new StringBuilder();
        if (!global.section().isEmpty()) {
            text.append(separator).append("section ").append(Names.stringLiteral(global.section()));
        }
        if (!global.comdat().isEmpty()) {
            text.append(separator)
                    .append(
                            global.comdat().equals(global.name())
                                    ? "comdat"
                                    : "comdat($" + Names.quote(global.comdat()) + ")");
        }
        if (global.alignment() != 0) {
            text.append(separator).append("align ").append(global.alignment());
        }
        return text.toString();
    }

    private void function(Function function) {
        values.enter(function);
        List<Attribute> keywords = new ArrayList<>(function.attributes().all());
        keywords.removeIf(Attribute::quoted);
        if (!keywords.isEmpty()) {
            out.append("; Function Attrs:")
                    .append(groups.inline(AttributeSet.of(keywords)))
                    .append('\n');
        }
        String attachments = metadata.attachments(function.attachments(), " ");
        out.append(function.isDeclaration() ? "declare" + attachments : "define");
        signature(function);
        if (function.isDeclaration()) {
            out.append('\n');
            return;
        }
        out.append(attachments).append(" {");
        for (Block block : function.blocks()) {
            label(block);
            block.forEach(instructions::write);
        }
        out.append("}\n");
    }

    private void signature(Function function) {
        out.append(prefix(function));
        if (function.callingConvention() != CallingConvention.C) {
            out.append(' ').append(function.callingConvention().keyword());
        }
        out.append(groups.inline(function.attributeList().result()));
        out.append(' ').append(values.type(function.returnType())).append(' ').append(values.value(function));
        StringJoiner parameters = new StringJoiner(", ", "(", ")");
        for (Argument argument : function.arguments()) {
            parameters.add(values.type(argument.type())
                    + groups.inline(argument.attributes())
                    + (function.isDeclaration() ? "" : " " + values.value(argument)));
        }
        out.append(function.functionType().isVariadic() ? parameters.add("...") : parameters)
                .append(unnamedAddress(function));
        if (function.addressSpace() != 0 || module.dataLayout().programAddressSpace() != 0) {
            out.append(" addrspace(").append(function.addressSpace()).append(')');
        }
        out.append(groups.reference(function.attributes())).append(properties(function, " "));
    }

    private void label(Block block) {
        boolean entry = block.previous() == null;
        out.append('\n');
        if (entry && block.name().isEmpty()) {
            return;
        }
        String label = values.value(block).substring(1) + ":";
        out.append(label);
        if (!entry) {
            StringJoiner predecessors = new StringJoiner(", ", "; preds = ", "").setEmptyValue("; No predecessors!");
            for (Instruction branch : block.users().reversed()) {
                predecessors.add(branch.isErased() ? "<badref>" : values.value(branch.block()));
            }
            out.repeat(' ', Math.max(1, PREDECESSOR_COLUMN - label.length())).append(predecessors);
        }
        out.append('\n');
    }
}
