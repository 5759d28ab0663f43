package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;

/** How a function is called. */
public enum CallingConvention {
    C("ccc", 0),
    FAST("fastcc", 8),
    COLD("coldcc", 9),
    PRESERVE_MOST("preserve_mostcc", 14),
    PRESERVE_ALL("preserve_allcc", 15),
    TAIL("tailcc", 18),
    PTX_KERNEL("ptx_kernel", 71),
    PTX_DEVICE("ptx_device", 72),
    SPIR_FUNC("spir_func", 75),
    SPIR_KERNEL("spir_kernel", 76),
    AMDGPU_VS("amdgpu_vs", 87),
    AMDGPU_GS("amdgpu_gs", 88),
    AMDGPU_PS("amdgpu_ps", 89),
    AMDGPU_CS("amdgpu_cs", 90),
    AMDGPU_KERNEL("amdgpu_kernel", 91),
    X86_REGCALL("x86_regcallcc", 92),
    AMDGPU_HS("amdgpu_hs", 93),
    AMDGPU_LS("amdgpu_ls", 95),
    AMDGPU_ES("amdgpu_es", 96),
    AMDGPU_GFX("amdgpu_gfx", 100),
    AMDGPU_CS_CHAIN("amdgpu_cs_chain", 104),
    AMDGPU_CS_CHAIN_PRESERVE("amdgpu_cs_chain_preserve", 105),
    AMDGPU_GFX_WHOLE_WAVE("amdgpu_gfx_whole_wave", 124);

    private final String keyword;
    private final int code;

    CallingConvention(String keyword, int code) {
        this.keyword = keyword;
        this.code = code;
    }

    public String keyword() {
        return keyword;
    }

    /** LLVM's number, as in {@code cc 75}. */
    public int code() {
        return code;
    }

    public boolean isKernel() {
        return this == AMDGPU_KERNEL || this == SPIR_KERNEL || this == PTX_KERNEL;
    }

    /** Whether such a function is jumped to, and never returns. */
    @Internal
    public boolean isChain() {
        return this == AMDGPU_CS_CHAIN || this == AMDGPU_CS_CHAIN_PRESERVE;
    }

    /** Whether shaders call such a function. */
    @Internal
    public boolean isGraphicsCallee() {
        return this == AMDGPU_GFX || this == AMDGPU_GFX_WHOLE_WAVE;
    }

    /** Whether this is the entry point of a graphics stage or a compute shader. */
    public boolean isShader() {
        return switch (this) {
            case AMDGPU_VS, AMDGPU_GS, AMDGPU_PS, AMDGPU_CS, AMDGPU_HS, AMDGPU_LS, AMDGPU_ES -> true;
            default -> false;
        };
    }
}
