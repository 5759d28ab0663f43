package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.grammar.OpenClStd;
import dev.wavesmith.spirv.mapping.Callee;
import dev.wavesmith.spirv.mapping.FunctionState;
import org.jspecify.annotations.Nullable;

/** Sends each call of a builtin to the class for its family. */
public final class BuiltinTranslator {
    private BuiltinTranslator() {}

    /** Lowers a call and defines its result. False if the callee is no builtin after all, but an ordinary import. */
    public static boolean lower(FunctionState frame, Instruction instruction, Callee callee) {
        BuiltinCall call = new BuiltinCall(frame, instruction, callee.signature());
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

    private static @Nullable Id lower(BuiltinCall call, Overload overload) {
        return switch (overload.builtin().family()) {
            case WORK_ITEM -> WorkItemBuiltins.lower(call, overload.builtin());
            case MATH, MATH_WITH_POINTER, INTEGER, COMMON, GEOMETRIC, SELECTION -> Numerics.lower(call, overload);
            case COMPARISON -> Numerics.compare(call, overload.builtin());
            case CONVERSION -> ConversionBuiltins.convert(call, overload);
            case VECTOR_MEMORY -> ExtendedInstructions.vectorMemory(call, overload);
            case SYNCHRONIZATION -> SynchronizationBuiltins.barrier(call, overload);
            case LEGACY_ATOMIC -> AtomicFunctions.legacy(call, overload);
            case ATOMIC -> AtomicFunctions.ordered(call, overload);
            case COLLECTIVE -> CollectiveBuiltins.lower(call, overload);
            case ASYNC_COPY -> MemoryBuiltins.asynchronous(call, overload.builtin());
            case ADDRESS_SPACE -> MemoryBuiltins.addressSpace(call, overload.builtin());
            case IMAGE -> ImageBuiltins.lower(call, overload);
            case PIPE -> Pipes.lower(call, overload);
            case ENQUEUE -> Enqueues.lower(call, overload.builtin());
            case PRINTF -> ExtendedInstructions.lower(call, OpenClStd.printf);
        };
    }
}
