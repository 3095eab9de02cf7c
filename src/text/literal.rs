//! Positions that hold more than numbers: words, Python literals, and fields that go by a name.

use super::notation::summands;
use super::{plain, quoted};
use crate::theory::{Datum, Error, Number, Result};

/// Brackets nest no deeper, which bounds every recursion over a field.
const DEEPEST: usize = 100;

/// What stands between two `+`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) given: Vec<Datum>,
    pub(crate) named: Vec<(String, Datum)>,
    /// Whether one pair of brackets held it all.
    pub(crate) is_bracketed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Token {
    Open(char),
    Close(char),
    /// `frozenset(`
    SetOf,
    Comma,
    Plus,
    Name(String),
    Atom(Datum),
}

/// The groups of a position. With `digits_are_words`, `0110` is a string.
pub(crate) fn parse_literals(text: &str, digits_are_words: bool) -> Result<Vec<Group>> {
    let tokens = tokens(text, digits_are_words)?;
    let mut groups = Vec::new();
    for mut rest in tokens.split(|token| *token == Token::Plus).filter(|tokens| !tokens.is_empty()) {
        let mut group = None;
        if let [Token::Open(open @ ('(' | '[')), inner @ ..] = rest {
            let mut inner = inner;
            let (within, _) = items(&mut inner, Some(closing(*open)), 1)?;
            group = inner.is_empty().then_some(Group { is_bracketed: true, ..within });
        }
        groups.push(group.map_or_else(|| items(&mut rest, None, 0).map(|(group, _)| group), Ok)?);
    }
    Ok(groups)
}

fn closing(open: char) -> char {
    match open {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

/// Reads up to the bracket `end`, and tells whether there was a comma.
fn items(tokens: &mut &[Token], end: Option<char>, depth: usize) -> Result<(Group, bool)> {
    if depth > DEEPEST {
        return Err(Error::input(format!("a position may nest at most {DEEPEST} brackets deep")));
    }
    let mut group = Group::default();
    let mut has_comma = false;
    let mut name: Option<&String> = None;
    loop {
        let field = match (tokens.split_off_first(), name) {
            (Some(Token::Atom(field)), _) => field.clone(),
            (Some(Token::Open(open)), _) => container(*open, tokens, depth + 1)?,
            (Some(Token::SetOf), _) => {
                let within = container('(', tokens, depth + 1)?;
                Datum::FrozenSet(within.items().unwrap_or(std::slice::from_ref(&within)).to_vec())
            }
            (_, Some(name)) => return Err(Error::input(format!("{} has no value", quoted(name)))),
            (Some(Token::Name(next)), _) => {
                name = Some(next);
                continue;
            }
            (Some(Token::Comma | Token::Plus), _) => {
                has_comma = true;
                continue;
            }
            (Some(Token::Close(close)), _) if end != Some(*close) => {
                return Err(Error::input(format!("`{close}` closes no bracket")));
            }
            (Some(Token::Close(_)), _) => return Ok((group, has_comma)),
            (None, _) => {
                let missing = |end| Err(Error::input(format!("a closing `{end}` is missing")));
                return end.map_or(Ok((group, has_comma)), missing);
            }
        };
        match name.take() {
            Some(name) => group.named.push((name.clone(), field)),
            None if group.named.is_empty() => group.given.push(field),
            None => {
                return Err(Error::input(format!(
                    "{} needs a name too, as it follows one",
                    quoted(&field.to_string())
                )));
            }
        }
    }
}

fn container(open: char, tokens: &mut &[Token], depth: usize) -> Result<Datum> {
    let (Group { mut given, named, .. }, has_comma) = items(tokens, Some(closing(open)), depth)?;
    if let Some((name, _)) = named.first() {
        return Err(Error::input(format!("{} stands inside a tuple, where nothing has a name", quoted(name))));
    }
    Ok(match (open, &given[..]) {
        ('{', _) => Datum::FrozenSet(given),
        ('(', [_]) if !has_comma => given.remove(0),
        _ => Datum::Tuple(given),
    })
}

fn tokens(text: &str, digits_are_words: bool) -> Result<Vec<Token>> {
    let mut characters = text.chars().peekable();
    let mut tokens = Vec::new();
    while let Some(character) = characters.next() {
        match plain(character) {
            space if space.is_whitespace() => {}
            ',' | '，' | '、' => tokens.push(Token::Comma),
            open @ ('(' | '[' | '{') => tokens.push(Token::Open(open)),
            close @ (')' | ']' | '}') => tokens.push(Token::Close(close)),
            quote @ ('\'' | '"') => tokens.push(Token::Atom(Datum::Text(string(&mut characters, quote)?))),
            first => {
                let ends_word = |next: &char| plain(*next).is_whitespace() || ",，、()[]{}'\"".contains(*next);
                let mut word = String::from(first);
                while !is_name(&word)
                    && let Some(next) = characters.next_if(|next| !ends_word(next))
                {
                    word.push(plain(next));
                }
                if matches!(word.as_str(), "frozenset" | "set") && characters.next_if_eq(&'(').is_some() {
                    tokens.push(Token::SetOf);
                } else {
                    push_word(&word, digits_are_words, &mut tokens)?;
                }
            }
        }
    }
    Ok(tokens)
}

/// Whether the word is a name with its `=`.
fn is_name(word: &str) -> bool {
    word.strip_suffix('=').is_some_and(|name| {
        name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.chars().all(|character| character.is_alphanumeric() || character == '_')
    })
}

fn push_word(word: &str, digits_are_words: bool, tokens: &mut Vec<Token>) -> Result<()> {
    let integer = |word: &str| {
        let (is_negative, digits) = word.strip_prefix(['-', '−']).map_or((false, word), |digits| (true, digits));
        if is_negative && digits.contains(['+', '-']) {
            // The sign of `-10^9+7` belongs to the power alone.
            return None;
        }
        let size = digits.parse::<Number>().ok().filter(|_| !digits_are_words)?.signed();
        let too_large = || Error::input(format!("{} does not fit the 64 bits of a rule's integers", quoted(word)));
        Some(i64::try_from(if is_negative { -size } else { size }).map(Datum::Int).map_err(|_| too_large()))
    };
    let terms: Option<Vec<_>> = summands(word).map(integer).collect();
    match (word, integer(word), terms) {
        ("+", ..) => tokens.push(Token::Plus),
        ("None", ..) => tokens.push(Token::Atom(Datum::None)),
        ("True" | "False", ..) => tokens.push(Token::Atom(Datum::Int((word == "True").into()))),
        (_, Some(integer), _) => tokens.push(Token::Atom(integer?)),
        (_, _, Some(terms)) => {
            for term in terms {
                tokens.extend([Token::Atom(term?), Token::Plus]);
            }
            tokens.pop();
        }
        _ if is_name(word) => tokens.push(Token::Name(word.trim_end_matches('=').to_owned())),
        _ => tokens.push(Token::Atom(Datum::Text(word.to_owned()))),
    }
    Ok(())
}

/// The rest of a string that began with `quote`.
fn string(characters: &mut impl Iterator<Item = char>, quote: char) -> Result<String> {
    let unclosed = || Error::input(format!("a closing {quote} is missing"));
    let mut text = String::new();
    loop {
        text.push(match characters.next().ok_or_else(unclosed)? {
            end if end == quote => return Ok(text),
            '\\' => match characters.next().ok_or_else(unclosed)? {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                kind @ ('x' | 'u') => {
                    let digits: String = characters.take(if kind == 'x' { 2 } else { 4 }).collect();
                    let code = u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32);
                    code.ok_or_else(|| {
                        Error::input(format!("{} is no character", quoted(&format!("\\{kind}{digits}"))))
                    })?
                }
                other => other,
            },
            other => other,
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::config;
    use crate::theory::Component;

    fn field() -> impl Strategy<Value = Datum> {
        let leaf = prop_oneof![
            Just(Datum::None),
            any::<i64>().prop_map(Datum::Int),
            vec(prop::sample::select("+-a0 '\"\\\n\u{1b}(,=棋３".chars().collect::<Vec<_>>()), 0..4)
                .prop_map(|text| Datum::Text(String::from_iter(text))),
        ];
        leaf.prop_recursive(3, 12, 3, |inner| {
            prop_oneof![vec(inner.clone(), 0..3).prop_map(Datum::Tuple), vec(inner, 0..3).prop_map(Datum::FrozenSet)]
        })
    }

    proptest! {
        #![proptest_config(config(500))]

        #[test]
        fn a_component_reads_back_as_it_was_printed(given in vec(field(), 0..3), last in prop::option::of(field())) {
            let named = Vec::from_iter(last.map(|field| ("last".to_owned(), field)));
            let text = Component::of_fields(given.clone(), named.clone()).to_string();
            for group in <[Group; 2]>::try_from(parse_literals(&format!("{text} + {text}"), false)?).unwrap() {
                prop_assert_eq!((&group.given, &group.named), (&given, &named), "{}", text);
            }
        }
    }

    #[test]
    fn words_need_no_quotes() {
        let shown = |text, words| {
            let groups = parse_literals(text, words).unwrap().into_iter();
            groups.map(|group| Component::of_fields(group.given, group.named).to_string()).collect::<Vec<_>>()
        };
        assert_eq!(shown("++-+ -3 + ab", false), ["('++-+', -3)", "'ab'"]);
        assert_eq!(shown("1+-2", false), ["1", "-2"]);
        assert_eq!(shown("0110", true), ["'0110'"]);
        assert_eq!(shown("[1, [2]] frozenset({1, 2})", false), ["((1, (2,)), frozenset({1, 2}))"]);
    }

    #[test]
    fn what_is_malformed_is_refused() {
        let deep = "(".repeat(10_000);
        let cases = [("(1, 2", "missing"), ("1)", "closes no"), ("'a", "missing"), ("a=", "no value"), (&deep, "deep")];
        for (text, reason) in cases {
            assert!(parse_literals(text, false).unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}
