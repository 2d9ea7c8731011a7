/* Usage: spawn_loop PROGRAM FOLDER COUNT JOBS
 * The floor: runs PROGRAM on FOLDER/1.in to FOLDER/COUNT.in, JOBS at a time, and checks nothing
 * but its exit status. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int run(char *program, const char *folder, int number) {
    char input[4096], *arguments[] = {program, NULL}, *environment[] = {NULL};
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status = 1;
    snprintf(input, sizeof input, "%s/%d.in", folder, number);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, input, O_RDONLY, 0);
    if (!posix_spawn(&child, program, &actions, NULL, arguments, environment))
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status != 0;
}

int main(int count, char **arguments) {
    if (count != 5) return 2;
    int cases = atoi(arguments[3]), jobs = atoi(arguments[4]), job = 1, failed = 0, status;
    while (job < jobs && fork() != 0) job++;
    for (int number = job; number <= cases; number += jobs)
        failed |= run(arguments[1], arguments[2], number);
    while (wait(&status) > 0) failed |= status != 0;
    return failed;
}
