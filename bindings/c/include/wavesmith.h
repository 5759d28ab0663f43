/* Wavesmith's C interface: compile LLVM IR for a GPU, see what the code costs, run it, and check it.
 *
 * Every function returns a result, never NULL, which the caller gives back with wavesmith_free. Nothing that is passed
 * in is kept after the call. Strings are UTF-8.
 *
 * Any number of threads may call at once, on stacks of any size, and a forked child may go on calling. The library
 * needs no set-up, handles no signal, prints nothing and does not end the process. */
#ifndef WAVESMITH_H
#define WAVESMITH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of this interface. A later one only adds functions, values and fields at the end of the structures that
 * start with a version, and of wavesmith_result. So a program keeps working with later libraries. */
#define WAVESMITH_INTERFACE 1

typedef enum {
  WAVESMITH_OK = 0,
  WAVESMITH_COMPILE_ERROR = 1, /* The input cannot be compiled, or the target is unknown. */
  WAVESMITH_RUN_ERROR = 2,     /* A program cannot be loaded or launched, or its kernel went wrong. */
  WAVESMITH_CANCELLED = 3,
  WAVESMITH_INVALID_CALL = 4, /* The call breaks a rule of this header. */
  WAVESMITH_OUT_OF_MEMORY = 5,
  WAVESMITH_INTERNAL_ERROR = 6 /* A bug in Wavesmith. */
} wavesmith_status;

typedef enum { WAVESMITH_ERROR = 0, WAVESMITH_WARNING = 1, WAVESMITH_NOTE = 2 } wavesmith_severity;

typedef struct {
  wavesmith_severity severity;
  uint32_t line, column; /* From 1; both 0 if the message is about no particular place. */
  const char *file;      /* NULL if so. */
  const char *message;
  const char *text; /* All of the above, with the line and a caret, as the commands print it. */
} wavesmith_diagnostic;

typedef enum {
  WAVESMITH_PASSED = 0,      /* The machine code stored what the IR says. */
  WAVESMITH_DIFFERENT = 1,   /* It stored something else, or it faulted where the IR does not. */
  WAVESMITH_INCONCLUSIVE = 2 /* The inputs showed nothing. */
} wavesmith_outcome;

typedef struct {
  wavesmith_outcome outcome;
  const char *kernel;
  const char *detail; /* For people to read. */
} wavesmith_verdict;

typedef struct {
  wavesmith_status status;
  const char *data; /* The output. A zero byte follows it, so text is a C string. */
  size_t size;
  const wavesmith_diagnostic *diagnostics; /* Unless the status is WAVESMITH_OK, the first one says why. */
  size_t diagnostic_count;
  const wavesmith_verdict *verdicts; /* Of wavesmith_check, wavesmith_fuzz and wavesmith_reduce. */
  size_t verdict_count;
} wavesmith_result;

/* The contents of a file, and what messages call it. */
typedef struct {
  const char *name;
  const void *data;
  size_t size;
} wavesmith_file;

typedef enum {
  WAVESMITH_EXECUTABLE = 0, /* What a runtime loads. */
  WAVESMITH_OBJECT = 1,     /* For a linker. */
  WAVESMITH_ASSEMBLY = 2
} wavesmith_output;

typedef struct {
  uint32_t version;           /* WAVESMITH_INTERFACE */
  const char *target;         /* One of wavesmith_targets, as in "gfx942", "gfx906:xnack-" or "vulkan". */
  const char *features;       /* NULL, or as in "+wavefrontsize64". */
  int32_t optimization_level; /* 0 to 3 */
  wavesmith_output output;
  const wavesmith_file *libraries; /* IR, of which the source gets what it uses. */
  size_t library_count;
  const volatile int32_t *cancel; /* NULL, or a flag that any thread or signal handler may set to stop the call. */
} wavesmith_options;

/* An initializer for an optimized executable. */
#define WAVESMITH_OPTIONS(target) {WAVESMITH_INTERFACE, (target), NULL, 2, WAVESMITH_EXECUTABLE, NULL, 0, NULL}

typedef enum {
  WAVESMITH_VALUE = 0,  /* `data` is passed by value. A vector of three elements takes the room of four. */
  WAVESMITH_BUFFER = 1, /* `data` is global or constant memory. */
  WAVESMITH_LOCAL = 2,  /* `size` bytes of each work-group's local memory. */
  WAVESMITH_IMAGE = 3,  /* `data` is `height` rows of `width` texels in `format`, such as "rgba-f32". */
  WAVESMITH_SAMPLER = 4 /* `data` is a uint32_t with OpenCL's CLK_ flags. */
} wavesmith_argument_kind;

/* Two buffers or images are either the same bytes, or do not overlap. One that no kernel changes is not written to. */
typedef struct {
  wavesmith_argument_kind kind;
  void *data;
  size_t size;
  uint32_t width, height;
  const char *format;
} wavesmith_argument;

/* A field that is zero has its default. */
typedef struct {
  uint32_t version;        /* WAVESMITH_INTERFACE */
  const char *kernel;      /* By default the only one. */
  uint32_t global_size[3]; /* In work-items. The sizes before the first zero are the dimensions. */
  uint32_t local_size[3];  /* By default one that divides the global size. */
  uint32_t offset[3];
  const wavesmith_argument *arguments;
  size_t argument_count;
  /* These are for wavesmith_run on the interpreter and the emulators. */
  uint64_t step_limit; /* The most instructions for one wave; by default 100 million. */
  uint32_t threads;    /* How many work-groups run at once; by default one for each core. */
  const volatile int32_t *cancel;
} wavesmith_launch;

typedef enum { WAVESMITH_TEXT = 0, WAVESMITH_JSON = 1, WAVESMITH_HTML = 2 } wavesmith_format;

/* The library's release, as in "0.1.0". */
const char *wavesmith_version(void);

/* The names of the targets, one in a line. */
const wavesmith_result *wavesmith_targets(void);

/* Compiles LLVM IR, as text or bitcode. */
const wavesmith_result *wavesmith_compile(const wavesmith_file *source, const wavesmith_options *options);

/* Says what each kernel of the code that wavesmith_compile makes costs, and why. */
const wavesmith_result *wavesmith_report(const wavesmith_file *source, const wavesmith_options *options,
                                         wavesmith_format format);

/* Runs a kernel, whose results are then in the launch's buffers and images; after an error they are as before. IR runs
 * on the interpreter, machine code on its emulator, and SPIR-V on an installed OpenCL or Vulkan driver. A driver is
 * loaded into the process, and makes none of the promises at the top of this file. The result's data is what the
 * kernel wrote with printf, except on a driver, which prints that itself. */
const wavesmith_result *wavesmith_run(const wavesmith_file *program, const wavesmith_launch *launch);

/* Compiles the source, and holds the machine code against the IR by running both: for one launch, whose buffers stay as
 * they are, or if that is NULL for every kernel on inputs made up from the seed. The answers are in the verdicts. */
const wavesmith_result *wavesmith_check(const wavesmith_file *source, const wavesmith_options *options,
                                        const wavesmith_launch *launch, uint64_t seed);

/* Compiles and checks the random kernel of a seed. The result's data is its IR, and the one verdict names no kernel.
 * WAVESMITH_DIFFERENT stands for any fault of the compiler there, so also for a rejection or a crash. */
const wavesmith_result *wavesmith_fuzz(const wavesmith_options *options, uint64_t seed);

/* Shrinks IR that shows such a fault on the inputs of the seed, and keeps the fault. The result is as that of
 * wavesmith_fuzz; IR that shows none is a WAVESMITH_COMPILE_ERROR. */
const wavesmith_result *wavesmith_reduce(const wavesmith_file *source, const wavesmith_options *options,
                                         uint64_t seed);

/* Frees a result and all that it points to. NULL is allowed. */
void wavesmith_free(const wavesmith_result *result);

#ifdef __cplusplus
}
#endif

#endif
