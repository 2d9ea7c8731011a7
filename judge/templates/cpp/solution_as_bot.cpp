#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

using namespace std;

int main() {
    for (string line; getline(cin, line);) {
        istringstream row(line);
        vector<int> coins{istream_iterator<int>(row), istream_iterator<int>()};
        // The referee sees a reply only once it is flushed, which `endl` does.
        cout << (coins.front() >= coins.back() ? "LEFT" : "RIGHT") << endl;
    }
}
