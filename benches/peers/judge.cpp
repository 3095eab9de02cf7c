// A tuned contest solution to the three founding problems: block input and output, and no checks.
#include <cstdio>
#include <cstring>
#include <vector>

using Number = unsigned long long;

class Input {
    char block[1 << 16];
    size_t place = 0, length = 0;

    int byte() {
        if (place == length) length = fread(block, 1, sizeof block, stdin), place = 0;
        return place < length ? block[place++] : EOF;
    }

  public:
    bool ended = false;

    Number next() {
        int digit;
        do digit = byte();
        while (digit != EOF && digit < '0');
        ended = digit == EOF;
        Number value = 0;
        for (; digit >= '0'; digit = byte()) value = 10 * value + digit - '0';
        return value;
    }
} input;

class Output {
    char block[1 << 16];
    size_t length = 0;

  public:
    void word(const char (&padded)[8]) {
        if (length + 8 > sizeof block) flush();
        memcpy(block + length, padded, 8);
        length += padded[7];
    }

    void flush() { fwrite(block, 1, length, stdout), length = 0; }
} output;

// Each word is padded to seven bytes, and the eighth is its length.
const char CASES[2][8] = {{'S', 'e', 'c', 'o', 'n', 'd', '\n', 7}, {'F', 'i', 'r', 's', 't', '\n', 0, 6}};
const char PAIRS[2][8] = {{'l', 'o', 's', 'e', '\n', 0, 0, 5}, {'w', 'i', 'n', '\n', 0, 0, 0, 4}};
const char UPDATES[2][8] = {{'L', 'i', '\n', 0, 0, 0, 0, 3}, {'K', 'a', 'n', '\n', 0, 0, 0, 4}};

int main(int, char **arguments) {
    if (!strcmp(arguments[1], "cases")) {
        for (Number cases = input.next(); cases > 0; cases--) {
            Number total = 0;
            for (Number piles = input.next(); piles > 0; piles--) total ^= input.next();
            output.word(CASES[total != 0]);
        }
    } else if (!strcmp(arguments[1], "pairs")) {
        for (Number first = input.next(); !input.ended; first = input.next()) output.word(PAIRS[(first + input.next()) % 2]);
    } else {
        std::vector<Number> piles(input.next());
        Number updates = input.next(), total = 0;
        for (Number &pile : piles) total ^= pile = input.next();
        for (; updates > 0; updates--) {
            Number &pile = piles[input.next() - 1];
            total ^= pile;
            total ^= pile = input.next();
            output.word(UPDATES[total != 0]);
        }
    }
    output.flush();
}
