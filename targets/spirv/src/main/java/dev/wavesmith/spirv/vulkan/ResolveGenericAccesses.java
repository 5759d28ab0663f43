package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import dev.wavesmith.optimizer.legalize.UncontendedAtomics;
import java.util.List;
import java.util.Objects;

/**
 * Gives each access through a generic pointer an address space. Where the pointer may reach several, the access is made
 * once for each of them, behind a test of the pointer's tag. A private pointer is treated likewise in a kernel that
 * uses a module's variable in address space 0, since that lies in a buffer. Atomics on private memory become plain.
 */
public final class ResolveGenericAccesses implements FunctionPass {
    @Override
    public void run(Function function) {
        List<Instruction> instructions = function.instructions();
        boolean mayLeavePrivate = instructions.stream().anyMatch(ResolveGenericAccesses::passesDataAsPrivate);
        List<Instruction> accesses = instructions.stream()
                .filter(access -> access.opcode().isMemoryAccess()
                        && (Spaces.of(access.pointer()) == SpirSpace.GENERIC
                                || (mayLeavePrivate && Spaces.of(access.pointer()) == SpirSpace.PRIVATE)))
                .toList();
        if (!accesses.isEmpty()) {
            resolve(function, accesses);
        }
        ExpandOperations.expandAll(function, new UncontendedAtomics().when(ResolveGenericAccesses::isPrivate));
    }

    private static boolean isPrivate(Instruction access) {
        return Spaces.of(access.pointer()) == SpirSpace.PRIVATE;
    }

    private static void resolve(Function function, List<Instruction> accesses) {
        PointerClasses classes = new PointerClasses(function);
        List<List<Integer>> reached = accesses.stream()
                .map(access -> classes.spacesOf(access.pointer()))
                .toList();
        // From the last access up, so that splitting a block moves each instruction once.
        for (int index = accesses.size() - 1; index >= 0; index--) {
            resolve(accesses.get(index), reached.get(index));
        }
    }

    private static boolean passesDataAsPrivate(Instruction cast) {
        return cast.is(Opcode.ADDRSPACECAST)
                && Spaces.of(cast) == SpirSpace.PRIVATE
                && Spaces.isInBuffer(cast.operand(0));
    }

    private static void resolve(Instruction access, List<Integer> spaces) {
        for (int space : spaces.subList(1, spaces.size())) {
            Block before = access.block();
            Block otherwise = before.splitBefore(access, "");
            Block after = otherwise.splitBefore(Objects.requireNonNull(access.next()), "");
            Block matching = before.function().addBlockAfter(before, "");
            Instruction jump = before.terminator();
            Builder b = Builder.before(jump).locateAt(access);
            b.condBr(Spaces.pointsInto(b, access.pointer(), space), matching, otherwise);
            jump.erase();
            Instruction copy = b.placeAtEnd(matching).insert(access.copy());
            b.br(after);
            narrow(copy, space);
            if (access.hasUses()) {
                Instruction result = b.placeBefore(after.first()).phi(access.type());
                access.replaceAllUsesWith(result);
                result.addIncoming(copy, matching).addIncoming(access, otherwise);
            }
        }
        narrow(access, spaces.getFirst());
    }

    private static void narrow(Instruction access, int space) {
        Builder b = Builder.before(access);
        access.setOperand(
                access.pointerIndex(),
                b.addrSpaceCast(access.pointer(), b.types().pointer(space)));
    }
}
