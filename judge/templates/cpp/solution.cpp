#include <cstdio>
#include <iostream>
#include <numeric>
#include <vector>

using namespace std;

static void solve() {
    size_t n = 0;
    cin >> n;
    vector<long long> numbers(n);
    for (auto &number : numbers) cin >> number;
    cout << accumulate(numbers.begin(), numbers.end(), 0LL) << '\n';
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    solve();
}
