//! Numbers the states that fill a box, or that one of their numbers tells apart, so that a table can be an array.

use crate::judge::emit::rehearsal::Extent;
use crate::rules::Step;

/// A smaller array is widened a little, for states just outside those that were seen.
const SMALL: u64 = 1 << 22;

/// The fields of a state in C++.
#[derive(Clone, Debug)]
pub(crate) struct Fields {
    /// The name and the type of each.
    pub(crate) declared: Vec<(String, String)>,
    /// Whether the last one gathers the rest of the arguments.
    pub(crate) is_starred: bool,
}

#[derive(Clone, Debug)]
struct Axis {
    number: String,
    low: i64,
    size: u64,
    repeats: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Array {
    /// The one that changes least often comes first.
    axes: Vec<Axis>,
    /// Those that seem to follow from the others, such as the sum of a set. A cell keeps them as a tag, so that a state
    /// with another tag can go to the hash table.
    tagged: Vec<Axis>,
    /// The sequences among the fields, each with the length that it has in the array.
    lengths: Vec<(String, usize)>,
}

impl Array {
    /// The least box around the states of `extent`, if they are so many plain numbers. It may be far too large.
    pub(crate) fn new(fields: &Fields, extent: &Extent) -> Option<Self> {
        let (mut words, mut axes, mut lengths) =
            (Some(&extent.words[..]).filter(|_| !extent.is_ragged)?, vec![], vec![]);
        for (index, (name, kind)) in fields.declared.iter().enumerate() {
            let field = format!("state.{name}");
            let numbers = if ["ll", "bool", "char"].contains(&kind.as_str()) {
                vec![field]
            } else if kind.starts_with("std::array<ll,") || ["std::vector<ll>", "std::string"].contains(&kind.as_str())
            {
                let mut length = words.len();
                if !(fields.is_starred && index + 1 == fields.declared.len()) {
                    let header = words.split_off(..Step::HEADER)?;
                    length = header.last().filter(|_| header.iter().all(|word| word.low == word.high))?.low as usize;
                }
                lengths.extend((!kind.starts_with("std::array")).then(|| (field.clone(), length)));
                (0..length.min(64)).map(|place| format!("{field}[{place}]")).collect()
            } else {
                return None;
            };
            for number in numbers {
                let word =
                    words.split_off_first().filter(|word| word.low > i64::MIN / 2 && word.high < i64::MAX / 2)?;
                let size = word.high.abs_diff(word.low) + 1;
                axes.push((word.changes, Axis { number, low: word.low, size, repeats: word.repeats }));
            }
        }
        axes.sort_by_key(|axis| axis.0);
        let mut array = Self { axes: axes.into_iter().map(|axis| axis.1).collect(), tagged: Vec::new(), lengths };
        if array.cells() <= SMALL {
            array.axes.iter_mut().for_each(|axis| axis.size += axis.size / 16);
        }
        (words.is_empty() && !array.axes.is_empty()).then_some(array)
    }

    /// The array along one number alone, if no two states have shared that.
    pub(crate) fn by_one_number(mut self) -> Option<Self> {
        let keys = (0..self.axes.len()).filter(|&index| !self.axes[index].repeats);
        let key = self.axes.remove(keys.max_by_key(|&index| self.axes[index].size)?);
        self.tagged = std::mem::replace(&mut self.axes, vec![key]);
        (self.has_tags() && volume(&self.tagged) < 1 << 32).then_some(self)
    }

    pub(crate) fn cells(&self) -> u64 {
        volume(&self.axes)
    }

    pub(crate) fn has_tags(&self) -> bool {
        !self.tagged.is_empty()
    }

    /// The body of the function from a state to its cell.
    pub(super) fn cell_code(&self) -> String {
        let wrong_length =
            |(field, length): &(String, usize)| format!("if ({field}.size() != {length}) return ARRAY_SIZE;");
        let all = || self.axes.iter().chain(&self.tagged);
        let outside = Vec::from_iter(all().enumerate().map(|(index, axis)| format!("x{index} >= {}", axis.size)));
        let result = format!("return {} ? ARRAY_SIZE : size_t({});", outside.join(" || "), place(&self.axes));
        body(self.lengths.iter().map(wrong_length).chain(coordinates(all())).chain([result]))
    }

    /// The same for the tag of a state that has a cell.
    pub(super) fn tag_code(&self) -> String {
        body(coordinates(&self.tagged).chain([format!("return unsigned({});", place(&self.tagged))]))
    }
}

fn volume(axes: &[Axis]) -> u64 {
    axes.iter().fold(1, |cells, axis| axis.size.saturating_mul(cells))
}

/// The lines that define `x0`, `x1` and so on.
fn coordinates<'a>(axes: impl IntoIterator<Item = &'a Axis>) -> impl Iterator<Item = String> {
    axes.into_iter().enumerate().map(|(index, Axis { number, low, .. })| {
        let shift = match low.signum() {
            0 => String::new(),
            1 => format!(" - {low}"),
            _ => format!(" + {}", -low),
        };
        format!("const unsigned long long x{index} = {number}{shift};")
    })
}

/// The number of a point in a box, from its coordinates.
fn place(axes: &[Axis]) -> String {
    axes.iter().enumerate().fold(String::new(), |before, (index, Axis { size, .. })| match index {
        0 => "x0".to_owned(),
        1 => format!("{before} * {size} + x1"),
        _ => format!("({before}) * {size} + x{index}"),
    })
}

fn body(lines: impl Iterator<Item = String>) -> String {
    format!("    {}", Vec::from_iter(lines).join("\n    "))
}
