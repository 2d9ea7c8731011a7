/* `referee -p1 COMMAND -p2 COMMAND -d seed=N` plays one game, and prints a score for each bot.
 * The higher score wins. A negative one means a crash, a time-out or an illegal move.
 *
 * As an example, two players take turns at the ends of a row of coins, and score what they take.
 * A bot gets the row on a line, and replies LEFT or RIGHT. The row comes from the seed. */

#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COINS = 20, TURN_MILLISECONDS = 1000, MAX_PLAYERS = 8, MAX_WORDS = 64 };

typedef struct {
    pid_t process;
    FILE *input;
    int output, score;
} Bot;

/* Sends what has been printed to the bot, and gives its reply, unless it has ended or is late. */
static const char *ask(Bot *bot) {
    static char line[64];
    struct pollfd output = {bot->output, POLLIN, 0};
    fflush(bot->input);
    for (size_t length = 0; length < sizeof line; length++) {
        if (poll(&output, 1, TURN_MILLISECONDS) < 1 || read(bot->output, line + length, 1) < 1) break;
        if (line[length] == '\n') {
            line[length] = '\0';
            return line;
        }
    }
    return "no reply";
}

static void play(Bot *bots, int players, unsigned long long seed) {
    int coins[COINS], left = 0, right = COINS - 1;
    for (int i = 0; i < COINS; i++) {
        seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
        coins[i] = (int)((seed >> 33) % 100);
    }
    for (int turn = 0; turn < COINS; turn++) {
        Bot *bot = &bots[turn % players];
        for (int i = left; i <= right; i++) fprintf(bot->input, i < right ? "%d " : "%d\n", coins[i]);
        const char *move = ask(bot);
        if (strcmp(move, "LEFT") == 0) {
            bot->score += coins[left++];
        } else if (strcmp(move, "RIGHT") == 0) {
            bot->score += coins[right--];
        } else {
            fprintf(stderr, "turn %d: expected LEFT or RIGHT, found %.40s\n", turn + 1, move);
            bot->score = -1;
            return;
        }
    }
}

static Bot start(char *command) {
    char *words[MAX_WORDS + 1] = {strtok(command, " ")};
    for (int i = 1; i < MAX_WORDS && words[i - 1]; i++) words[i] = strtok(NULL, " ");
    int input[2], output[2];
    if (pipe(input) || pipe(output)) abort();
    /* No bot may hold the referee's end of a pipe. */
    fcntl(input[1], F_SETFD, FD_CLOEXEC);
    fcntl(output[0], F_SETFD, FD_CLOEXEC);
    pid_t process = fork();
    if (process < 0) abort();
    if (process == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execvp(words[0], words);
        _exit(127);
    }
    close(input[0]);
    close(output[1]);
    return (Bot){process, fdopen(input[1], "w"), output[0], 0};
}

int main(int count, char **arguments) {
    Bot bots[MAX_PLAYERS];
    int players = 0;
    unsigned long long seed = 0;
    for (int i = 2; i < count; i += 2) {
        if (sscanf(arguments[i], "seed=%llu", &seed) != 1 && players < MAX_PLAYERS) {
            bots[players++] = start(arguments[i]);
        }
    }
    if (players == 0) return 2;
    /* Writing to a bot that has crashed must not end the referee. */
    signal(SIGPIPE, SIG_IGN);
    play(bots, players, seed);
    for (int i = 0; i < players; i++) {
        printf("%d\n", bots[i].score);
        kill(bots[i].process, SIGKILL);
    }
    return 0;
}
