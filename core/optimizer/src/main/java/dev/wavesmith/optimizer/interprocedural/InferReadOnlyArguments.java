package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Marks a kernel's {@code noalias} pointer as {@code readonly} if all that is done with it is to load. Its memory then
 * never changes, so those loads may pass stores and barriers.
 */
public final class InferReadOnlyArguments implements FunctionPass {
    @Override
    public void run(Function function) {
        for (Argument argument : function.isKernel() ? function.arguments() : List.<Argument>of()) {
            AttributeSet attributes = argument.attributes();
            boolean isOpen = !attributes.has(Marker.WRITEONLY)
                    && !attributes.has(Marker.READNONE)
                    && !attributes.has(Marker.WRITABLE);
            if (attributes.has(Marker.NOALIAS)
                    && !attributes.has(Marker.READONLY)
                    && isOpen
                    && isOnlyLoaded(argument)) {
                function.setAttributeList(function.attributeList()
                        .withParameter(argument.index(), attributes.with(Attribute.of(Marker.READONLY.keyword()))));
            }
        }
    }

    private static boolean isOnlyLoaded(Argument argument) {
        Set<Instruction> seen = new HashSet<>();
        Deque<Instruction> pending = new ArrayDeque<>(argument.users());
        while (!pending.isEmpty()) {
            Instruction user = pending.pop();
            if (Address.derives(user.opcode()) || user.is(Opcode.PHI) || user.is(Opcode.SELECT)) {
                if (seen.add(user)) {
                    pending.addAll(user.users());
                }
            } else if (!user.is(Opcode.ICMP) && !(user.is(Opcode.LOAD) && user.isSimple())) {
                return false;
            }
        }
        return true;
    }
}
