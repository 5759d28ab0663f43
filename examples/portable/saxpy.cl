// y[i] = a * x[i] + y[i], four numbers to a work-item. n counts groups of four.
kernel void saxpy(uint n, float a, global const float4 *restrict x, global float4 *restrict y) {
  uint i = get_global_id(0);
  if (i < n) {
    float4 from = x[i];
    float4 sum = y[i];
    sum.x += a * from.x;
    sum.y += a * from.y;
    sum.z += a * from.z;
    sum.w += a * from.w;
    y[i] = sum;
  }
}
