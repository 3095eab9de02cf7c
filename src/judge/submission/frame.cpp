void fail(const char* message, int status) {
    std::fprintf(stderr, "%s\n", message);
    std::exit(status);
}

// The next byte, which stays unread, or -1 at the end.
int peek(bool after_a_step) {
    static unsigned char buffer[1 << 16];
    static std::size_t at = 0, size = 0;
    if (after_a_step) ++at;
    if (at == size) at = 0, size = std::fread(buffer, 1, sizeof buffer, stdin);
    return size == 0 ? -1 : buffer[at];
}

// Skips spaces, and the byte-order mark and final Ctrl-Z that come with files from Windows.
bool has_input() {
    int byte = peek(false);
    while (byte != -1 && (byte <= ' ' || byte > '~')) byte = peek(true);
    return byte != -1;
}

long long read_number() {
    if (!has_input()) fail("the input ends early", 2);
    long long number = 0;
    for (int byte = peek(false); byte > ' '; byte = peek(true)) {
        int digit = byte - '0';
        if (digit < 0 || digit > 9 || number > (9223372036854775807 - digit) / 10)
            fail("expected a number from 0 to 2^63 - 1", 2);
        number = 10 * number + digit;
    }
    return number;
}

int main() {
    BODY
    if (has_input()) fail("input is left over: is this the right format?", LEFT_OVER);
}
