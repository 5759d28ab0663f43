package dev.wavesmith.amdgpu.isa;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.testkit.Judges;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

class TargetTest {
    private static final int ELF_FLAGS_OFFSET = 48;

    @Test
    void readsModesFromIdsAndAttributes() {
        assertEquals(
                "gfx906:sramecc+:xnack-",
                Target.parse("gfx906:xnack-", "+sramecc,+dpp").id());
        assertEquals("gfx1100", Target.parse("gfx1100", "+xnack").id());
        assertEquals(32, Target.parse("gfx1030", "").waveSize());
        assertEquals(
                64, Target.parse("gfx1030", "-wavefrontsize32,+wavefrontsize64").waveSize());
    }

    @Test
    void refusesWhatNoGpuIs() {
        assertEquals(
                "unknown GPU 'gfx1100x'; did you mean 'gfx1100'?",
                assertThrows(CompileException.class, () -> Target.parse("gfx1100x", ""))
                        .diagnostic()
                        .message());
        assertThrows(CompileException.class, () -> Target.parse("gfx1300", ""));
        assertThrows(CompileException.class, () -> Target.parse("gfx900", "+wavefrontsize32"));
    }

    @Test
    void occupancyFollowsTheRegisterFile() {
        assertEquals(3, Target.of(Gpu.GFX900).occupancyWithVgprs(65));
        assertEquals(16, Target.of(Gpu.GFX1100).occupancyWithVgprs(96));
        assertEquals(96, Target.of(Gpu.GFX1100).vgprsAtOccupancy(16));
        assertEquals(64, Target.of(Gpu.GFX1102).vgprsAtOccupancy(16));
    }

    @Test
    void everyGpuHasTheAssemblersElfFlags() {
        assumeTrue(Judges.has("llvm-mc-22"));
        for (Gpu gpu : Gpu.values()) {
            byte[] object = Judges.run(
                            new byte[0], "llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=" + gpu, "-filetype=obj")
                    .out();
            int flags = ByteBuffer.wrap(object).order(ByteOrder.LITTLE_ENDIAN).getInt(ELF_FLAGS_OFFSET);
            assertEquals(flags, Target.of(gpu).elfFlags(), gpu.toString());
            assertEquals(Target.of(gpu), Target.fromElfFlags(flags));
        }
    }
}
