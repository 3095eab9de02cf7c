// Nim with updates, misread: it takes y stones from pile x.
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    std::vector<long long> piles(n + 1);
    long long total = 0;
    for (int i = 1; i <= n; i++) std::cin >> piles[i], total ^= piles[i];
    while (q--) {
        long long x, y;
        std::cin >> x >> y;
        total ^= piles[x] ^ (piles[x] - y);
        piles[x] -= y;
        std::cout << (total ? "Kan\n" : "Li\n");
    }
}
