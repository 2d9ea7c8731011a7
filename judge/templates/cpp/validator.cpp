// Exits with 0 if standard input keeps the problem's rules. As an example, it wants a line with n,
// and a line with n numbers.

#include <cstdlib>
#include <iostream>
#include <string>

using namespace std;

// Set this to true once `validate` fits your problem.
constexpr bool FINISHED = false;

[[noreturn]] static void refuse(const string &reason) {
    cerr << reason << '\n';
    exit(3);
}

// An integer from `low` to `high`, and the space or line feed that must follow it.
static long long number(long long low, long long high, char end) {
    string token;
    while (cin.peek() > ' ') token += static_cast<char>(cin.get());
    long long value = strtoll(token.c_str(), nullptr, 10);
    if (token != to_string(value) || value < low || value > high) {
        refuse('"' + token + "\" is not an integer from " + to_string(low) + " to " + to_string(high));
    }
    if (cin.get() != end) refuse(end == ' ' ? "expected a space" : "expected the end of a line");
    return value;
}

static void validate() {
    long long n = number(1, 200000, '\n');
    for (long long i = 1; i <= n; i++) number(-1000000000, 1000000000, i < n ? ' ' : '\n');
}

int main() {
    if (!FINISHED) refuse("the validator is still a template: write it, and set FINISHED");
    ios::sync_with_stdio(false);
    validate();
    if (cin.peek() != char_traits<char>::eof()) refuse("there are too many lines");
}
