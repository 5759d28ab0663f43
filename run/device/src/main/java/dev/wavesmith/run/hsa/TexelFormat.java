package dev.wavesmith.run.hsa;

import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.ChannelOrder;
import dev.wavesmith.run.image.ChannelType;

/** The data and number formats by which the image and buffer descriptors of gfx7 to gfx9 say how a texel is stored. */
public record TexelFormat(ChannelOrder order, ChannelType type) {
    /** Faults if there is no model of the pair. */
    public static TexelFormat of(int dataFormat, int numberFormat) {
        for (ChannelOrder order : ChannelOrder.values()) {
            for (ChannelType type : ChannelType.values()) {
                TexelFormat format = new TexelFormat(order, type);
                if (format.dataFormat() == dataFormat && format.numberFormat() == numberFormat) {
                    return format;
                }
            }
        }
        throw new Fault(
                Fault.Kind.UNSUPPORTED,
                "data format " + dataFormat + " with number format " + numberFormat + " is not modelled");
    }

    public int size() {
        return order.channels() * type.size();
    }

    int dataFormat() {
        return switch (order) {
            case R -> byChannelSize(1, 2, 4);
            case RG -> byChannelSize(3, 5, 11);
            case RGBA -> byChannelSize(10, 12, 14);
        };
    }

    private int byChannelSize(int ofBytes, int ofShorts, int ofDwords) {
        return type.size() == Byte.BYTES ? ofBytes : type.size() == Short.BYTES ? ofShorts : ofDwords;
    }

    int numberFormat() {
        return switch (type) {
            case UNORM8, UNORM16 -> 0;
            case SNORM8, SNORM16 -> 1;
            case U8, U16, U32 -> 4;
            case I8, I16, I32 -> 5;
            case F16, F32 -> 7;
        };
    }
}
