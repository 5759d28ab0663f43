/* The threads on which the library's calls run. */
#ifndef WAVESMITH_WORKERS_H
#define WAVESMITH_WORKERS_H

#include <stdbool.h>

#include "call.h"

/* Has a worker fill in the call's result, and waits for it. Returns false if memory ran out before there was one. */
bool serve_on_worker(wavesmith_call *call);

#endif
