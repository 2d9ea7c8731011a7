// `referee -p1 COMMAND -p2 COMMAND -d seed=N` plays one game, and prints a score for each bot.
// The higher score wins. A negative one means a crash, a time-out or an illegal move.
//
// As an example, two players take turns at the ends of a row of coins, and score what they take.
// A bot gets the row on a line, and replies LEFT or RIGHT. The row comes from the seed.

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <random>
#include <string>
#include <vector>

using namespace std;
using namespace std::chrono;

const int COINS = 20;
const milliseconds TURN_TIME(1000);

struct Bot {
    pid_t process;
    int input, output, score = 0;

    explicit Bot(const string& command) {
        int to[2], from[2];
        if (pipe(to) || pipe(from)) abort();
        input = to[1], output = from[0];
        // No bot may hold the referee's end of a pipe.
        for (int end : {input, output}) fcntl(end, F_SETFD, FD_CLOEXEC);
        if ((process = fork()) < 0) abort();
        if (process == 0) {
            dup2(to[0], 0), dup2(from[1], 1);
            execl("/bin/sh", "sh", "-c", ("exec " + command).c_str(), nullptr);
            _exit(127);
        }
        close(to[0]), close(from[1]);
    }

    // The bot's reply to a line, or "no reply" if it has ended or is late.
    string ask(string line) const {
        line += '\n';
        if (write(input, line.data(), line.size()) < 0) return "no reply";
        auto deadline = steady_clock::now() + TURN_TIME;
        string reply;
        for (char byte;; reply += byte) {
            int left = duration_cast<milliseconds>(deadline - steady_clock::now()).count();
            pollfd ready{output, POLLIN, 0};
            if (left < 0 || poll(&ready, 1, left) < 1 || read(output, &byte, 1) < 1) return "no reply";
            if (byte == '\n') return reply;
        }
    }
};

void play(vector<Bot>& bots, unsigned long long seed) {
    mt19937_64 random(seed);
    deque<int> coins(COINS);
    for (int& coin : coins) coin = random() % 100;
    for (int turn = 0; turn < COINS; turn++) {
        Bot& bot = bots[turn % bots.size()];
        string row;
        for (int coin : coins) row += (row.empty() ? "" : " ") + to_string(coin);
        string move = bot.ask(row);
        if (move == "LEFT") {
            bot.score += coins.front(), coins.pop_front();
        } else if (move == "RIGHT") {
            bot.score += coins.back(), coins.pop_back();
        } else {
            cerr << "turn " << turn + 1 << ": expected LEFT or RIGHT, found " << move.substr(0, 40) << '\n';
            bot.score = -1;
            return;
        }
    }
}

int main(int count, char** arguments) {
    vector<Bot> bots;
    unsigned long long seed = 0;
    for (int i = 1; i + 1 < count; i += 2) {
        string name = arguments[i], value = arguments[i + 1];
        if (name == "-d") {
            seed = stoull(value.substr(value.find('=') + 1));
        } else {
            bots.emplace_back(value);
        }
    }
    // Writing to a bot that has crashed must not end the referee.
    signal(SIGPIPE, SIG_IGN);
    play(bots, seed);
    for (const Bot& bot : bots) {
        cout << bot.score << '\n';
        kill(bot.process, SIGKILL);
    }
}
