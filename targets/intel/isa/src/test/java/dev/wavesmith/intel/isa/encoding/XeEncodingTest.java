package dev.wavesmith.intel.isa.encoding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.syntax.XeListing;
import dev.wavesmith.intel.isa.syntax.XePrinter;
import java.util.HexFormat;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XeEncodingTest {
    private static XeInstruction decode(byte[] bytes) {
        return new XeDecoder().read(new ByteReader(bytes, "an instruction"));
    }

    private static byte[] encode(XeInstruction instruction) {
        ByteWriter out = new ByteWriter();
        new XeEncoder().write(instruction, out);
        return out.toByteArray();
    }

    /** The bytes are what iga64 makes of the text. */
    @ParameterizedTest
    @CsvSource(delimiterString = " # ", textBlock = """
        6100102c47001000                 # (W) mov (16|M0) r71.0<1>:ud r0.0<1;1,0>:ud {Compacted}
        401910027007050e04060001040c3000 # add (16|M16) r14.0<1>:q r6.0<0;1,0>:q r12.0<4;1,0>:uw {I@1}
        400084a051511000                 # (W) add (1|M0) r81.0<1>:q r81.0<0;1,0>:q 1:w {Compacted}
        40411200a4ba05020403100a0000803f # add (16|M0) (sat)r2.0<1>:f -(abs)r3.0<1;1,0>:f 0x3F800000:f {@2,$1.src}
        610000807047650298badcfe10325476 # (W) mov (1|M0) r2.3<1>:q -81985529216486896:q
        702357146086010014130055fefffeff # (~f1.0) cmp (32|M0) (lt)f1.0 null<1>:d r19.1<0;1,0>:d -2:w {A@1,$3.dst}
        5b111c2004060a08                 # mad (32|M0) r4.0<1>:f r6.0<1;0>:f r8.0<1;0>:f r10.0<1>:f {Compacted,F@1}
        5b0000802082047f247f0101047f8000 # (W) mad (1|M0) r127.0<1>:ud r127.2<0;0>:ud r127.0<0;0>:uw 0x80:uw
        6b00140028020406045e82d28402051b # bfn.0xD8 (32|M0) r6.0<1>:ud r94.0<1;0>:ud r2.8<0;0>:ud r27.0<1>:ud
        61001000600605111000710000000000 # mov (16|M0) r17.0<1>:d r[a0.0,8]<1,0>:d
        64000080200201310030000000000000 # (W) not (1|M0) f1.0<1>:ud f0.0<0;1,0>:ud
        3800b000b00b0554444010eb443e1000 # math.invm (16|M0) (eo)f2.1 r84.mme0:df r64.nomme:df r62.nomme:df
        5d221000b00b14064544830b453e0554 # madm (16|M0) r6.mme2:df r68.nomme:df -r62.nomme:df r84.mme0:df {L@2}
        312f150080000000244308fb141b0000 # send.ugm (32|M0) null r67 r27:2 0x8000 0x08000584 {A@1,$15}
        31cc14008000462f0c18f82124236003 # send.smpl (32|M0) r47 r24 r35:4 a0.0 0x028D80FC {ExBSO,$12}
        31c20080002216600d5c00fa00003884 # (W) send.ugm (1|M0) r96 r92 null:0 0x81200000:a0.2 0x4220E500 {$2}
        31210280040000000c7f203000000000 # (W) send.gtwy (1|M0) null r127 null:0 0x0 0x02000010 {EOT,F@1,$1}
        01828c3c00001000                 # sync.nop null {Compacted,$2.dst}
        01000000004201000000002012000000 # sync.allrd ($1,$4)
        2e00540402c000000000000010000000 # (f1.0) goto.b (32|M0) L16 L0
        20000084004000000000000010000000 # (W&f0.0) jmpi L16
        2d001000000000004404000000000000 # ret (16|M0) r4.4
        5983ac230810191d                 # dpas.8x8 (16|M0) r8:f r16:f r29:hf r25.0:hf {Atomic,Compacted,$3.dst}
        594111006006070800005004041d4419 # dpas.8x1 (16|M0) r8:d null:d r29:s4 r25.32:u4 {@2,$1}
        59c11000a00a070804080505041d8419 # dpas.8x2 (16|M0) r8:f r8:f r29:bf r25.16:bf {$1}
        """)
    void agreesWithIntelsAssembler(String bytes, String text) {
        XeInstruction instruction = decode(HexFormat.of().parseHex(bytes));
        assertEquals(text, XePrinter.print(instruction, 0));
        assertEquals(bytes, HexFormat.of().formatHex(encode(instruction)));
    }

    @Test
    void anyBytesAreListedOrUnknown() {
        byte[] code = new byte[1 << 16];
        new SplittableRandom(1).nextBytes(code);
        StringBuilder listing = new StringBuilder();
        XeListing.append(code, true, listing);
        assertTrue(listing.indexOf("<unknown>") >= 0 && listing.indexOf("mov (") >= 0);
    }
}
