/* The image: Wavesmith's Java code, compiled ahead of time. An isolate is an instance of it with its own heap. */
#ifndef WAVESMITH_IMAGE_H
#define WAVESMITH_IMAGE_H

#include <stdbool.h>

#include "call.h"

enum { LARGE_PAGE_BYTES = 2 << 20 };

/* False in the library, where the process is somebody else's. */
extern bool owns_process;

/* A thread's handle on its isolate. */
typedef struct isolate_thread isolate_thread;

/* Makes an isolate for the calling thread, or returns NULL. It has the options, such as -Xmx4g, that are the words of
 * `options`, and under a limit on the address space it takes one in `share` parts of that. */
isolate_thread *create_isolate(const char *options, int share);

int graal_tear_down_isolate(isolate_thread *thread);

/* LibraryEntry.serve. Returns false if there was no memory for the result. */
bool image_serve(isolate_thread *thread, wavesmith_call *call);

/* CommandEntry.run. Returns the exit status. */
int image_run_command(isolate_thread *thread, const char *path, int count, char **words, bool is_terminal);

#endif
