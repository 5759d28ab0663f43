package dev.wavesmith.binary.elf;

import dev.wavesmith.binary.elf.ElfImage.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes an {@link ObjectFile} for a linker to finish. Under AMDHSA and in a zebin a relocation holds its addend; on the other
 * platforms the addend stands at the place to be patched.
 */
final class RelocatableWriter {
    private final ElfImage image = new ElfImage(false);
    private final Map<Symbol, Integer> indices = new HashMap<>();
    private final RelocationNumbers numbers;
    private final boolean holdsAddends;

    private RelocatableWriter(ElfTarget target) {
        numbers = RelocationNumbers.of(target);
        holdsAddends = target.machine() == Elf.EM_INTELGT || target.osAbi() == Elf.ELFOSABI_AMDGPU_HSA;
    }

    static byte[] write(ObjectFile object) {
        RelocatableWriter writer = new RelocatableWriter(object.target());
        int symbolTable = writer.addSectionsAndSymbols(object);
        for (Section section : object.sections()) {
            if (!section.relocations().isEmpty()) {
                writer.addRelocations(section, symbolTable);
            }
        }
        return writer.image.write(Elf.ET_REL, object.target(), List.of());
    }

    /** Returns the index of the symbol table. */
    private int addSectionsAndSymbols(ObjectFile object) {
        List<Symbol> symbols = new ArrayList<>();
        for (Section section : object.sections()) {
            image.add(section);
            symbols.add(section.start());
        }
        image.appendLocalsFirst(object.symbols(), symbols);
        for (Symbol symbol : symbols) {
            indices.put(symbol, indices.size() + 1);
        }
        return image.addSymbolTable(symbols).index;
    }

    private void addRelocations(Section section, int symbolTable) {
        Placement patched = image.placementOf(section);
        Placement table = holdsAddends
                ? image.addTable(".rela" + section.name(), Elf.SHT_RELA, Elf.SHF_INFO_LINK, Elf.RELA_SIZE)
                : image.addTable(".rel" + section.name(), Elf.SHT_REL, Elf.SHF_INFO_LINK, Elf.REL_SIZE);
        table.link = symbolTable;
        table.info = patched.index;
        for (Section.Relocation relocation : section.relocations()) {
            Symbol symbol = relocation.symbol();
            long addend = relocation.addend();
            // Like an assembler, refer to a local symbol by its place in its section.
            if (symbol.binding() == Elf.STB_LOCAL
                    && !relocation.type().usesGot()
                    && symbol.section() instanceof Section home) {
                addend += symbol.offset();
                symbol = home.start();
            }
            table.contents.u64(relocation.offset());
            table.contents.u32(numbers.numberOf(relocation.type()));
            table.contents.u32(Objects.requireNonNull(indices.get(symbol)));
            if (holdsAddends) {
                table.contents.u64(addend);
            } else {
                patched.contents.patch(
                        (int) relocation.offset(), addend, relocation.type().size());
            }
        }
    }
}
