/* The image's runtime behaves as if the process were its own. The linker's --wrap sends these of its calls here. */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "image.h"

/* MADV_POPULATE_WRITE, which is newer than the headers. An older kernel refuses it. */
enum { POPULATE_WRITE = 23 };

bool owns_process;

void *__real_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset);
int __real_openSII(const char *path, int flags, int mode);
int __real_sigaction(int signal, const struct sigaction *action, struct sigaction *old);

/* A compile touches most of its heap just once, so with small pages it would spend much of its time on faults. The heap
 * grows by chunks of one large page. Where the system has none, one call still fills a chunk sooner than faults. */
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
  void *mapped = __real_mmap(address, size, protection, flags, file, offset);
  if (mapped != MAP_FAILED && (flags & MAP_ANONYMOUS) && (protection & PROT_WRITE) && size >= LARGE_PAGE_BYTES) {
    madvise(mapped, size, MADV_HUGEPAGE);
    madvise(mapped, size, POPULATE_WRITE);
  }
  return mapped;
}

/* The runtime would look up the library's file and keep it open for later isolates, but a host may close any file.
 * Without it, each isolate gets its tables from the loader's mapping. */
int __wrap_openSII(const char *path, int flags, int mode) {
  if (!owns_process && strcmp(path, "/proc/self/maps") == 0) {
    errno = ENOENT;
    return -1;
  }
  return __real_openSII(path, flags, mode);
}

/* The JDK sets up signals to wait for children and to interrupt reads, neither of which the library does. */
int __wrap_sigaction(int signal, const struct sigaction *action, struct sigaction *old) {
  return __real_sigaction(signal, owns_process ? action : NULL, old);
}

/* The runtime raises the limit on open files, which a host that uses select() relies on. */
int __wrap_setrlimit(int resource, const struct rlimit *limit) {
  (void)resource, (void)limit;
  return 0;
}

/* At each start the JDK tries out which kinds of network there are. */
int __wrap_socket(int domain, int type, int protocol) {
  (void)domain, (void)type, (void)protocol;
  errno = EAFNOSUPPORT;
  return -1;
}
