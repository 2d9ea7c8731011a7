// `generator SEED SIZE` prints one input, from tiny at size 1 to large at size 100. As an example,
// it prints n, and then n numbers.

#include <iostream>
#include <random>
#include <string>

using namespace std;

static mt19937_64 engine;

// Both ends are included. The standard distributions differ between libraries, and this does not.
static long long between(long long low, long long high) {
    return low + static_cast<long long>(engine() % static_cast<unsigned long long>(high - low + 1));
}

static void generate(long long size) {
    long long n = between(1, size);
    cout << n << '\n';
    for (long long i = 1; i <= n; i++) cout << between(-size, size) << (i < n ? ' ' : '\n');
}

int main(int count, char **arguments) {
    if (count != 3) {
        cerr << "usage: generator SEED SIZE\n";
        return 3;
    }
    engine.seed(stoull(arguments[1]));
    generate(stoll(arguments[2]));
}
