// The helpers that a translation may use. Each follows a line with its names and its headers, and is printed only if
// one of those names is used, by the translation or by a later helper.

//@ fail
[[noreturn]] inline void fail(const char* reason) {
    std::fprintf(stderr, "error: %s\n", reason);
    std::exit(1);
}

//@ infinity
const ll infinity = 9223372036854775806;

//@ floor_div
// Rounds down, as Python does.
inline ll floor_div(ll a, ll b) {
    if (b == 0) fail("division by zero");
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

//@ floor_mod
// Has the sign of b, as in Python.
inline ll floor_mod(ll a, ll b) {
    if (b == 0) fail("division by zero");
    ll rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

//@ shift_left
inline ll shift_left(ll number, ll count) { return count > 63 ? 0 : ll((0ULL + number) << count); }

//@ shift_right
inline ll shift_right(ll number, ll count) { return number >> std::min(count, 63LL); }

//@ int_power
inline ll int_power(ll base, ll exponent) {
    if (exponent < 0) fail("a negative power is not an integer");
    ll result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) result *= base;
        if (exponent > 1) base *= base;
    }
    return result;
}

//@ bit_length
inline ll bit_length(ll number) {
    ll length = 0;
    for (; number != 0; number /= 2) ++length;
    return length;
}

//@ bit_count <bitset>
inline ll bit_count(ll number) { return std::bitset<64>(number < 0 ? 0ULL - number : number).count(); }

//@ isqrt <cmath>
inline ll isqrt(ll number) {
    if (number < 0) fail("a negative number has no square root");
    ll root = ll(std::sqrt(double(number)));
    while (root > 0 && root > number / root) --root;
    while (root + 1 <= number / (root + 1)) ++root;
    return root;
}

//@ factorial
inline ll factorial(ll n) {
    ll product = 1;
    for (; n > 1; --n) product *= n;
    return product;
}

//@ comb <numeric>
inline ll comb(ll n, ll k) {
    if (n < 0 || k < 0) fail("comb() takes no negative number");
    if (k > n) return 0;
    ll ways = 1;
    for (ll i = 1; i <= std::min(k, n - k); ++i) {
        ll common = std::gcd(ways, i);  // Dividing first keeps the product in range.
        ways = ways / common * ((n - i + 1) / (i / common));
    }
    return ways;
}

//@ is_prime
// The Miller-Rabin test, with bases that decide every 64-bit number.
inline bool is_prime(ll n) {
    const ll bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    if (n < 2) return false;
    for (ll base : bases) {
        if (n % base == 0) return n == base;
    }
    auto times = [n](unsigned long long a, unsigned long long b) {
        if (n < (1LL << 32)) return ll(a * b % n);
        unsigned long long sum = 0;
        for (; b > 0; b /= 2, a = 2 * a % n) sum = (sum + b % 2 * a) % n;
        return ll(sum);
    };
    for (ll base : bases) {
        if (base > 7 && n < 3215031751LL) break;
        ll odd = n - 1, x = 1;
        while (odd % 2 == 0) odd /= 2;
        for (ll rest = odd; rest > 0; rest /= 2, base = times(base, base)) {
            if (rest % 2) x = times(x, base);
        }
        if (x == 1) continue;
        for (; x != n - 1 && odd < (n - 1) / 2; odd *= 2) x = times(x, x);
        if (x != n - 1) return false;
    }
    return true;
}

//@ factors
// In ascending order, with repeats.
inline std::vector<ll> factors(ll n) {
    std::vector<ll> primes;
    for (ll p = 2; p <= n / p; p += 1 + p % 2) {
        for (; n % p == 0; n /= p) primes.push_back(p);
    }
    if (n > 1) primes.push_back(n);
    return primes;
}

//@ divisors
// In ascending order.
inline std::vector<ll> divisors(ll n) {
    std::vector<ll> all(n > 0, 1);
    size_t count = 0;
    ll last = 0;
    for (ll p : factors(n)) {
        if (p != last) count = all.size();
        last = p;
        for (size_t i = 0; i < count; ++i) all.push_back(all[all.size() - count] * p);
    }
    std::sort(all.begin(), all.end());
    return all;
}

//@ to_char
inline char to_char(ll code) {
    if (code < 0 || code > 127) fail("this character is not in ASCII");
    return char(code);
}

//@ len
template <class Items>
ll len(const Items& items) { return ll(items.size()); }

//@ place_of
// A negative index counts from the end.
inline ll place_of(ll index, ll length) {
    if (index < -length || index >= length) fail("an index is out of range");
    return index < 0 ? index + length : index;
}

//@ item_at
template <class Items>
decltype(auto) item_at(Items&& items, ll index) { return items[place_of(index, len(items))]; }

//@ erase_at
template <class Items>
void erase_at(Items& items, ll index) { items.erase(items.begin() + place_of(index, len(items))); }

//@ bound_of
inline ll bound_of(ll index, ll length) { return index < 0 ? std::max(index + length, 0LL) : std::min(index, length); }

//@ insert_at
template <class Items>
void insert_at(Items& items, ll index, typename Items::value_type item) {
    items.insert(items.begin() + bound_of(index, len(items)), std::move(item));
}

//@ slice Slice
// Python's items[start:stop], with no copy.
template <class Iterator>
struct Slice {
    Iterator first, last;
    Iterator begin() const { return first; }
    Iterator end() const { return last; }
    size_t size() const { return last - first; }
};
template <class Items>
auto slice(const Items& items, ll start, ll stop = 1LL << 62) {
    start = bound_of(start, len(items));
    stop = std::max(start, bound_of(stop, len(items)));
    return Slice<decltype(items.begin())>{items.begin() + start, items.begin() + stop};
}

//@ same_items
template <class Left, class Right>
bool same_items(const Left& left, const Right& right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end());
}

//@ has_item
template <class Items, class Item>
bool has_item(const Items& items, const Item& item) { return std::find(items.begin(), items.end(), item) != items.end(); }

//@ FrozenSet
// Its items are kept in order.
template <class Item>
struct FrozenSet : std::vector<Item> {
    bool count(const Item& item) const { return std::binary_search(this->begin(), this->end(), item); }
};
template <class Item>
void restore_order(FrozenSet<Item>& items) {
    if (!std::is_sorted(items.begin(), items.end())) std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

//@ append add_item <type_traits>
template <class Items, class Item>
auto add_item(Items& items, const Item& item, int) -> decltype(items.push_back(item)) { items.push_back(item); }
template <class Items, class Item>
void add_item(Items& items, const Item& item, long) { items.insert(items.end(), item); }
template <class Items>
void restore_order(Items&) {}
// Adds each piece, which is an item or a range of them.
template <class Items, class... Pieces>
void append(Items& items, const Pieces&... pieces) {
    [[maybe_unused]] auto add = [&items](const auto& piece) {
        if constexpr (std::is_convertible_v<decltype(piece), typename Items::value_type>) {
            add_item(items, piece, 0);
        } else {
            for (const auto& item : piece) add_item(items, item, 0);
        }
    };
    (add(pieces), ...);
    restore_order(items);
}

//@ refill
// Keeps the memory that the container has.
template <class Items, class... Pieces>
void refill(Items& items, const Pieces&... pieces) {
    items.clear();
    append(items, pieces...);
}

//@ concat
template <class Items, class... Pieces>
Items concat(const Pieces&... pieces) {
    Items items;
    append(items, pieces...);
    return items;
}

//@ repeated
template <class Items>
Items repeated(const Items& items, ll times) {
    Items all;
    all.reserve(items.size() * std::max(times, 0LL));
    for (ll i = 0; i < times && !items.empty(); ++i) append(all, items);
    return all;
}

//@ is_subset
template <class Set>
bool is_subset(const Set& part, const Set& whole) {
    return std::all_of(part.begin(), part.end(), [&](const auto& item) { return whole.count(item) != 0; });
}

//@ is_proper_subset
template <class Set>
bool is_proper_subset(const Set& part, const Set& whole) { return part.size() < whole.size() && is_subset(part, whole); }

//@ set_minus
template <class Set>
Set set_minus(const Set& left, const Set& right) {
    Set rest;
    for (const auto& item : left) {
        if (!right.count(item)) rest.insert(rest.end(), item);
    }
    return rest;
}

//@ set_common
template <class Set>
Set set_common(const Set& left, const Set& right) {
    if (right.size() < left.size()) return set_common(right, left);
    Set both;
    for (const auto& item : left) {
        if (right.count(item)) both.insert(both.end(), item);
    }
    return both;
}

//@ set_either
template <class Set>
Set set_either(const Set& left, const Set& right) { return concat<Set>(set_minus(left, right), set_minus(right, left)); }

//@ Dict <map>
// Remembers the order in which its keys came, as in Python.
template <class Key, class Value>
class Dict {
    struct Entry {
        ll arrival;
        Value item;
        bool operator==(const Entry& other) const { return item == other.item; }
    };
    std::map<Key, Entry> entries;
    ll arrivals = 0;

public:
    Value& operator[](const Key& key) { return entries.try_emplace(key, Entry{arrivals++, Value()}).first->second.item; }
    Value& at(const Key& key) { return entries.at(key).item; }
    const Value& at(const Key& key) const { return entries.at(key).item; }
    bool count(const Key& key) const { return entries.count(key) != 0; }
    size_t size() const { return entries.size(); }
    bool empty() const { return entries.empty(); }
    void erase(const Key& key) { entries.erase(key); }
    void clear() { entries.clear(); }
    bool operator==(const Dict& other) const { return entries == other.entries; }
    bool operator!=(const Dict& other) const { return !(*this == other); }
    std::vector<Key> keys() const {
        std::map<ll, const Key*> order;
        for (const auto& entry : entries) order[entry.second.arrival] = &entry.first;
        std::vector<Key> all;
        for (const auto& entry : order) all.push_back(*entry.second);
        return all;
    }
};

//@ Nested
// None, an integer, or a tuple of such values.
struct Nested {
    enum Kind { NONE, NUMBER, TUPLE } kind = NONE;
    ll integer = 0;
    std::vector<Nested> children;

    Nested() = default;
    explicit Nested(ll given) : kind(NUMBER), integer(given) {}
    explicit Nested(std::vector<Nested> given) : kind(TUPLE), children(std::move(given)) {}
    ll number() const {
        if (kind != NUMBER) fail("this is not a number");
        return integer;
    }
    const std::vector<Nested>& items() const {
        if (kind != TUPLE) fail("this is not a tuple");
        return children;
    }
    bool operator==(const Nested& other) const {
        return kind == other.kind && integer == other.integer && children == other.children;
    }
    bool operator!=(const Nested& other) const { return !(*this == other); }
    bool operator<(const Nested& other) const {
        if (kind != TUPLE || other.kind != TUPLE) return kind != other.kind ? kind < other.kind : integer < other.integer;
        auto [own, theirs] = std::mismatch(children.begin(), children.end(), other.children.begin(), other.children.end());
        return theirs != other.children.end() && (own == children.end() || *own < *theirs);
    }
    bool operator>(const Nested& other) const { return other < *this; }
    bool operator<=(const Nested& other) const { return !(other < *this); }
    bool operator>=(const Nested& other) const { return !(*this < other); }
};
