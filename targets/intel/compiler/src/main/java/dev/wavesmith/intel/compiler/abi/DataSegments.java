package dev.wavesmith.intel.compiler.abi;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.binary.dwarf.Location;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ObjectFile;
import dev.wavesmith.binary.elf.Section;
import dev.wavesmith.binary.elf.Symbol;
import dev.wavesmith.codegen.data.ConstantImage;
import dev.wavesmith.intel.compiler.lower.GenericPointers;
import dev.wavesmith.intel.isa.zebin.Zebin;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.Names;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lays a module's variables out in the two blocks that the runtime allocates: constants, and all others. The
 * strings of {@code printf} are in neither, since they stay with the host.
 */
public final class DataSegments {
    /** Of each block, so that the file stays within what an array holds. */
    private static final long MOST_BYTES = 1L << 30;

    /** No variable of the input is named so: retargeting drops those. */
    private static final String STRING_PREFIX = "llvm.xe.string.";

    private final DataLayout layout;
    private final Map<GlobalVariable, Long> offsets = new LinkedHashMap<>();
    private final List<GlobalVariable> strings;

    /** Of constants and of others: where the data ends and the zeros begin, and where those end. */
    private final long[] dataEnds = new long[2];

    private final long[] ends = new long[2];

    public DataSegments(IrModule module) {
        layout = module.dataLayout();
        strings = module.variables().stream().filter(DataSegments::isString).toList();
        for (boolean blank : List.of(false, true)) {
            System.arraycopy(ends, 0, dataEnds, 0, ends.length);
            for (GlobalVariable variable : module.variables()) {
                if (AddressSpaces.SPIR.region(variable) != AddressSpaces.Region.LOCAL
                        && !isString(variable)
                        && variable.initializer() instanceof Constant value
                        && ConstantImage.isBlank(value) == blank) {
                    place(variable);
                }
            }
        }
    }

    private void place(GlobalVariable variable) {
        int block = isConstant(variable) ? 0 : 1;
        long offset = DataLayout.alignUp(ends[block], layout.alignment(variable));
        ends[block] = DataLayout.alignUp(offset + layout.allocationSize(variable.valueType()), Integer.BYTES);
        if (ends[block] < 0 || ends[block] > MOST_BYTES) {
            throw variable.error("the variables take more than 1 GiB");
        }
        offsets.put(variable, offset);
    }

    public static GlobalVariable addString(IrModule module, String text, int number) {
        Constant bytes = module.constants().string((text + "\0").getBytes(StandardCharsets.ISO_8859_1));
        GlobalVariable string = module.addVariable(
                STRING_PREFIX + number, bytes.type(), AddressSpaces.SPIR.numberOf(AddressSpaces.Region.CONSTANT));
        string.setInitializer(bytes);
        return string;
    }

    public static boolean isString(GlobalVariable variable) {
        return variable.name().startsWith(STRING_PREFIX);
    }

    public static boolean isConstant(GlobalVariable variable) {
        return AddressSpaces.SPIR.region(variable) == AddressSpaces.Region.CONSTANT;
    }

    public long offsetOf(GlobalVariable variable) {
        if (!(offsets.get(variable) instanceof Long offset)) {
            throw variable.error("the variable '" + variable.name() + "' is not defined");
        }
        return offset;
    }

    public void write(ObjectFile object) {
        for (GlobalVariable string : strings) {
            Section section = object.section(Zebin.STRINGS, Elf.SHT_PROGBITS, 0);
            define(object, string, section, section.size());
        }
        offsets.forEach((variable, offset) -> {
            int block = isConstant(variable) ? 0 : 1;
            int flags = Elf.SHF_ALLOC | (block == 0 ? 0 : Elf.SHF_WRITE);
            boolean isBlank = ConstantImage.isBlank(requireNonNull(variable.initializer()));
            Section section = isBlank
                    ? object.section(block == 0 ? Zebin.CONSTANT_ZEROS : Zebin.GLOBAL_ZEROS, Elf.SHT_NOBITS, flags)
                    : object.section(block == 0 ? Zebin.CONSTANT_DATA : Zebin.GLOBAL_DATA, Elf.SHT_PROGBITS, flags);
            long start = offset - (isBlank ? dataEnds[block] : 0);
            define(object, variable, section, start);
        });
    }

    private void define(ObjectFile object, GlobalVariable variable, Section section, long start) {
        long size = layout.allocationSize(variable.valueType());
        section.zeros(start - section.size());
        Symbol symbol = object.symbol(symbolOf(variable));
        symbol.describe(Elf.STB_GLOBAL, Elf.STT_OBJECT, Elf.STV_DEFAULT);
        symbol.define(section, start, size);
        section.append(new Contents(variable).toData(requireNonNull(variable.initializer())), object::symbol);
        section.zeros(DataLayout.alignUp(start + size, Integer.BYTES) - section.size());
    }

    private String symbolOf(GlobalVariable variable) {
        return variable.name().isEmpty()
                ? (isConstant(variable) ? ".constant." : ".variable.") + offsetOf(variable)
                : Names.toText(variable.name());
    }

    private final class Contents extends ConstantImage {
        Contents(GlobalVariable owner) {
            super(owner);
        }

        @Override
        protected Location locate(GlobalValue global) {
            return new Location(global, 0);
        }

        @Override
        protected String symbolOf(GlobalValue global) {
            if (!(global instanceof GlobalVariable variable) || !offsets.containsKey(variable)) {
                throw global.error("'" + global.name() + "' has no address that an initializer could hold");
            }
            return DataSegments.this.symbolOf(variable);
        }

        @Override
        protected boolean isSegment(int space) {
            return GenericPointers.isShort(AddressSpaces.SPIR.region(space));
        }

        @Override
        protected int nullInSegment() {
            return 0;
        }
    }
}
