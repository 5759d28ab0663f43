package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.pass.Pass;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the optimizer asks a back end. The defaults suit a target about which nothing is known. Thread-safe. */
public interface TargetModel {
    TargetModel GENERIC = new TargetModel() {};

    default AddressSpaces addressSpaces(IrModule module) {
        return AddressSpaces.of(module);
    }

    /** Whether a flat pointer that comes from the host, as an argument or in constant memory, leads to global memory. */
    default boolean hostPassesGlobalPointers() {
        return false;
    }

    /** Whether a cast between two address spaces keeps the bits of every pointer. */
    default boolean castKeepsBits(int from, int to) {
        return from == to;
    }

    /** The argument that a pointer stands for, if the back end has replaced that by a load; else the pointer itself. */
    default Value originOf(Value pointer) {
        return pointer;
    }

    /** The only kind of memory that a call of the target's intrinsic touches. */
    default AddressSpaces.Region memoryOf(Instruction call) {
        return AddressSpaces.Region.UNKNOWN;
    }

    /** Whether an instruction writes nothing, and only makes waves of one work-group wait or keeps code in order. */
    default boolean isBarrier(Instruction instruction) {
        return false;
    }

    /** Whether a synchronization scope reaches no further than the work-group. */
    default boolean liesWithinGroup(String syncScope) {
        return syncScope.equals("singlethread");
    }

    /** Whether the front end promises that the kernel has not written what a load reads. */
    default boolean isMarkedUnwritten(Instruction load) {
        return false;
    }

    /** Whether one instruction does this operation on both 16-bit lanes of a word. Only the type of a lane counts. */
    default boolean worksOnPairs(Instruction operation) {
        return false;
    }

    /**
     * Simplifies a call or a load by what only the target knows. Returns null for no change, the instruction itself if it was changed in
     * place, or its replacement.
     */
    default @Nullable Value simplify(Builder b, Instruction instruction) {
        return null;
    }

    /** The target's own passes, which end the optimizer, by the names of LLVM's counterparts. */
    default Map<String, Pass> ownPasses() {
        return Map.of();
    }

    /** The bits that are always clear in the integer result of a target's intrinsic, such as a work-item's id. */
    default long knownZeroBits(Instruction call) {
        return 0;
    }

    /**
     * Whether one instruction does the work of an access like this load or store, but with this size and alignment.
     * The size is a multiple of four bytes.
     */
    default boolean allowsAccess(Instruction access, int bytes, long alignment) {
        return bytes <= 16 && alignment >= 4;
    }

    /** How many bytes of a function's dynamically indexed arrays may be kept in registers, as vectors. */
    default int vectorBudget(Function function) {
        return 0;
    }

    /** Whether all lanes get the same from a call of something else than an intrinsic. */
    default boolean isUniformCall(Instruction call) {
        return false;
    }

    /** Whether lanes may get different results from this call of an intrinsic, although its arguments are the same. */
    default boolean isDivergentCall(Instruction call) {
        return false;
    }
}
