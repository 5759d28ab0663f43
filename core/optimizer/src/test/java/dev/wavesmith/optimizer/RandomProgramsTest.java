package dev.wavesmith.optimizer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.ir.pass.PassOptions;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.optimizer.analysis.OptimizationLevel;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.testkit.Judges;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Random programs print the same before and after the passes, with LLVM's {@code lli} running both. */
final class RandomProgramsTest {
    private static final int FIRST_SEED = Integer.getInteger("seed", 0);
    private static final int FUNCTIONS = Integer.getInteger("functions", 24);
    private static final String BACK_END =
            "sroa,lower-switch,simplifycfg,instcombine,lower-address-arithmetic,gvn,merge-memory-accesses,combine-legalized,licm,loop-reduce,dce,fix-irreducible,mergereturn,loop-simplify,sink,lcssa";

    private static final List<String> expected = new ArrayList<>();
    /** Has all that the optimizer can use. */
    private static final TargetModel TARGET = new TargetModel() {
        @Override
        public int vectorBudget(Function function) {
            return 128;
        }

        @Override
        public boolean worksOnPairs(Instruction operation) {
            return operation.opcode().isIntegerBinary() && !operation.opcode().isDivision();
        }
    };

    @Test
    void theOptimizerKeepsResults() {
        assertSameOutput(Optimizer.pipeline(TARGET, OptimizationLevel.O2));
        assertSameOutput(Optimizer.pipeline(TARGET, OptimizationLevel.O3));
    }

    @Test
    void thePassesOfABackEndKeepResults() {
        assertSameOutput(named(System.getProperty("passes", BACK_END)));
    }

    @Test
    void loopsEndInCanonicalForm() {
        for (Function function : transformed(named(BACK_END)).definitions()) {
            LoopForest forest = ControlFlow.of(function).loops();
            assertFalse(forest.isIrreducible(), function.name());
            for (Loop loop : forest.loops()) {
                assertNotNull(loop.preheader());
                assertEquals(2, loop.header().predecessorCount());
                for (Block exit : loop.exitBlocks()) {
                    assertTrue(exit.predecessors().stream().allMatch(loop::contains), "an exit is shared");
                }
            }
            for (Instruction user : function.instructions()) {
                for (int i = 0; i < user.operandCount(); i++) {
                    Loop home = user.operand(i) instanceof Instruction value ? forest.loopOf(value.block()) : null;
                    Block place = user.opcode() == Opcode.PHI ? user.incomingBlock(i) : user.block();
                    assertTrue(home == null || home.contains(place), "a value leaves its loop without a phi");
                }
            }
        }
    }

    private static List<Pass> named(String names) {
        Map<String, Pass> table = new PassTable(TARGET, OptimizationLevel.O3).byName();
        return List.of(names.split(",", -1)).stream().map(table::get).toList();
    }

    private static void assertSameOutput(List<Pass> passes) {
        assumeTrue(Judges.has("lli-22"));
        if (expected.isEmpty()) {
            expected.addAll(output(program()));
        }
        List<String> actual = output(transformed(passes));
        assertEquals(expected.size(), actual.size());
        for (int i = 0; i < expected.size(); i++) {
            assertEquals(expected.get(i), actual.get(i));
        }
    }

    private static IrModule transformed(List<Pass> passes) {
        IrModule module = program();
        new PassRunner(new PassOptions(Set.of(), false, null, true, false), new StringBuilder()).run(passes, module);
        return module;
    }

    private static List<String> output(IrModule module) {
        return Judges.output(IrPrinter.print(module), "lli-22", "-jit-kind=mcjit", "-O0")
                .lines()
                .toList();
    }

    private static IrModule program() {
        IrModule module = new IrModule("random");
        Function print = module.declare("printf", module.types().function(Type.I32, List.of(Type.PTR), true));
        GlobalVariable format = module.addVariable("format", module.types().array(Type.I8, 16), 0);
        format.setInitializer(module.constants().string("f%d %llx %llx\n\0\0".getBytes(StandardCharsets.US_ASCII)));
        Function main = module.addFunction("main", module.types().function(Type.I32));
        Builder b = Builder.atEnd(main.addBlock(""));
        Value memory =
                b.alloca(module.types().array(Type.I8, RandomFunction.BYTES)).setAlignment(16);
        List<Function> functions = new ArrayList<>();
        for (int seed = FIRST_SEED; seed < FIRST_SEED + FUNCTIONS; seed++) {
            Function function = RandomFunction.add(
                    module, seed, functions.size() % 4 == 3 ? List.of(functions.getLast()) : List.of());
            functions.add(function);
            callRepeatedly(function, seed, memory, print, format, b);
        }
        b.ret(b.i32(0));
        return module;
    }

    /** Each call finds the memory as the last one left it. */
    private static void callRepeatedly(
            Function function, int seed, Value memory, Function print, Value format, Builder b) {
        Random random = new Random(seed);
        Type contents = b.types().vector(Type.I64, RandomFunction.BYTES / Long.BYTES);
        b.store(
                b.constants()
                        .vector(random.longs(contents.lanes()).mapToObj(b::i64).toList()),
                memory,
                16);
        for (int call = 0; call < 6; call++) {
            Instruction result = b.call(
                    function,
                    b.i64(random.nextLong() >> random.nextInt(64)),
                    b.i64(random.nextLong() >> (12 * call)),
                    memory);
            result.setAttributeList(AttributeList.EMPTY.withFunction(AttributeSet.of(Attribute.of("noinline"))));
            b.call(
                    print,
                    format,
                    b.i32(seed),
                    result,
                    b.intrinsic(Intrinsic.VECTOR_REDUCE_ADD, Type.I64, b.load(contents, memory, 16)));
        }
    }
}
