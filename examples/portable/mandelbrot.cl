// The Mandelbrot set as n by n pixels of 0xRRGGBB, coloured by the steps that a point takes to escape.
kernel void mandelbrot(uint n, uint limit, global uint *restrict pixels) {
  uint column = get_global_id(0);
  uint row = get_global_id(1);
  float size = 3.0f / n;
  float cx = column * size - 2.125f, cy = row * size - 1.5f;
  float x = 0, y = 0;
  uint steps = 0;
  while (steps < limit && x * x + y * y <= 4) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
    steps++;
  }
  pixels[row * n + column] = steps == limit ? 0 : min(steps * 6, 255u) << 16 | min(steps * 3, 255u) << 8 | 64;
}
