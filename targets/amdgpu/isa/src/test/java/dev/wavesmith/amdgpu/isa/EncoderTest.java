package dev.wavesmith.amdgpu.isa;

import static dev.wavesmith.amdgpu.isa.Register.sgpr;
import static dev.wavesmith.amdgpu.isa.Register.vgpr;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.amdgpu.isa.encoding.DecodedInstruction;
import dev.wavesmith.amdgpu.isa.encoding.Decoder;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import dev.wavesmith.amdgpu.isa.encoding.EncodingException;
import dev.wavesmith.amdgpu.isa.encoding.Fixup;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the encoder must refuse, and what {@link InstructionTableTest} cannot ask the assembler about. */
class EncoderTest {
    private final Encoder gfx7 = new Encoder(Target.of(Gpu.GFX700));
    private final Encoder gfx9 = new Encoder(Target.of(Gpu.GFX900));
    private final Encoder gfx11 = new Encoder(Target.of(Gpu.GFX1100));

    private static GpuInstruction add(Encoding encoding, GpuOperand first, GpuOperand second) {
        return GpuInstruction.of(GpuOpcode.V_ADD_F32, encoding, vgpr(0), first, second);
    }

    @Test
    void saysWhatItCannotEncodeAndWhy() {
        EncodingException refusal =
                assertThrows(EncodingException.class, () -> gfx9.encode(add(Encoding.E32, vgpr(1), sgpr(2))));
        assertEquals(
                "cannot encode 'v_add_f32_e32 v0, v1, s2' for gfx900: this encoding needs a VGPR there",
                refusal.getMessage());
    }

    @Test
    void keepsToTheConstantBus() {
        assertTrue(gfx9.canEncode(add(Encoding.E64, sgpr(1), sgpr(1))));
        assertFalse(gfx9.canEncode(add(Encoding.E64, sgpr(1), sgpr(2))));
        assertTrue(gfx11.canEncode(add(Encoding.E64, sgpr(1), sgpr(2))));
        assertFalse(gfx11.canEncode(
                GpuInstruction.of(GpuOpcode.V_LSHLREV_B64, Encoding.E64, vgpr(0, 2), sgpr(0), sgpr(2, 2))));
    }

    @Test
    void takesOneLiteralWhereThereIsRoom() {
        assertFalse(gfx9.canEncode(add(Encoding.E64, Immediate.of(1000), vgpr(1))));
        assertTrue(gfx11.canEncode(add(Encoding.E64, Immediate.of(1000), Immediate.of(1000))));
        assertFalse(gfx11.canEncode(add(Encoding.E64, Immediate.of(1000), Immediate.of(1001))));
    }

    @Test
    void refusesConstantsThatALiteralWouldChange() {
        GpuOperand tenth = Immediate.of(Double.doubleToLongBits(0.1));
        assertFalse(gfx9.canEncode(GpuInstruction.of(GpuOpcode.V_RCP_F64, Encoding.E32, vgpr(0, 2), tenth)));
        assertFalse(gfx9.canEncode(GpuInstruction.of(GpuOpcode.S_MOV_B64, sgpr(0, 2), Immediate.of(-100))));
        assertTrue(gfx9.canEncode(GpuInstruction.of(GpuOpcode.S_MOV_B64, sgpr(0, 2), Immediate.of(0xffff_ff9cL))));
    }

    @Test
    void refusesMisalignedAndMissingRegisters() {
        assertFalse(gfx9.canEncode(GpuInstruction.of(GpuOpcode.S_MOV_B64, sgpr(1, 2), Register.EXEC)));
        assertFalse(gfx9.canEncode(GpuInstruction.of(GpuOpcode.S_MOV_B32, sgpr(102), sgpr(0))));
        assertFalse(gfx9.canEncode(GpuInstruction.of(GpuOpcode.S_MOV_B32, Register.NULL, sgpr(0))));
    }

    @Test
    void refusesFieldsThatWouldBeLost() {
        assertFalse(gfx9.canEncode(add(Encoding.E32, vgpr(1), vgpr(2)).with(Field.NEG, 1)));
        GpuInstruction load = GpuInstruction.of(GpuOpcode.S_LOAD_B32, sgpr(0), sgpr(0, 2), Off.OFF);
        assertFalse(gfx7.canEncode(load.with(Field.OFFSET, 2)));
        assertFalse(gfx9.canEncode(load.with(Field.OFFSET, 1 << 20)));
        assertFalse(gfx9.canEncode(load.with(Field.DLC, 1)));
    }

    @Test
    void anAtomicHasAResultExactlyIfItAsksForOne() {
        GpuInstruction atomic = GpuInstruction.of(GpuOpcode.FLAT_ATOMIC_ADD_U32, vgpr(0), vgpr(2, 2), vgpr(1));
        assertFalse(gfx9.canEncode(atomic));
        assertTrue(gfx9.canEncode(atomic.with(Field.GLC, 1)));
    }

    @Test
    void aPairNeedsDifferentBanks() {
        GpuInstruction x = add(Encoding.E32, vgpr(4), vgpr(5));
        assertTrue(gfx11.canEncode(
                GpuInstruction.dual(x, GpuInstruction.of(GpuOpcode.V_MOV_B32, Encoding.E32, vgpr(1), vgpr(9)))));
        assertFalse(gfx11.canEncode(
                GpuInstruction.dual(x, GpuInstruction.of(GpuOpcode.V_MOV_B32, Encoding.E32, vgpr(1), vgpr(8)))));
        assertFalse(gfx11.canEncode(
                GpuInstruction.dual(x, GpuInstruction.of(GpuOpcode.V_MOV_B32, Encoding.E32, vgpr(2), vgpr(9)))));
    }

    @Test
    void leavesAddressesToFixups() {
        SymbolReference symbol = new SymbolReference("f", SymbolReference.Kind.REL32_LO, 4);
        GpuInstruction add = GpuInstruction.of(GpuOpcode.S_ADD_U32, sgpr(4), sgpr(4), symbol);
        assertArrayEquals(new int[] {0x8004ff04, 0}, gfx9.encode(add).words());
        assertEquals(new Fixup(4, symbol), gfx9.encode(add).fixup());
        assertEquals("s_add_u32 s4, s4, f@rel32@lo+4", new Printer(Target.of(Gpu.GFX900)).print(add));
        Label label = new Label(".LBB0_1");
        assertEquals(
                new Fixup(0, label),
                gfx9.encode(GpuInstruction.of(GpuOpcode.S_BRANCH, label)).fixup());
    }

    @Test
    void theDecoderStopsAtTheEndOfTheCode() {
        byte[] moveWithoutItsLiteral = {(byte) 0xff, 0x02, 0x00, 0x7e};
        assertNull(new Decoder(Target.of(Gpu.GFX900)).decode(ByteBuffer.wrap(moveWithoutItsLiteral), 0));
    }

    @Test
    void anyBytesDecodeToSomethingPrintableOrToNothing() {
        byte[] bytes = new byte[200_000];
        new Random(1).nextBytes(bytes);
        for (Gpu gpu : new Gpu[] {Gpu.GFX700, Gpu.GFX900, Gpu.GFX1030, Gpu.GFX1100}) {
            Decoder decoder = new Decoder(Target.of(gpu));
            Printer printer = new Printer(Target.of(gpu));
            for (int offset = 0; offset < bytes.length; offset += Integer.BYTES) {
                DecodedInstruction decoded = decoder.decode(ByteBuffer.wrap(bytes), offset);
                if (decoded != null) {
                    assertTrue(offset + decoded.size() <= bytes.length);
                    assertFalse(printer.print(decoded.instruction()).isEmpty());
                }
            }
        }
    }
}
