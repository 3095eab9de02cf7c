// Library Checker's nim_product_64 by the usual table method, with block input and output.
// The product is bilinear, so it is the XOR over all 64 pairs of bytes of a looked-up product, moved into place.
#include <cstdint>
#include <cstdio>
#include <cstring>

using u64 = std::uint64_t;

static unsigned char of_bytes[256][256];
static u64 placed[8][8][256];

static u64 by_halving(u64 a, u64 b, int bits) {
    if (a < 2 || b < 2) return a * b;
    int half = bits / 2;
    u64 mask = (u64{1} << half) - 1, a1 = a >> half, a0 = a & mask, b1 = b >> half, b0 = b & mask;
    u64 low = by_halving(a0, b0, half);
    u64 carried = by_halving(by_halving(a1, b1, half), u64{1} << (half - 1), half);
    return (by_halving(a0 ^ a1, b0 ^ b1, half) ^ low) << half | (low ^ carried);
}

// Fills a table with the products of `factor` and every byte, from those with the single bits.
template <class Entry>
static void fill(Entry (&table)[256], u64 factor) {
    for (int bit = 1; bit < 256; bit *= 2) {
        u64 image = by_halving(factor, bit, 64);
        for (int lower = 0; lower < bit; lower++) table[bit | lower] = table[lower] ^ image;
    }
}

static char input[1 << 16], output[1 << 16];
static std::size_t taken, filled, written;

static inline int next_byte() {
    if (taken == filled) {
        taken = 0;
        filled = std::fread(input, 1, sizeof input, stdin);
        if (filled == 0) return EOF;
    }
    return input[taken++];
}

static inline u64 next_number() {
    int byte = next_byte();
    while (byte != EOF && byte < '0') byte = next_byte();
    u64 number = 0;
    for (; byte >= '0'; byte = next_byte()) number = number * 10 + (byte - '0');
    return number;
}

static inline void print(u64 number) {
    if (written + 21 > sizeof output) {
        std::fwrite(output, 1, written, stdout);
        written = 0;
    }
    char digits[21], *end = digits + sizeof digits, *start = end;
    *--start = '\n';
    do *--start = '0' + number % 10;
    while (number /= 10);
    std::memcpy(output + written, start, end - start);
    written += end - start;
}

int main() {
    for (int a = 0; a < 256; a++) fill(of_bytes[a], a);
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) fill(placed[i][j], by_halving(u64{1} << 8 * i, u64{1} << 8 * j, 64));
    for (u64 cases = next_number(); cases > 0; cases--) {
        u64 a = next_number(), b = next_number(), product = 0;
        for (int i = 0; i < 8; i++)
            for (int j = 0; j < 8; j++) product ^= placed[i][j][of_bytes[a >> 8 * i & 255][b >> 8 * j & 255]];
        print(product);
    }
    std::fwrite(output, 1, written, stdout);
}
