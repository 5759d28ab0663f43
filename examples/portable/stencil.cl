// One step of heat spreading over an n by n plate whose edge keeps its temperature.
kernel void stencil(uint n, global const float *restrict before, global float *restrict after) {
  uint x = get_global_id(0);
  uint y = get_global_id(1);
  uint i = y * n + x;
  if (x == 0 || y == 0 || x == n - 1 || y == n - 1) {
    after[i] = before[i];
  } else {
    after[i] = 0.5f * before[i] + 0.125f * (before[i - 1] + before[i + 1] + before[i - n] + before[i + n]);
  }
}
