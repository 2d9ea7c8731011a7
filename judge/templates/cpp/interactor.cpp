// `interactor INPUT` plays one case. It prints to the solution, and reads the solution's replies.
// As an example, it gives n, and then a number in each of n turns. It wants the sum so far.

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

using namespace std;

constexpr int WRONG = 1, INTERACTOR_FAILED = 3;

[[noreturn]] static void quit(int status, const string &reason) {
    cerr << reason << '\n';
    exit(status);
}

// Sends what has been printed, and returns the solution's next line.
static string reply() {
    cout.flush();
    string line;
    if (!getline(cin, line)) quit(WRONG, "the solution ended before the game did");
    return line.erase(line.find_last_not_of(" \r") + 1);
}

// The solution is accepted if this returns.
static void play(istream &input) {
    long long n, number, sum = 0;
    if (!(input >> n)) quit(INTERACTOR_FAILED, "the case lacks n");
    cout << n << '\n';
    for (long long turn = 1; turn <= n; turn++) {
        if (!(input >> number)) quit(INTERACTOR_FAILED, "the case lacks a number");
        cout << number << '\n';
        sum += number;
        string found = reply();
        if (found != to_string(sum)) {
            quit(WRONG, "turn " + to_string(turn) + ": expected " + to_string(sum) + ", found " +
                            found.substr(0, 40));
        }
    }
}

int main(int count, char **arguments) {
    if (count < 2) quit(INTERACTOR_FAILED, "usage: interactor INPUT");
    ifstream input(arguments[1]);
    play(input);
}
