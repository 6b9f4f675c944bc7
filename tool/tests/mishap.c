/* Preloaded into the program by mishaps.rs. It counts the calls that change the disk, and at
 * call number MISHAP_AT does what MISHAP says: "kill", "full", "fail", or else a shell command. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static long calls;

static int is(const char *mishap) {
    return strcmp(getenv("MISHAP"), mishap) == 0;
}

static long calls_left(void) {
    return strtol(getenv("MISHAP_AT"), NULL, 10) - calls;
}

/* The tests may have been started with these ignored, as in the background. */
__attribute__((constructor)) static void heed_signals(void) {
    signal(SIGINT, SIG_DFL);
    if (strstr(getenv("MISHAP"), "HUP") == NULL) {
        signal(SIGHUP, SIG_DFL);
    }
}

/* Unlike system(), this does not ignore Ctrl-C meanwhile. */
static int succeeds(const char *command) {
    int status = 1;
    const pid_t shell = fork();
    if (shell == 0) {
        execl("/bin/sh", "sh", "-c", command, NULL);
    }
    return waitpid(shell, &status, 0) == shell && status == 0;
}

static int fails(int needs_room) {
    const long left = calls_left();
    calls++;
    if (left == 0) {
        syscall(SYS_write, 2, "mishap\n", 7);
        unsetenv("LD_PRELOAD");
        if (is("kill")) {
            raise(SIGKILL);
        } else if (!is("full") && !is("fail") && !succeeds(getenv("MISHAP"))) {
            abort();
        }
    }
    errno = is("full") ? ENOSPC : EIO;
    return is("full") ? needs_room && left <= 0 : is("fail") && left == 0;
}

ssize_t write(int file, const void *bytes, size_t count) {
    if (file > 2 && calls_left() == 0 && is("kill")) {
        syscall(SYS_write, file, bytes, count / 2);
    }
    return file > 2 && fails(1) ? -1 : syscall(SYS_write, file, bytes, count);
}

int mkdir(const char *path, mode_t mode) {
    const int is_new = access(path, F_OK) != 0;
    return is_new && fails(1) ? -1 : (int)syscall(SYS_mkdirat, AT_FDCWD, path, mode);
}

int rename(const char *from, const char *to) {
    return fails(0) ? -1 : (int)syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}

int unlinkat(int folder, const char *path, int flags) {
    return fails(0) ? -1 : (int)syscall(SYS_unlinkat, folder, path, flags);
}

int unlink(const char *path) {
    return unlinkat(AT_FDCWD, path, 0);
}

int ftruncate64(int file, off64_t length) {
    return fails(0) ? -1 : (int)syscall(SYS_ftruncate, file, length);
}

/* A kill loses nothing that was written, so the tests need not wait for the disk. */
int fsync(int file) {
    (void)file;
    return 0;
}
