package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.Loop;
import org.jspecify.annotations.Nullable;

/**
 * A phi in the header of a simplified loop to which every round adds the same amount: an integer, or a pointer.
 *
 * @param next the value for the next round
 * @param step what is added, if that is one value from outside the loop; for a pointer, in bytes
 */
public record Recurrence(Instruction phi, Value start, Instruction next, Value step) {
    public static @Nullable Recurrence of(Value value, Loop loop, LinearForms forms) {
        if (!(value instanceof Instruction phi)
                || !phi.is(Opcode.PHI)
                || phi.block() != loop.header()
                || phi.operandCount() != 2
                || !LinearForms.tracks(phi.type())) {
            return null;
        }
        int inside = loop.contains(phi.incomingBlock(0)) ? 0 : 1;
        if (!(phi.operand(inside) instanceof Instruction next) || loop.isInvariant(next)) {
            return null;
        }
        Value step = stepOf(phi, next, loop, forms);
        return step == null ? null : new Recurrence(phi, phi.operand(1 - inside), next, step);
    }

    /** The recurrence from which a value differs by a constant, which is then that of the value's form. */
    public static @Nullable Recurrence behind(Value value, Loop loop, LinearForms forms) {
        LinearForm form = forms.of(value);
        Value core = form.termCount() == 0 ? form.base() : form.term(0).atom();
        return core != null && LinearForms.tracks(core.type()) && forms.of(core).hasSameTerms(form)
                ? of(core, loop, forms)
                : null;
    }

    private static @Nullable Value stepOf(Instruction phi, Instruction next, Loop loop, LinearForms forms) {
        LinearForm form = forms.of(next);
        if (form.hasSameTerms(forms.of(phi))) {
            IrModule module = phi.module();
            return module.constants().integer(module.types().integer(form.width()), form.constant());
        }
        boolean addsBytes = next.is(Opcode.GETELEMENTPTR) && next.sourceType() == Type.I8 && next.operandCount() == 2;
        if (!addsBytes && !next.is(Opcode.ADD)) {
            return null;
        }
        Value other = next.operand(0) == phi ? next.operand(1) : next.operand(1) == phi ? next.operand(0) : phi;
        return loop.isInvariant(other) ? other : null;
    }

    /** The step if it is constant; otherwise 0. */
    public long constantStep() {
        return step instanceof ConstantInt constant ? constant.signedValue() : 0;
    }
}
