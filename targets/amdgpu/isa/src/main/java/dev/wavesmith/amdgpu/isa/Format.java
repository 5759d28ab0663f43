package dev.wavesmith.amdgpu.isa;

/** A family of instructions that are numbered together, named as in AMD's ISA guides. */
public enum Format {
    SOP1,
    SOP2,
    SOPK,
    SOPC,
    SOPP,
    /** Also the SMRD format of gfx7. */
    SMEM,
    VOP1,
    VOP2,
    VOPC,
    VOP3,
    VOP3P,
    /** The matrix instructions of the data-centre GPUs, numbered within VOP3P. */
    MAI,
    /** A matrix instruction behind two words that name its scales. */
    MAI_SCALED,
    /** The two halves of a VOPD pair. */
    VOPD_X,
    VOPD_Y,
    DS,
    FLAT,
    GLOBAL,
    SCRATCH,
    MUBUF,
    MTBUF,
    MIMG,
    /** Image instructions with a sampler, from gfx12 on. */
    VSAMPLE,
    EXP,
    /** Interpolation straight from LDS, up to gfx10. */
    VINTRP,
    /** The same in half precision, numbered within VOP3. */
    VINTRP_HALF,
    /** Interpolation from registers, from gfx11 on. */
    VINTERP,
    LDSDIR
}
