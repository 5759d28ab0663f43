package dev.wavesmith.amdgpu.compiler.combine;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a scalar constant once, before the branches or the loop in which it was made anew each time. Where SGPRs run
 * out, assignment makes it again near its readers.
 *
 * <p>Expects virtual registers before coalescing.
 */
public final class ShareConstants implements MachinePass {
    /** A constant that was last made more instructions ago, outside a loop, is made again rather than kept alive. */
    private static final int REUSE_DISTANCE = 512;

    /** The SGPRs that one block may fill: a sixth of them all, which leaves room for descriptors and lane masks. */
    private static final int BUDGET = 16;

    private record SharedConstant(Bits bits, int dwords) {}

    /** Copies of one constant, which one in the block {@code home} can stand for. */
    private static final class Group {
        final List<MachineInstruction> copies = new ArrayList<>(2);
        final int firstBlock;
        int lastBlock;
        int lastPosition;
        int home;

        Group(int block) {
            firstBlock = block;
            lastBlock = block;
            home = block;
        }
    }

    @Override
    public void run(MachineFunction function) {
        // A call would have to save them.
        if (function.blocks().size() == 1 || function.has(Flag.CALL)) {
            return;
        }
        List<Group> groups = groups(function);
        groups.removeIf(group -> group.home == group.firstBlock && group.copies.size() == 1);
        if (!groups.isEmpty()) {
            groups.sort(Comparator.comparingInt(group -> -group.copies.size()));
            share(function, groups);
        }
    }

    private static List<Group> groups(MachineFunction function) {
        byte[] writes = countWrites(function);
        int[] dominators = dominators(function);
        int[] outsideLoops = new int[dominators.length];
        List<Group> groups = new ArrayList<>();
        Map<SharedConstant, Group> latest = new HashMap<>();
        int position = 0;
        for (MachineBlock block : function.blocks()) {
            int index = block.index();
            if (dominators[index] < 0) {
                continue;
            }
            outsideLoops[index] = block.loopDepth() == 0 ? index : outsideLoops[dominators[index]];
            for (MachineInstruction copy : block.code()) {
                position++;
                if (copy.isCopy()
                        && copy.operand(1) instanceof Bits bits
                        && isOnlyWrite(function, copy.registers(0), writes)) {
                    SharedConstant constant =
                            new SharedConstant(bits, copy.registers(0).dwords());
                    Group group = latest.get(constant);
                    if (group == null
                            || (position - group.lastPosition > REUSE_DISTANCE && group.home != outsideLoops[index])) {
                        group = new Group(index);
                        groups.add(group);
                        latest.put(constant, group);
                    }
                    group.home = Math.min(group.home, outsideLoops[common(dominators, group.lastBlock, index)]);
                    group.lastBlock = index;
                    group.lastPosition = position;
                    group.copies.add(copy);
                }
            }
        }
        return groups;
    }

    private static boolean isOnlyWrite(MachineFunction function, Registers result, byte[] writes) {
        return result.isVirtual()
                && result.bank() == Bank.SGPR
                && writes[result.unit()] == 1
                && function.whole(result.unit()).equals(result);
    }

    /** By the first unit of a virtual register: how many instructions write any part of it, up to two. */
    private static byte[] countWrites(MachineFunction function) {
        byte[] writes = new byte[function.unitCount()];
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.resultCount(); index++) {
                    if (instruction.operand(index) instanceof Registers result && result.isVirtual()) {
                        int first = function.whole(result.unit()).unit();
                        writes[first] = (byte) (writes[first] == 0 ? 1 : 2);
                    }
                }
            }
        }
        return writes;
    }

    /** By block: the nearest that the wave always passes before it, or -1 if it never gets there. */
    private static int[] dominators(MachineFunction function) {
        int[] dominators = new int[function.blocks().size()];
        Arrays.fill(dominators, 1, dominators.length, -1);
        for (MachineBlock block : function.blocks()) {
            for (MachineBlock successor : block.waveSuccessors()) {
                int to = successor.index();
                // Only the edges that close a loop go back, and they change no dominator.
                if (to > block.index() && dominators[block.index()] >= 0) {
                    dominators[to] =
                            dominators[to] < 0 ? block.index() : common(dominators, dominators[to], block.index());
                }
            }
        }
        return dominators;
    }

    private static int common(int[] dominators, int one, int other) {
        while (one != other) {
            if (one > other) {
                one = dominators[one];
            } else {
                other = dominators[other];
            }
        }
        return one;
    }

    private static void share(MachineFunction function, List<Group> groups) {
        int[] filled = new int[function.blocks().size()];
        int[] newUnits = new int[function.unitCount()];
        List<Group> moved = new ArrayList<>();
        for (Group group : groups) {
            Registers kept = group.copies.getFirst().registers(0);
            if (filled[group.home] + kept.dwords() > BUDGET) {
                continue;
            }
            filled[group.home] += kept.dwords();
            boolean moves = group.home != group.firstBlock;
            for (MachineInstruction copy : group.copies.subList(moves ? 0 : 1, group.copies.size())) {
                for (int dword = 0; dword < kept.dwords(); dword++) {
                    newUnits[copy.registers(0).unit() + dword] = kept.unit() + dword;
                }
            }
            if (moves) {
                moved.add(group);
            }
        }
        for (MachineBlock block : function.blocks()) {
            block.instructions()
                    .retain(instruction -> !instruction.isCopy()
                            || newUnits[instruction.registers(0).unit()] == 0);
            for (MachineInstruction instruction : block.code()) {
                renameSources(function, instruction, newUnits);
            }
        }
        for (Group group : moved) {
            addAtEnd(function.blocks().get(group.home).instructions(), group.copies.getFirst());
        }
        function.forgetLiveness();
    }

    private static void renameSources(MachineFunction function, MachineInstruction instruction, int[] newUnits) {
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (instruction.operand(index) instanceof Registers source && newUnits[source.unit()] != 0) {
                instruction.setOperand(index, function.registers(newUnits[source.unit()], source.dwords()));
            }
        }
    }

    /** A write of EXEC that begins a block stays its first instruction. */
    private static void addAtEnd(List<MachineInstruction> code, MachineInstruction copy) {
        int end = code.size();
        while (end > 0 && code.get(end - 1).is(Flag.TERMINATOR)) {
            end--;
        }
        end -= end > 1 && code.get(end - 1).writesExec() ? 1 : 0;
        code.add(end, copy.setOrigin(null));
    }
}
