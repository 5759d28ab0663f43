package dev.wavesmith.optimizer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.loop.UnrollLoops;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What hangs on a function's count of its changes. */
final class CachedAnalysesTest {
    private final Function function =
            IrReader.read(SourceFile.of("loop.ll", """
            define void @f(ptr %p) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              store volatile i32 %i, ptr %p
              %next = add i32 %i, 1
              %more = icmp ult i32 %next, 20000
              br i1 %more, label %loop, label %exit, !llvm.loop !0
            exit:
              ret void
            }
            !0 = distinct !{!0, !1}
            !1 = !{!"llvm.loop.unroll.full"}
            """)).definitions().getFirst();

    @Test
    void anAnalysisIsKeptForAsLongAsItHolds() {
        ControlFlow flow = ControlFlow.of(function);
        Analyses values = Analyses.of(function, TargetModel.GENERIC);
        assertSame(values, Analyses.of(function, TargetModel.GENERIC));
        assertEquals(1, flow.loops().loops().size());

        Instruction backEdge = function.blocks().get(1).terminator();
        backEdge.setOperand(0, function.module().constants().bool(true));
        assertSame(flow, ControlFlow.of(function));
        assertNotSame(values, Analyses.of(function, TargetModel.GENERIC));

        backEdge.setSuccessor(0, backEdge.successor(1));
        assertEquals(0, ControlFlow.of(function).loops().loops().size());
    }

    @Test
    void aLongPassNoticesThatItIsCancelled() {
        AtomicInteger questions = new AtomicInteger();
        PassRunner runner = PassRunner.until(() -> questions.incrementAndGet() > 3);
        FunctionPass unroll = new UnrollLoops(TargetModel.GENERIC, OptimizationLevel.O2, List.of());
        assertThrows(CancellationException.class, () -> runner.run(List.of(unroll), function));
        assertTrue(function.blocks().size() < 5000, "it gave up early");
    }
}
