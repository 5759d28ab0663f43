package dev.wavesmith.intel.isa.syntax;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.encoding.XeDecoder;
import dev.wavesmith.intel.isa.zebin.Zebin;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.TreeMap;

/** Disassembles kernels. */
public final class XeListing {
    private XeListing() {}

    /** The listing of {@code llvm-objdump -d}, for the kernels with these names, or with none given for all. */
    public static String of(String fileName, ElfFile file, Set<String> names) {
        StringBuilder out = new StringBuilder("\n" + fileName + ":\tfile format elf64-intelgt\n");
        for (ElfSection section : file.sections()) {
            String name = Zebin.kernelOf(section);
            if (name != null && (names.isEmpty() || names.contains(name))) {
                out.append("\nDisassembly of section ").append(section.name()).append(":\n\n");
                out.append("0000000000000000 <").append(name).append(">:\n");
                append(file.contents(section), true, out);
            }
        }
        return out.toString();
    }

    /** Appends a line for each instruction and each label, but none for the zeros that follow the last. */
    public static void append(byte[] code, boolean showsBytes, StringBuilder out) {
        int end = code.length;
        while (end > 0 && code[end - 1] == 0) {
            end--;
        }
        ByteReader in = new ByteReader(code, "a kernel's code");
        XeDecoder decoder = new XeDecoder();
        TreeMap<Integer, String> lines = new TreeMap<>();
        Set<Integer> labels = new HashSet<>();
        while (in.position() < end) {
            int address = in.position();
            String text = "\t" + next(decoder, in, labels);
            String bytes = HexFormat.of().withUpperCase().formatHex(code, address, in.position());
            lines.put(address, showsBytes ? "%-100s // %08X: %s".formatted(text, address, bytes) : text);
        }
        lines.forEach((address, line) -> out.append(labels.contains(address) ? "L" + address + ":\n" : "")
                .append(line)
                .append('\n'));
    }

    private static String next(XeDecoder decoder, ByteReader in, Set<Integer> labels) {
        int address = in.position();
        try {
            XeInstruction instruction = decoder.read(in);
            if (instruction.opcode().isBranch() && instruction.sourceCount() == 0) {
                labels.add(address + instruction.jump());
                labels.add(address
                        + (instruction.opcode().form() == XeOpcode.Form.FORK
                                ? instruction.target()
                                : instruction.jump()));
            }
            return XePrinter.print(instruction, address);
        } catch (MalformedBinaryException _) {
            in.skip(in.position() == address ? in.remaining() : 0);
            return "<unknown>";
        }
    }
}
