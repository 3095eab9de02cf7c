// Nim with updates, right but slow: it goes over every pile after each update.
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    std::vector<long long> piles(n + 1);
    for (int i = 1; i <= n; i++) std::cin >> piles[i];
    while (q--) {
        long long x, y;
        std::cin >> x >> y;
        piles[x] = y;
        long long total = 0;
        for (long long pile : piles) total ^= pile;
        std::cout << (total ? "Kan\n" : "Li\n");
    }
}
