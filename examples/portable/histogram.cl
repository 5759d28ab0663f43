// Counts the bytes of n words by value: in local memory first, and then once for each work-group of BINS items.
#define BINS 256

kernel void histogram(uint n, global const uint *restrict words, global uint *restrict counts) {
  local uint bins[BINS];
  uint item = get_local_id(0);
  bins[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    uint word = words[i];
    for (uint shift = 0; shift < 32; shift += 8) {
      atomic_add(&bins[word >> shift & 255], 1u);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&counts[item], bins[item]);
}
