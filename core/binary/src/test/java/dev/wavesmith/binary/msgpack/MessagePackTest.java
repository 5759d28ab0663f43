package dev.wavesmith.binary.msgpack;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.wavesmith.binary.MalformedBinaryException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class MessagePackTest {
    private static void assertEncoding(String hex, Node node) {
        assertEquals(hex, HexFormat.of().formatHex(MessagePack.write(node)));
        assertEquals(node, MessagePack.read(HexFormat.of().parseHex(hex)));
    }

    @Test
    void integersTakeTheirShortestForm() {
        assertEncoding("7f", new Node.Int(127));
        assertEncoding("cc80", new Node.Int(128));
        assertEncoding("cd0100", new Node.Int(256));
        assertEncoding("ceffffffff", new Node.Int(0xffffffffL));
        assertEncoding("cf0000000100000000", new Node.Int(1L << 32));
        assertEncoding("cfffffffffffffffff", Node.Int.unsigned(-1));
        assertEncoding("e0", new Node.Int(-32));
        assertEncoding("d0df", new Node.Int(-33));
        assertEncoding("d1ff7f", new Node.Int(-129));
        assertEncoding("d38000000000000000", new Node.Int(Long.MIN_VALUE));
    }

    @Test
    void longStringsAndArraysGetALengthField() {
        assertEncoding("bf" + "61".repeat(31), new Node.Text("a".repeat(31)));
        assertEncoding("d920" + "61".repeat(32), new Node.Text("a".repeat(32)));
        assertEncoding("da0100" + "61".repeat(256), new Node.Text("a".repeat(256)));
        assertEncoding("dc0010" + "c0".repeat(16), new Node.Array(Collections.nCopies(16, new Node.Nil())));
    }

    @Test
    void keysAreSorted() {
        Node.Mapping map = new Node.Mapping();
        map.put("b", true);
        map.put("a", new Node.Array(List.of(new Node.Real(1))));
        map.entries().put(new Node.Int(7), new Node.Bool(false));
        assertEncoding("83" + "07c2" + "a16191cb3ff0000000000000" + "a162c3", map);
    }

    @Test
    void rejectsBadDocuments() {
        for (String hex : List.of("", "92c0", "ddffffffff", "dbffffffff", "c1", "91".repeat(100_000), "81c0c0")) {
            assertThrows(
                    MalformedBinaryException.class,
                    () -> MessagePack.read(HexFormat.of().parseHex(hex)));
        }
    }
}
