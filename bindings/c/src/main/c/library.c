/* The functions of wavesmith.h. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "workers.h"

static const wavesmith_diagnostic NO_MEMORY_DIAGNOSTIC = {
    .severity = WAVESMITH_ERROR, .message = "out of memory", .text = "error: out of memory"};
static const wavesmith_result NO_MEMORY = {
    .status = WAVESMITH_OUT_OF_MEMORY, .data = "", .diagnostics = &NO_MEMORY_DIAGNOSTIC, .diagnostic_count = 1};

/* Runs on a driver take turns, since PoCL shows no devices to one thread while it sets them up for another. */
static pthread_mutex_t driver_lock = PTHREAD_MUTEX_INITIALIZER;

static void reset_driver_lock(void) { pthread_mutex_init(&driver_lock, NULL); }

__attribute__((constructor)) static void prepare_for_fork(void) { pthread_atfork(NULL, NULL, reset_driver_lock); }

static const wavesmith_result *serve(wavesmith_call call) {
  call.result = calloc(1, sizeof *call.result);
  if (call.result && serve_on_worker(&call)) {
    return call.result;
  }
  wavesmith_free(call.result);
  return &NO_MEMORY;
}

static bool is_spirv(const wavesmith_file *file) {
  static const uint32_t MAGIC = 0x07230203;
  return file && file->data && file->size >= sizeof MAGIC && memcmp(file->data, &MAGIC, sizeof MAGIC) == 0;
}

const char *wavesmith_version(void) { return WAVESMITH_RELEASE; }

const wavesmith_result *wavesmith_targets(void) { return serve((wavesmith_call){.operation = LIST_TARGETS}); }

const wavesmith_result *wavesmith_compile(const wavesmith_file *source, const wavesmith_options *options) {
  return serve((wavesmith_call){.operation = COMPILE, .file = source, .options = options});
}

const wavesmith_result *wavesmith_report(const wavesmith_file *source, const wavesmith_options *options,
                                         wavesmith_format format) {
  return serve((wavesmith_call){.operation = REPORT, .file = source, .options = options, .format = format});
}

const wavesmith_result *wavesmith_run(const wavesmith_file *program, const wavesmith_launch *launch) {
  wavesmith_call call = {.operation = RUN, .file = program, .launch = launch};
  if (!is_spirv(program)) {
    return serve(call);
  }
  pthread_mutex_lock(&driver_lock);
  const wavesmith_result *result = serve(call);
  pthread_mutex_unlock(&driver_lock);
  return result;
}

const wavesmith_result *wavesmith_check(const wavesmith_file *source, const wavesmith_options *options,
                                        const wavesmith_launch *launch, uint64_t seed) {
  return serve(
      (wavesmith_call){.operation = CHECK, .file = source, .options = options, .launch = launch, .seed = seed});
}

const wavesmith_result *wavesmith_fuzz(const wavesmith_options *options, uint64_t seed) {
  return serve((wavesmith_call){.operation = FUZZ, .options = options, .seed = seed});
}

const wavesmith_result *wavesmith_reduce(const wavesmith_file *source, const wavesmith_options *options,
                                         uint64_t seed) {
  return serve((wavesmith_call){.operation = REDUCE, .file = source, .options = options, .seed = seed});
}

void wavesmith_free(const wavesmith_result *result) {
  if (!result || result == &NO_MEMORY) {
    return;
  }
  for (size_t i = 0; i < result->diagnostic_count; i++) {
    free((void *)result->diagnostics[i].file);
    free((void *)result->diagnostics[i].message);
    free((void *)result->diagnostics[i].text);
  }
  for (size_t i = 0; i < result->verdict_count; i++) {
    free((void *)result->verdicts[i].kernel);
    free((void *)result->verdicts[i].detail);
  }
  free((void *)result->diagnostics);
  free((void *)result->verdicts);
  free((void *)result->data);
  free((void *)result);
}
