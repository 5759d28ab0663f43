package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Enumerants.LinkageType;
import dev.wavesmith.spirv.grammar.OperandKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The decorations that a front end asks for by number: in {@code !spirv.Decorations}, and in annotation strings. */
public final class Annotations {
    public static final String METADATA = "spirv.Decorations";

    private final ModuleBuilder module;

    /** Compiled only for a module that has annotation strings. */
    private static final class Syntax {
        /** One decoration and its operands: {@code {19}}, {@code {44:128}} or {@code {6442:"0,1"}}. */
        static final Pattern DECORATION =
                Pattern.compile("\\G\\{(\\d{1,9})(?:[:,]\"?(\\d{1,9}(?:,\\d{1,9}){0,7})\"?)?}");
    }

    Annotations(ModuleBuilder module) {
        this.module = module;
    }

    /** Applies a list of nodes, each a decoration's number and its operands. */
    public void apply(int id, @Nullable MetadataNode list) {
        for (int index = 0; list != null && index < list.operandCount(); index++) {
            MetadataNode node = list.node(index);
            long number = node == null ? -1 : node.integer(0, -1);
            if (node == null || !(OperandKind.DECORATION.find((int) number) instanceof Decoration decoration)) {
                throw new Unsupported("decoration " + number + " is not one of SPIR-V for OpenCL");
            }
            module.decorate(id, decoration, operands(decoration, node, 1));
        }
    }

    /** The words of an enumerant's operands, which a node lists from {@code first} on. */
    public int[] operands(Enumerant enumerant, MetadataNode node, int first) {
        List<OperandKind> kinds = enumerant.operands();
        if (node.operandCount() - first != kinds.size()) {
            throw new Unsupported(enumerant.spelling() + " takes " + kinds.size() + " operands");
        }
        IntStream.Builder words = IntStream.builder();
        for (int index = 0; index < kinds.size(); index++) {
            OperandKind kind = kinds.get(index);
            if (kind == OperandKind.STRING && node.operand(first + index) instanceof Metadata.Text text) {
                IntStream.of(ModuleSection.encode(text.text())).forEach(words);
            } else if (node.value(first + index) instanceof ConstantInt number && accepts(kind, number)) {
                words.add((int) number.unsignedValue());
            } else {
                throw new Unsupported("operand " + (index + 1) + " of " + enumerant.spelling() + " is not valid");
            }
        }
        return words.build().toArray();
    }

    private boolean accepts(OperandKind kind, ConstantInt number) {
        Enumerant enumerant = kind.find((int) number.unsignedValue());
        if (enumerant != null) {
            module.requirements().use(enumerant);
        }
        return enumerant != null || kind == OperandKind.LITERAL || kind.isMask();
    }

    /** Applies the string that {@code text} points at: a list of decorations, or else words for the user's tools. */
    public void annotate(int id, Value text) {
        if (!(AccessPath.withoutCasts(text) instanceof GlobalVariable global
                && global.initializer() instanceof ConstantString string)) {
            return;
        }
        String words = string.text().replace("\0", "");
        if (!applyDecorations(id, words) && module.requirements().allows(Decoration.UserSemantic)) {
            module.decorate(id, Decoration.UserSemantic, ModuleSection.encode(words));
        }
    }

    private boolean applyDecorations(int id, String text) {
        List<Runnable> found = new ArrayList<>();
        int end = 0;
        for (Matcher match = Syntax.DECORATION.matcher(text); match.find(); end = match.end()) {
            int[] operands = match.group(2) == null
                    ? new int[0]
                    : Pattern.compile(",")
                            .splitAsStream(match.group(2))
                            .mapToInt(Integer::parseInt)
                            .toArray();
            List<OperandKind> kinds = Collections.nCopies(operands.length, OperandKind.LITERAL);
            if (!(OperandKind.DECORATION.find(Integer.parseInt(match.group(1))) instanceof Decoration decoration)
                    || !decoration.operands().equals(kinds)
                    || !module.requirements().allows(decoration)) {
                return false;
            }
            found.add(() -> module.decorate(id, decoration, operands));
        }
        if (end < text.length()) {
            return false;
        }
        found.forEach(Runnable::run);
        return true;
    }

    /** Imports a declaration, and exports a definition that other modules may see. */
    public void link(int id, GlobalValue global) {
        if (global.isDeclaration()) {
            module.link(id, global.name(), LinkageType.Import);
        } else if (!global.linkage().isLocal() && !global.name().isEmpty()) {
            boolean mayRepeat = global.linkage() == Linkage.LINKONCE_ODR
                    && module.requirements().allows(LinkageType.LinkOnceODR);
            module.link(id, global.name(), mayRepeat ? LinkageType.LinkOnceODR : LinkageType.Export);
        }
    }
}
