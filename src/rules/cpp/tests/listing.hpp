// Answers a question about two numbers by printing their moves, as the generators of rules do.
struct Listing {
    const char* space = "";
    bool to(const State& next) { return split(&next, 1); }
    bool split(const State* parts, size_t count) {
        std::cout << space << count;
        for (size_t i = 0; i < count; ++i) std::cout << ' ' << parts[i].a << ' ' << parts[i].b;
        space = " ";
        return false;
    }
};

bool wins(const State& state) {
    Listing listing;
    moves(state, 0, listing);
    std::cout << '\n';
    return true;
}
