package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import java.util.List;

/** What a target can do as it stands. {@link Legalize} rewrites everything else. Thread-safe. */
public interface TargetLegality {
    /** The families of operations that shared rules can write in terms of simpler ones. */
    enum Family {
        /** See {@link VectorIntrinsics}. */
        ACROSS_LANES,
        /** See {@link WordAccesses}. */
        ACCESS,
        /** See {@link BooleanArithmetic}. */
        BOOLEAN_ARITHMETIC,
        /** See {@link PointerCasts}. */
        POINTER_CAST,
        /** An integer intrinsic that the target has for {@code i32}, on another width; see {@link IntrinsicsOnWords}. */
        INTRINSIC_WIDTH,
        /** See {@link Division}. */
        DIVISION,
        /** See {@link PromoteFloats}. */
        FLOAT_FORMAT,
        /** See {@link IntegerIntrinsics}. */
        INTEGER_INTRINSIC,
        /** See {@link FloatIntrinsics}. */
        FLOAT_INTRINSIC,
        /** See {@link WideConversions}. */
        WIDE_CONVERSION
    }

    /** Whether the family's rule should have a go at an instruction, which need not belong to the family. */
    boolean lacks(Family family, Instruction instruction);

    /** Whether the target holds values of a scalar type. Those of any other are held in integers that it does hold. */
    boolean holdsScalar(Type type);

    /** Whether the target computes on vectors at all. What it lacks is then expanded while they are whole. */
    default boolean hasVectors() {
        return false;
    }

    /** Whether the target computes on whole vectors of a type. */
    default boolean holdsVector(Type type) {
        return false;
    }

    /** Whether a function may keep its arrays and structs as values. */
    default boolean holdsAggregates(Function function) {
        return false;
    }

    /** False if no type in a function needs work. Only its operations are then expanded, while they are whole. */
    default boolean needsOtherTypes(Function function) {
        return true;
    }

    /** Whether lanes of 8 and 16 bits lie side by side in the target's words. */
    default boolean packsLanes() {
        return false;
    }

    /** For a target that packs lanes: whether it does this vector operation on the two halves of a word at once. */
    default boolean worksOnPairs(Instruction operation) {
        return false;
    }

    default boolean hasHalfArithmetic() {
        return true;
    }

    /** Whether {@code i32} has the carries and funnel shifts with which wider integers are computed. */
    boolean hasCarries();

    /** The most bytes of one access: 1, 2, or a multiple of 8. */
    int widestAccess(int addressSpace, long alignment);

    /** The target's own rules for operations whose vectors and aggregates are still whole. */
    default List<Expansion> rulesForWholeValues() {
        return List.of();
    }

    /** The target's own rules for loads and stores. They come before the shared one. */
    default List<Expansion> rulesForAccesses() {
        return List.of();
    }

    /** The target's own rules for scalars. They come after the shared ones for integers, and before those for floats. */
    default List<Expansion> rulesForScalars(SignificantBits significantBits) {
        return List.of();
    }
}
