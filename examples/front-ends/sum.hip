// Adds up a buffer: within a work-group in local memory, then across groups with an atomic.
// It uses clang's own builtins, so it needs no ROCm headers.
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))

constexpr unsigned groupSize = 64;

extern "C" __global__ void sum(const float *values, float *total, unsigned count) {
  __shared__ float partial[groupSize];
  unsigned lane = __builtin_amdgcn_workitem_id_x();
  unsigned index = __builtin_amdgcn_workgroup_id_x() * groupSize + lane;
  partial[lane] = index < count ? values[index] : 0;
  for (unsigned stride = groupSize / 2; stride > 0; stride /= 2) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    if (lane < stride) {
      partial[lane] += partial[lane + stride];
    }
  }
  if (lane == 0) {
    __atomic_fetch_add(total, partial[0], __ATOMIC_RELAXED);
  }
}
