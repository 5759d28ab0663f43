package dev.wavesmith.amdgpu.emulator;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DamagedCodeObjectTest {
    private static final String BODY = """
            s_load_dwordx2 s[4:5], s[0:1], 0
            v_lshlrev_b32 v1, 2, v0
            s_nop 1
            v_add_f32 v2, v0, v1 row_shr:1
            v_pk_add_u16 v3, v2, v1
            s_waitcnt lgkmcnt(0)
            ds_write_b32 v1, v3
            s_mov_b32 s6, s4
            global_store_dword v1, v0, s[4:5]
            """;

    /** Whatever the bytes, the outcome is a finished run or a fault, never another exception. */
    @Test
    void damageEndsInAFault() {
        assumeTrue(Assembly.isAvailable());
        Random random = new Random(1);
        for (Gpu gpu : List.of(Gpu.GFX900, Gpu.GFX1100)) {
            byte[] whole = Assembly.link(Target.of(gpu), List.of(BODY));
            assertTrue(runs(whole));
            int text = (int)
                    Objects.requireNonNull(ElfFile.read(whole).section(".text")).offset();
            int faults = 0;
            for (int trial = 0; trial < Integer.getInteger("trials", 2000); trial++) {
                byte[] damaged = whole.clone();
                for (int count = 0; count < 3; count++) {
                    int place = trial % 2 == 0
                            ? random.nextInt(damaged.length)
                            : text + random.nextInt(8) + trial / 2 % 13 * 4;
                    damaged[place] = (byte) random.nextInt();
                }
                faults += runs(damaged) ? 0 : 1;
            }
            assertTrue(faults > 0);
        }
    }

    private static boolean runs(byte[] code) {
        try {
            Emulator emulator = Emulator.load(code, new RunLimits(100, 1));
            Signature kernel = emulator.kernel(Assembly.kernelName(0));
            List<LaunchArgument> arguments = List.of(new LaunchArgument.Buffer(new ByteStorage(64)));
            kernel.check(arguments);
            emulator.run(kernel, Launch.of(kernel, 1, new Extent(4, 1, 1), null, Extent.ZERO), arguments);
            return true;
        } catch (Fault _) {
            return false;
        }
    }
}
