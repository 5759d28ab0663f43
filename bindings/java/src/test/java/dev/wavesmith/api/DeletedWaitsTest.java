package dev.wavesmith.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.testkit.Judges;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The emulator of Xe2 objects when a wait is deleted from code that it accepts. */
class DeletedWaitsTest {
    private static final SourceFile KERNEL = SourceFile.of("k.ll", """
        target triple = "spirv64-unknown-unknown"
        define spir_kernel void @k(ptr addrspace(1) %x) {
          %id = call i64 @_Z13get_global_idj(i32 0)
          %at = getelementptr float, ptr addrspace(1) %x, i64 %id
          %old = load float, ptr addrspace(1) %at, align 4
          %whole = fptosi float %old to i32
          %odd = or i32 %whole, 1
          %real = sitofp i32 %odd to float
          %root = call afn float @llvm.sqrt.f32(float %real)
          %new = fadd float %root, %old
          store float %new, ptr addrspace(1) %at, align 4
          ret void
        }
        declare i64 @_Z13get_global_idj(i32)
        """);

    private static final int SEND = 49;
    private static final int COMPACTED = 1 << 29;
    private static final int WAIT_SHIFT = 8;
    private static final int WAIT_BITS = 0x3ff;
    private static final int SETS_TOKEN = 0xc0;

    private static byte[] compile(String target) {
        return Compilation.of(KERNEL, CompileOptions.forTarget(target)).bytes();
    }

    /** Intel's compiler is an optional judge, so without it this is no skipped test. */
    @Test
    void fromOurCodeAndIntels(@TempDir Path folder) throws IOException {
        deleteEach(compile("bmg"));
        if (!Judges.has("ocloc")) {
            return;
        }
        Path spirv = Files.write(folder.resolve("k.spv"), compile("spirv64"));
        Path zebin = folder.resolve("k.bin");
        Judges.output("", "ocloc", "compile", "-q", "-spirv_input", "-file", spirv, "-device", "bmg", "-o", zebin);
        deleteEach(Files.readAllBytes(zebin));
    }

    /** Some waits only serve another path, or repeat one that is implied, so not every deletion can show. */
    private static void deleteEach(byte[] zebin) {
        assertEquals("", complaint(zebin));
        ElfSection text = ElfFile.read(zebin).section(".text.k");
        int waits = 0;
        int missed = 0;
        for (int at = (int) text.offset(); at < text.offset() + text.size(); ) {
            ByteBuffer copy = ByteBuffer.wrap(zebin.clone()).order(ByteOrder.LITTLE_ENDIAN);
            int word = copy.getInt(at);
            int wait = word >> WAIT_SHIFT & WAIT_BITS;
            int left = (word & 0x7f) == SEND ? SETS_TOKEN | (wait & 0x1f) : 0;
            if (wait != left) {
                waits++;
                missed += complaint(copy.putInt(at, word ^ (wait ^ left) << WAIT_SHIFT)
                                        .array())
                                .contains("missing wait")
                        ? 1
                        : 0;
            }
            at += (word & COMPACTED) != 0 ? 8 : 16;
        }
        assertTrue(missed >= 10 && 3 * missed >= 2 * waits, missed + " of " + waits + " waits were missed");
    }

    private static String complaint(byte[] zebin) {
        try (Executable program = Executable.load("k.bin", zebin, RunOptions.defaults())) {
            program.run(KernelLaunch.of("k", 40).withArguments(List.of(KernelArgument.buffer(new byte[160]))));
            return "";
        } catch (RunException e) {
            return e.getMessage();
        }
    }
}
