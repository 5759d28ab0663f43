package dev.wavesmith.binary.elf;

import dev.wavesmith.binary.elf.ElfImage.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes an {@link ObjectFile} as it is, for a linker to finish. */
final class RelocatableWriter {
    private RelocatableWriter() {}

    static byte[] write(ObjectFile object) {
        ElfImage image = new ElfImage();
        List<Symbol> symbols = new ArrayList<>();
        for (Section section : object.sections()) {
            image.add(section);
            symbols.add(section.start());
        }
        ElfImage.appendLocalsFirst(object.symbols(), symbols);
        Map<Symbol, Integer> indices = new HashMap<>();
        for (Symbol symbol : symbols) {
            indices.put(symbol, indices.size() + 1);
        }
        int symbolTable = image.addSymbolTable(symbols).index;
        for (Section section : object.sections()) {
            if (!section.relocations().isEmpty()) {
                Placement table =
                        image.addTable(".rela" + section.name(), Elf.SHT_RELA, Elf.SHF_INFO_LINK, Elf.RELA_SIZE);
                table.link = symbolTable;
                table.info = image.placementOf(section).index;
                for (Section.Relocation relocation : section.relocations()) {
                    table.contents.u64(relocation.offset());
                    table.contents.u32(relocation.type().number());
                    table.contents.u32(Objects.requireNonNull(indices.get(relocation.symbol())));
                    table.contents.u64(relocation.addend());
                }
            }
        }
        return image.write(Elf.ET_REL, object.target(), List.of());
    }
}
