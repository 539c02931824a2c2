// Loads and calls plug-ins, as its arguments say, and prints the results.
//
//   now=FILE, lazy=FILE, global=FILE, deep=FILE   Opens the next plug-in.
//   N.FUNCTION   Calls a function of plug-in N, which counts from 0.
//   N*POINTER    Calls cblas_ddot through a pointer of plug-in N.
//   N-           Closes plug-in N, and prints whether it is gone.
//   race         Has a thread for each plug-in make its first call, to Tail.
//   fork         Goes on in a child.
//   cd           Changes folder.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#endif

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef double DotFunction(int, const double*, int, const double*, int);

static struct Plugin {
  const char* file;
  void* handle;
  double result;
} plugins[10];
static int count;
static pthread_barrier_t start;

static void* Checked(void* pointer) {
  const char* error = dlerror();
  if (pointer != NULL && error == NULL) return pointer;
  fprintf(stderr, "%s\n", error);
  exit(EXIT_FAILURE);
}

static void Open(const char* command) {
  const int mode = *command == 'l'   ? RTLD_LAZY
                   : *command == 'g' ? RTLD_NOW | RTLD_GLOBAL
                   : *command == 'd' ? RTLD_LAZY | RTLD_DEEPBIND
                                     : RTLD_NOW;
  struct Plugin* plugin = &plugins[count++];
  plugin->file = strchr(command, '=') + 1;
  plugin->handle = Checked(dlopen(plugin->file, mode));
}

// All calls return to the same place.
__attribute__((noinline)) static void Call(struct Plugin* plugin,
                                           const char* name) {
  plugin->result = ((double (*)(void))Checked(dlsym(plugin->handle, name)))();
}

static void* CallWithTheOthers(void* plugin) {
  pthread_barrier_wait(&start);
  Call(plugin, "Tail");
  return NULL;
}

static void Race(void) {
  pthread_t threads[10];
  pthread_barrier_init(&start, NULL, count);
  for (int i = 0; i < count; ++i) {
    pthread_create(&threads[i], NULL, CallWithTheOthers, &plugins[i]);
  }
  for (int i = 0; i < count; ++i) {
    pthread_join(threads[i], NULL);
    printf("%g ", plugins[i].result);
  }
}

static void Fork(void) {
  fflush(stdout);
  if (fork() == 0) return;
  int status = 1;
  wait(&status);
  exit(status != 0);
}

static void Use(struct Plugin* plugin, char how, const char* name) {
  if (how == '-') {
    dlclose(plugin->handle);
    printf(dlopen(plugin->file, RTLD_LAZY | RTLD_NOLOAD) ? "kept " : "gone ");
  } else if (how == '*') {
    const double x[] = {1, 2}, y[] = {3, 4};
    DotFunction** dot = Checked(dlsym(plugin->handle, name));
    printf("%g ", (*dot)(2, x, 1, y, 1));
  } else {
    Call(plugin, name);
    printf("%g ", plugin->result);
  }
}

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    const char* command = argv[i];
    if (strchr(command, '=') != NULL) {
      Open(command);
    } else if (strcmp(command, "race") == 0) {
      Race();
    } else if (strcmp(command, "fork") == 0) {
      Fork();
    } else if (strcmp(command, "cd") == 0) {
      if (chdir("/") != 0) return EXIT_FAILURE;
    } else {
      Use(&plugins[command[0] - '0'], command[1], command + 2);
    }
  }
  return EXIT_SUCCESS;
}
