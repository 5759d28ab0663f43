/* Times the C library on one file, and prints: the seconds of the first call, with loading the library; those of a
 * later one; and the process's megabytes after a fifth of many calls on several threads, and after all.
 * Usage: calls LIBRARY FILE TARGET CALLS */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <wavesmith.h>

enum { TIMED_CALLS = 500, THREADS = 8, PARTS = 5 };

static __typeof__(wavesmith_compile) *compile;
static __typeof__(wavesmith_free) *release;
static char text[1 << 20];
static wavesmith_file source = {"input.ll", text, 0};
static wavesmith_options options = WAVESMITH_OPTIONS(NULL);

static void *compile_times(void *count) {
  for (long i = 0; i < *(long *)count; i++) {
    const wavesmith_result *result = compile(&source, &options);
    if (result->status != WAVESMITH_OK) {
      errx(1, "%s", result->diagnostics[0].text);
    }
    release(result);
  }
  return NULL;
}

static void compile_on_threads(long count) {
  long each = count / THREADS;
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    pthread_create(&threads[i], NULL, compile_times, &each);
  }
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
  }
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static double megabytes(void) {
  long pages;
  FILE *file = fopen("/proc/self/statm", "r");
  if (!file || fscanf(file, "%*d %ld", &pages) != 1) {
    err(1, "/proc/self/statm");
  }
  fclose(file);
  return pages * sysconf(_SC_PAGESIZE) / 1e6;
}

int main(int argc, char **argv) {
  FILE *file = argc == 5 ? fopen(argv[2], "rb") : NULL;
  if (!file) {
    errx(1, "usage: calls LIBRARY FILE TARGET CALLS");
  }
  source.size = fread(text, 1, sizeof text, file);
  options.target = argv[3];

  double start = seconds();
  void *library = dlopen(argv[1], RTLD_LAZY);
  if (!library) {
    errx(1, "%s", dlerror());
  }
  *(void **)&compile = dlsym(library, "wavesmith_compile");
  *(void **)&release = dlsym(library, "wavesmith_free");
  compile_times(&(long){1});
  double first = seconds();
  compile_times(&(long){TIMED_CALLS});
  printf("%f %f", first - start, (seconds() - first) / TIMED_CALLS);

  long part = atol(argv[4]) / PARTS;
  compile_on_threads(part);
  printf(" %f", megabytes());
  compile_on_threads(part * (PARTS - 1));
  printf(" %f\n", megabytes());
  return 0;
}
