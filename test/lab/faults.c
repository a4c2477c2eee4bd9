// Preloaded into a node's bash, this makes one call fail. Opening /dev/fault/KIND/N arms it: the Nth call of that kind
// from then on, in this shell or one forked from it, is the one. Each fault that strikes adds a line to FAULT_LOG.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static struct { char kind[16]; int left; } *plan;

static int open_file(const char *path, int flags, int mode) { return syscall(SYS_openat, AT_FDCWD, path, flags, mode); }

static int strikes(const char *kind, int error) {
  if (!plan || strcmp(plan->kind, kind) != 0 || __sync_sub_and_fetch(&plan->left, 1) != 0) return 0;
  int log = open_file(FAULT_LOG, O_WRONLY | O_APPEND, 0);
  dprintf(log, "%s\n", kind);
  close(log);
  errno = error;
  return 1;
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  if (strncmp(path, "/dev/fault/", 11) == 0) {
    // A new page each time, so that what an earlier check has left running is not struck.
    plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    sscanf(path + 11, "%15[a-z]/%d", plan->kind, &plan->left);
    return open_file("/dev/null", flags, mode);
  }
  int is_file = strncmp(path, "/dev/", 5) != 0;
  if (strikes("open", EMFILE) || (is_file && (strikes("unreadable", EACCES) || strikes("missing", ENOENT)))) return -1;
  return open_file(path, flags, mode);
}

// Not EAGAIN, for which bash would try again for 15 seconds.
pid_t fork(void) { return strikes("fork", ENOMEM) ? -1 : REAL(fork)(); }

int pipe(int ends[2]) { return strikes("pipe", EMFILE) ? -1 : REAL(pipe)(ends); }

int execve(const char *path, char *const words[], char *const environment[]) {
  if (strikes("kill", 0)) raise(SIGKILL);
  return strikes("exec", ENOMEM) ? -1 : REAL(execve)(path, words, environment);
}
