/* Usage: game_loop REFEREE BOT COUNT JOBS
 * The floor: has REFEREE play BOT against itself on COUNT seeds, JOBS at a time, and checks nothing
 * but its exit status. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count != 5) return 2;
    char seed[32], *bot = arguments[2], *environment[] = {NULL};
    char *command[] = {arguments[1], "-p1", bot, "-p2", bot, "-d", seed, NULL};
    int games = atoi(arguments[3]), jobs = atoi(arguments[4]), job = 1, failed = 0, status;
    while (job < jobs && fork() != 0) job++;
    for (int game = job; game <= games; game += jobs) {
        pid_t referee;
        snprintf(seed, sizeof seed, "seed=%d", game);
        if (posix_spawn(&referee, command[0], NULL, NULL, command, environment)) return 1;
        failed |= waitpid(referee, &status, 0) < 0 || status != 0;
    }
    while (wait(&status) > 0) failed |= status != 0;
    return failed;
}
