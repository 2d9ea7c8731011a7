#include <iostream>

using namespace std;

int main() {
    long long turns = 0, number, sum = 0;
    cin >> turns;
    while (turns-- > 0 && cin >> number) {
        sum += number;
        // The interactor sees a reply only once it is flushed, which `endl` does.
        cout << sum << endl;
    }
}
