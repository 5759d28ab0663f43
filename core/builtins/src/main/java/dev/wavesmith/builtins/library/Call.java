package dev.wavesmith.builtins.library;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** The call that is being expanded. */
record Call(Instruction instruction, Overload overload, Code code) {
    Builtin builtin() {
        return overload.builtin();
    }

    Type type() {
        return instruction.type();
    }

    int argumentCount() {
        return instruction.argumentCount();
    }

    Term argument(int index) {
        return code.term(instruction.operand(index));
    }

    /** The lanes of an argument. */
    List<Term> lanes(int index) {
        List<Term> lanes = new ArrayList<>();
        for (int lane = 0; lane < argument(index).type().lanes(); lane++) {
            lanes.add(argument(index).lane(lane));
        }
        return lanes;
    }

    /** One lane of every argument. */
    List<Term> arguments(int lane) {
        List<Term> arguments = new ArrayList<>(argumentCount());
        for (int index = 0; index < argumentCount(); index++) {
            arguments.add(argument(index).lane(lane));
        }
        return arguments;
    }

    /** An argument that says how to do something. If it is absent or not constant, {@code strongest} will do. */
    int option(int index, int strongest) {
        return index < argumentCount() && instruction.operand(index) instanceof ConstantInt constant
                ? (int) constant.signedValue()
                : strongest;
    }
}
