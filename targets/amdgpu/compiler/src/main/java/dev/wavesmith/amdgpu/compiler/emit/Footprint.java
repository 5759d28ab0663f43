package dev.wavesmith.amdgpu.compiler.emit;

/**
 * What a function and its callees take, as the output states it.
 *
 * @param sgprs with the special ones
 * @param scratchBytes for each lane
 * @param codeBytes of this function alone
 */
public record Footprint(
        int vgprs, int sgprs, int ldsBytes, long scratchBytes, boolean hasDynamicStack, int codeBytes) {}
