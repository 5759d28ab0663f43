package dev.wavesmith.amdgpu.isa;

/** The operand of {@code s_waitcnt}: how many operations of each kind may still be outstanding. */
public record WaitCounts(int vm, int exp, int lgkm) {
    private static final int EXP_LIMIT = 7;
    private static final int STORE_LIMIT = 63;

    /** Waits for nothing. */
    public static WaitCounts none(Gpu gpu) {
        return new WaitCounts(limit(WaitCounter.VM, gpu), EXP_LIMIT, limit(WaitCounter.LGKM, gpu));
    }

    public static WaitCounts unpack(int bits, Gpu gpu) {
        int lgkmLimit = limit(WaitCounter.LGKM, gpu);
        return switch (gpu.generation()) {
            case GFX6, GFX7, GFX8 -> new WaitCounts(bits & 0xf, bits >> 4 & EXP_LIMIT, bits >> 8 & lgkmLimit);
            case GFX9, GFX908, GFX90A, GFX942, GFX950, GFX101, GFX10 ->
                new WaitCounts((bits & 0xf) | (bits >> 10 & 0x30), bits >> 4 & EXP_LIMIT, bits >> 8 & lgkmLimit);
            case GFX11, GFX12 -> new WaitCounts(bits >> 10 & 0x3f, bits & EXP_LIMIT, bits >> 4 & lgkmLimit);
        };
    }

    /** The 16-bit immediate. A count above its counter's limit becomes the limit. */
    public int pack(Gpu gpu) {
        int vmCount = Math.min(vm, limit(WaitCounter.VM, gpu));
        int expCount = Math.min(exp, EXP_LIMIT);
        int lgkmCount = Math.min(lgkm, limit(WaitCounter.LGKM, gpu));
        return switch (gpu.generation()) {
            case GFX6, GFX7, GFX8, GFX9, GFX908, GFX90A, GFX942, GFX950, GFX101, GFX10 ->
                (vmCount & 0xf) | (vmCount & 0x30) << 10 | expCount << 4 | lgkmCount << 8;
            case GFX11, GFX12 -> vmCount << 10 | lgkmCount << 4 | expCount;
        };
    }

    static int limit(WaitCounter counter, Gpu gpu) {
        Generation generation = gpu.generation();
        return switch (counter) {
            case VM -> generation.compareTo(Generation.GFX9) < 0 ? 15 : 63;
            case EXP -> EXP_LIMIT;
            case LGKM -> generation.compareTo(Generation.GFX101) < 0 ? 15 : 63;
            case VS -> STORE_LIMIT;
        };
    }
}
