package dev.wavesmith.amdgpu.isa;

import dev.wavesmith.base.CompileException;
import java.util.List;

/**
 * A GPU and the modes that code for it is compiled in.
 *
 * @param waveSize 32 or 64
 * @param cuMode whether all waves of a work-group run on one compute unit; always so without work-group processors
 * @param features those of the GPU's row, but for the {@linkplain #toggled toggled} ones
 */
public record Target(Gpu gpu, int waveSize, Setting xnack, Setting sramEcc, boolean cuMode, Features features) {
    /** VGPRs that an instruction can name. */
    public static final int ADDRESSABLE_VGPRS = 256;

    private static final int ELF_MACHINE_MASK = 0xff;
    private static final int ELF_XNACK_SHIFT = 8;
    private static final int ELF_SRAM_ECC_SHIFT = 10;
    private static final int ELF_SETTING_MASK = 3;
    private static final int ELF_GENERIC_VERSION = 1 << 24;
    private static final int ELF_PLAIN_XNACK = 0x100;
    private static final int ELF_PLAIN_SRAM_ECC = 0x200;

    /** What code assumes about a mode that the driver picks. In the order of the values in a code object's flags. */
    public enum Setting {
        UNSUPPORTED,
        ANY,
        OFF,
        ON;

        /** Whether the code has to work with the mode on. */
        public boolean mayBeOn() {
            return this == ANY || this == ON;
        }
    }

    public Target {
        if (waveSize != 64 && !(waveSize == 32 && gpu.has(Feature.WAVE32))) {
            throw new CompileException(gpu + " has no waves of " + waveSize + " lanes");
        }
    }

    /** The GPU in its default modes. */
    public static Target of(Gpu gpu) {
        return new Target(
                gpu,
                gpu.has(Feature.WAVE32) ? 32 : 64,
                gpu.has(Feature.XNACK) ? Setting.ANY : Setting.UNSUPPORTED,
                gpu.has(Feature.SRAM_ECC) ? Setting.ANY : Setting.UNSUPPORTED,
                !gpu.has(Feature.WORKGROUP_PROCESSOR),
                gpu.features());
    }

    /**
     * Reads {@code -mcpu} and {@code -mattr}.
     *
     * @param processor a GPU's name or a target id, such as {@code gfx906:xnack-}
     * @param attributes see {@link #withAttributes}
     * @throws CompileException if the GPU is unknown, with the nearest in the message
     */
    public static Target parse(String processor, String attributes) {
        return TargetNames.parseId(processor).withAttributes(attributes);
    }

    /**
     * The target that a code object's {@code e_flags} name, in its default wave size.
     *
     * @throws CompileException if the GPU is unknown
     */
    public static Target fromElfFlags(int flags) {
        Gpu gpu = Gpu.withElfMachine(flags & ELF_MACHINE_MASK);
        if (gpu == null) {
            throw new CompileException("unknown GPU number 0x" + Integer.toHexString(flags & ELF_MACHINE_MASK));
        }
        Target plain = of(gpu);
        Setting xnack = Setting.values()[flags >> ELF_XNACK_SHIFT & ELF_SETTING_MASK];
        Setting sramEcc = Setting.values()[flags >> ELF_SRAM_ECC_SHIFT & ELF_SETTING_MASK];
        return new Target(gpu, plain.waveSize, xnack, sramEcc, plain.cuMode, plain.features);
    }

    /**
     * Applies a list such as {@code +wavefrontsize64,-xnack}. {@link TargetFeatures} says what each name does.
     *
     * @throws CompileException if the list asks for what this GPU cannot do
     */
    public Target withAttributes(String attributes) {
        return TargetFeatures.apply(this, TargetFeatures.parse(attributes));
    }

    public Target withWaveSize(int lanes) {
        return new Target(gpu, lanes, xnack, sramEcc, cuMode, features);
    }

    public Target withSettings(Setting newXnack, Setting newSramEcc) {
        return new Target(gpu, waveSize, newXnack, newSramEcc, cuMode, features);
    }

    Target withCuMode(boolean on) {
        return new Target(gpu, waveSize, xnack, sramEcc, on || !gpu.has(Feature.WORKGROUP_PROCESSOR), features);
    }

    /** The target with a feature turned on or off. */
    public Target with(Feature feature, boolean on) {
        return new Target(gpu, waveSize, xnack, sramEcc, cuMode, features.with(feature, on));
    }

    public boolean has(Feature feature) {
        return features.has(feature);
    }

    /** The features in which it differs from the GPU's row: modes that are on, and what is not to be used. */
    public List<Feature> toggled() {
        return features.differencesFrom(gpu.features());
    }

    public Capacities capacities() {
        return gpu.capacities();
    }

    /** The target id without its triple, such as {@code gfx906:sramecc+:xnack-}. */
    public String id() {
        return TargetNames.id(this);
    }

    /** The {@code e_flags} of a code object of version 4 or later. */
    @SuppressWarnings("EnumOrdinal")
    public int elfFlags() {
        return gpu.elfMachine()
                | (gpu.isGeneric() ? ELF_GENERIC_VERSION : 0)
                | xnack.ordinal() << ELF_XNACK_SHIFT
                | sramEcc.ordinal() << ELF_SRAM_ECC_SHIFT;
    }

    /** The {@code e_flags} for systems other than HSA, which have one bit for each setting. */
    public int plainElfFlags() {
        return gpu.elfMachine()
                | (xnack.mayBeOn() ? ELF_PLAIN_XNACK : 0)
                | (sramEcc.mayBeOn() ? ELF_PLAIN_SRAM_ECC : 0);
    }

    /** Whether a branch over so many dwords goes astray: see {@link Feature#BRANCH_OFFSET_3F_BUG}. */
    public boolean isFaultyBranch(long dwords) {
        return dwords == 0x3f && has(Feature.BRANCH_OFFSET_3F_BUG);
    }

    public boolean isWave32() {
        return waveSize == 32;
    }

    /** SGPRs that hold one bit for each lane. */
    public int laneMaskDwords() {
        return waveSize / Integer.SIZE;
    }

    /** EXEC, as wide as a lane mask. */
    public Register exec() {
        return isWave32() ? Register.EXEC_LO : Register.EXEC;
    }

    /** VCC, as wide as a lane mask. */
    public Register vcc() {
        return isWave32() ? Register.VCC_LO : Register.VCC;
    }

    /** VGPRs that the waves of one SIMD share. */
    public int vgprsPerSimd() {
        return capacities().wave64VgprsPerSimd() * (isWave32() ? 2 : 1);
    }

    /** The unit in which a wave gets VGPRs. */
    public int vgprGranule() {
        return capacities().wave64VgprGranule() * (isWave32() ? 2 : 1);
    }

    /** The unit in which a kernel descriptor counts VGPRs. */
    public int vgprEncodingGranule() {
        return isWave32() || has(Feature.ALIGNED_VECTOR_TUPLES) ? 8 : 4;
    }

    /** SIMDs over which the waves of one work-group may spread. */
    public int simdsPerWorkgroup() {
        return has(Feature.WORKGROUP_PROCESSOR) && cuMode ? 2 : 4;
    }

    /** LDS that the work-groups on those SIMDs share. */
    public int sharedLdsBytes() {
        return capacities().ldsBytes() * (cuMode ? 1 : 2);
    }

    /** Waves that fit a SIMD when each uses so many VGPRs. */
    public int occupancyWithVgprs(int vgprs) {
        int allocated = Math.ceilDiv(Math.max(vgprs, 1), vgprGranule()) * vgprGranule();
        return Math.clamp(vgprsPerSimd() / allocated, 1, capacities().wavesPerSimd());
    }

    /** The most VGPRs that a wave may use if so many waves are to fit a SIMD. */
    public int vgprsAtOccupancy(int waves) {
        return Math.min(vgprsPerSimd() / waves / vgprGranule() * vgprGranule(), ADDRESSABLE_VGPRS);
    }
}
