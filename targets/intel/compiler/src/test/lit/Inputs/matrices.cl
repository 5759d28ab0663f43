#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define KERNEL __attribute__((intel_reqd_sub_group_size(16), reqd_work_group_size(32, 1, 1))) kernel void
#define ID get_local_id(0)

// Intel's compiler declares these, and clang does not.
#ifndef cl_intel_subgroup_matrix_multiply_accumulate
#define MAD(Sum, Rows, name) __attribute__((overloadable, convergent)) Sum intel_sub_group_##name(Rows, int8, Sum);
MAD(float8, short8, f16_f16_matrix_mad_k16)
MAD(half8, short8, f16_f16_matrix_mad_k16)
MAD(float2, short2, bf16_bf16_matrix_mad_k16)
MAD(short4, short4, bf16_bf16_matrix_mad_k16)
MAD(int, short, i8_i8_matrix_mad_k32)
MAD(int4, ushort4, u8_i8_matrix_mad_k32)
MAD(int8, short8, i4_i4_matrix_mad_k64)
__attribute__((overloadable)) ushort2 intel_convert_bfloat162_as_ushort2(float2);
__attribute__((overloadable)) float intel_convert_as_bfloat16_float(ushort);
#endif

#define HALVES(x) as_short8(convert_half8(x))
#define BRAINS(x) (as_uint8(convert_float8(x)) >> 16)

KERNEL halves(global float8 *c, global half8 *d, global char8 *a, global char16 *b) {
  int8 right = as_int8(convert_half16(b[ID]));
  c[ID] = intel_sub_group_f16_f16_matrix_mad_k16(HALVES(a[ID]), right, c[ID]);
  d[ID] = intel_sub_group_f16_f16_matrix_mad_k16(HALVES(a[ID]), right, d[ID]);
}

KERNEL brains(global float2 *c, global short4 *d, global char8 *a, global char16 *b) {
  short8 left = convert_short8(BRAINS(a[ID]));
  int8 right = as_int8(BRAINS(b[ID].lo) | BRAINS(b[ID].hi) << 16);
  c[ID] = intel_sub_group_bf16_bf16_matrix_mad_k16(left.s01, right, c[ID]);
  d[ID] = intel_sub_group_bf16_bf16_matrix_mad_k16(left.lo, right, left.hi);
}

KERNEL integers(global int8 *c, global int4 *d, global int *e, global short8 *a, global int8 *b) {
  c[ID] = intel_sub_group_i4_i4_matrix_mad_k64(a[ID], b[ID], c[ID]);
  d[ID] = intel_sub_group_u8_i8_matrix_mad_k32(as_ushort4(a[ID].hi), b[ID], (int4)0);
  e[ID] = intel_sub_group_i8_i8_matrix_mad_k32(a[ID].s3, b[ID], e[ID]);
}

#define LEFT(k) as_short8(intel_sub_group_block_read_us8(a + (k) * 128))
#define RIGHT(k) as_int8(intel_sub_group_block_read8(b + (k) * 128))

KERNEL gemm(global uint *c, global ushort *a, global uint *b, uint steps) {
  int8 x = 0, y = 1;
#pragma nounroll
  for (uint k = 0; k < steps % 4; k++) {
    x = intel_sub_group_i4_i4_matrix_mad_k64(LEFT(k), RIGHT(k), x);
    y = intel_sub_group_i4_i4_matrix_mad_k64(LEFT(k), RIGHT(k + 1), y);
    x = intel_sub_group_i4_i4_matrix_mad_k64(LEFT(k + 1), RIGHT(k + 1), x);
  }
  intel_sub_group_block_write8(c + get_sub_group_id() * 128, as_uint8(x ^ y));
}

// Intel's compiler does not finish on this one.
#ifndef WITHOUT_RESCALED
// One sum is scaled in each round, as in attention. The other's old value is needed after the product.
KERNEL rescaled(global float8 *c, global char8 *a, global char16 *b, uint steps) {
  float8 x = 1, y = 2, old = 0;
#pragma nounroll
  for (uint k = 0; k < steps % 4; k++) {
    int8 right = as_int8(convert_half16(b[ID + k]));
    x = intel_sub_group_f16_f16_matrix_mad_k16(HALVES(a[ID + k]), right, x * 0.5f);
    old = y;
    y = intel_sub_group_f16_f16_matrix_mad_k16(HALVES(a[ID]), right, y);
  }
  c[ID] = x + y - 2 * old;
}
#endif

KERNEL blocks(global uchar *c, global ushort *s, global ulong *l) {
  uint at = get_sub_group_id() * 64;
  intel_sub_group_block_write_uc4(c + at, intel_sub_group_block_read_uc4(c + at).wzyx);
  intel_sub_group_block_write_us2(s + at, intel_sub_group_block_read_us4(s + at).zx + (ushort)ID);
  intel_sub_group_block_write_ul2(l + at, intel_sub_group_block_read_ul2(l + at).yx);
}

KERNEL shuffles(global uint4 *x, global long *y, global float2 *f) {
  uint4 v = x[ID];
  x[ID] = (uint4)(intel_sub_group_shuffle(v.xy, v.z % 16), intel_sub_group_shuffle_down(v.x, v.y, v.w % 16),
                  intel_sub_group_shuffle_up(v.z, v.w, v.x % 16));
  y[ID] = intel_sub_group_shuffle_xor(y[ID], 5);
  f[ID] = intel_convert_as_bfloat16_float(intel_convert_bfloat162_as_ushort2(convert_float2(v.xy)).y);
}
