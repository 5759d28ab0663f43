/* Each call runs on a worker: a thread with an isolate of its own. That keeps the host's stack, signals and rounding
 * mode out of a compile, and the collector of one call from stopping another. There are as many workers as there were
 * calls at once, and one that stays idle gives its memory back. A forked child has none of the threads, so it forgets
 * them and starts its own. */
#define _GNU_SOURCE
#include "workers.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <xmmintrin.h>

#include "image.h"

enum {
  STACK_BYTES = 16 << 20, /* As in the JVM's launcher. */
  IDLE_SECONDS = 10, /* Starting again costs about a millisecond. */
  ADDRESS_SPACE_SHARE = 8
};

/* A call stays on its worker, since the host knows better how many cores there are to spare. The young generation is
 * nearly all of a worker's memory, and the old one is not collected while the heap is below its least size. */
static const char OPTIONS[] = "-Xmn32m -Xms32m -Djava.util.concurrent.ForkJoinPool.common.parallelism=0";

struct request {
  wavesmith_call *call;
  bool is_served;
  sem_t done;
};

struct worker {
  struct request *request;
  sem_t has_request;
  struct worker *next_idle;
};

/* Guards the list, and the state that isolates share while they start, of which a child must not inherit half. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* The last one to finish is first, as its heap is in the cache. */
static struct worker *idle;

static void take_lock(void) { pthread_mutex_lock(&lock); }

static void release_lock(void) { pthread_mutex_unlock(&lock); }

static void forget_workers(void) {
  idle = NULL;
  release_lock();
}

__attribute__((constructor)) static void prepare_for_fork(void) {
  pthread_atfork(take_lock, release_lock, forget_workers);
}

static void wait_for(sem_t *event) {
  while (sem_wait(event) != 0) {
  }
}

static void become_idle(struct worker *worker) {
  take_lock();
  worker->next_idle = idle;
  idle = worker;
  release_lock();
}

/* Takes this idle worker, or any for NULL. Returns NULL if there is no such one. */
static struct worker *take_idle(struct worker *wanted) {
  take_lock();
  struct worker **link = &idle;
  while (*link && wanted && *link != wanted) {
    link = &(*link)->next_idle;
  }
  struct worker *found = *link;
  if (found) {
    *link = found->next_idle;
  }
  release_lock();
  return found;
}

/* Returns false if none has come in time, and none will. */
static bool await_request(struct worker *self) {
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += IDLE_SECONDS;
  if (sem_timedwait(&self->has_request, &deadline) != 0) {
    if (take_idle(self)) {
      return false;
    }
    wait_for(&self->has_request);
  }
  return true;
}

static void *work(void *first_request) {
  _mm_setcsr(_MM_MASK_MASK); /* Round to nearest, keep subnormals, and trap on nothing. */
  struct worker self = {.request = first_request};
  take_lock();
  isolate_thread *isolate = create_isolate(OPTIONS, ADDRESS_SPACE_SHARE);
  release_lock();
  if (!isolate) {
    sem_post(&self.request->done);
    return NULL;
  }
  sem_init(&self.has_request, 0, 0);
  do {
    struct request *request = self.request;
    request->is_served = image_serve(isolate, request->call);
    become_idle(&self);
    sem_post(&request->done);
  } while (await_request(&self));
  graal_tear_down_isolate(isolate);
  return NULL;
}

static bool start_worker(struct request *request) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  bool has_started = pthread_create(&thread, &attributes, work, request) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return has_started;
}

bool serve_on_worker(wavesmith_call *call) {
  struct request request = {.call = call};
  sem_init(&request.done, 0, 0);
  struct worker *worker = take_idle(NULL);
  if (worker) {
    worker->request = &request;
    sem_post(&worker->has_request);
  } else if (!start_worker(&request)) {
    return false;
  }
  /* The worker uses this frame, so pthread_cancel must not unwind it. */
  int cancellation;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
  wait_for(&request.done);
  pthread_setcancelstate(cancellation, NULL);
  return request.is_served;
}
