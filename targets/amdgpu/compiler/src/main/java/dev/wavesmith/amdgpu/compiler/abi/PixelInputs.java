package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.Function;
import java.util.List;

/**
 * The inputs that the hardware can put in a pixel shader's VGPRs, a bit for each, in the order of its vector arguments.
 *
 * @param laidOut those that have registers: {@code SPI_PS_INPUT_ADDR}
 * @param enabled those among them that are computed: {@code SPI_PS_INPUT_ENA}
 */
public record PixelInputs(int laidOut, int enabled) {
    /** As PAL's metadata names them. */
    public static final List<String> NAMES = List.of(
            "persp_sample",
            "persp_center",
            "persp_centroid",
            "persp_pull_model",
            "linear_sample",
            "linear_center",
            "linear_centroid",
            "line_stipple_tex",
            "pos_x_float",
            "pos_y_float",
            "pos_z_float",
            "pos_w_float",
            "front_face",
            "ancillary",
            "sample_coverage",
            "pos_fixed_pt");

    private static final int PERSPECTIVE = 0xf;
    private static final int INTERPOLANTS = 0x7f;
    private static final int POSITION_W = 1 << 11;

    /** What {@link LayOutPixelInputs} has chosen. */
    public static PixelInputs of(Function shader) {
        return new PixelInputs((int) FunctionAttribute.LAID_OUT_PIXEL_INPUTS.integer(shader, 0), (int)
                FunctionAttribute.ENABLED_PIXEL_INPUTS.integer(shader, 0));
    }

    /** The GPU hangs without a pair of weights, or if it has to give W without one for perspective. */
    static boolean lacksWeights(int inputs) {
        return (inputs & INTERPOLANTS) == 0 || ((inputs & PERSPECTIVE) == 0 && (inputs & POSITION_W) != 0);
    }
}
