package dev.wavesmith.amdgpu.isa;

/**
 * The sizes and counts that a family of GPUs shares. {@link Target} gives those that depend on the wave size.
 *
 * @param addressableSgprs SGPRs that code may name, not counting VCC
 * @param sgprsPerSimd SGPRs that the waves of a SIMD share, unless {@link Feature#FIXED_SGPR_ALLOCATION}
 * @param sgprGranule the unit in which a wave gets SGPRs
 * @param wave64VgprsPerSimd VGPRs that 64-lane waves share; 32-lane waves have twice as many
 * @param wave64VgprGranule the unit in which a 64-lane wave gets VGPRs
 * @param wavesPerSimd the greatest occupancy
 * @param ldsBytes LDS of one compute unit, which is also the most that a work-group gets
 * @param constantBusLimit SGPRs and literals that one VALU instruction may read
 * @param flatOffsetBits width of the signed offset of global and scratch instructions, or 0; flat instructions take
 *     the half that is not negative
 * @param nsaLimit separate address operands that an image instruction may have, or 0
 * @param scratchGranuleBytes the unit in which a wave gets scratch memory
 */
public record Capacities(
        int addressableSgprs,
        int sgprsPerSimd,
        int sgprGranule,
        int wave64VgprsPerSimd,
        int wave64VgprGranule,
        int wavesPerSimd,
        int ldsBytes,
        int constantBusLimit,
        int flatOffsetBits,
        int nsaLimit,
        int scratchGranuleBytes) {
    /** The SGPRs that have a code on gfx8, even where a wave cannot have them all. */
    public static final int GFX8_NAMED_SGPRS = 102;

    /** See {@link Feature#SGPR_INIT_BUG}. */
    public static final int SGPRS_WITH_INIT_BUG = 96;

    static final Capacities GFX6 = new Capacities(104, 512, 8, 256, 4, 10, 32768, 1, 0, 0, 1024);
    static final Capacities GFX7 = new Capacities(104, 512, 8, 256, 4, 10, 65536, 1, 0, 0, 1024);
    static final Capacities GFX8 = new Capacities(102, 800, 16, 256, 4, 10, 65536, 1, 0, 0, 1024);

    /** Of the 96 SGPRs that {@link Feature#SGPR_INIT_BUG} fixes, six are VCC, XNACK_MASK and FLAT_SCRATCH. */
    static final Capacities GFX802 = new Capacities(90, 800, 16, 256, 4, 10, 65536, 1, 0, 0, 1024);

    static final Capacities GFX9 = new Capacities(102, 800, 16, 256, 4, 10, 65536, 1, 13, 0, 1024);
    static final Capacities GFX90A = new Capacities(102, 800, 16, 512, 8, 8, 65536, 1, 13, 0, 1024);
    static final Capacities GFX950 = new Capacities(102, 800, 16, 512, 8, 8, 163840, 1, 13, 0, 1024);
    static final Capacities GFX101 = new Capacities(106, 2048, 128, 512, 4, 20, 65536, 2, 12, 5, 1024);
    static final Capacities GFX103 = new Capacities(106, 2048, 128, 512, 8, 16, 65536, 2, 12, 13, 1024);
    static final Capacities GFX11 = new Capacities(106, 2048, 128, 512, 8, 16, 65536, 2, 13, 5, 256);
    static final Capacities GFX11_LARGE = new Capacities(106, 2048, 128, 768, 12, 16, 65536, 2, 13, 5, 256);
    static final Capacities GFX12 = new Capacities(106, 2048, 128, 768, 12, 16, 65536, 2, 24, 5, 256);
}
