/* The process of `wavesmith` and of the tools in bin/. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "image.h"

enum { ADDRESS_SPACE_SHARE = 2 };

/* The library exports this for the archive's executable alone. */
int wavesmith_private_main(int count, char **words) {
  owns_process = true;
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
