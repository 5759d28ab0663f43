/* One call of the C interface, as it is handed to the Java code of the image. */
#ifndef WAVESMITH_CALL_H
#define WAVESMITH_CALL_H

#include "wavesmith.h"

enum operation { LIST_TARGETS, COMPILE, REPORT, RUN, CHECK, FUZZ, REDUCE };

typedef struct {
  enum operation operation;
  const wavesmith_file *file;
  const wavesmith_options *options;
  const wavesmith_launch *launch;
  wavesmith_format format;
  uint64_t seed;
  /* Zero at first. All that Java makes it point to comes from malloc. */
  wavesmith_result *result;
} wavesmith_call;

#endif
