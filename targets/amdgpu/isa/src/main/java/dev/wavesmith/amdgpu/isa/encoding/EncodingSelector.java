package dev.wavesmith.amdgpu.isa.encoding;

/** Bits that are neither an operand nor a field, but say how to read the others. */
enum EncodingSelector {
    /** The opcode's number. */
    OP,
    /** A scalar access has an immediate offset; if not, those bits name a register. */
    HAS_OFFSET,
    HAS_SCALAR_OFFSET,
    /** A scratch access has a vector address. */
    HAS_ADDRESS,
    /** An SDWA comparison names its result, which is otherwise VCC. */
    HAS_RESULT,
    /** 1 for DPP8, or 2 if it fetches from inactive lanes. */
    DPP8_MODE,
    /** How many words of image addresses follow. */
    NSA_WORDS,
    /** Where the last image address goes, when the other four fill a word. */
    FIFTH_ADDRESS,
    /** The result, and the data or the accumulator, are AGPRs. */
    DATA_IN_AGPRS,
    SRC0_IN_AGPRS,
    SRC1_IN_AGPRS,
    /** A bit for each operand of an export that is there. */
    EXPORTED,
    /** The lowest bit of the first result of a VOPD pair. */
    FIRST_RESULT
}
