package dev.wavesmith.intel.compiler.emit;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.ObjectFile;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.Section;
import dev.wavesmith.intel.compiler.abi.KernelParameters;
import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction.Option;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.encoding.XeEncoder;
import dev.wavesmith.intel.isa.syntax.XeListing;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.intel.isa.zebin.Zebin;
import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A kernel as bytes. Every instruction that has a short form takes it, unless the full one is needed as padding. */
public final class EncodedKernel {
    /** The hardware fetches so far past the last instruction. */
    private static final int PREFETCHED_BYTES = 128;

    /** A place in the code from which on it comes from a place in the source. */
    record Line(int offset, MetadataNode location) {}

    private final KernelCode code;
    private final ByteWriter bytes = new ByteWriter();
    private final List<Line> lines = new ArrayList<>();
    private final Map<Integer, KernelInstruction.AddressHalf> addresses = new LinkedHashMap<>();
    private final XeEncoder encoder = new XeEncoder();

    public EncodedKernel(KernelCode code) {
        this.code = code;
        List<KernelInstruction> all = new ArrayList<>();
        for (KernelBlock block : code.blocks()) {
            block.instructions().forEach(this::chooseForm);
            if (block == code.idLoader()) {
                // A thread may start after it.
                pad(block.instructions(), XeGpu.REGISTER_BYTES);
            }
            all.addAll(block == code.idLoader() ? List.of() : block.instructions());
        }
        pad(all, XeEncoder.FULL_BYTES);
        int offset = 0;
        for (KernelBlock block : code.blocks()) {
            block.setStart(offset);
            offset += size(block.instructions());
        }
        code.blocks().forEach(block -> block.instructions().forEach(this::write));
    }

    private void chooseForm(KernelInstruction instruction) {
        // Three sources have no code for rows two apart.
        for (int index = 0; index < 2 && instruction.opcode().form() == XeOpcode.Form.TERNARY; index++) {
            XeOperand source = instruction.source(index);
            if (source.rowStride() == 2) {
                instruction.setSource(
                        index,
                        new XeOperand(
                                source.file(),
                                source.number(),
                                source.offset(),
                                source.type(),
                                4,
                                2,
                                2,
                                source.negated(),
                                source.absolute(),
                                0));
            }
        }
        instruction.set(Option.COMPACTED, instruction.address() == null && encoder.hasShortForm(instruction));
    }

    private static int size(List<KernelInstruction> instructions) {
        int size = 0;
        for (KernelInstruction instruction : instructions) {
            size += instruction.has(Option.COMPACTED) ? XeEncoder.COMPACT_BYTES : XeEncoder.FULL_BYTES;
        }
        return size;
    }

    private static void pad(List<KernelInstruction> instructions, int alignment) {
        int missing = -size(instructions) & (alignment - 1);
        for (KernelInstruction instruction : instructions.reversed()) {
            if (missing > 0
                    && instruction.has(Option.COMPACTED)
                    && missing != XeEncoder.FULL_BYTES * (missing / XeEncoder.FULL_BYTES)) {
                instruction.set(Option.COMPACTED, false);
                missing -= XeEncoder.COMPACT_BYTES;
            }
        }
        for (; missing > 0; missing -= XeEncoder.FULL_BYTES) {
            instructions.add(new KernelInstruction(XeOpcode.NOP, 1, XeOperand.NULL));
        }
    }

    /** A join after which no channel waits names the next instruction. */
    private void write(KernelInstruction instruction) {
        int offset = bytes.size();
        instruction.setJump(
                instruction.jumpBlock() == null
                        ? XeEncoder.FULL_BYTES
                        : instruction.jumpBlock().start() - offset);
        instruction.setTarget(
                instruction.targetBlock() == null
                        ? 0
                        : instruction.targetBlock().start() - offset);
        if (instruction.origin() != null
                && instruction.origin().debugLocation() instanceof MetadataNode location
                && (lines.isEmpty() || lines.getLast().location != location)) {
            lines.add(new Line(offset, location));
        }
        encoder.write(instruction, bytes);
        if (instruction.address() != null) {
            // An immediate is the last dword.
            addresses.put(bytes.size() - Integer.BYTES, instruction.address());
        }
    }

    KernelCode code() {
        return code;
    }

    List<Line> lines() {
        return lines;
    }

    int size() {
        return bytes.size();
    }

    void appendTo(Section section, ObjectFile object) {
        addresses.forEach((offset, half) -> section.relocate(
                offset,
                half.isHigh() ? RelocationKind.ABS32_HI : RelocationKind.ABS32_LO,
                object.symbol(half.symbol()),
                0));
        section.contents().bytes(bytes);
        section.zeros(PREFETCHED_BYTES);
        section.align(XeGpu.REGISTER_BYTES);
    }

    void appendText(StringBuilder out) {
        out.append("// kernel ").append(code.name()).append('\n');
        XeListing.append(bytes.toByteArray(), false, out);
    }

    KernelInfo info() {
        KernelResources resources = code.resources();
        if (KernelParameters.requiredChannels(code.kernel()) != 0) {
            resources.need(KernelInfo.Need.SUB_GROUP_SIZE);
        }
        return new KernelInfo(
                code.name(),
                code.channels(),
                XeGpu.REGISTERS,
                Zebin.INLINE_BYTES,
                resources.localIds(),
                code.entry().start(),
                resources.localBytes(),
                resources.scratchBytes(),
                resources.spillBytes(),
                0,
                resources.needs(),
                KernelParameters.requiredGroup(code.kernel()),
                resources.payload(),
                resources.samplers(),
                code.kernel().arguments().stream()
                        .map(KernelParameters::describe)
                        .toList());
    }
}
