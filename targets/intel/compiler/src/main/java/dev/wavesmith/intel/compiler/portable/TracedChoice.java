package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Follows a pointer back through phis and selections, and makes the same choice among values that stand for its origins. */
final class TracedChoice {
    private final Builder b;
    private final Type type;
    private final UnaryOperator<Value> standIn;
    private final Map<Value, Value> known = new HashMap<>();

    private TracedChoice(Builder b, Type type, UnaryOperator<Value> standIn) {
        this.b = b;
        this.type = type;
        this.standIn = standIn;
    }

    /** {@code standIn} gives the value for an origin, which must be there from the function's start. */
    static Value of(Instruction user, Value pointer, Type type, UnaryOperator<Value> standIn) {
        return new TracedChoice(Builder.before(user), type, standIn).trace(pointer);
    }

    private Value trace(Value pointer) {
        if (known.get(pointer) instanceof Value traced) {
            return traced;
        }
        Value traced = pointer instanceof Instruction source ? trace(source) : standIn.apply(pointer);
        known.put(pointer, traced);
        return traced;
    }

    private Value trace(Instruction source) {
        return switch (source.opcode()) {
            case ADDRSPACECAST, FREEZE -> trace(source.operand(0));
            case SELECT -> {
                Value first = trace(source.operand(1));
                Value second = trace(source.operand(2));
                yield b.placeBefore(source).select(source.operand(0), first, second);
            }
            case PHI -> {
                Instruction phi = b.placeBefore(source).phi(type);
                known.put(source, phi);
                for (int index = 0; index < source.operandCount(); index++) {
                    phi.addIncoming(trace(source.operand(index)), source.incomingBlock(index));
                }
                yield phi;
            }
            default -> standIn.apply(source);
        };
    }
}
