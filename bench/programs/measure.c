/* Usage: measure INPUT OUTPUT COMMAND...
 * Runs a command, and prints its exit status, wall seconds, CPU seconds and peak KiB.
 * A child's peak starts from its parent's, which is why this is not done from Python. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) { return time.tv_sec + time.tv_usec / 1e6; }

int main(int count, char **arguments) {
    posix_spawn_file_actions_t actions;
    struct rusage usage;
    pid_t child;
    int status;
    if (count < 4) return 2;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, arguments[1], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, arguments[2], O_WRONLY | O_CREAT | O_TRUNC, 0644);
    double started = now();
    if (posix_spawnp(&child, arguments[3], &actions, NULL, arguments + 3, environ)) return 2;
    if (wait4(child, &status, 0, &usage) < 0) return 2;
    printf("%d %f %f %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1, now() - started,
           seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss);
    return 0;
}
