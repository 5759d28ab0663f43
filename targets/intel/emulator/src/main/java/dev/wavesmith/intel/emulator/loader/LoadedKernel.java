package dev.wavesmith.intel.emulator.loader;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.dwarf.LineLookup;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfRelocation;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.intel.emulator.rules.CheckedInstruction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.encoding.XeDecoder;
import dev.wavesmith.intel.isa.encoding.XeEncoder;
import dev.wavesmith.intel.isa.syntax.XePrinter;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.intel.isa.zebin.Zebin;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A kernel's description and code. An instruction is decoded and checked when a thread first gets to it. */
public final class LoadedKernel {
    private static final int MOST_REGISTERS = 256;

    private final ElfFile file;
    private final ElfSection section;
    private final KernelInfo info;
    private final byte[] code;
    /** By address, in units of the shortest instruction. Threads may race to fill in equal entries. */
    private final AtomicReferenceArray<@Nullable CheckedInstruction> decoded;

    LoadedKernel(ElfFile file, KernelInfo info) {
        if (!(file.section(Zebin.CODE_PREFIX + info.name()) instanceof ElfSection text)) {
            throw new MalformedBinaryException("the zebin has no code for kernel '" + info.name() + "'");
        }
        boolean isPossible = (info.channels() == XeGpu.CHANNELS || info.channels() == XeGpu.CHANNELS / 2)
                && info.registers() >= XeGpu.REGISTERS
                && info.registers() <= MOST_REGISTERS
                && info.localIds() <= 3
                && info.inlineBytes() <= XeGpu.REGISTER_BYTES
                && (info.requiredGroup().isEmpty() || info.requiredGroup().size() == 3);
        if (!isPossible) {
            throw new MalformedBinaryException("kernel '" + info.name() + "' is not one for Xe2");
        }
        this.file = file;
        this.info = info;
        section = text;
        code = file.contents(text);
        file.relocations(text).forEach(this::relocate);
        decoded = new AtomicReferenceArray<>(code.length / XeEncoder.COMPACT_BYTES);
    }

    /** Code has no other addresses than those of the strings of {@code printf}. */
    private void relocate(ElfRelocation relocation) {
        if (!(file.sectionOf(relocation.symbol()) instanceof ElfSection home
                && home.name().equals(Zebin.STRINGS))) {
            return;
        }
        long address = PrintedRecords.HOST_ADDRESS + relocation.symbol().value() + relocation.addend();
        int size = relocation.type() == Elf.R_ZE_SYM_ADDR ? Long.BYTES : Integer.BYTES;
        if (relocation.offset() < 0 || relocation.offset() > code.length - size) {
            throw new MalformedBinaryException("a relocation lies outside the code of '" + info.name() + "'");
        }
        ByteWriter.patch(
                code,
                (int) relocation.offset(),
                relocation.type() == Elf.R_ZE_SYM_ADDR_32_HI ? address >>> Integer.SIZE : address,
                size);
    }

    public KernelInfo info() {
        return info;
    }

    Signature signature() {
        List<Parameter> parameters = new ArrayList<>();
        for (KernelInfo.ParameterInfo parameter : info.parameters()) {
            parameters.add(new Parameter(parameter.name(), parameter.type(), kindOf(parameter), parameter.size()));
        }
        List<Integer> sizes = info.requiredGroup();
        Extent required = sizes.isEmpty() ? null : new Extent(sizes.get(0), sizes.get(1), sizes.get(2));
        return new Signature(info.name(), parameters, required, XeGpu.MAXIMUM_GROUP_SIZE);
    }

    private static Parameter.Kind kindOf(KernelInfo.ParameterInfo parameter) {
        if (parameter.type().matches("image\\dd\\w*_t")) {
            return Parameter.Kind.IMAGE;
        }
        if (parameter.type().equals("sampler_t")) {
            return Parameter.Kind.SAMPLER;
        }
        return switch (parameter.addressQualifier()) {
            case "__global", "__constant" -> Parameter.Kind.BUFFER;
            case "__local" -> Parameter.Kind.LOCAL;
            default -> Parameter.Kind.VALUE;
        };
    }

    public CheckedInstruction at(int address) {
        int index = address / XeEncoder.COMPACT_BYTES;
        if (address < 0 || address % XeEncoder.COMPACT_BYTES != 0 || index >= decoded.length()) {
            throw new Fault(Fault.Kind.TRAP, "the thread left its code");
        }
        CheckedInstruction known = decoded.get(index);
        if (known == null) {
            known = CheckedInstruction.of(decode(address), address, info.registers());
            decoded.set(index, known);
        }
        return known;
    }

    private XeInstruction decode(int address) {
        ByteReader in = new ByteReader(code, "the code of '" + info.name() + "'");
        in.seek(address);
        return new XeDecoder().read(in);
    }

    /** Where an instruction is, and what, for a report. */
    public String describe(int address) {
        String place = info.name() + "+0x" + Integer.toHexString(address);
        String source = LineLookup.find(file, section, address);
        try {
            place += " (" + XePrinter.print(decode(address), address) + ")";
        } catch (MalformedBinaryException _) {
            // There is no instruction to show, which is what the report is about.
        }
        return source == null ? place : source + ": " + place;
    }
}
