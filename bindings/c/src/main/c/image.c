#define _GNU_SOURCE
#include "image.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { MAX_OPTIONS = 32 };

/* What an isolate reserves unless it is told otherwise. */
static const rlim_t USUAL_ADDRESS_SPACE = (rlim_t)32 << 30;

/* Version 4 of graal_create_isolate_params_t. */
struct isolate_parameters {
  int version;
  unsigned long reserved_address_space;
  const char *auxiliary_image_path;
  unsigned long auxiliary_image_space;
  int argc;
  char **argv;
  int protection_key;
  char ignores_unknown_options;
  char exits_on_bad_option;
  char is_for_compilation;
};

int graal_create_isolate(struct isolate_parameters *parameters, void **isolate, isolate_thread **thread);

isolate_thread *create_isolate(const char *options, int share) {
  char text[strlen(options) + 1], *rest = NULL, *words[MAX_OPTIONS] = {"wavesmith"};
  struct isolate_parameters parameters = {.version = 4, .argc = 1, .argv = words, .ignores_unknown_options = true};
  for (char *word = strtok_r(strcpy(text, options), " \t\n", &rest); word && parameters.argc < MAX_OPTIONS;
       word = strtok_r(NULL, " \t\n", &rest)) {
    words[parameters.argc++] = word;
  }
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / share < USUAL_ADDRESS_SPACE) {
    parameters.reserved_address_space = limit.rlim_cur / share / LARGE_PAGE_BYTES * LARGE_PAGE_BYTES;
  }
  isolate_thread *thread;
  return graal_create_isolate(&parameters, NULL, &thread) == 0 ? thread : NULL;
}
