//@if scores
//@if whole
ll score(const std::vector<State>& parts, ll player = 0) {
    return unfolded(score_search.answer(position_of(parts), next_player(int(player), true)));
}

ll score(const State& state, ll player = 0) { return score(std::vector<State>{state}, player); }
//@else
ll score(const State& state, ll player = 0) {
    return unfolded(score_search.answer(state, next_player(int(player), true)));
}
//@end
//@end
//@if asks_outcome
//@if fallback

bool has_endless_play = false;
//@end

//@if split
Outcome outcome(const std::vector<State>& asked, [[maybe_unused]] ll player = 0, [[maybe_unused]] bool misere = false) {
//@else
Outcome outcome(const State& asked, ll player = 0, [[maybe_unused]] bool misere = false) {
//@end
//@if by_score
    const ll lead = score(asked, player);
    return lead > 0 ? WIN : lead < 0 ? LOSS : DRAW;
//@end
//@if outcomes | retrograde
    const int mover = next_player(int(player), true);
//@end
//@if fallback
    if (!has_endless_play) try {
//@indent
//@end
//@if misere_nim
    if (misere) {
        ll total = 0, largest = 0;
        for (const State& part : asked) {
            const ll own = value(part);
            total ^= own;
            largest = std::max(largest, own);
        }
        if (is_like_nim) return total == (largest <= 1) ? LOSS : WIN;
    }
//@end
//@if misere & outcomes & normal
    if (misere) return Outcome(misere_search.answer($position, mover));
//@end
//@if misere & outcomes & !normal
    return Outcome(misere_search.answer($position, mover));
//@end
//@if by_values
    return value(asked) ? WIN : LOSS;
//@end
//@if normal & outcomes & !by_values
    return Outcome(outcome_search.answer($position, mover));
//@end
//@if fallback
//@dedent
    } catch (EndlessPlay) {
        has_endless_play = true;
    }
//@end
//@if retrograde
    return retrograde[misere].answer($position, mover, misere);
//@end
}
//@if split

//@if by_values & !outcomes & !retrograde
Outcome outcome(const State& state, ll = 0, bool = false) { return value(state) ? WIN : LOSS; }
//@else
Outcome outcome(const State& state, ll player = 0, bool misere = false) {
    return outcome(std::vector<State>{state}, player, misere);
}
//@end
//@end
//@end
//@if wins

template <class Asked>
bool wins(const Asked& asked, ll player = 0, bool misere = false) {
    return outcome(asked, player, misere) == WIN;
}
//@end
//@if winning_moves

struct MoveList {
    std::vector<Move> found;

    bool add(Move move) {
        found.push_back(std::move(move));
        return false;
    }
    bool to(const State& next, ll points = 0, bool again = false) { return add({{next}, points, again, false, -1}); }
    bool split(const State* parts, size_t count, ll points = 0, bool again = false) {
        return add({std::vector<State>(parts, parts + count), points, again, true, -1});
    }
    bool end(Outcome result, ll points = 0) { return add({{}, points, false, false, result}); }
};

std::vector<Move> winning_moves(const std::vector<State>& parts, ll player = 0, bool misere = false) {
    std::vector<Move> winning;
    for (size_t i = 0; i < parts.size(); ++i) {
        MoveList list;
        moves(parts[i], int(player), list);
        for (const Move& move : list.found) {
            std::vector<State> after = parts;
            after.erase(after.begin() + i);
            after.insert(after.end(), move.parts.begin(), move.parts.end());
            const ll mover = move.again ? player : 1 - player;
            const Outcome wanted = move.again ? WIN : LOSS;
            if (move.ending >= 0 ? move.ending == WIN : outcome($after, mover, misere) == wanted) winning.push_back(move);
        }
    }
    return winning;
}

std::vector<Move> winning_moves(const State& state, ll player = 0, bool misere = false) {
    return winning_moves(std::vector<State>{state}, player, misere);
}
//@end
//@if constants

void forget() {
//@if whole
    has_moves.clear();
//@end
//@if values
    value_search.clear();
//@end
//@if misere_nim
    is_like_nim = true;
//@end
//@if outcomes & normal & !by_values
    outcome_search.clear();
//@end
//@if outcomes & misere
    misere_search.clear();
//@end
//@if retrograde
    for (Retrograde& analysis : retrograde) analysis.clear();
//@end
//@if fallback
    has_endless_play = false;
//@end
//@if scores
    score_search.clear();
//@end
}
//@end
