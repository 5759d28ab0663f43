package dev.wavesmith.amdgpu.compiler.mir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.amdgpu.compiler.registers.CoalesceCopies;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.text.IrReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LivenessTest {
    private static final int MOST_BLOCKS = 14;
    private static final int VALUES = 6;

    @Property(seed = "1", tries = 1500)
    void isExactWithoutLoops(@ForAll long seed) {
        MachineFunction function = randomFunction(new Random(seed), false);
        assertEquals(byIteration(function), byLiveness(function));
    }

    /** A loop that is left only for somewhere beyond a region counts as part of it, which can only add to what is live. */
    @Property(seed = "2", tries = 1500)
    void missesNothingWithLoops(@ForAll long seed) {
        assertMissesNothing(randomFunction(new Random(seed), true));
    }

    @Property(seed = "3", tries = 1500)
    void missesNothingOnceRegistersAreCoalesced(@ForAll long seed) {
        MachineFunction function = randomFunction(new Random(seed), true);
        for (MachineBlock block : function.blocks()) {
            if (!block.instructions().isEmpty()) {
                MachineInstruction copy = block.instructions().getFirst();
                Registers local = function.newRegisters(Bank.SGPR, 1);
                block.instructions().addFirst(new MachineInstruction(GpuOpcode.COPY, local, copy.operand(1)));
                copy.setOperand(1, local);
            }
        }
        new CoalesceCopies().run(function);
        assertMissesNothing(function);
    }

    private static void assertMissesNothing(MachineFunction function) {
        List<BitSet> missed = byIteration(function);
        List<BitSet> found = byLiveness(function);
        for (int block = 0; block < missed.size(); block++) {
            missed.get(block).andNot(found.get(block));
            assertEquals(new BitSet(), missed.get(block), "block " + block);
        }
    }

    /** Every block can be reached from an earlier one, and most edges are short, as in structured code. */
    private static MachineFunction randomFunction(Random random, boolean hasLoops) {
        IrModule module = IrReader.read(SourceFile.of("f.ll", "define void @f() { ret void }"));
        MachineFunction function = new MachineFunction(module.definitions().getFirst(), Target.of(Gpu.GFX900));
        List<Registers> values = new ArrayList<>();
        while (values.size() < VALUES) {
            values.add(function.newRegisters(Bank.SGPR, 1));
        }
        for (int count = 1 + random.nextInt(MOST_BLOCKS); function.blocks().size() < count; ) {
            MachineBlock block = new MachineBlock(null, 0);
            List<MachineBlock> earlier = List.copyOf(function.blocks());
            function.append(block);
            for (int edges = earlier.isEmpty() ? 0 : 1 + random.nextInt(2); edges > 0; edges--) {
                near(earlier, random).addWaveSuccessor(block);
            }
            if (hasLoops && !earlier.isEmpty() && random.nextInt(4) == 0) {
                block.addWaveSuccessor(near(function.blocks(), random));
            }
            for (int copies = random.nextInt(2); copies > 0; copies--) {
                block.instructions()
                        .add(new MachineInstruction(
                                GpuOpcode.COPY,
                                values.get(random.nextInt(VALUES)),
                                values.get(random.nextInt(VALUES))));
            }
        }
        return function;
    }

    private static MachineBlock near(List<MachineBlock> blocks, Random random) {
        return blocks.get(blocks.size() - 1 - random.nextInt(1 + random.nextInt(blocks.size())));
    }

    private static List<BitSet> byLiveness(MachineFunction function) {
        Liveness liveness = function.liveness();
        List<BitSet> liveOut = new ArrayList<>();
        BitSet live = new BitSet();
        for (MachineBlock block : function.blocks().reversed()) {
            liveness.moveToEndOf(block, live::set);
            liveOut.addFirst((BitSet) live.clone());
            passBackwards(block, live);
        }
        return liveOut;
    }

    private static List<BitSet> byIteration(MachineFunction function) {
        List<BitSet> liveOut = function.blocks().stream().map(_ -> new BitSet()).toList();
        for (int round = 0; round < MOST_BLOCKS; round++) {
            for (MachineBlock block : function.blocks().reversed()) {
                for (MachineBlock successor : block.waveSuccessors()) {
                    BitSet live = (BitSet) liveOut.get(successor.index()).clone();
                    passBackwards(successor, live);
                    liveOut.get(block.index()).or(live);
                }
            }
        }
        return liveOut;
    }

    private static void passBackwards(MachineBlock block, BitSet live) {
        for (MachineInstruction copy : block.instructions().reversed()) {
            live.clear(copy.registers(0).unit());
            live.set(copy.registers(1).unit());
        }
    }
}
