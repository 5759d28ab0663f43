package dev.wavesmith.run.image;

/** The channels that a texel stores. */
public enum ChannelOrder {
    R(1, 0x10B0),
    RG(2, 0x10B2),
    RGBA(4, 0x10B5);

    private final int channels;
    private final int openClCode;

    ChannelOrder(int channels, int openClCode) {
        this.channels = channels;
        this.openClCode = openClCode;
    }

    public int channels() {
        return channels;
    }

    /** The value of {@code get_image_channel_order}. */
    public int openClCode() {
        return openClCode;
    }
}
