// Answers questions by plain minimax over whole sums, for small games that end.
using Sum = std::vector<State>;

struct Option {
    Sum parts;
    ll points;
    bool again, is_split;
    int ending;
};

struct Options : std::vector<Option> {
    Options(const State& state, ll player) { moves(state, player, *this); }
    bool add(Option option) { return push_back(option), false; }
    bool to(const State& next, ll points = 0, bool again = false) { return add({{next}, points, again, false, -1}); }
    bool split(const State* parts, size_t count, ll points = 0, bool again = false) {
        return add({{parts, parts + count}, points, again, true, -1});
    }
    bool end(Outcome result, ll points = 0) { return add({{}, points, false, false, result}); }
    bool stop(ll points) { return add({{}, points, false, false, 3}); }
    using std::vector<Option>::end;
};

std::map<State, ll> values;
std::map<std::pair<Sum, ll>, ll> margins;
void forget() { values.clear(), margins.clear(); }

ll value(const Sum& sum);
ll value(const State& state) {
    if (values.count(state)) return values[state];
    std::map<ll, bool> seen;
    for (const Option& option : Options(state, 0)) seen[value(option.parts)] = true;
    ll mex = 0;
    while (seen[mex]) ++mex;
    return values[state] = mex;
}
ll value(const Sum& sum) {
    ll total = 0;
    for (const State& state : sum) total ^= value(state);
    return total;
}

// For the mover, who gets `stuck` for having no move: -1 for a loss and 1 for a win, or else the points.
ll best(const Sum& sum, ll player, ll stuck);
ll after(Sum sum, size_t place, const Option& option, ll player, ll stuck) {
    if (option.ending >= 0) return option.ending == 3 ? option.points : option.ending - 1;
    sum.erase(sum.begin() + place);
    for (const State& part : option.parts) sum.push_back(part);
    std::sort(sum.begin(), sum.end());
    return option.points + (option.again ? best(sum, player, stuck) : -best(sum, 1 - player, stuck));
}
ll best(const Sum& sum, ll player, ll stuck) {
    const std::pair<Sum, ll> key = {sum, 2 * stuck + player};
    if (margins.count(key)) return margins[key];
    std::vector<ll> results;
    for (size_t place = 0; place < sum.size(); ++place) {
        for (const Option& option : Options(sum[place], player)) {
            results.push_back(after(sum, place, option, player, stuck));
        }
    }
    return margins[key] = results.empty() ? stuck : *std::max_element(results.begin(), results.end());
}

Outcome outcome(const Sum& sum, ll player = 0, bool misere = false) {
    return Outcome(best(sum, player, misere ? 1 : -1) + 1);
}
Outcome outcome(const State& state, ll player = 0, bool misere = false) { return outcome(Sum{state}, player, misere); }
template <class Position>
bool wins(const Position& position, ll player = 0, bool misere = false) {
    return outcome(position, player, misere) == WIN;
}
ll score(const State& state, ll player = 0) { return best({state}, player, 0); }

struct Move;
template <class Made = Move>
std::vector<Made> winning_moves(const State& state) {
    std::vector<Made> winning;
    for (const Option& option : Options(state, 0)) {
        if (after({state}, 0, option, 0, -1) != 1) continue;
        winning.push_back({option.parts, option.points, option.again, option.is_split, option.ending});
    }
    return winning;
}
