// c = a b for square matrices whose size n is a multiple of TILE, a tile at a time through local memory.
#define TILE 16

kernel void matmul(uint n, global const float *restrict a, global const float *restrict b, global float *restrict c) {
  local float left[TILE][TILE];
  local float right[TILE][TILE];
  uint x = get_local_id(0), column = get_global_id(0);
  uint y = get_local_id(1), row = get_global_id(1);
  float sum = 0;
  for (uint start = 0; start < n; start += TILE) {
    left[y][x] = a[row * n + start + x];
    right[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < TILE; k++) {
      sum += left[y][k] * right[k][x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}
