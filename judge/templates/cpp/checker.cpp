// `checker INPUT OUTPUT ANSWER` judges one output. As an example, it wants the answer's number.

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

using namespace std;

// Set this to true once `check` fits your problem.
constexpr bool FINISHED = false;

constexpr int WRONG = 1, CHECKER_FAILED = 3;

[[noreturn]] static void quit(int status, const string &reason) {
    cerr << reason << '\n';
    exit(status);
}

// Quits with `status` if the next token is no integer, or has a needless sign or zero.
static long long read_integer(istream &file, int status) {
    string token;
    if (!(file >> token)) quit(status, "a number is missing");
    long long number = strtoll(token.c_str(), nullptr, 10);
    if (token != to_string(number)) quit(status, "a token is not an integer");
    return number;
}

// The output is accepted if this returns, and nothing of it is left unread.
static void check(istream & /* input */, istream &output, istream &answer) {
    long long expected = read_integer(answer, CHECKER_FAILED);
    long long found = read_integer(output, WRONG);
    if (found != expected) {
        quit(WRONG, "expected " + to_string(expected) + ", found " + to_string(found));
    }
}

int main(int count, char **arguments) {
    if (!FINISHED) {
        quit(CHECKER_FAILED, "the checker is still a template: write it, and set FINISHED");
    }
    if (count < 4) quit(CHECKER_FAILED, "usage: checker INPUT OUTPUT ANSWER");
    ifstream input(arguments[1]), output(arguments[2]), answer(arguments[3]);
    if (!input || !output || !answer) quit(CHECKER_FAILED, "cannot open a file");
    check(input, output, answer);
    char extra;
    if (output >> extra) quit(WRONG, "there is extra output");
}
