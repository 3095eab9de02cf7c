// The input and output of the programs under test. They share one process, and each is given its own input.
#include <iostream>
#include <map>
#include <sstream>

std::istringstream input;

ll read_integer() {
    ll number = 0;
    input >> number;
    return number;
}
std::string read_word() {
    std::string word;
    input >> word;
    return word;
}
std::vector<ll> read_list(ll count) {
    std::vector<ll> numbers(count);
    for (ll& number : numbers) input >> number;
    return numbers;
}
std::vector<std::array<ll, 2>> read_pairs(ll count) {
    std::vector<std::array<ll, 2>> pairs(count);
    for (auto& pair : pairs) input >> pair[0] >> pair[1];
    return pairs;
}
bool more() { return !(input >> std::ws).eof(); }

template <class Piece>
void put(const Piece& piece) { std::cout << piece; }
