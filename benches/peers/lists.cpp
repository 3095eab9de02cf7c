// The searches that a contestant would write by hand for the rules in lists.rs: lists GAME POSITION...
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

using Numbers = std::vector<int>;

struct Hash {
    size_t operator()(const std::string &row) const { return std::hash<std::string>()(row); }
    size_t operator()(const Numbers &numbers) const {
        return std::hash<std::string_view>()({(const char *)numbers.data(), numbers.size() * sizeof(int)});
    }
};

template <class State, class Moves> int grundy(const State &state, Moves moves) {
    static std::unordered_map<State, int, Hash> known;
    auto entry = known.find(state);
    if (entry != known.end()) return entry->second;
    std::vector<bool> reached;
    moves(state, [&](const State &to) {
        size_t value = grundy(to, moves);
        if (value >= reached.size()) reached.resize(value + 1);
        reached[value] = true;
    });
    return known[state] = std::find(reached.begin(), reached.end(), false) - reached.begin();
}

int main(int count, char **arguments) {
    std::string game = arguments[1];
    Numbers numbers;
    for (int i = 2; i < count; i++) numbers.push_back(std::stoi(arguments[i]));
    int value;
    if (game == "piles") {
        value = grundy(numbers, [](const Numbers &piles, auto reach) {
            for (size_t i = 0; i < piles.size(); i++)
                for (int left = 0; left < piles[i]; left++) {
                    Numbers after = piles;
                    after[i] = left;
                    if (left + 1 < piles[i] && i > 0) after[0]++;
                    std::sort(after.begin(), after.end());
                    reach(after);
                }
        });
    } else if (game == "pegs") {
        std::string pegs;
        for (int i = 0; i < numbers[0]; i++) pegs += "oo.";
        value = grundy(pegs, [](const std::string &row, auto reach) {
            for (size_t i = 0; i + 2 < row.size(); i++)
                if (row[i + 1] == 'o' && row[i] != row[i + 2]) {
                    std::string after = row;
                    std::swap(after[i], after[i + 2]);
                    after[i + 1] = '.';
                    reach(after);
                }
        });
    } else {
        Numbers all(numbers[0]);
        std::iota(all.begin(), all.end(), 1);
        value = grundy(all, [](const Numbers &left, auto reach) {
            for (int k : left) {
                Numbers after;
                after.reserve(left.size());
                for (int other : left)
                    if (other % k) after.push_back(other);
                reach(after);
            }
        });
    }
    printf("%d\n", value);
}
