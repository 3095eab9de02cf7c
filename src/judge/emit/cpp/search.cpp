//@if partizan
inline int next_player(int player, bool again) { return again ? player : 1 - player; }
//@else
// The players have the same moves, so they share a table.
inline int next_player(int, bool) { return 0; }
//@end

template <class Visit>
void options(const State& state, int player, Visit& visit) {
    moves(state, player, visit);
}
//@if whole

struct AnyMove {
    bool is_found = false;

    bool to(const State&, ll = 0, bool = false) { return is_found = true; }
    bool split(const State*, size_t, ll = 0, bool = false) { return is_found = true; }
    bool end(Outcome, ll = 0) { return is_found = true; }
    bool stop(ll) { return is_found = true; }
};

HashTable<State> has_moves;

// Adds a component to a sum, unless it is over.
void add_part(Position& parts, const State& part) {
    Entry entry = has_moves.get(part);
    if (entry == UNKNOWN) {
        AnyMove any;
        for (int player : {0, 1}) moves(part, player, any);
        has_moves.set(part, entry = KNOWN + any.is_found);
    }
    if (entry > KNOWN) parts.insert(std::upper_bound(parts.begin(), parts.end(), part), part);
}

Position position_of(const std::vector<State>& states) {
    Position parts;
    for (const State& state : states) add_part(parts, state);
    return parts;
}

// Turns the moves of one component into moves of the sum.
template <class Visit>
struct MoveInSum {
    Visit& visit;
    Position others, next;
    bool is_done;

    bool to(const State& state, ll points = 0, bool again = false) { return split(&state, 1, points, again); }
    bool split(const State* parts, size_t count, ll points = 0, bool again = false) {
        next = others;
        for (size_t i = 0; i < count; ++i) add_part(next, parts[i]);
        return is_done = visit.to(next, points, again);
    }
    bool end(Outcome result, ll points = 0) { return is_done = visit.end(result, points); }
    bool stop(ll points) { return is_done = visit.stop(points); }
};

template <class Visit>
void options(const Position& parts, int player, Visit& visit) {
    MoveInSum<Visit> in_sum{visit, {}, {}, false};
    for (size_t i = 0; i < parts.size() && !in_sum.is_done; ++i) {
        if (i > 0 && parts[i] == parts[i - 1]) continue;
        in_sum.others = parts;
        in_sum.others.erase(in_sum.others.begin() + i);
        moves(parts[i], player, in_sum);
    }
}
//@end
//@if values | outcomes | scores

// Play has come back to a position.
struct EndlessPlay {};

constexpr int DEEPEST = 1000;

// A memoised recursion that needs little of the system's stack. When it gets too deep it unwinds, and takes up
// the unfinished positions again, the deepest first. `Visit` sees the moves of a position and gives its entry.
template <class Key, class Cell, class Visit>
struct Search {
//@if partizan
    Table<Key, Cell> known[2];
    Table<Key, Cell>& table_of(int player) { return known[player]; }
//@else
    Table<Key, Cell> known[1];
    Table<Key, Cell>& table_of(int) { return known[0]; }
//@end
    std::vector<std::pair<Key, int>> unfinished;
    int depth = 0;

    // UNKNOWN tells the caller to unwind. Left to itself, a compiler inlines the rare case and not this one.
    [[gnu::always_inline]] Entry get(const Key& position, int player) {
//@if array
        const Entry entry = table_of(player).peek(position);
        return entry >= KNOWN ? entry : find(position, player);
    }
    [[gnu::noinline]] Entry find(const Key& position, int player) {
//@end
        const Entry entry = table_of(player).get(position);
        if (entry >= KNOWN) return entry;
        if (entry == OPEN) throw EndlessPlay();
        return expand(position, player);
    }
    [[gnu::noinline]] Entry expand(const Key& position, int player) {
        table_of(player).set(position, OPEN);
        Entry entry = UNKNOWN;
        if (++depth < DEEPEST) {
            Visit visit{*this, player};
            options(position, player, visit);
            entry = visit.entry();
        }
        --depth;
        if (entry == UNKNOWN) unfinished.emplace_back(position, player);
        else table_of(player).set(position, entry);
        return entry;
    }
    Entry answer(const Key& position, int player) {
        depth = 0;
        unfinished.clear();
//@if array
        for (auto& table : known) table.allocate();
//@end
        if (const Entry entry = get(position, player)) return entry - KNOWN;
        for (size_t in_order = 0; !unfinished.empty();) {
            std::reverse(unfinished.begin() + in_order, unfinished.end());
            const std::pair<Key, int> deepest = std::move(unfinished.back());
            unfinished.pop_back();
            in_order = unfinished.size();
            expand(deepest.first, deepest.second);
        }
        return table_of(player).get(position) - KNOWN;
    }
//@if constants
    void clear() {
        for (auto& table : known) table.clear();
    }
//@end
};
//@end
//@if values

//@if large_values
// For each position that is being searched, which of the small values its options have.
constexpr Entry SMALL = 1024;
bool small_values_at[DEEPEST][SMALL];
//@else
constexpr Entry SMALL = 64;
//@end
// The other values among the options of the positions that are being searched.
std::vector<Entry> large_values;
//@if misere_nim

// Whether every position of value 0 so far that has a move has one to the value 1. Sums then behave as in misere Nim.
bool is_like_nim = true;
//@end

// The Grundy value is the least number that is not the value of an option.
struct ValueVisit {
    Search<State, $cell_type, ValueVisit>& search;
    int player;
//@if large_values
    bool* small_values = static_cast<bool*>(std::memset(small_values_at[search.depth], 0, SMALL));
//@else
    unsigned long long small_values = 0;
//@end
    size_t first_large = large_values.size();
    bool must_unwind = false;
//@if misere_nim
    bool has_move = false, reaches_one = false;
//@end

    [[gnu::always_inline]] bool to(const State& next, ll = 0, bool = false) { return split(&next, 1); }
    [[gnu::always_inline]] bool split(const State* parts, size_t count, ll = 0, bool = false) {
        Entry total = 0;
        // The first two parts are written out, since a compiler leaves even so short a loop as it is.
        if (count > 0 && !add(parts[0], total)) return true;
        if (count > 1 && !add(parts[1], total)) return true;
        for (size_t i = 2; i < count; ++i) {
            if (!add(parts[i], total)) return true;
        }
//@if misere_nim
        has_move = true;
        reaches_one |= total == 1;
//@end
//@if large_values
        if (total < SMALL) small_values[total] = true;
//@else
        if (total < SMALL) small_values |= 1ULL << total;
//@end
        else large_values.push_back(Entry(total));
        return false;
    }
    [[gnu::always_inline]] bool add(const State& part, Entry& total) {
        const Entry entry = search.get(part, 0);
        if (entry == UNKNOWN) must_unwind = true;
        total ^= entry - KNOWN;
        return entry != UNKNOWN;
    }
//@if endings | gain
    bool end(Outcome, ll = 0) { std::abort(); }
    bool stop(ll) { std::abort(); }
//@end
    Entry entry() {
        Entry least = 0;
//@if large_values
        while (least < SMALL && small_values[least]) ++least;
//@else
        while (least < SMALL && (small_values >> least & 1)) ++least;
//@end
        if (least == SMALL) {
            std::vector<char> is_seen(large_values.size() - first_large + SMALL + 1);
            for (size_t i = first_large; i < large_values.size(); ++i) {
                if (large_values[i] < is_seen.size()) is_seen[large_values[i]] = true;
            }
            while (is_seen[least]) ++least;
        }
        large_values.resize(first_large);
//@if misere_nim
        if (!must_unwind && least == 0 && has_move && !reaches_one) is_like_nim = false;
//@end
        return must_unwind ? UNKNOWN : KNOWN + least;
    }
};

Search<State, $cell_type, ValueVisit> value_search;

ll value(const State& state) { return value_search.answer(state, 0); }
//@if split

ll value(const std::vector<State>& parts) {
    ll total = 0;
    for (const State& part : parts) total ^= value(part);
    return total;
}
//@end
//@end
//@if outcomes | retrograde

inline Outcome for_opponent(Outcome result) { return result == WIN ? LOSS : result == LOSS ? WIN : DRAW; }
//@end
//@if outcomes

// Stops at the first winning move.
template <bool MISERE>
struct OutcomeVisit {
    Search<Position, unsigned char, OutcomeVisit>& search;
    int player;
    Outcome best = LOSS;
    bool has_move = false, must_unwind = false;

    [[gnu::always_inline]] bool to(const Position& next, ll = 0, bool again = false) {
        const Entry entry = search.get(next, next_player(player, again));
        if (entry == UNKNOWN) return must_unwind = true;
        return end(again ? Outcome(entry - KNOWN) : for_opponent(Outcome(entry - KNOWN)));
    }
    bool end(Outcome result, ll = 0) {
        has_move = true;
        best = std::max(best, result);
        return best == WIN;
    }
    Entry entry() const { return must_unwind ? UNKNOWN : KNOWN + (MISERE && !has_move ? WIN : best); }
};

//@if normal & !by_values
Search<Position, unsigned char, OutcomeVisit<false>> outcome_search;
//@end
//@if misere
Search<Position, unsigned char, OutcomeVisit<true>> misere_search;
//@end
//@end
//@if retrograde

// Retrograde analysis: lists all that play can reach, and works back from its ends. What is left is a draw.
struct Retrograde {
    struct Node {
        Outcome result = DRAW;
        bool is_decided = false;
        int player = 0;
        // How many of its moves are not known to lose, and the last of its `sources`.
        unsigned undecided = 0, last_sources = 0;
    };
    // Of the 64 nodes from `first` on, those that have a move to one node. This keeps a dense graph small.
    struct Sources {
        unsigned first, previous;
        unsigned long long members;
    };
    Table<Position, unsigned> numbers[2];
    std::vector<Position> positions;
    std::vector<Node> nodes;
    std::vector<Sources> sources;
    // The node whose moves are being listed.
    unsigned at = 0;
    bool has_move = false, has_won = false;

    unsigned number_of(const Position& position, int player) {
        if (const Entry entry = numbers[player].get(position)) return static_cast<unsigned>(entry - KNOWN);
        numbers[player].set(position, KNOWN + nodes.size());
        positions.push_back(position);
        nodes.emplace_back().player = player;
        return static_cast<unsigned>(nodes.size() - 1);
    }
//@if again
    Outcome seen_from(const Node& source, const Node& target) const {
        return source.player == target.player ? target.result : for_opponent(target.result);
    }
//@else
    Outcome seen_from(const Node&, const Node& target) const { return for_opponent(target.result); }
//@end
    [[gnu::always_inline]] bool to(const Position& next, ll = 0, bool again = false) {
//@if again
        const unsigned number = number_of(next, again ? nodes[at].player : 1 - nodes[at].player);
//@else
        const unsigned number = number_of(next, next_player(nodes[at].player, again));
//@end
        Node& target = nodes[number];
        if (target.is_decided) return end(seen_from(nodes[at], target));
        has_move = true;
        if (!target.last_sources || sources[target.last_sources].first != at / 64 * 64) {
            sources.push_back({at / 64 * 64, target.last_sources, 0});
            target.last_sources = static_cast<unsigned>(sources.size() - 1);
        }
        unsigned long long& members = sources[target.last_sources].members;
        nodes[at].undecided += !(members >> at % 64 & 1);
        members |= 1ULL << at % 64;
        return false;
    }
    bool end(Outcome result, ll = 0) {
        has_move = true;
        nodes[at].undecided += result == DRAW;
        return has_won = result == WIN;
    }
    Outcome answer(const Position& root, int player, bool misere) {
        const unsigned first = static_cast<unsigned>(nodes.size()), number = number_of(root, player);
        std::vector<unsigned> decided;
        const auto decide = [&](unsigned node, Outcome result) {
            nodes[node].result = result;
            nodes[node].is_decided = true;
            decided.push_back(node);
        };
        sources.resize(1);
        for (at = first; at < nodes.size(); ++at) {
            const Position position = std::move(positions[at]);
            has_move = has_won = false;
            options(position, nodes[at].player, *this);
            if (has_won || nodes[at].undecided == 0) decide(at, has_won || (misere && !has_move) ? WIN : LOSS);
        }
        while (!decided.empty()) {
            const Node target = nodes[decided.back()];
            decided.pop_back();
            for (unsigned i = target.last_sources; i; i = sources[i].previous) {
                for (unsigned long long rest = sources[i].members; rest; rest &= rest - 1) {
                    const unsigned source = sources[i].first + lowest_place(rest);
                    if (nodes[source].is_decided) continue;
                    const Outcome result = seen_from(nodes[source], target);
                    if (result == WIN || --nodes[source].undecided == 0) decide(source, result);
                }
            }
        }
        for (size_t node = first; node < nodes.size(); ++node) nodes[node].is_decided = true;
        return nodes[number].result;
    }
    static unsigned lowest_place(unsigned long long bits) {
#ifdef __GNUC__
        return __builtin_ctzll(bits);
#else
        unsigned place = 0;
        while (!(bits >> place & 1)) ++place;
        return place;
#endif
    }
//@if constants
    void clear() {
        for (auto& table : numbers) table.clear();
        positions.clear();
        nodes.clear();
    }
//@end
};

// For normal and for misere play.
Retrograde retrograde[2];
//@end
//@if scores

// Scores of either sign become the numbers from 0 up, so that small ones fit small cells.
inline Entry folded(ll lead) { return lead < 0 ? 2 * Entry(~lead) + 1 : 2 * Entry(lead); }
inline ll unfolded(Entry number) { return ll(number >> 1) ^ -ll(number & 1); }

struct ScoreVisit {
    Search<Position, $cell_type, ScoreVisit>& search;
    int player;
    ll best = 0;
    bool has_move = false, must_unwind = false;

    [[gnu::always_inline]] bool to(const Position& next, ll points = 0, bool again = false) {
        const Entry entry = search.get(next, next_player(player, again));
        if (entry == UNKNOWN) return must_unwind = true;
        return stop(again ? points + unfolded(entry - KNOWN) : points - unfolded(entry - KNOWN));
    }
    bool stop(ll lead) {
        best = has_move ? std::max(best, lead) : lead;
        has_move = true;
        return false;
    }
//@if endings
    bool end(Outcome, ll = 0) { std::abort(); }
//@end
    Entry entry() const { return must_unwind ? UNKNOWN : KNOWN + folded(best); }
};

Search<Position, $cell_type, ScoreVisit> score_search;
//@end
