/* The process of `wavesmith` and of the tools in bin/. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include "image.h"

enum { ADDRESS_SPACE_SHARE = 2 };

/* MADV_COLLAPSE, which is newer than the headers. A kernel that cannot do it for files refuses at once. */
enum { COLLAPSE = 25 };

/* The linker's names for the two ends of this library. */
extern char __ehdr_start[] __attribute__((visibility("hidden"))), _end[] __attribute__((visibility("hidden")));

/* Mapping this library by small pages is half of a small compile. So each run has the kernel merge one stretch of the
 * file's cache into a large page, unless it is one already. All at once could take as long as twenty runs. */
static void merge_one_large_page(void) {
  unsigned long chance = *(const unsigned char *)getauxval(AT_RANDOM);
  unsigned long pages = ((uintptr_t)_end - (uintptr_t)__ehdr_start) / LARGE_PAGE_BYTES;
  madvise(__ehdr_start + chance % pages * LARGE_PAGE_BYTES, LARGE_PAGE_BYTES, COLLAPSE);
}

/* The library exports this for the archive's executable alone. */
int wavesmith_private_main(int count, char **words) {
  owns_process = true;
  merge_one_large_page();
  /* As in the JVM, a write that fails is an error with a message. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  const char *options = getenv("WAVESMITH_JAVA_OPTIONS");
  isolate_thread *isolate = create_isolate(options ? options : "", ADDRESS_SPACE_SHARE);
  if (!isolate) {
    fputs("wavesmith: error: cannot start, for lack of memory or for a bad WAVESMITH_JAVA_OPTIONS\n", stderr);
    return 1;
  }
  const char *path = (const char *)getauxval(AT_EXECFN);
  return image_run_command(isolate, path, count - 1, words + 1, isatty(STDERR_FILENO));
}
