std::string input_text, output_text;
const char* input_cursor;

void read_input() {
    static char block[1 << 16];
    while (const size_t size = std::fread(block, 1, sizeof block, stdin)) input_text.append(block, size);
    input_cursor = input_text.c_str();
}

bool is_in_word(char letter) { return static_cast<unsigned char>(letter) > ' '; }

void skip_spaces() {
    while (*input_cursor && !is_in_word(*input_cursor)) ++input_cursor;
}
//@if read | read_list | read_edges | read_tree

ll read_integer() {
    skip_spaces();
    const bool is_negative = *input_cursor == '-';
    input_cursor += is_negative || *input_cursor == '+';
    unsigned long long size = 0;
    while (is_in_word(*input_cursor)) size = size * 10 + (*input_cursor++ - '0');
    return static_cast<ll>(is_negative ? 0 - size : size);
}
//@end
//@if read_list

std::vector<ll> read_list(ll length) {
    std::vector<ll> numbers(std::max(length, 0LL));
    for (ll& number : numbers) number = read_integer();
    return numbers;
}
//@end
//@if read_edges | read_tree

std::vector<std::array<ll, 2>> read_pairs(ll length) {
    std::vector<std::array<ll, 2>> pairs(std::max(length, 0LL));
    for (auto& pair : pairs) pair = {read_integer(), read_integer()};
    return pairs;
}
//@end
//@if read_word | more

std::string read_word() {
    skip_spaces();
    const char* first = input_cursor;
    while (is_in_word(*input_cursor)) ++input_cursor;
    return std::string(first, input_cursor);
}
//@end
//@if more

// Whether a case follows. The words of `until` end the input.
bool more(const char* until = "") {
    skip_spaces();
    const char* next = input_cursor;
    bool is_closed = false;
    while (true) {
        while (*until && !is_in_word(*until)) ++until;
        if (!*until) return !is_closed && *next;
        const char* first = until;
        while (is_in_word(*until)) ++until;
        is_closed = read_word() == std::string(first, until);
        if (!is_closed) {
            input_cursor = next;
            return *next;
        }
    }
}
//@end

void put(ll number) { output_text += std::to_string(number); }
void put(char letter) { output_text += letter; }
void put(const char* text) { output_text += text; }
void put(const std::string& text) { output_text += text; }
