package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;

/** What the optimizer asks a back end. The defaults suit a target about which nothing is known. Thread-safe. */
public interface TargetModel {
    TargetModel GENERIC = new TargetModel() {};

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
}
