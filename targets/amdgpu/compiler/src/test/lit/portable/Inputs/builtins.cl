#pragma OPENCL EXTENSION cl_khr_subgroups : enable

static int scrambled(void) { return ((uint)get_global_linear_id() + 1) * 0x9e3779b9u; }

kernel void work_groups(global int *out) {
  int x = scrambled() >> 8;
  global int *p = out + 8 * get_global_linear_id();
  p[0] = work_group_reduce_add(x);
  p[1] = work_group_scan_inclusive_max(x);
  p[2] = work_group_scan_exclusive_min((uint)x);
  p[3] = work_group_scan_exclusive_add((long)x << 20) >> 21;
  p[4] = work_group_broadcast(x, 3, 1);
  p[5] = work_group_any(x > 8000000) + 2 * work_group_all(x != 0);
  p[6] = get_local_linear_id() + 100 * get_num_groups(0) + 1000 * get_work_dim();
  p[7] = get_local_size(x & 3) + 100 * get_global_size(1);
}

kernel void sub_groups(global int *out) {
  int x = scrambled() >> 8;
  global int *p = out + 12 * get_global_linear_id();
  p[0] = sub_group_reduce_add(x);
  p[1] = sub_group_scan_exclusive_max(x);
  p[2] = sub_group_broadcast(x, 3);
  p[3] = sub_group_shuffle_xor(x, 1);
  p[4] = sub_group_ballot(x & 1).x;
  p[5] = get_sub_group_ge_mask().x;
  p[6] = 1000 * get_sub_group_id() + 10 * get_sub_group_size() + get_num_sub_groups();
  p[7] = sub_group_clustered_reduce_add(x, 4);
  if (x & 2) {
    p[8] = sub_group_non_uniform_scan_inclusive_xor(x);
    p[9] = sub_group_elect();
    p[10] = sub_group_broadcast_first(x);
    p[11] = sub_group_ballot_exclusive_scan(sub_group_ballot(1));
  }
}

kernel void conversions(global int *out) {
  float x = scrambled() * 0x1p-20f;
  long n = scrambled() * 0xf1234567L;
  global int *p = out + 8 * get_global_id(0);
  p[0] = convert_int_sat_rtp(x) + convert_uchar_sat_rte(x);
  p[1] = as_int(convert_float_rtz(n));
  p[2] = as_int(convert_float_rtp((ulong)n));
  p[3] = as_int(convert_float_rtn(x * 1.1));
  p[4] = convert_short_sat(n >> 44) + convert_char_sat((uint)(n >> 54));
  p[5] = convert_uint_sat(n >> 28);
  p[6] = mad_sat(n, n >> 61, n) >> 20;
  p[7] = mul_hi((ulong)n, (ulong)n);
}

kernel void maths(global float4 *out, global double *wide) {
  float x = scrambled() * 0x1p-29f;
  float whole;
  int exponent;
  size_t i = get_global_id(0);
  out[4 * i] = sin((float4)(x, x * 1e3f, x * 1e10f, x * 1e30f));
  out[4 * i + 1] = (float4)(powr(fabs(x), x), rootn(x, 3), lgamma(x + 9), tanpi(x));
  out[4 * i + 2] = (float4)(fract(x, &whole), frexp(x, &exponent), fmod(x * 1e20f, 0.37f), nextafter(x, 0));
  out[4 * i + 3] = (float4)(whole, exponent, ilogb(x), length((float2)(x, 1) * 1e30f));
  wide[2 * i] = cos(x * 1e200);
  wide[2 * i + 1] = pow(2.5, (double)x);
}

typedef struct { int bias; float weights[3]; } Settings;

kernel void memory(global float *data, Settings settings, global atomic_int *counters) {
  local float tile[16];
  event_t copied = async_work_group_copy(tile, data, 16, 0);
  wait_group_events(1, &copied);
  float own[2] = {1, 2};
  struct { private float *a; local float *b; int c; } views[2] = {{own, tile, 1}, {own + 1, tile + 1, 2}};
  size_t i = get_global_id(0);
  float *either = i & 1 ? (float *)tile : (float *)data;
  data[16 + i] = *views[i & 1].a + *views[i & 1].b + views[i & 1].c + settings.weights[i % 3] + (to_local(either) != 0);
  int expected = 0;
  atomic_fetch_add_explicit(counters, settings.bias, memory_order_relaxed);
  atomic_compare_exchange_strong(counters + 1 + i, &expected, 5);
}

kernel void images(read_only image2d_t in, write_only image2d_t out) {
  const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (all(at < get_image_dim(out)))
    write_imagef(out, at, read_imagef(in, nearest, at - 1) + read_imagef(in, nearest, convert_float2(at) * 0.7f));
}
