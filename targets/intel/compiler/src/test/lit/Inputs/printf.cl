kernel void show(int n, long big, float4 v) {
  int id = get_global_id(0);
  if (id == n) {
    printf("%d%% of %#lx is %5.2f %s\n", -id, big, v.y, id & 1 ? "odd" : "even");
    printf("%v4hlg %v3hhd %v2hu %v2ld %c größe\n", v, (char3)(-1, 2, id), (ushort2)(65535, id), (long2)(-big), 'A' + id);
  }
}
