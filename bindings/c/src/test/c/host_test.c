/* What the library promises to the process that it is a guest in. */
#define _GNU_SOURCE
#include <assert.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wavesmith.h>

enum { THREADS = 4 };

/* Folding the division shows the rounding mode that the compiler runs in. */
static const char KERNEL[] =
    "define amdgpu_kernel void @k(ptr addrspace(1) %out) {\n"
    "  %third = fdiv float 1.0, 3.0\n"
    "  store float %third, ptr addrspace(1) %out\n"
    "  ret void\n"
    "}\n";
static const wavesmith_file SOURCE = {"k.ll", KERNEL, sizeof KERNEL - 1};
static const wavesmith_options OPTIONS = WAVESMITH_OPTIONS("gfx942");

static const wavesmith_result *expected;
static atomic_bool should_stop;

static void *compile_once(void *unused) {
  const wavesmith_result *result = wavesmith_compile(&SOURCE, &OPTIONS);
  assert(result->status == WAVESMITH_OK && result->size == expected->size);
  assert(memcmp(result->data, expected->data, result->size) == 0);
  wavesmith_free(result);
  return unused;
}

static void *compile_until_stopped(void *unused) {
  while (!should_stop) {
    compile_once(NULL);
  }
  return unused;
}

static void expect(wavesmith_status status, const char *words, const wavesmith_result *result) {
  assert(result->status == status && result->size == 0 && result->diagnostic_count == 1);
  assert(strstr(result->diagnostics[0].message, words));
  wavesmith_free(result);
}

static void the_rounding_mode_is_not_the_hosts(void) {
  fesetround(FE_TOWARDZERO);
  expected = wavesmith_compile(&SOURCE, &OPTIONS);
  assert(fegetround() == FE_TOWARDZERO);
  fesetround(FE_TONEAREST);

  uint32_t third = 0;
  wavesmith_file program = {"k", expected->data, expected->size};
  wavesmith_argument out = {.kind = WAVESMITH_BUFFER, .data = &third, .size = sizeof third};
  wavesmith_launch launch = {
      .version = WAVESMITH_INTERFACE, .global_size = {1}, .arguments = &out, .argument_count = 1};
  wavesmith_free(wavesmith_run(&program, &launch));
  assert(third == 0x3eaaaaab);
}

static void bad_calls_are_refused(void) {
  expect(WAVESMITH_INVALID_CALL, "NULL", wavesmith_compile(NULL, &OPTIONS));
  expect(WAVESMITH_INVALID_CALL, "NULL", wavesmith_compile(&SOURCE, NULL));
  expect(WAVESMITH_INVALID_CALL, "NULL", wavesmith_run(&SOURCE, NULL));
  expect(WAVESMITH_INVALID_CALL, "format", wavesmith_report(&SOURCE, &OPTIONS, (wavesmith_format)9));
  wavesmith_options options = OPTIONS;
  options.version = WAVESMITH_INTERFACE + 1;
  expect(WAVESMITH_INVALID_CALL, "version", wavesmith_compile(&SOURCE, &options));
  options = (wavesmith_options)WAVESMITH_OPTIONS("gfx9999");
  expect(WAVESMITH_COMPILE_ERROR, "gfx9999", wavesmith_compile(&SOURCE, &options));
  wavesmith_free(NULL);
}

static void expect_verdict(wavesmith_outcome outcome, const char *words, const wavesmith_result *result) {
  assert(result->status == WAVESMITH_OK && result->verdict_count == 1 && result->verdicts[0].outcome == outcome);
  assert(strstr(result->data, words));
  wavesmith_free(result);
}

static void an_intel_gpu_is_fuzzed_checked_and_reported(void) {
  const wavesmith_options options = WAVESMITH_OPTIONS("bmg");
  const wavesmith_result *random = wavesmith_fuzz(&options, 1);
  const wavesmith_file source = {"random.ll", random->data, random->size};
  const wavesmith_result *checked = wavesmith_check(&source, &options, NULL, 0);
  assert(checked->verdict_count == 1 && checked->verdicts[0].outcome != WAVESMITH_DIFFERENT);
  wavesmith_free(checked);
  const wavesmith_result *report = wavesmith_report(&source, &options, WAVESMITH_JSON);
  assert(strstr(report->data, "\"simd\""));
  wavesmith_free(report);
  expect_verdict(WAVESMITH_PASSED, "spir_kernel", random);

  static const char UNDEFINED[] =
      "target triple = \"spirv64\"\n"
      "declare void @missing()\n"
      "define spir_kernel void @k() {\n"
      "  call void @missing()\n"
      "  ret void\n"
      "}\n";
  const wavesmith_file rejected = {"k.ll", UNDEFINED, sizeof UNDEFINED - 1};
  expect_verdict(WAVESMITH_DIFFERENT, "@missing()", wavesmith_reduce(&rejected, &options, 0));
}

static void deep_nesting_is_a_diagnostic(void) {
  enum { DEPTH = 1000000 };
  static char text[DEPTH + 16] = "@g = global ";
  memset(text + strlen(text), '{', DEPTH);
  wavesmith_file source = {"deep.ll", text, strlen(text)};
  expect(WAVESMITH_COMPILE_ERROR, "nest", wavesmith_compile(&source, &OPTIONS));
}

static void a_small_stack_will_do(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  assert(pthread_attr_setstacksize(&attributes, 32 << 10) == 0);
  assert(pthread_create(&thread, &attributes, compile_once, NULL) == 0);
  pthread_join(thread, NULL);
}

/* Like a daemon, each child first closes all its files. */
static void a_child_compiles_although_it_was_forked_amid_calls(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    pthread_create(&threads[i], NULL, compile_until_stopped, NULL);
  }
  for (int i = 0; i < 20; i++) {
    pid_t child = fork();
    if (child == 0) {
      for (int file = STDERR_FILENO + 1; file < 64; file++) {
        close(file);
      }
      compile_once(NULL);
      _exit(0);
    }
    int status;
    assert(waitpid(child, &status, 0) == child && status == 0);
  }
  should_stop = 1;
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
  }
}

static long resident_megabytes(void) {
  long pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  assert(fscanf(file, "%*d %ld", &pages) == 1);
  fclose(file);
  return pages * sysconf(_SC_PAGESIZE) >> 20;
}

static void compiling_on_does_not_grow_the_process(void) {
  long sizes[2];
  for (int half = 0; half < 2; half++) {
    for (int i = 0; i < 2000; i++) {
      compile_once(NULL);
    }
    sizes[half] = resident_megabytes();
  }
  assert(sizes[1] <= sizes[0] + 4);
}

static void read_dispositions(void (*handlers[NSIG])(int)) {
  for (int signal = 1; signal < NSIG; signal++) {
    struct sigaction action = {0};
    sigaction(signal, NULL, &action);
    handlers[signal] = action.sa_handler;
  }
}

/* A worker that took this signal would end the process. */
static void a_signal_waits_for_the_host(void) {
  sigset_t user;
  sigemptyset(&user);
  sigaddset(&user, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &user, NULL);
  kill(getpid(), SIGUSR1);
  assert(sigwaitinfo(&user, NULL) == SIGUSR1);
}

int main(void) {
  static void (*before[NSIG])(int), (*after[NSIG])(int);
  read_dispositions(before);
  the_rounding_mode_is_not_the_hosts();
  bad_calls_are_refused();
  an_intel_gpu_is_fuzzed_checked_and_reported();
  deep_nesting_is_a_diagnostic();
  a_small_stack_will_do();
  a_child_compiles_although_it_was_forked_amid_calls();
  compiling_on_does_not_grow_the_process();
  a_signal_waits_for_the_host();
  read_dispositions(after);
  assert(memcmp(before, after, sizeof before) == 0);
  return 0;
}
