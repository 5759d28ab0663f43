package dev.wavesmith.intel.emulator.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.intel.isa.zebin.PrintedType;
import dev.wavesmith.run.device.Printf;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The buffer for {@code printf}, and the strings on the host that its records point to. */
final class PrintedRecords {
    /** Where the host has the strings. Both halves matter, and no kernel can reach it. */
    static final long HOST_ADDRESS = 0x7f12_3456_0000L;

    private static final int MOST_LANES = 16;

    private final ByteStorage buffer = new ByteStorage(PrintedType.BUFFER_BYTES);
    private final byte[] strings;

    PrintedRecords(byte[] strings) {
        this.strings = strings;
        buffer.store(0, Integer.BYTES, Integer.BYTES);
    }

    ByteStorage buffer() {
        return buffer;
    }

    /** Gives the text of each record, up to the first that had no room. */
    void print(Consumer<String> output) {
        long end = Math.min(buffer.load(0, Integer.BYTES), PrintedType.BUFFER_BYTES);
        ByteReader in = new ByteReader(buffer.array(), "the buffer of printf");
        in.skip(Integer.BYTES);
        while (in.position() + Long.BYTES <= end
                && (int) buffer.load(in.position(), Integer.BYTES) != PrintedType.END) {
            String format = string(in.i64());
            List<byte[]> arguments = new ArrayList<>();
            for (int count = Printf.takesStrings(format).size(); count > 0; count--) {
                PrintedType type = PrintedType.of(in.unsigned(Integer.BYTES));
                if (type != PrintedType.MISSING) {
                    arguments.add(type == PrintedType.STRING ? string(in.i64()).getBytes(UTF_8) : lanes(type, in));
                }
            }
            output.accept(Printf.format(format, arguments));
        }
    }

    /** As they would lie in memory, where three take the room of four. */
    private static byte[] lanes(PrintedType type, ByteReader in) {
        int lanes = type.isVector() ? (int) Math.min(in.unsigned(Integer.BYTES), MOST_LANES) : 1;
        ByteStorage bytes = new ByteStorage((lanes == 3 ? 4 : lanes) * type.bytes());
        for (int lane = 0; lane < lanes; lane++) {
            bytes.store((long) lane * type.bytes(), type.bytes(), in.unsigned(type.bytes()));
        }
        in.skip((long) lanes * Math.max(Integer.BYTES - type.bytes(), 0));
        return bytes.array();
    }

    private String string(long address) {
        long start = address - HOST_ADDRESS;
        if (start < 0 || start >= strings.length) {
            throw new Fault(Fault.Kind.OUT_OF_BOUNDS, "a record of printf points to none of the program's strings");
        }
        int end = (int) start;
        while (end < strings.length && strings[end] != 0) {
            end++;
        }
        return new String(strings, (int) start, end - (int) start, UTF_8);
    }
}
