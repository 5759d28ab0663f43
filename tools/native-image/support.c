/* What a GraalVM has in libchelper.a and libjvm.a, as far as Wavesmith's image calls it. It is written from the
   declarations in the builder's sources and in the JDK's jvm.h. What is missing here is an error when linking. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <jni.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "amd64cpufeatures.h"
#include "svm_locale.h"

/* The image is built for what every x86-64 has, so there is nothing to check. A few of its routines, such as the one
   that copies arrays, choose their instructions by the features that are reported here. */

int checkCPUFeatures(char *required) { return 0; }

void determineCPUFeatures(CPUFeatures *has) {
  __builtin_cpu_init();
  has->fCX8 = has->fCMOV = has->fFXSR = has->fMMX = has->fSSE = has->fSSE2 = 1;
  has->fSSE3 = !!__builtin_cpu_supports("sse3");
  has->fSSSE3 = !!__builtin_cpu_supports("ssse3");
  has->fSSE4_1 = !!__builtin_cpu_supports("sse4.1");
  has->fSSE4_2 = !!__builtin_cpu_supports("sse4.2");
  has->fPOPCNT = !!__builtin_cpu_supports("popcnt");
  has->fAVX = !!__builtin_cpu_supports("avx");
  has->fAVX2 = !!__builtin_cpu_supports("avx2");
  has->fFMA = !!__builtin_cpu_supports("fma");
}

/* Wavesmith's output depends on neither the locale nor the time zone. */

int svm_initialize_locale(void) { return SVM_LOCALE_INITIALIZATION_SUCCEEDED; }

svm_locale_props_t *svm_get_locale(void) {
  static svm_locale_props_t english = {"en", NULL, "US", NULL, "en", NULL, "US", NULL};
  return &english;
}

char *SVM_FindJavaTZmd(const char *mappings, int length) { return strdup("UTC"); }

/* The C library's variables and variadic functions, which Java cannot reach directly. */

char **getEnviron(void) { return environ; }

int getThreadId(void) { return syscall(SYS_gettid); }

int openSII(const char *path, int flags, int mode) { return open(path, flags | O_CLOEXEC, mode); }

void *mremapP(void *old, size_t old_size, size_t size, int flags, void *to) {
  return mremap(old, old_size, size, flags, to);
}

int fprintfSD(FILE *file, const char *format, const char *text, int number) {
  return fprintf(file, format, text, number);
}

/* What the JDK's libraries ask of a virtual machine. */

void initialize(void) {}

jint JVM_GetInterfaceVersion(void) { return 6; }

jboolean JVM_IsStaticallyLinked(void) { return JNI_TRUE; }

jint JVM_ActiveProcessorCount(void) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) ? sysconf(_SC_NPROCESSORS_ONLN) : CPU_COUNT(&allowed);
}

void *JVM_FindLibraryEntry(void *library, const char *name) { return dlsym(library, name); }

void JVM_BeforeHalt(void) {}

void JVM_Halt(jint status) { exit(status); }

char *JVM_NativePath(char *path) { return path; }

jlong Java_jdk_internal_misc_VM_getNanoTimeAdjustment(JNIEnv *env, jclass type, jlong since) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  jlong seconds = now.tv_sec - since;
  return labs(seconds) >> 32 ? -1 : seconds * 1000000000 + now.tv_nsec;
}

int jio_vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
  int length = vsnprintf(text, size, format, arguments);
  return length < 0 || (size_t)length >= size ? -1 : length;
}

int jio_vfprintf(FILE *file, const char *format, va_list arguments) { return vfprintf(file, format, arguments); }

int jio_snprintf(char *text, size_t size, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = jio_vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return length;
}
