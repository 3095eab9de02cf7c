// Tables as a contestant writes them: bottom-up, in static arrays. The argument picks the problem.
#include <algorithm>
#include <cstdio>
#include <cstring>

static void ends() {
    static long long lead[5001][5001], coins[5000];
    int n;
    if (std::scanf("%d", &n) != 1) return;
    for (int i = 0; i < n && std::scanf("%lld", &coins[i]) == 1;) ++i;
    for (int left = n - 1; left >= 0; --left) {
        for (int right = left + 1; right <= n; ++right) {
            lead[left][right] = std::max(coins[left] - lead[left + 1][right], coins[right - 1] - lead[left][right - 1]);
        }
    }
    std::printf("%lld\n", lead[0][n]);
}

static void cuts() {
    static int value[20001], seen[1 << 16];
    int n;
    if (std::scanf("%d", &n) != 1) return;
    for (int size = 1; size <= n; ++size) {
        for (int left = 1; 2 * left < size; ++left) seen[value[left] ^ value[size - left]] = size;
        while (seen[value[size]] == size) ++value[size];
    }
    std::printf("%d\n", value[n]);
}

static void takes() {
    static bool wins[1000001];
    int n, count, take[100];
    if (std::scanf("%d %d", &n, &count) != 2) return;
    for (int i = 0; i < count && std::scanf("%d", &take[i]) == 1;) ++i;
    for (int size = 1; size <= n; ++size) {
        for (int i = 0; i < count && !wins[size]; ++i) wins[size] = take[i] <= size && !wins[size - take[i]];
        std::putchar(wins[size] ? 'W' : 'L');
    }
    std::putchar('\n');
}

static void cards() {
    static int lead[1 << 22];
    int n, points[22];
    if (std::scanf("%d", &n) != 1) return;
    for (int i = 0; i < n && std::scanf("%d", &points[i]) == 1;) ++i;
    for (int left = 1; left < 1 << n; ++left) {
        lead[left] = -(1 << 30);
        for (int i = 0; i < n; ++i) {
            if (left >> i & 1) lead[left] = std::max(lead[left], (points[i] ^ (left & 1023)) - lead[left ^ 1 << i]);
        }
    }
    std::printf("%d\n", lead[(1 << n) - 1]);
}

int main(int, char** arguments) {
    if (!std::strcmp(arguments[1], "ends")) ends();
    if (!std::strcmp(arguments[1], "cuts")) cuts();
    if (!std::strcmp(arguments[1], "takes")) takes();
    if (!std::strcmp(arguments[1], "cards")) cards();
}
