package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.grammar.OpenClStd;
import dev.wavesmith.spirv.mapping.Callee;
import dev.wavesmith.spirv.mapping.Frame;
import org.jspecify.annotations.Nullable;

/** Sends each call of a builtin to the class for its family. */
public final class Builtins {
    private Builtins() {}

    /** Lowers a call and defines its result. False if the callee is no builtin after all, but an ordinary import. */
    public static boolean lower(Frame frame, Instruction instruction, Callee callee) {
        Call call = new Call(frame, instruction, callee.signature());
        Overload overload = callee.overload();
        String name = callee.spirvName();
        Id result;
        if (overload != null && overload.builtin().accepts(call.count())) {
            result = lower(call, overload);
        } else if (name != null && SpirvFunctions.exists(name)) {
            result = SpirvFunctions.lower(call, name);
        } else if (ExtensionFunctions.named(callee.signature().name()) instanceof ExtensionFunctions.Body body) {
            result = body.emit(call);
        } else {
            return false;
        }
        if (!instruction.type().isVoid()) {
            call.expect(result != null
                    && (instruction.type().isPointer()
                            || result.type().isHandle()
                            || result.type() == call.resultType()));
            if (result != null) {
                frame.define(instruction, result);
            }
        }
        return true;
    }

    private static @Nullable Id lower(Call call, Overload overload) {
        return switch (overload.builtin().family()) {
            case WORK_ITEM -> WorkItems.lower(call, overload.builtin());
            case MATH, MATH_WITH_POINTER, INTEGER, COMMON, GEOMETRIC, SELECTION -> Numerics.lower(call, overload);
            case COMPARISON -> Numerics.compare(call, overload.builtin());
            case CONVERSION -> Conversions.convert(call, overload);
            case VECTOR_MEMORY -> ExtendedInstructions.vectorMemory(call, overload);
            case SYNCHRONIZATION -> Synchronization.barrier(call, overload);
            case LEGACY_ATOMIC -> AtomicFunctions.legacy(call, overload);
            case ATOMIC -> AtomicFunctions.ordered(call, overload);
            case COLLECTIVE -> Collectives.lower(call, overload);
            case ASYNC_COPY -> MemoryFunctions.asynchronous(call, overload.builtin());
            case ADDRESS_SPACE -> MemoryFunctions.addressSpace(call, overload.builtin());
            case IMAGE -> Images.lower(call, overload);
            case PIPE -> Pipes.lower(call, overload);
            case ENQUEUE -> Enqueues.lower(call, overload.builtin());
            case PRINTF -> ExtendedInstructions.lower(call, OpenClStd.printf);
        };
    }
}
