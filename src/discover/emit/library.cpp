//: List
using List = std::vector<Int>;
//: floor_mod
Int floor_mod(Int x, Int y) { return (x % y + y) % y; }
//: floor_div
Int floor_div(Int x, Int y) { return (x - floor_mod(x, y)) / y; }
//: min
Int min(Int x, Int y) { return x < y ? x : y; }
//: max
Int max(Int x, Int y) { return x > y ? x : y; }
//: absolute
Int absolute(Int x) { return x < 0 ? -x : x; }
//: gcd
Int gcd(Int x, Int y) { return y == 0 ? absolute(x) : gcd(y, x % y); }
//: bit_length
Int bit_length(Int n) { return n == 0 ? 0 : 1 + bit_length(n >> 1); }
//: isqrt
// Floating point only gives a start, which the loops make exact.
Int isqrt(Int n) {
    if (n < 2) return n;
    Int root = (unsigned long long) std::sqrt(double(n));
    root += (long long) (double(n - root * root) / (2 * double(root)));
    while (root * root > n) root -= 1;
    while ((root + 1) * (root + 1) <= n) root += 1;
    return root;
}
//: trailing_zeros
Int trailing_zeros(Int n) { return n == 0 || (n & 1) == 1 ? 0 : 1 + trailing_zeros(n >> 1); }
//: bit_count
Int bit_count(Int n) { return n == 0 ? 0 : 1 + bit_count(n & (n - 1)); }
//: lowest_bit
Int lowest_bit(Int n) { return n & -n; }
//: highest_bit
Int highest_bit(Int n) { return n == 0 ? 0 : Int(1) << int(bit_length(n) - 1); }
//: odd_part
Int odd_part(Int n) { return n >> int(trailing_zeros(n)); }
//: digit_sum
Int digit_sum(Int n) { return n == 0 ? 0 : n % 10 + digit_sum(n / 10); }
//: times_mod
// x * y % n for x, y < n, with no wider type. With a factor of 32 bits, a double gets the quotient to within 1.
Int times_mod(Int x, Int y, Int n) {
    using Word = unsigned long long;
    const Word modulus = Word(n), half = 1ULL << 32;
    if (modulus <= half) return Word(x) * Word(y) % modulus;
    auto times = [modulus](Word large, Word small) -> Word {
        Word left = large * small - Word(double(large) * double(small) / double(modulus)) * modulus;
        return (long long) left < 0 ? left + modulus : left % modulus;
    };
    return (times(times(Word(x), Word(y) / half), half) + times(Word(x), Word(y) % half)) % modulus;
}
//: passes_miller_rabin
bool passes_miller_rabin(Int n, Int witness) {
    Int odd = odd_part(n - 1), x = 1, square = witness;
    for (Int bits = odd; bits > 0; bits = bits >> 1, square = times_mod(square, square, n))
        if ((bits & 1) == 1) x = times_mod(x, square, n);
    for (; odd != n - 1 && x != 1 && x != n - 1; odd += odd) x = times_mod(x, x, n);
    return x == n - 1 || odd % 2 == 1;
}
//: sorted
List sorted(List items) {
    std::sort(items.begin(), items.end());
    return items;
}
//: factors
// The prime factors, ascending and repeated, by Pollard's rho method.
List factors(Int n) {
    if (n < 2) return {};
    const List witnesses = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    Int common = n;
    for (Int p : witnesses)
        if (n % p == 0) common = p;
    auto passes = [n](Int witness) { return passes_miller_rabin(n, witness); };
    if (common == n && (n <= 37 || std::all_of(witnesses.begin(), witnesses.end(), passes))) return {n};
    for (Int shift = 1; common == n; shift += 1) {
        auto next = [=](Int x) { return (times_mod(x, x, n) + shift) % n; };
        for (Int slow = next(2), fast = next(slow); (common = gcd(slow - fast, n)) == 1; slow = next(slow))
            fast = next(next(fast));
    }
    List found = factors(common);
    for (Int p : factors(n / common)) found.push_back(p);
    return sorted(found);
}
//: distinct
List distinct(List items) {
    items = sorted(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}
//: least_factor
Int least_factor(Int n) { return n < 2 ? n : factors(n).front(); }
//: greatest_factor
Int greatest_factor(Int n) { return n < 2 ? n : factors(n).back(); }
//: factor_count
Int factor_count(Int n) { return factors(n).size(); }
//: distinct_factor_count
Int distinct_factor_count(Int n) { return distinct(factors(n)).size(); }
//: divisor_count
Int divisor_count(Int n) {
    List primes = factors(n);
    Int count = 1;
    for (Int p : distinct(primes)) count = count * (std::count(primes.begin(), primes.end(), p) + 1);
    return count;
}
//: prime_count
// How many primes are at most `limit`, in about limit^0.75 steps.
Int prime_count(Int limit) {
    if (limit < 2) return 0;
    long long n = (long long) limit, root = (long long) isqrt(limit);
    std::vector<long long> low(root + 1), high(root + 1);
    for (long long i = 1; i <= root; ++i) low[i] = i - 1, high[i] = n / i - 1;
    for (long long p = 2; p <= root; ++p) {
        if (low[p] == low[p - 1]) continue;
        for (long long i = 1; i <= root && i <= n / (p * p); ++i)
            high[i] -= (i * p <= root ? high[i * p] : low[n / (i * p)]) - low[p - 1];
        for (long long i = root; i >= p * p; --i) low[i] -= low[i / p] - low[p - 1];
    }
    return high[1];
}
//: alternate
// The first, the third, and so on.
List alternate(const List& items) {
    List kept;
    for (std::size_t i = 0; i < items.size(); i += 2) kept.push_back(items[i]);
    return kept;
}
//: backwards
List backwards(const List& items) { return List(items.rbegin(), items.rend()); }
//: rest
List rest(const List& items) { return items.empty() ? items : List(items.begin() + 1, items.end()); }
//: differences
// Each less the one before it; the first stays.
List differences(List items) {
    for (std::size_t i = items.size(); i > 1; --i) items[i - 1] -= items[i - 2];
    return items;
}
//: non_zero
List non_zero(List items) {
    items.erase(std::remove(items.begin(), items.end(), 0), items.end());
    return items;
}
//: places
List places(const List& items) {
    List result;
    for (std::size_t place = 0; place < items.size(); place++) {
        if (items[place] != 0) result.push_back(place);
    }
    return result;
}
//: counts
List counts(List items) {
    items = sorted(items);
    List result;
    for (std::size_t place = 0; place < items.size(); place++) {
        if (place == 0 || items[place] != items[place - 1]) result.push_back(0);
        result.back() += 1;
    }
    return result;
}
//: each
template <class Function> List each(List items, Function function) {
    for (Int& x : items) x = function(x);
    return items;
}
//: sum
Int sum(const List& items) {
    Int total = 0;
    for (Int x : items) total += x;
    return total;
}
//: xor_of
Int xor_of(const List& items) {
    Int total = 0;
    for (Int x : items) total ^= x;
    return total;
}
//: or_of
Int or_of(const List& items) {
    Int total = 0;
    for (Int x : items) total = total | x;
    return total;
}
//: gcd_of
Int gcd_of(const List& items) {
    Int total = 0;
    for (Int x : items) total = gcd(total, x);
    return total;
}
//: smallest
Int smallest(const List& items) { return items.empty() ? 0 : *std::min_element(items.begin(), items.end()); }
//: largest
Int largest(const List& items) { return items.empty() ? 0 : *std::max_element(items.begin(), items.end()); }
//: len
Int len(const List& items) { return items.size(); }
//: first
Int first(const List& items) { return items.empty() ? 0 : items.front(); }
//: last
Int last(const List& items) { return items.empty() ? 0 : items.back(); }
//: leading
// How many come before the first that is 0 or false.
Int leading(const List& items) { return std::find(items.begin(), items.end(), 0) - items.begin(); }
//: count_of_first
Int count_of_first(const List& items) { return std::count(items.begin(), items.end(), first(items)); }
//: place_of_min
Int place_of_min(const List& items) { return std::min_element(items.begin(), items.end()) - items.begin(); }
//: unbalanced_columns
// How many binary columns have a number of 1s that the modulus does not divide.
Int unbalanced_columns(const List& items, Int modulus) {
    Int unbalanced = 0;
    for (int column = 0; column < 63; ++column) {
        Int ones = 0;
        for (Int x : items) ones += x >> column & 1;
        unbalanced += ones % modulus != 0;
    }
    return unbalanced;
}
//: among
bool among(Int x, const List& ascending) { return std::binary_search(ascending.begin(), ascending.end(), x); }
//: read_digits
// The state of an automaton after the digits of n, the highest first.
Int read_digits(Int n, Int base, const List& next_state) {
    return n == 0 ? 0 : next_state[int(read_digits(n / base, base, next_state) * base + n % base)];
}
//: but_last
List but_last(const List& items) { return items.empty() ? items : List(items.begin(), items.end() - 1); }
//: exponents
List exponents(Int n) {
    List primes = factors(n), counts;
    for (Int p : distinct(primes)) counts.push_back(std::count(primes.begin(), primes.end(), p));
    return counts;
}
//: lowest_fibonacci
// The smallest term of n as a sum of Fibonacci numbers, no two of them consecutive.
Int lowest_fibonacci(Int n) {
    Int term = 1;
    for (Int after = 2; after <= n; term = after - term) after += term;
    return n <= term ? n : lowest_fibonacci(n - term);
}
//: nim_times
unsigned long long nim_times(unsigned long long x, unsigned long long y, int bits) {
    static unsigned char known[256][256];
    if (x < 2 || y < 2) return x * y;
    if (bits == 8 && known[x][y] != 0) return known[x][y];
    int half = bits / 2;
    auto unit = 1ULL << half, a = x >> half, b = x % unit, c = y >> half, d = y % unit, low = nim_times(b, d, half);
    auto high = nim_times(a ^ b, c ^ d, half) ^ low;
    auto product = (high << half) ^ low ^ nim_times(nim_times(a, c, half), unit / 2, half);
    if (bits == 8) known[x][y] = (unsigned char) product;
    return product;
}
//: nim_product
Int nim_product(Int x, Int y) { return nim_times((unsigned long long) x, (unsigned long long) y, 64); }
//: bit_or
Int bit_or(Int x, Int y) { return x | y; }
//: read_zeckendorf
// The state of an automaton after the digits of n as a sum of Fibonacci numbers, the highest first.
Int read_zeckendorf(Int n, const List& next_state) {
    Int state = 0, term = 1, after = 2;
    while (after <= n) after += term, term = after - term;
    while (term < after) {
        state = next_state[2 * int(state) + (term <= n)];
        if (term <= n) n = n - term;
        term = after - term, after = after - term;
    }
    return state;
}
//: only
template <class Condition> List only(const List& items, Condition condition) {
    List kept;
    for (Int x : items)
        if (condition(x)) kept.push_back(x);
    return kept;
}
//: each_pair
template <class Function> List each_pair(List items, const List& others, Function function) {
    items.resize(std::min(items.size(), others.size()));
    for (std::size_t place = 0; place < items.size(); place++) items[place] = function(items[place], others[place]);
    return items;
}
//: each_with
template <class Function> List each_with(List items, Int y, Function function) {
    for (Int& x : items) x = function(x, y);
    return items;
}
//: gaps
// Each but the first, less the one before it.
List gaps(const List& items) { return rest(differences(items)); }
//: run_lengths
// The lengths of the runs of equal items.
List run_lengths(const List& items) {
    List lengths;
    for (std::size_t place = 0; place < items.size(); place++) {
        if (place == 0 || items[place] != items[place - 1]) lengths.push_back(0);
        lengths.back() += 1;
    }
    return lengths;
}
//: stretch_lengths
// The lengths of the stretches in which nothing is 0.
List stretch_lengths(const List& items) {
    List lengths = {0};
    for (Int x : items) {
        if (x != 0) lengths.back() += 1;
        else lengths.push_back(0);
    }
    return non_zero(lengths);
}
//: one_of_each_run
List one_of_each_run(List items) {
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}
//: running_sums
List running_sums(List items) {
    for (std::size_t place = 1; place < items.size(); place++) items[place] += items[place - 1];
    return items;
}
//: running_xors
List running_xors(List items) {
    for (std::size_t place = 1; place < items.size(); place++) items[place] = items[place] ^ items[place - 1];
    return items;
}
//: running_minima
List running_minima(List items) {
    for (std::size_t place = 1; place < items.size(); place++) items[place] = min(items[place], items[place - 1]);
    return items;
}
//: running_maxima
List running_maxima(List items) {
    for (std::size_t place = 1; place < items.size(); place++) items[place] = max(items[place], items[place - 1]);
    return items;
}
//: indices_of
List indices_of(List items) {
    for (std::size_t place = 0; place < items.size(); place++) items[place] = place;
    return items;
}
//: first_few
List first_few(const List& items, Int count) {
    return List(items.begin(), items.begin() + int(min(max(count, Int(0)), len(items))));
}
//: without_first
List without_first(const List& items, Int count) {
    return List(items.begin() + int(min(max(count, Int(0)), len(items))), items.end());
}
//: every_nth
List every_nth(const List& items, Int step) {
    List kept;
    for (Int place = 0; place < len(items); place += step) kept.push_back(items[int(place)]);
    return kept;
}
//: sorted_by
List sorted_by(const List& items, const List& keys) {
    List order = indices_of(first_few(items, len(keys)));
    std::stable_sort(order.begin(), order.end(), [&](Int a, Int b) { return keys[int(a)] < keys[int(b)]; });
    for (Int& place : order) place = items[int(place)];
    return order;
}
//: concatenated
List concatenated(List items, const List& others) {
    items.insert(items.end(), others.begin(), others.end());
    return items;
}
//: each_digit_column
// The function of the digits in each column, the lowest first.
template <class Function> List each_digit_column(List items, Int base, Function function) {
    List results, digits = items;
    for (Int top = largest(items); top > 0; top = top / base) {
        for (std::size_t place = 0; place < items.size(); place++) {
            digits[place] = items[place] % base;
            items[place] = items[place] / base;
        }
        results.push_back(function(digits));
    }
    return results;
}
//: each_group
// The function of the items that have the same key, by ascending keys.
template <class Function> List each_group(const List& items, const List& keys, Function function) {
    List results, ordered = sorted_by(items, keys);
    auto start = ordered.begin();
    for (Int count : counts(first_few(keys, len(items)))) {
        results.push_back(function(List(start, start + int(count))));
        start += int(count);
    }
    return results;
}
//: breadth_first
// The vertices in the order of a breadth-first search, or else the place in it of the parent of each.
List breadth_first(const List& tails, const List& heads, Int root, bool gives_parents) {
    List labels = distinct(concatenated(concatenated(tails, heads), {root})), order = {root}, parents = {0};
    auto rank = [&](Int label) { return std::lower_bound(labels.begin(), labels.end(), label) - labels.begin(); };
    std::vector<List> neighbours(labels.size());
    for (std::size_t edge = 0; edge < tails.size() && edge < heads.size(); edge++) {
        neighbours[rank(tails[edge])].push_back(heads[edge]);
        neighbours[rank(heads[edge])].push_back(tails[edge]);
    }
    std::vector<bool> seen(labels.size());
    seen[rank(root)] = true;
    for (std::size_t place = 0; place < order.size(); place++) {
        for (Int next : neighbours[rank(order[place])]) {
            if (seen[rank(next)]) continue;
            seen[rank(next)] = true;
            order.push_back(next);
            parents.push_back(place);
        }
    }
    return gives_parents ? parents : order;
}
//: visiting_order
List visiting_order(const List& tails, const List& heads, Int root) { return breadth_first(tails, heads, root, false); }
//: parents_of
List parents_of(const List& tails, const List& heads, Int root) { return breadth_first(tails, heads, root, true); }
//: depths_of
List depths_of(List parents) {
    for (std::size_t vertex = 1; vertex < parents.size(); vertex++) parents[vertex] = parents[int(parents[vertex])] + 1;
    return parents;
}
//: from_children
// For each vertex, the root first, the function of its results at the children.
template <class Function> List from_children(const List& parents, Function function) {
    std::vector<List> below(parents.size());
    List results(parents.size());
    for (std::size_t vertex = parents.size(); vertex-- > 0;) {
        results[vertex] = function(below[vertex]);
        below[int(parents[vertex])].push_back(results[vertex]);
    }
    return results;
}
//: alternating_sum
Int alternating_sum(const List& items) {
    Int total = 0;
    for (std::size_t place = 0; place < items.size(); place++) total += place % 2 == 0 ? items[place] : -items[place];
    return total;
}
//: mex_of
Int mex_of(const List& items) {
    Int missing = 0;
    for (Int x : sorted(items))
        if (x == missing) missing += 1;
    return missing;
}
//: item_at
Int item_at(const List& items, Int place) { return place >= 0 && place < len(items) ? items[int(place)] : Int(0); }
//: occurrences
// How often the pattern occurs as a stretch of the items, overlaps included.
Int occurrences(const List& items, const List& pattern) {
    Int count = 0;
    for (std::size_t start = 0; start + pattern.size() <= items.size(); start++)
        if (std::equal(pattern.begin(), pattern.end(), items.begin() + start)) count += 1;
    return count;
}
//: inversions
// How many pairs descend.
Int inversions(const List& items) {
    if (items.size() < 2) return 0;
    List left = first_few(items, len(items) / 2), right = without_first(items, len(items) / 2), ascending = sorted(left);
    Int count = inversions(left) + inversions(right);
    for (Int x : right) count += ascending.end() - std::upper_bound(ascending.begin(), ascending.end(), x);
    return count;
}
//: RunningSum
struct RunningSum {
    List terms;
    Int value;
    explicit RunningSum(std::size_t count) : terms(count), value(0) {}
    void set(std::size_t place, Int term) {
        value = value - terms[place] + term;
        terms[place] = term;
    }
};
//: RunningXor
struct RunningXor {
    List terms;
    Int value;
    explicit RunningXor(std::size_t count) : terms(count), value(0) {}
    void set(std::size_t place, Int term) {
        value ^= terms[place] ^ term;
        terms[place] = term;
    }
};
//: RunningColumns
// Counts the 1s in each binary column.
struct RunningColumns {
    List terms, ones;
    explicit RunningColumns(std::size_t count) : terms(count), ones(63) {}
    void set(std::size_t place, Int term) {
        for (int column = 0; column < 63; ++column) ones[column] += (term >> column & 1) - (terms[place] >> column & 1);
        terms[place] = term;
    }
    Int unbalanced(Int modulus) const {
        return std::count_if(ones.begin(), ones.end(), [modulus](Int count) { return count % modulus != 0; });
    }
};
//: SegmentTree
// Combines the terms, and knows how many of them equal the result and where the first of those is.
struct SegmentTree {
    Int (*combine)(Int, Int);
    std::size_t leaves;
    List values, ties;
    SegmentTree(std::size_t count, Int (*function)(Int, Int), Int neutral) : combine(function), leaves(1) {
        while (leaves < count) leaves *= 2;
        values.assign(2 * leaves, neutral);
        ties.assign(2 * leaves, Int(0));
    }
    void set(std::size_t place, Int term) {
        std::size_t node = leaves + place;
        values[node] = term;
        ties[node] = 1;
        while ((node /= 2) > 0) {
            Int left = values[2 * node], right = values[2 * node + 1], both = combine(left, right);
            values[node] = both;
            ties[node] = (left == both ? ties[2 * node] : 0) + (right == both ? ties[2 * node + 1] : 0);
        }
    }
    Int first_place() const {
        std::size_t node = 1;
        while (node < leaves) node = 2 * node + (values[2 * node] != values[1]);
        return node - leaves;
    }
};
