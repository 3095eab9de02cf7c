//! Format specifications, `str.format` and `%`.

use super::heap::{ITEM, Object};
use super::run::Run;
use crate::rules::code::Value;
use crate::rules::library::Builtin;
use crate::text::quoted;
use crate::theory::{Error, Result};

/// `[[fill]align][sign][#][0][width][grouping][.precision][type]`.
#[derive(Default)]
struct Specification {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    has_prefix: bool,
    has_zeros: bool,
    width: usize,
    grouping: Option<char>,
    precision: Option<usize>,
    kind: Option<char>,
}

/// Takes the first character of `text` if it is one of `choices`.
fn take(text: &mut &str, choices: &str) -> Option<char> {
    let first = text.chars().next().filter(|&first| choices.contains(first))?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

fn take_number(text: &mut &str) -> Option<usize> {
    let digits = std::iter::from_fn(|| take(text, "0123456789")).map(|digit| digit as usize - '0' as usize);
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}

impl Specification {
    fn parse(mut text: &str) -> Option<Self> {
        let text = &mut text;
        let has_fill = text.chars().nth(1).is_some_and(|second| "<>=^".contains(second));
        let specification = Self {
            fill: has_fill.then(|| take(text, text)).flatten(),
            align: take(text, "<>=^"),
            sign: take(text, "+- "),
            has_prefix: take(text, "#").is_some(),
            has_zeros: take(text, "0").is_some(),
            width: take_number(text).unwrap_or(0),
            grouping: take(text, ",_"),
            precision: if take(text, ".").is_some() { Some(take_number(text)?) } else { None },
            kind: take(text, "bdfosxX"),
        };
        text.is_empty().then_some(specification)
    }

    /// Fills `head` and `body` out to the width. `usual` is the alignment where none is given.
    fn pad(&self, head: &str, body: &str, usual: char) -> String {
        let room = self.width.saturating_sub(head.len() + body.chars().count());
        let fill = |count: usize| self.fill.unwrap_or(if self.has_zeros { '0' } else { ' ' }).to_string().repeat(count);
        match self.align.unwrap_or(usual) {
            '<' => [head, body, &fill(room)].concat(),
            '>' => [&fill(room), head, body].concat(),
            '=' => [head, &fill(room), body].concat(),
            _ => [&fill(room / 2), head, body, &fill(room - room / 2)].concat(),
        }
    }

    fn text(&self, text: &str) -> Option<String> {
        let is_numeric = self.sign.is_some() || self.has_prefix || self.grouping.is_some() || self.align == Some('=');
        let text: String = text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        (!is_numeric && self.kind.is_none_or(|kind| kind == 's')).then(|| self.pad("", &text, '<'))
    }

    fn integer(&self, integer: i64) -> Option<String> {
        let size = integer.unsigned_abs();
        let (prefix, mut digits) = match (self.kind, self.precision) {
            (None | Some('d'), None) => ("", size.to_string()),
            (Some('b'), None) => ("0b", format!("{size:b}")),
            (Some('o'), None) => ("0o", format!("{size:o}")),
            (Some('x'), None) => ("0x", format!("{size:x}")),
            (Some('X'), None) => ("0X", format!("{size:X}")),
            // A larger one would be rounded on its way to floating point.
            (Some('f'), _) if size <= 1 << 53 && !self.has_prefix => ("", size.to_string()),
            _ => return None,
        };
        if let Some(separator) = self.grouping {
            if self.has_zeros || self.fill == Some('0') || (separator == ',' && !prefix.is_empty()) {
                return None;
            }
            let group = if prefix.is_empty() { 3 } else { 4 };
            (1..digits.len()).rev().skip(group - 1).step_by(group).for_each(|place| digits.insert(place, separator));
        }
        if let (Some('f'), places @ 1..) = (self.kind, self.precision.unwrap_or(6)) {
            digits = [&digits, ".", &"0".repeat(places)].concat();
        }
        let sign = if integer < 0 { Some('-') } else { self.sign.filter(|&sign| sign != '-') };
        let head: String = sign.into_iter().chain(prefix.chars().filter(|_| self.has_prefix)).collect();
        Some(self.pad(&head, &digits, if self.has_zeros { '=' } else { '>' }))
    }
}

impl Run<'_> {
    /// `format(value, specification)`.
    pub(super) fn format(&self, value: Value, specification: &str) -> Result<String> {
        if specification.is_empty() {
            return self.shown(value, false);
        }
        let unfit =
            || Error::input(format!("the format {} does not apply to {}", quoted(specification), self.noun(value)));
        let parsed = Specification::parse(specification).ok_or_else(unfit)?;
        self.afford(parsed.width.max(parsed.precision.unwrap_or(0)), ITEM)?;
        match value.integer() {
            Some(integer) => parsed.integer(integer),
            None => parsed.text(&self.string(value).map_err(|_| unfit())?),
        }
        .ok_or_else(unfit)
    }

    /// `template.format(*values)`, or `template.format_map(names)`.
    pub(super) fn fill_in(&mut self, template: Value, values: &[Value], names: Option<Value>) -> Result<Value> {
        let (template, mut out) = (self.string(template)?, String::new());
        let (mut rest, mut next) = (&*template, 0);
        let faulty = || Error::input("the fields of this string do not fit its arguments").with_hint("use an f-string");
        while let Some(place) = rest.find(['{', '}']) {
            let (brace, after) = (&rest[place..=place], &rest[place + 1..]);
            out.push_str(&rest[..place]);
            if let Some(after) = after.strip_prefix(brace) {
                out.push_str(brace);
                rest = after;
                continue;
            }
            let field;
            (field, rest) =
                after.split_once('}').filter(|(field, _)| brace == "{" && !field.contains('{')).ok_or_else(faulty)?;
            let (name, specification) = field.split_once(':').unwrap_or((field, ""));
            let (name, conversion) = name.split_once('!').unwrap_or((name, ""));
            next += usize::from(name.is_empty());
            let value = match (
                name.parse::<usize>(),
                names.filter(|&names| matches!(self.heap.get(names), Some(Object::Dict { .. }))),
            ) {
                _ if name.is_empty() => values.get(next - 1).copied(),
                (Ok(place), _) => values.get(place).copied().filter(|_| next == 0),
                (_, Some(names)) => self.text(name).and_then(|name| self.lookup(names, name))?,
                _ => None,
            };
            let value = match (value.ok_or_else(faulty)?, conversion) {
                (value, "") => value,
                (value, "r" | "s") => self.shown(value, conversion == "r").and_then(|text| self.text(&text))?,
                _ => return Err(faulty()),
            };
            out.push_str(&self.format(value, specification)?);
            self.fit(out.len(), ITEM)?;
        }
        self.text(&(out + rest))
    }

    /// `template % values`.
    pub(super) fn interpolate(&mut self, template: Value, values: Value) -> Result<Value> {
        let values = if self.type_of(values) == Some(Builtin::Tuple) { self.slice_of(values) } else { &[values] };
        let (template, mut values, mut out) = (self.string(template)?, values.iter().copied(), String::new());
        let faulty =
            || Error::input("the `%` fields of this string do not fit its values").with_hint("use an f-string");
        let mut rest = &*template;
        while let Some((before, after)) = rest.split_once('%') {
            out.push_str(before);
            rest = after;
            if take(&mut rest, "%").is_some() {
                out.push('%');
                continue;
            }
            let flags: String = std::iter::from_fn(|| take(&mut rest, "-+ 0#")).collect();
            let width = take_number(&mut rest).unwrap_or(0);
            let precision = take(&mut rest, ".").map(|_| take_number(&mut rest).unwrap_or(0));
            let (kind, value) = take(&mut rest, "diofxXsr").zip(values.next()).ok_or_else(faulty)?;
            self.afford(out.len().saturating_add(width.max(precision.unwrap_or(0))), ITEM)?;
            let is_left = flags.contains('-');
            let plain = Specification { width, precision, align: is_left.then_some('<'), ..Specification::default() };
            let field = match kind {
                's' | 'r' => {
                    Specification { align: plain.align.or(Some('>')), ..plain }.text(&self.shown(value, kind == 'r')?)
                }
                _ => {
                    let sign = ['+', ' '].into_iter().find(|&sign| flags.contains(sign));
                    let (has_prefix, has_zeros) = (flags.contains('#'), flags.contains('0') && !is_left);
                    let kind = Some(if kind == 'i' { 'd' } else { kind });
                    Specification { sign, has_prefix, has_zeros, kind, ..plain }.integer(self.integer(value)?)
                }
            };
            out.push_str(&field.ok_or_else(faulty)?);
        }
        if values.next().is_some() {
            return Err(faulty());
        }
        self.text(&(out + rest))
    }
}
