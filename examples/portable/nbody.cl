// The pull of all n bodies on each. A body is a position and, in w, a mass; n is a multiple of GROUP.
#define GROUP 128
#define SOFTENING 0.01f

kernel void nbody(uint n, global const float4 *restrict bodies, global float4 *restrict pulls) {
  local float4 near[GROUP];
  uint item = get_local_id(0);
  float4 own = bodies[get_global_id(0)];
  float4 pull = {0, 0, 0, 0};
  for (uint start = 0; start < n; start += GROUP) {
    near[item] = bodies[start + item];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < GROUP; k++) {
      float4 other = near[k];
      float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
      float closeness = native_rsqrt(dx * dx + dy * dy + dz * dz + SOFTENING);
      float strength = other.w * closeness * closeness * closeness;
      pull.x += dx * strength;
      pull.y += dy * strength;
      pull.z += dz * strength;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  pulls[get_global_id(0)] = pull;
}
