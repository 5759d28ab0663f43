// Reads around and beyond two images of 3 by 2 texels.
kernel void sample(read_only image2d_t first, read_only image2d_t second, sampler_t sampler, float step,
                   write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float2 place = (convert_float2(at) - 2.25f) * step;
    write_imagef(out, at, at.x & 1 ? read_imagef(first, sampler, place) : read_imagef(second, sampler, place));
}

kernel void integers(read_only image2d_t in, global int4 *out) {
    const sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    out[0] = read_imagei(in, (int2)(1, 0));
    out[1] = read_imagei(in, border, (int2)(-1, 0));
    out[2] = (int4)(get_image_dim(in), get_image_channel_order(in), get_image_channel_data_type(in));
}

kernel void shapes(read_only image1d_t line, read_only image1d_buffer_t buffer, read_only image1d_array_t lines,
                   read_only image2d_array_t planes, read_only image3d_t volume, read_only image2d_depth_t depths,
                   read_write image2d_t both, write_only image1d_t result, sampler_t sampler, float4 at) {
    float4 sum = read_imagef(line, sampler, at.x) + read_imagef(buffer, get_image_width(buffer) - 1)
            + read_imagef(lines, sampler, at.xy) + read_imagef(planes, sampler, at) + read_imagef(volume, sampler, at)
            + read_imagef(depths, sampler, at.xy);
    write_imageui(both, get_image_dim(both) / 2, read_imageui(both, (int2)0) + 1);
    write_imagef(result, get_image_array_size(planes), sum);
}
