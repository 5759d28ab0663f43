/* Makes a signal that ends a command wait until no file is half written. */
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int writers;
static atomic_int pending_signal;

static void end_if_due(void) {
  if (pending_signal && writers == 0) {
    signal(pending_signal, SIG_DFL);
    kill(getpid(), pending_signal);
  }
}

static void note(int signal) {
  pending_signal = signal;
  end_if_due();
}

/* A signal that the parent has us ignore, as nohup does, stays ignored. */
static void install_handlers(void) {
  static const int ENDING[] = {SIGHUP, SIGINT, SIGTERM};
  struct sigaction deferral = {.sa_handler = note, .sa_flags = SA_RESTART}, old;
  for (size_t i = 0; i < sizeof ENDING / sizeof *ENDING; i++) {
    if (sigaction(ENDING[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) {
      sigaction(ENDING[i], &deferral, NULL);
    }
  }
}

/* Once a signal has come, this does not return. */
void allow_interrupts(void) {
  writers--;
  end_if_due();
  while (pending_signal) {
    pause();
  }
}

void defer_interrupts(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_handlers);
  writers++;
  if (pending_signal) {
    allow_interrupts();
  }
}
