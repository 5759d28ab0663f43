package dev.wavesmith.optimizer;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.optimizer.analysis.EarlierWrites;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

final class EarlierWritesTest {
    private static final String LOAD = "%value = load i32, ptr addrspace(1) %in\n";
    private static final String STORE = "store i32 0, ptr addrspace(1) %out\n";
    private static final String BARRIER =
            "fence syncscope(\"workgroup\") seq_cst\ncall void @llvm.amdgcn.s.barrier()\n";

    @Test
    void onlyAnEarlierStoreCounts() {
        assertTrue(isWritten(STORE + LOAD));
        assertFalse(isWritten(LOAD + STORE));
    }

    @Test
    void aLaterStoreInTheSameLoopCounts() {
        assertTrue(isWritten("br label %loop\nloop:\n" + LOAD + STORE + "br i1 %c, label %loop, label %exit\nexit:\n"));
    }

    @Test
    void otherMemoryDoesNotCount() {
        assertFalse(isWritten(
                "store i32 0, ptr addrspace(1) %own\nstore i32 0, ptr addrspace(3) %tile\n" + BARRIER + LOAD));
    }

    @Test
    void synchronizationRevealsTheStoresOfOthers() {
        assertTrue(isWritten(BARRIER + LOAD + STORE));
        assertTrue(isWritten("fence acquire\n" + LOAD));
    }

    private static boolean isWritten(String body) {
        String text = """
                target triple = "amdgcn-amd-amdhsa"
                define amdgpu_kernel void @kernel(ptr addrspace(1) %in, ptr addrspace(1) %out,
                    ptr addrspace(1) noalias %own, ptr addrspace(3) %tile, i1 %c) {
                """ + body + "ret void\n}";
        SourceFile source = new SourceFile("kernel.ll", text.getBytes(StandardCharsets.UTF_8));
        Function kernel = new IrReader(source).read().definitions().getFirst();
        Instruction load = kernel.instructions().stream()
                .filter(instruction -> instruction.name().equals("value"))
                .findFirst()
                .orElseThrow();
        return new EarlierWrites(kernel, new TargetModel() {
                    @Override
                    public boolean isBarrier(Instruction instruction) {
                        return instruction.is(Intrinsic.AMDGCN_S_BARRIER);
                    }

                    @Override
                    public boolean liesWithinGroup(String syncScope) {
                        return syncScope.equals("workgroup");
                    }
                })
                .mayBeWrittenBefore(load);
    }
}
