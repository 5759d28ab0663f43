package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.StructType;

/** An instruction that is ready to run. A lane-wise result that is a pair has its fields in {@code first} and {@code second}. */
final class Step {
    final Instruction instruction;
    final Action action;
    final ValueCell[] operands;
    final ValueCell result;
    final ValueCell first;
    final ValueCell second;

    /** What a strict run notes: whether the step has done its work, and the operands that a comparison last had. */
    boolean hasRun;

    long left;
    long right;

    Step(Instruction instruction, Action action, ValueCell[] operands, ValueCell result) {
        this.instruction = instruction;
        this.action = action;
        this.operands = operands;
        this.result = result;
        boolean isPair = result.type() instanceof StructType struct && struct.elementCount() == 2;
        first = isPair ? result.element(0) : result;
        second = isPair ? result.element(1) : result;
    }
}
