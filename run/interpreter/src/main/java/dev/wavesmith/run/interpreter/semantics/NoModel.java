package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.run.fault.Fault;

/** The fault for what the interpreter has no model of. */
public final class NoModel {
    private NoModel() {}

    public static Fault operation(Instruction instruction) {
        String what = instruction.opcode().keyword();
        if (instruction.is(Opcode.CALL)) {
            what = instruction.callee() instanceof InlineAsm
                    ? "inline assembly"
                    : instruction.callee().toString();
        }
        return new Fault(Fault.Kind.UNSUPPORTED, "the interpreter has no model of " + what);
    }
}
