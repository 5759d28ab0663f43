package dev.wavesmith.spirv.reflection;

import dev.wavesmith.spirv.grammar.Dim;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a module for Vulkan tells its host. {@code docs/vulkan.md} describes the records that say it. */
public record Reflection(List<Kernel> kernels, InitialData data) {
    /** The room for push constants that every device has. Larger arguments go into a buffer. */
    public static final int PUSH_CONSTANT_BYTES = 128;

    /** The size of a local argument is a multiple of this, which is the largest alignment in OpenCL. */
    public static final int LOCAL_GRANULE = 128;

    // The ids of specialization constants. The first two are followed by those for y and z.
    public static final int GROUP_SIZE_ID = 0;
    public static final int GLOBAL_OFFSET_ID = 3;
    public static final int DIMENSIONS_ID = 6;
    public static final int FIRST_LOCAL_SIZE_ID = 7;

    /** What a parameter is given. */
    public enum Kind {
        VALUE,
        BUFFER,
        LOCAL,
        /** The address of the module's data, which is no parameter of the source. */
        DATA,
        /** OpenCL's channel order and channel type, 16 bits each. The image itself has a {@link Binding}. */
        IMAGE,
        /** OpenCL's {@code CLK_} flags. */
        SAMPLER
    }

    /** A parameter, whose place is an offset in the arguments or, for local memory, a specialization constant's id. */
    public record Slot(Kind kind, int place, int size, String name) {}

    /** The type of an image's view. */
    public enum View {
        IMAGE1D(Dim.Dim1D, false),
        IMAGE2D(Dim.Dim2D, false),
        IMAGE3D(Dim.Dim3D, false),
        IMAGE1D_ARRAY(Dim.Dim1D, true),
        IMAGE2D_ARRAY(Dim.Dim2D, true),
        IMAGE1D_BUFFER(Dim.Buffer, false);

        private final Dim dim;
        private final boolean isArray;

        View(Dim dim, boolean isArray) {
            this.dim = dim;
            this.isArray = isArray;
        }

        /** The view of an OpenCL image; null if there is none. */
        public static @Nullable View of(Dim dim, boolean isArray) {
            return Arrays.stream(values())
                    .filter(view -> view.dim == dim && view.isArray == isArray)
                    .findFirst()
                    .orElse(null);
        }

        public Dim dim() {
            return dim;
        }

        public boolean isArray() {
            return isArray;
        }

        /** A layer counts as a coordinate. */
        public int coordinates() {
            return dim.axes() + (isArray ? 1 : 0);
        }
    }

    /** The descriptor of an image parameter, in set 0. Its binding's number is that of the parameter. */
    public record Binding(int number, boolean isStorage, View view) {}

    /**
     * An entry point.
     *
     * @param localBytes the size of its local variables, without the local arguments
     * @param requiredGroup three zeros if any will do
     * @param subGroupSize 0 if any will do
     * @param subnormalWidths the widths of the floats whose subnormal numbers a device should keep if it can
     */
    public record Kernel(
            String name,
            int argumentBytes,
            int localBytes,
            List<Integer> requiredGroup,
            int subGroupSize,
            List<Slot> slots,
            List<Binding> bindings,
            List<Integer> subnormalWidths) {
        public boolean pushesArguments() {
            return argumentBytes <= PUSH_CONSTANT_BYTES;
        }
    }
}
