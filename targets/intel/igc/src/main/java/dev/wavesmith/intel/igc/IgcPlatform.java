package dev.wavesmith.intel.igc;

import static dev.wavesmith.intel.igc.IgcPlatform.Feature.DOUBLES;
import static dev.wavesmith.intel.igc.IgcPlatform.Feature.LATE_BUFFER_BINDING;
import static dev.wavesmith.intel.igc.IgcPlatform.Feature.LOCAL_BLOCK_ACCESS;
import static dev.wavesmith.intel.igc.IgcPlatform.Feature.SHORT_PAYLOAD_HEADER;
import static dev.wavesmith.intel.igc.IgcPlatform.Feature.TYPED_READS;
import static dev.wavesmith.intel.igc.IgcPlatform.Feature.WIDE_REGISTERS;

import java.util.Set;

/** An Intel GPU, by the name that follows {@code --platform}. */
public enum IgcPlatform {
    /** Stands in where no platform is named. It rejects no builtin, and uses nothing that older GPUs lack. */
    GENERIC(DOUBLES, LOCAL_BLOCK_ACCESS),
    SKL(DOUBLES),
    BXT(DOUBLES),
    KBL(DOUBLES),
    GLK(DOUBLES),
    CFL(DOUBLES),
    ICLLP(LOCAL_BLOCK_ACCESS),
    LKF(LOCAL_BLOCK_ACCESS),
    EHL(LOCAL_BLOCK_ACCESS),
    JSL(LOCAL_BLOCK_ACCESS),
    TGLLP(LOCAL_BLOCK_ACCESS),
    RKL(LOCAL_BLOCK_ACCESS),
    ADLS(LOCAL_BLOCK_ACCESS),
    ADLP(LOCAL_BLOCK_ACCESS),
    ADLN(LOCAL_BLOCK_ACCESS),
    DG1(LOCAL_BLOCK_ACCESS),
    XEHPSDV(DOUBLES, LOCAL_BLOCK_ACCESS, LATE_BUFFER_BINDING),
    DG2(LOCAL_BLOCK_ACCESS, LATE_BUFFER_BINDING, TYPED_READS),
    MTL(DOUBLES, LOCAL_BLOCK_ACCESS, LATE_BUFFER_BINDING, TYPED_READS),
    ARL(DOUBLES, LOCAL_BLOCK_ACCESS, LATE_BUFFER_BINDING, TYPED_READS),
    PVC(DOUBLES, LOCAL_BLOCK_ACCESS, LATE_BUFFER_BINDING, TYPED_READS, WIDE_REGISTERS),
    LNL(DOUBLES, LOCAL_BLOCK_ACCESS, LATE_BUFFER_BINDING, TYPED_READS, WIDE_REGISTERS, SHORT_PAYLOAD_HEADER),
    BMG(DOUBLES, LOCAL_BLOCK_ACCESS, LATE_BUFFER_BINDING, TYPED_READS, WIDE_REGISTERS, SHORT_PAYLOAD_HEADER),
    PTL(DOUBLES, LOCAL_BLOCK_ACCESS, LATE_BUFFER_BINDING, TYPED_READS, WIDE_REGISTERS, SHORT_PAYLOAD_HEADER);

    /** What a pass may ask of a platform. */
    public enum Feature {
        /** A kernel gets the three global offsets alone, and not the header around them. */
        SHORT_PAYLOAD_HEADER,
        DOUBLES,
        /** Sub-group block reads and writes reach local memory. */
        LOCAL_BLOCK_ACCESS,
        /** Buffers get their binding table index only once an access needs one. */
        LATE_BUFFER_BINDING,
        /** Every image format can be read without the sampler. */
        TYPED_READS,
        /** Registers hold 64 bytes, enough for block accesses by 32 lanes. */
        WIDE_REGISTERS
    }

    private final Set<Feature> features;

    IgcPlatform(Feature... features) {
        this.features = Set.of(features);
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }
}
