package dev.wavesmith.amdgpu.compiler.mir;

/** Which lanes an instruction runs in, beside those that control flow has brought to it. */
public enum LaneMode {
    /** It does not matter whether helper lanes run it. */
    ANY,
    /** No helper lane may: it writes memory or exports. */
    EXACT,
    /** The helper lanes of its quads must, and so must they all that came before it. */
    QUAD,
    /** Every quad with an active lane runs it whole, wherever its other lanes are. */
    STRICT_QUAD,
    /** The whole wave runs it. */
    WAVE;

    /** Whether it writes lanes that are waiting elsewhere. */
    public boolean isStrict() {
        return this == STRICT_QUAD || this == WAVE;
    }
}
