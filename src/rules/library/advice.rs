//! What to write in place of a name that Python has and rule files lack.

pub(in crate::rules) const READERS: &str = "`main` takes its input from the readers, which state the bounds: \
    `n = read(1, 100)`, `piles = read_list(n, 1, 10**9)`, `word = read_word(\"AB\", 1, 50)`";

pub(in crate::rules) const TWO_PLAYERS: &str = "for two different players write `def moves(n, *, player):`, \
    where `player` is 0 when the first moves and 1 when the second does";

pub(in crate::rules) fn advice(name: &str) -> Option<&'static str> {
    Some(match name {
        "sqrt" => "rules compute with integers: use `math.isqrt(n)`",
        "floor" | "trunc" => "rules compute with integers: `a // b` rounds down",
        "ceil" => "rules compute with integers: `-(-a // b)` rounds up",
        "log" | "log2" => "`n.bit_length() - 1` is the logarithm to base 2, rounded down",
        "log10" => "`len(str(n)) - 1` is the logarithm to base 10, rounded down",
        "pow" => "use `a ** b`",
        "input" | "raw_input" | "open" | "stdin" => READERS,
        "stdout" => "use `print`",
        "OrderedDict" => "a plain `dict` keeps its order",
        "namedtuple" => "use a plain tuple, and unpack it: `x, y = point`",
        "first" | "second" | "FIRST" | "SECOND" | "player" => TWO_PLAYERS,
        "LOSE" | "LOST" | "TIE" => "the results are `WIN`, `LOSS` and `DRAW`",
        "true" => "Python spells it `True`",
        "false" => "Python spells it `False`",
        "xrange" => "Python 3 calls it `range`",
        _ => return None,
    })
}
