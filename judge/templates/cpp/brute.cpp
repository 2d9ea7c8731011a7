// A slow solution that is plainly right. As an example, it adds up n numbers.

#include <cstdio>
#include <iostream>

using namespace std;

// Set this to true once the program below solves your problem.
constexpr bool FINISHED = false;

static void solve() {
    long long n = 0, sum = 0;
    cin >> n;
    for (long long number; n > 0 && cin >> number; n--) sum += number;
    cout << sum << '\n';
}

int main() {
    if (!FINISHED) {
        cerr << "the brute is still a template: write it, and set FINISHED\n";
        return 3;
    }
    solve();
}
