//! Numbers the states that fill a box, so that a table can be an array.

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
}

#[derive(Clone, Debug)]
pub(crate) struct Array {
    /// The one that changes least often comes first.
    axes: Vec<Axis>,
    /// The sequences among the fields, each with the length that it has in the array.
    lengths: Vec<(String, usize)>,
}

impl Array {
    /// The least array for the states of `extent`, if they are so many plain numbers.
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
                axes.push((word.changes, Axis { number, low: word.low, size: word.high.abs_diff(word.low) + 1 }));
            }
        }
        axes.sort_by_key(|axis| axis.0);
        let mut array = Self { axes: axes.into_iter().map(|axis| axis.1).collect(), lengths };
        if array.cells() <= SMALL {
            array.axes.iter_mut().for_each(|axis| axis.size += axis.size / 16);
        }
        (words.is_empty() && !array.axes.is_empty() && array.cells() < 1 << 31).then_some(array)
    }

    pub(crate) fn cells(&self) -> u64 {
        self.axes.iter().fold(1, |cells, axis| axis.size.saturating_mul(cells))
    }

    /// The body of the function from a state to its cell.
    pub(super) fn code(&self) -> String {
        let mut lines = Vec::new();
        for (field, length) in &self.lengths {
            lines.push(format!("if ({field}.size() != {length}) return ARRAY_SIZE;"));
        }
        let (mut outside, mut cell) = (Vec::new(), String::new());
        for (index, Axis { number, low, size }) in self.axes.iter().enumerate() {
            let shift = match low.signum() {
                0 => String::new(),
                1 => format!(" - {low}"),
                _ => format!(" + {}", -low),
            };
            lines.push(format!("const unsigned long long x{index} = {number}{shift};"));
            outside.push(format!("x{index} >= {size}"));
            cell = match index {
                0 => "x0".to_owned(),
                1 => format!("{cell} * {size} + x1"),
                _ => format!("({cell}) * {size} + x{index}"),
            };
        }
        lines.push(format!("return {} ? ARRAY_SIZE : size_t({cell});", outside.join(" || ")));
        format!("    {}", lines.join("\n    "))
    }
}
