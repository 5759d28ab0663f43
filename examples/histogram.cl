// Counts the pixels of an image by brightness, after a gamma curve and a blur along each row.
// histogram.ll is this file after:
//
//   clang-22 -target amdgcn-amd-amdhsa -nogpulib -cl-std=CL2.0 -O2 -fno-ident -S -emit-llvm histogram.cl

enum { BINS = 16, GROUP_SIZE = 64 };

static float brightness(uchar4 pixel, float4 weights) {
  float4 colour = __builtin_convertvector(pixel, float4) / 255.0f * weights;
  return __builtin_sqrtf(colour.x + colour.y + colour.z);
}

static void wait_for_group(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void histogram(global const uchar4 *pixels, int count, int width, int radius, global uint *totals) {
  local uint bins[BINS];
  int item = __builtin_amdgcn_workitem_id_x();
  int i = __builtin_amdgcn_workgroup_id_x() * GROUP_SIZE + item;
  if (item < BINS) {
    bins[item] = 0;
  }
  wait_for_group();

  if (i < count) {
    int column = i % width;
    float sum = 0;
    int taps = 0;
    for (int offset = -radius; offset <= radius; offset++) {
      if (column + offset >= 0 && column + offset < width) {
        sum += brightness(pixels[i + offset], (float4)(0.25f, 0.625f, 0.125f, 0));
        taps++;
      }
    }
    int bin = (int)__builtin_fminf(sum / taps * BINS, BINS - 1);
    __sync_fetch_and_add(&bins[bin], 1);
  }
  wait_for_group();

  if (item < BINS && bins[item] != 0) {
    __sync_fetch_and_add(&totals[item], bins[item]);
  }
}
