// Finds the piles that are won on their own, and takes it that two of them cancel.
#include <cstdio>

bool won[10001];

int main() {
    for (int n = 1; n <= 10000; n++)
        for (int root = 1; root * root <= n && !won[n]; root++) won[n] = !won[n - root * root];
    int cases, n, pile;
    for (scanf("%d", &cases); cases--;) {
        bool total = false;
        for (scanf("%d", &n); n--;) scanf("%d", &pile), total ^= won[pile];
        puts(total ? "Ada" : "Bo");
    }
}
