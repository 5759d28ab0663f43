package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import java.util.List;
import java.util.Objects;

/**
 * Gives each access through a generic pointer an address space. Where the pointer may reach several, the access is made
 * once for each of them, behind a test of the pointer's tag.
 */
public final class ResolveGenericAccesses implements FunctionPass {
    @Override
    public void run(Function function) {
        List<Instruction> accesses = function.instructions().stream()
                .filter(access -> access.opcode().isMemoryAccess() && Spaces.of(access.pointer()) == Spaces.GENERIC)
                .toList();
        if (accesses.isEmpty()) {
            return;
        }
        PointerClasses classes = new PointerClasses(function);
        List<List<Integer>> reached = accesses.stream()
                .map(access -> classes.spacesOf(access.pointer()))
                .toList();
        for (int index = 0; index < accesses.size(); index++) {
            resolve(accesses.get(index), reached.get(index));
        }
        ExpandOperations.expandAll(function, ShaderLegality::privateAtomic);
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
