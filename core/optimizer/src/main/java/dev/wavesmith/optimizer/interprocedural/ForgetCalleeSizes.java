package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The size of work-group or sub-group that a kernel requires binds its own launches, and not those of a kernel that calls
 * it. Yet clang states it on the function with the kernel's body too. Afterwards a function that states such a size runs
 * with no other, so that builtins may fold to it.
 */
public final class ForgetCalleeSizes implements ModulePass {
    private static final List<String> SIZES = List.of("reqd_work_group_size", "intel_reqd_sub_group_size");

    @Override
    public void run(IrModule module) {
        boolean statesSizes = false;
        for (Function function : module.definitions()) {
            statesSizes |= statesSize(function);
        }
        if (!statesSizes) {
            return;
        }
        IdentityHashMap<Function, Function> bodies = new IdentityHashMap<>();
        Deque<Function> pending = new ArrayDeque<>(module.definitions());
        while (!pending.isEmpty()) {
            Function caller = pending.remove();
            for (Instruction call : caller.instructions(Opcode.CALL)) {
                Function callee = call.calledFunction();
                if (callee == null || callee.isDeclaration() || keepsTo(caller, callee)) {
                    continue;
                }
                if (!callee.isKernel()) {
                    SIZES.forEach(kind -> callee.setMetadata(kind, null));
                    pending.add(callee);
                } else if (callee.callingConvention() == CallingConvention.SPIR_KERNEL
                        && callee.returnType().isVoid()) {
                    if (!bodies.containsKey(callee)) {
                        bodies.put(callee, SeparateKernels.separate(callee));
                        pending.add(bodies.get(callee));
                    }
                    call.setOperand(call.operandCount() - 1, bodies.get(callee));
                    call.setCallingConvention(CallingConvention.SPIR_FUNC);
                }
            }
        }
    }

    private static boolean statesSize(Function function) {
        for (String kind : SIZES) {
            if (function.metadata(kind) != null) {
                return true;
            }
        }
        return false;
    }

    /** Whether the caller states each size that the callee does. */
    private static boolean keepsTo(Function caller, Function callee) {
        for (String kind : SIZES) {
            if (callee.metadata(kind) instanceof MetadataNode wanted
                    && !(caller.metadata(kind) instanceof MetadataNode given && areEqual(wanted, given))) {
                return false;
            }
        }
        return true;
    }

    private static boolean areEqual(MetadataNode first, MetadataNode second) {
        return first.operandCount() == second.operandCount()
                && IntStream.range(0, first.operandCount())
                        .allMatch(axis -> first.integer(axis, 0) == second.integer(axis, 0));
    }
}
