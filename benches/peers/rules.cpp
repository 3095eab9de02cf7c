// The tables that a contestant would fill by hand for the rules in rules.rs: rules GAME N.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

std::vector<int> values, reached;

template <class Moves> void fill(int to, Moves moves) {
    values.assign(to + 1, 0);
    reached.assign(2 * to + 2, -1);
    for (int n = 0; n <= to; n++) {
        moves(n, [&](int value) { reached[value] = n; });
        while (reached[values[n]] == n) values[n]++;
    }
    printf("%d %d\n", values[to], *std::max_element(values.begin(), values.end()));
}

int main(int, char **arguments) {
    std::string game = arguments[1];
    int to = std::stoi(arguments[2]);
    if (game == "triangles") {
        fill(to, [](int n, auto reach) {
            for (int k = 1, take = 1; take <= n; take += ++k) reach(values[n - take]);
        });
    } else if (game == "skittles") {
        fill(to, [](int n, auto reach) {
            for (int hit = 1; hit <= std::min(n, 2); hit++)
                for (int left = 0; left <= (n - hit) / 2; left++) reach(values[left] ^ values[n - hit - left]);
        });
    } else if (game == "common") {
        fill(to, [](int n, auto reach) {
            for (int k = 1; k <= n; k++)
                if (std::gcd(n, k) > 1) reach(values[n - k]);
        });
    } else {
        fill(to, [](int n, auto reach) {
            for (int k : {1, 3, 4})
                if (k <= n) reach(values[n - k]);
        });
    }
}
