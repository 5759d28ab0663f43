package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.run.device.Printf;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** {@code printf}, which prints at once. */
final class PrintFunction {
    private PrintFunction() {}

    static Action of(DataLayout layout) {
        return Action.raw(x -> {
            String format = new String(string(x, 0), StandardCharsets.UTF_8);
            List<Boolean> strings = Printf.takesStrings(format);
            List<byte[]> arguments = new ArrayList<>();
            for (int index = 1; index < x.count() && index <= strings.size(); index++) {
                boolean isString =
                        strings.get(index - 1) && x.register(index).type().isPointer();
                arguments.add(isString ? string(x, index) : bytes(x, index, layout));
            }
            x.item().run().print(Printf.format(format, arguments));
            x.clear(false);
        });
    }

    private static byte[] string(Operands x, int index) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (long address = x.address(index); ; address++) {
            int character = (int) x.item().memory().load(address, 1, false).get(0, Byte.SIZE);
            if (character == 0) {
                return text.toByteArray();
            }
            text.write(character);
        }
    }

    private static byte[] bytes(Operands x, int index, DataLayout layout) {
        byte[] bytes = new byte[(int) layout.allocationSize(x.register(index).type())];
        ValueBytes packed = x.item().memory().buffer(bytes.length, false);
        x.register(index).pack(x.frame(), packed, 0);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) packed.get((long) i * Byte.SIZE, Byte.SIZE);
        }
        return bytes;
    }
}
