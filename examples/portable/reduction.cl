// Adds n numbers. Each work-group strides over the input, halves its sums in local memory, and adds the last to total.
#define GROUP 256

kernel void reduction(uint n, global const uint *restrict numbers, global uint *restrict total) {
  local uint sums[GROUP];
  uint item = get_local_id(0);
  uint sum = 0;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    sum += numbers[i];
  }
  sums[item] = sum;
  for (uint left = GROUP / 2; left > 0; left /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < left) {
      sums[item] += sums[item + left];
    }
  }
  if (item == 0) {
    atomic_add(total, sums[0]);
  }
}
