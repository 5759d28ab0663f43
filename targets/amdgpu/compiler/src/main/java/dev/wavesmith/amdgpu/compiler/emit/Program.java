package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.binary.msgpack.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that goes into the output, decided and in order, whatever the format.
 *
 * @param external the symbols that the program refers to but does not define
 * @param metadata the contents of the metadata note, on the platforms that have one
 */
record Program(
        Platform platform,
        Target target,
        List<Routine> routines,
        List<Variable> variables,
        List<Alias> aliases,
        List<Declaration> external,
        List<Table> tables,
        Node.@Nullable Mapping metadata) {
    /** The encoding of {@code s_nop 0}, which fills the gaps between functions. */
    static final int NOP = 0xbf800000;

    private static final int CODE_END = 0xbf9f0000;

    /** The end of the code is aligned to a cache line, and followed by as many lines as instruction fetch runs ahead. */
    record Padding(int word, int lineSize, int lines) {
        int words() {
            return lines * lineSize / Integer.BYTES;
        }
    }

    /** A symbol's name with its ELF binding, type and visibility. */
    record Declaration(String name, int binding, int type, int visibility) {
        Declaration descriptor() {
            return new Declaration(name + KernelDescriptor.SYMBOL_SUFFIX, binding, Elf.STT_OBJECT, visibility);
        }

        /** A descriptor holds the distance to its code, so no other object may replace that code. */
        Declaration protect() {
            return visibility == Elf.STV_DEFAULT ? new Declaration(name, binding, type, Elf.STV_PROTECTED) : this;
        }
    }

    /**
     * A function.
     *
     * @param header bytes between the symbol and the first instruction
     * @param hasDescriptor whether the descriptor of the setup is written out
     */
    record Routine(
            Declaration symbol,
            OutputSection section,
            long alignment,
            SectionData header,
            FunctionCode code,
            WaveSetup setup,
            boolean hasDescriptor) {}

    /** A global variable: its data, then zeros up to its size. */
    record Variable(Declaration symbol, OutputSection section, long alignment, SectionData data, long size) {}

    /** Another name for a place in a routine or variable. */
    record Alias(Declaration symbol, String target, long offset, long size) {}

    /** All the contents of a section that has no symbols. */
    record Table(OutputSection section, SectionData data) {}

    @Nullable
    Padding padding() {
        if (routines.isEmpty() || !platform.padsCode()) {
            return null;
        } else if (target.has(Feature.CODE_END_PADDING)) {
            return new Padding(
                    CODE_END, target.has(Feature.INSTRUCTION_PREFETCH_SIZE) ? WaveSetup.PREFETCH_GRANULE : 64, 3);
        }
        return target.has(Feature.UNIFIED_VECTOR_REGISTERS) ? new Padding(NOP, 64, 16) : null;
    }
}
