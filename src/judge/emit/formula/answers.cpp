//@if by_position
formula::Position* kept_position = nullptr;

void position_load(const std::vector<ll>& piles) {
$settings
    delete kept_position;
    kept_position = new formula::Position(formula::List(piles.begin(), piles.end()));
}

void position_set(ll place, ll pile) { kept_position->set(place, pile); }

bool position_is_lost() { return kept_position->is_losing(); }

//@end
//@if by_word
formula::List places_in(const std::string& alphabet, const std::string& word) {
    formula::List places;
    for (char letter : word) places.push_back(ll(alphabet.find(letter)));
    return places;
}

//@end
//@if has_values
ll value([[maybe_unused]] const State& state) {
$settings
    return ll(formula::value($numbers));
}
//@if split

ll value(const std::vector<State>& parts) {
    ll total = 0;
    for (const State& part : parts) total ^= value(part);
    return total;
}
//@end
//@if wins | outcome

template <class Asked>
bool wins(const Asked& asked, ll = 0, bool = false) {
    return value(asked) != 0;
}
//@end
//@else
bool wins([[maybe_unused]] const State& state, ll = 0, bool = false) {
$settings
    return !formula::losing($numbers);
}
//@if split

bool wins(const std::vector<State>& parts, ll = 0, bool = false) { return wins(parts.at(0)); }
//@end
//@end
//@if outcome

template <class Asked>
Outcome outcome(const Asked& asked, ll = 0, bool = false) {
    return wins(asked) ? WIN : LOSS;
}
//@end
//@if constants

// A formula remembers nothing.
void forget() {}
//@end
