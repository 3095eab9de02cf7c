// A signed integer of 128 bits, which 32-bit compilers and Visual C++ lack.
struct Wide {
    using Word = unsigned long long;
    Word high, low;

    Wide() : high(0), low(0) {}
    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>
    Wide(T x) : high(std::is_signed<T>::value && (long long) x < 0 ? ~0ULL : 0), low(x) {}
    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>
    explicit operator T() const { return T(low); }
    explicit operator double() const {
        return *this < 0 ? -double(-*this) : double(high) * 18446744073709551616.0 + double(low);
    }
    static Wide of(Word high, Word low) {
        Wide x = low;
        x.high = high;
        return x;
    }

    friend bool operator==(Wide x, Wide y) { return x.high == y.high && x.low == y.low; }
    friend bool operator!=(Wide x, Wide y) { return !(x == y); }
    friend bool operator<(Wide x, Wide y) {
        return x.high == y.high ? x.low < y.low : (long long) x.high < (long long) y.high;
    }
    friend bool operator>(Wide x, Wide y) { return y < x; }
    friend bool operator<=(Wide x, Wide y) { return !(y < x); }
    friend bool operator>=(Wide x, Wide y) { return !(x < y); }
    friend Wide operator&(Wide x, Wide y) { return of(x.high & y.high, x.low & y.low); }
    friend Wide operator|(Wide x, Wide y) { return of(x.high | y.high, x.low | y.low); }
    friend Wide operator^(Wide x, Wide y) { return of(x.high ^ y.high, x.low ^ y.low); }
    friend Wide operator<<(Wide x, int by) {
        return by >= 64 ? of(x.low << (by - 64), 0) : of(x.high << by | x.low >> 1 >> (63 - by), x.low << by);
    }
    friend Wide operator>>(Wide x, int by) {
        if (by >= 64) return (long long) x.high >> (by - 64);
        return of((long long) x.high >> by, x.low >> by | x.high << 1 << (63 - by));
    }
    friend Wide operator+(Wide x, Wide y) { return of(x.high + y.high + (x.low + y.low < x.low), x.low + y.low); }
    friend Wide operator-(Wide x, Wide y) { return of(x.high - y.high - (x.low < y.low), x.low - y.low); }
    friend Wide operator-(Wide x) { return Wide() - x; }
    friend Wide operator*(Wide x, Wide y) {
        Word a = x.low >> 32, b = x.low & 0xFFFFFFFF, c = y.low >> 32, d = y.low & 0xFFFFFFFF;
        Word middle = a * d + (b * d >> 32), carry = (middle & 0xFFFFFFFF) + b * c;
        return of(x.high * y.low + x.low * y.high + a * c + (middle >> 32) + (carry >> 32), x.low * y.low);
    }
    // Rounds towards zero, as the built-in types do.
    friend Wide operator/(Wide x, Wide y) {
        if (x < 0) return -(-x / y);
        if (y < 0) return -(x / -y);
        if (x.high == 0 && y.high == 0) return x.low / y.low;
        Wide quotient;
        for (int bit = 126; bit >= 0; --bit) {
            if ((x >> bit) >= y) x -= y << bit, quotient += Wide(1) << bit;
        }
        return quotient;
    }
    friend Wide operator%(Wide x, Wide y) { return x - x / y * y; }
    Wide& operator+=(Wide y) { return *this = *this + y; }
    Wide& operator-=(Wide y) { return *this = *this - y; }
    Wide& operator^=(Wide y) { return *this = *this ^ y; }
};
