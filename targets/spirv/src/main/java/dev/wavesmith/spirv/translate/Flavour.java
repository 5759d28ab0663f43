package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.mapping.ValueIds;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What OpenCL's kernels and Vulkan's shaders do differently within one function: above all their memory models, which
 * have typed pointers in the one and arrays and addresses in the other. {@link FunctionTranslator} does the rest.
 */
public interface Flavour {
    ValueIds values();

    /** The blocks to write, each after its dominators. */
    List<Block> blocks();

    /** An {@code alloca}, an address, an access or a fence. Null if it has no result. */
    @Nullable
    Id memory(Instruction instruction);

    /** A cast between address spaces, or between a pointer and an integer. */
    Id castPointer(Instruction cast);

    /** The result of a call; null if it has none, or has been given one already. */
    @Nullable
    Id call(Instruction call);

    /** Says of an instruction's result what the driver may assume, or must keep to. */
    void decorate(Instruction instruction, Id result);

    /** Writes what must stand just before a block's terminator. */
    void announceBranch(Block block, ToIntFunction<Block> labels);
}
