//@if of_parts
// One field of each part of a sum.
template <class Field>
std::vector<Field> of_parts(const std::vector<State>& parts, Field State::*field) {
    std::vector<Field> fields;
    for (const State& part : parts) fields.push_back(part.*field);
    return fields;
}

//@end
//@if field_of
template <int index, class Items>
auto field_of(const Items& items) -> std::decay_t<decltype(items[index])> {
    return items[index];
}

template <int index, class... Fields>
auto field_of(const std::tuple<Fields...>& fields) {
    return std::get<index>(fields);
}

//@end
//@if flattened | width_of | places_of_cells
struct Flattener {
    std::vector<formula::Int> cells;
    void add(ll cell) { cells.push_back(cell); }
    template <class Items>
    auto add(const Items& items) -> decltype(void(items.size())) {
        for (const auto& item : items) add(item);
    }
    template <class... Fields>
    void add(const std::tuple<Fields...>& fields) {
        std::apply([&](const auto&... field) { (this->add(field), ...); }, fields);
    }
};

// The integers and the letters within a value, in their order.
template <class Value>
std::vector<formula::Int> flattened(const Value& whole) {
    Flattener flattener;
    flattener.add(whole);
    return std::move(flattener.cells);
}

//@end
//@if column_of
std::vector<formula::Int> column_of(const std::vector<formula::Int>& cells, size_t index, size_t width) {
    std::vector<formula::Int> column;
    for (size_t place = index; place < cells.size(); place += width) column.push_back(cells[place]);
    return column;
}

//@end
//@if as_digits
std::vector<formula::Int> as_digits(std::vector<formula::Int> letters) {
    for (formula::Int& letter : letters) letter = letter - '0';
    return letters;
}

//@end
//@if width_of
template <class Grid>
ll width_of(const Grid& grid) {
    return grid.empty() ? 0 : ll(flattened(grid[0]).size());
}

//@end
//@if places_of_cells
// The row of each cell of a grid, or else its column.
template <class Grid>
std::vector<formula::Int> places_of_cells(const Grid& grid, bool gives_rows) {
    std::vector<formula::Int> places;
    for (size_t row = 0; row < grid.size(); row++) {
        const size_t width = flattened(grid[row]).size();
        for (size_t column = 0; column < width; column++) places.push_back(ll(gives_rows ? row : column));
    }
    return places;
}

//@end
// The value or the score, or else 1 for a win, 0 for a draw and -1 for a loss.
//@if by_sum
ll result_of([[maybe_unused]] const std::vector<State>& parts, [[maybe_unused]] ll player, [[maybe_unused]] bool misere) {
//@else
ll result_of([[maybe_unused]] const State& state, [[maybe_unused]] ll player, [[maybe_unused]] bool misere) {
//@end
//@if by_value
    return ll(formula::value($arguments));
//@end
//@if by_score
    return ll(formula::score($arguments));
//@end
//@if by_winning
    return formula::winning($arguments) ? 1 : -1;
//@end
//@if by_losing
    if (formula::losing($arguments)) return -1;
//@if by_drawn
    if (formula::drawn($arguments)) return 0;
//@end
    return 1;
//@end
}
//@if by_sum

ll result_of(const State& state, ll player, bool misere) { return result_of(std::vector<State>{state}, player, misere); }
//@end
//@if split & by_parts

ll result_of(const std::vector<State>& parts, ll player, bool misere) {
    ll total = 0;
    for (const State& part : parts) total ^= result_of(part, player, misere);
    return total;
}
//@end
//@if split & !by_parts & !by_sum

ll result_of(const std::vector<State>& parts, ll player, bool misere) { return result_of(parts.at(0), player, misere); }
//@end
//@if value

template <class Asked>
ll value(const Asked& asked) {
    return result_of(asked, 0, false);
}
//@end
//@if score

template <class Asked>
ll score(const Asked& asked, ll player = 0) {
    return result_of(asked, player, false);
}
//@end
//@if wins

template <class Asked>
bool wins(const Asked& asked, ll player = 0, bool misere = false) {
    return result_of(asked, player, misere) > 0;
}
//@end
//@if outcome

template <class Asked>
Outcome outcome(const Asked& asked, ll player = 0, bool misere = false) {
    const ll result = result_of(asked, player, misere);
//@if by_value
    return result != 0 ? WIN : LOSS;
//@else
    return result > 0 ? WIN : result < 0 ? LOSS : DRAW;
//@end
}
//@end
//@if constants

// A formula remembers nothing.
void forget() {}
//@end
