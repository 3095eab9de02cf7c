//! Small pieces of messages.

/// A user's text for a message: in backticks, cut short, and with nothing that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::from("`");
    for character in text.chars().take(LONGEST) {
        match character {
            '\'' | '"' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown + "`"
}

/// "1 pile", "2 piles".
pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `most` of `items`, and dots if there are more.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, most: usize, separator: &str) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    shown.extend(items.next().map(|_| "...".to_owned()));
    shown.join(separator)
}

/// The candidate that `word` is most likely a mistyping of.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    let distance = |candidate: &str| match length {
        4.. if candidate.starts_with(word) => 1,
        0..=100 => strsim::damerau_levenshtein(word, candidate),
        _ => usize::MAX,
    };
    let (distance, best) = candidates.into_iter().map(|name| (distance(name), name)).min_by_key(|pair| pair.0)?;
    (distance <= length.div_ceil(3) && distance < length).then_some(best)
}

/// A number short enough for a sentence: its middle digits are left out if there are many.
pub(crate) fn brief(number: &impl ToString) -> String {
    let text = number.to_string();
    let length = text.chars().count();
    if length <= 40 {
        return text;
    }
    let (head, tail): (String, String) = (text.chars().take(10).collect(), text.chars().skip(length - 10).collect());
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    if digits { format!("{head}...{tail} ({length} digits)") } else { format!("{head}...{tail}") }
}
