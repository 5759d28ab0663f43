typedef int Count;
typedef struct { float x, y[2]; } Point;
enum Sign { NEGATIVE = -1, POSITIVE = 1 };

static inline int square(int v) { int product = v * v; return product; }

int sum(const Count *counts, int n, Point *origin, enum Sign sign) {
#ifdef CHANGED
  int total = 0, extra = 1;
#else
  int total = 0; typedef char Byte; Byte unused = 0;
#endif
  for (int i = 0; i < n; i++) {
    total += square(counts[i]);
  }
  return total * sign + origin->x;
}
