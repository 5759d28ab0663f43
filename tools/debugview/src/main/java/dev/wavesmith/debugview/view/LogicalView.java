package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.dwarf.DwarfFile;
import dev.wavesmith.binary.dwarf.LineTable;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.debugview.view.ViewOptions.Part;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The logical view of one ELF file. DWARF is read as it is needed, so every method may throw a {@link
 * MalformedBinaryException}.
 */
public final class LogicalView {
    private final ViewOptions options;
    private final Set<Category> compared;
    private final Element root;
    private final ElementText text;
    private final Map<Element, Details> units = new LinkedHashMap<>();

    /** @param compared the categories in which it will be compared with another view, if any */
    public LogicalView(String fileName, ElfFile file, ViewOptions options, Set<Category> compared) {
        this.options = options;
        this.compared = compared;

        DwarfFile dwarf = DwarfFile.read(file);
        CodeLines code = new CodeLines(file, dwarf);
        boolean warnsOfLines = options.has(Part.WARNINGS) && options.warnings().contains(ViewOptions.Warning.LINES);
        TreeBuilder builder =
                new TreeBuilder(dwarf, code, options, options.has(ViewAttribute.INSERTED) || !compared.isEmpty());
        root = builder.build(fileName, options.has(Part.LINES) || warnsOfLines, options.has(Part.INSTRUCTIONS));
        text = new ElementText(options, formatName(code.machine()));
        for (Map.Entry<Element, LineTable> unit : builder.lineTables().entrySet()) {
            units.put(unit.getKey(), new Details(options, code, unit.getValue(), text));
        }
    }

    public boolean hasDebugInformation() {
        return !units.isEmpty();
    }

    /** The view, or what the options select of it. */
    public String print() {
        Page page = new Page(options);
        new ViewPrinter(this, page).print();
        return page.toString();
    }

    /** The same with each compile unit apart: the text before them under an empty name, then theirs under their own. */
    public Map<String, String> printByUnit() {
        Map<String, String> texts = new LinkedHashMap<>();
        Page head = new Page(options);
        new ViewPrinter(this, head).printHeading();
        texts.put("", head.toString());
        for (Element unit : units.keySet()) {
            Page page = new Page(options);
            new ViewPrinter(this, page).printAlone(unit);
            texts.merge(unit.name().isEmpty() ? "unnamed" : unit.name(), page.toString(), String::concat);
        }
        return texts;
    }

    /** What this view has and {@code target} lacks, and the reverse. */
    public String compareWith(LogicalView target) {
        return new ViewComparison(this, target, compared).print();
    }

    /** The same, naming only the outermost scopes in which they differ. */
    public String compareInContext(LogicalView target) {
        return new ViewComparison(this, target, compared).printOutermost("Missing")
                + new ViewComparison(target, this, compared).printOutermost("Added");
    }

    ViewOptions options() {
        return options;
    }

    Element root() {
        return root;
    }

    ElementText text() {
        return text;
    }

    /** The compile units, each with the details of its elements. */
    Map<Element, Details> units() {
        return units;
    }

    private static String formatName(int machine) {
        return switch (machine) {
            case Elf.EM_AMDGPU -> "elf64-amdgpu";
            case Elf.EM_X86_64 -> "elf64-x86-64";
            case Elf.EM_AARCH64 -> "elf64-littleaarch64";
            default -> "elf64-unknown";
        };
    }
}
