package dev.wavesmith.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
import dev.wavesmith.amdgpu.isa.descriptor.MetadataNote;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfRelocation;
import dev.wavesmith.binary.elf.ElfSymbol;
import dev.wavesmith.testkit.Judges;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodeObjectTest {
    /** Reaches a constant directly, a variable through the GOT, and a function through a table of addresses. */
    private static final String LINKED = """
            @primes = internal addrspace(4) constant [4 x i32] [i32 2, i32 3, i32 5, i32 7]
            @scale = addrspace(1) global i32 100
            @steps = internal addrspace(1) global ptr @scaled

            define internal i32 @scaled(i32 %x) noinline {
              %scale = load i32, ptr addrspace(1) @scale
              %product = mul i32 %x, %scale
              ret i32 %product
            }

            define amdgpu_kernel void @main(ptr addrspace(1) %out) {
              %lane = call i32 @llvm.amdgcn.workitem.id.x()
              %at = getelementptr i32, ptr addrspace(4) @primes, i32 %lane
              %prime = load i32, ptr addrspace(4) %at
              %step = load ptr, ptr addrspace(1) @steps
              %result = call i32 %step(i32 %prime)
              %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
              store i32 %result, ptr addrspace(1) %slot
              ret void
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"gfx700", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"})
    void ourLinkerAgreesWithLld(String gpu) throws IOException {
        assumeTrue(Judges.has("ld.lld-22"));
        Path object = Files.write(folder.resolve("main.o"), compile(LINKED, gpu, OutputKind.OBJECT));
        Judges.output("", "ld.lld-22", "-shared", object, "-o", folder.resolve("main.so"));
        byte[] theirs = Files.readAllBytes(folder.resolve("main.so"));
        byte[] ours = compile(LINKED, gpu, OutputKind.EXECUTABLE);
        ElfFile relocatable = ElfFile.read(Files.readAllBytes(object));
        List<ElfRelocation> relocations = relocatable.relocations(relocatable.section(".text"));

        assertEquals(ElfFile.read(theirs).target(), ElfFile.read(ours).target());
        assertEquals(MetadataNote.read(ElfFile.read(theirs)), MetadataNote.read(ElfFile.read(ours)));
        assertArrayEquals(descriptor(theirs), descriptor(ours));
        assertArrayEquals(codeWithoutDistances(theirs, relocations), codeWithoutDistances(ours, relocations));
        assertArrayEquals(new int[] {200, 300, 500, 700}, run(theirs));
        assertArrayEquals(new int[] {200, 300, 500, 700}, run(ours));
    }

    /** A loop of over 128 KiB, inside a branch that some lanes skip. */
    @ParameterizedTest
    @ValueSource(strings = {"gfx900", "gfx1200"})
    void branchesReachAnyDistance(String gpu) throws IOException {
        String text = """
                define amdgpu_kernel void @main(ptr addrspace(1) %out) {
                entry:
                  %lane = call i32 @llvm.amdgcn.workitem.id.x()
                  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
                  %runs = icmp ne i32 %lane, 1
                  br i1 %runs, label %loop, label %exit
                loop:
                  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
                  %next = add i32 %i, 1
                BODY
                  %again = icmp ult i32 %next, 3
                  br i1 %again, label %loop, label %exit
                exit:
                  ret void
                }
                """.replace("BODY", "store volatile i32 %next, ptr addrspace(1) %slot\n".repeat(17_000));
        byte[] codeObject = compile(text, gpu, OutputKind.EXECUTABLE);
        assertArrayEquals(new int[] {3, 0, 3, 3}, run(codeObject));

        assumeTrue(Judges.has("llvm-mc-22"));
        String assembly = new String(compile(text, gpu, OutputKind.ASSEMBLY), StandardCharsets.UTF_8);
        assertTrue(assembly.contains("s_setpc_b64"));
        Path object = folder.resolve("main.o");
        Judges.output(
                assembly, "llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=" + gpu, "-filetype=obj", "-o", object);
        assertArrayEquals(
                codeWithoutDistances(Files.readAllBytes(object), List.of()),
                codeWithoutDistances(codeObject, List.of()));
    }

    private static byte[] compile(String text, String gpu, OutputKind kind) {
        return Compilation.of(
                        SourceFile.of("main.ll", text),
                        CompileOptions.forTarget(gpu).withOutput(kind))
                .bytes();
    }

    /** The descriptor without the distance to its code, which must be right for this file. */
    private static byte[] descriptor(byte[] codeObject) {
        ElfFile file = ElfFile.read(codeObject);
        ElfSymbol symbol = file.symbol("main.kd");
        KernelDescriptor descriptor = KernelDescriptor.read(file.contents(symbol));
        assertEquals(file.symbol("main").value() - symbol.value(), descriptor.get(Field.KERNEL_CODE_ENTRY_BYTE_OFFSET));
        descriptor.set(Field.KERNEL_CODE_ENTRY_BYTE_OFFSET, 0);
        return descriptor.toBytes();
    }

    /** The two linkers put the sections at different addresses, so running the code has to check the distances. */
    private static byte[] codeWithoutDistances(byte[] linked, List<ElfRelocation> relocations) {
        ElfFile file = ElfFile.read(linked);
        byte[] code = file.contents(file.section(".text"));
        for (ElfRelocation relocation : relocations) {
            Arrays.fill(code, (int) relocation.offset(), (int) relocation.offset() + Integer.BYTES, (byte) 0);
        }
        return code;
    }

    private static int[] run(byte[] codeObject) {
        int[] results = new int[4];
        byte[] buffer = new byte[results.length * Integer.BYTES];
        try (Executable executable = Executable.load("main", codeObject, RunOptions.defaults())) {
            executable.run(
                    KernelLaunch.of("main", results.length).withArguments(List.of(KernelArgument.buffer(buffer))));
        }
        ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(results);
        return results;
    }
}
