/* The process of `wavesmith` and of the tools in bin/. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "image.h"

enum { ADDRESS_SPACE_SHARE = 2 };

struct command_line {
  int count;
  char **words;
};

static _Noreturn void fail_to_start(void) {
  fputs("wavesmith: error: cannot start, for lack of memory or for a bad WAVESMITH_JAVA_OPTIONS\n", stderr);
  _exit(1);
}

static void *run(void *argument) {
  const struct command_line *line = argument;
  const char *options = getenv("WAVESMITH_JAVA_OPTIONS");
  isolate_thread *isolate = create_isolate(options ? options : "", ADDRESS_SPACE_SHARE);
  if (!isolate) {
    fail_to_start();
  }
  const char *path = (const char *)getauxval(AT_EXECFN);
  exit(image_run_command(isolate, path, line->count, line->words, isatty(STDERR_FILENO)));
}

/* The library exports this for the archive's executable alone. It does not return. */
int wavesmith_private_main(int count, char **words) {
  owns_process = true;
  /* As in the JVM, a write that fails is an error with a message. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  struct command_line line = {count - 1, words + 1};
  pthread_t thread;
  if (start_image_thread(&thread, run, &line)) {
    pthread_join(thread, NULL);
  }
  fail_to_start();
}
