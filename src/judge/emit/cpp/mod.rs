//! A submission in C++: the translation of the user's file, between its input and what answers its questions.

mod array;

pub(super) use self::array::{Array, Fields};
use super::cost::Layout;
use super::decline;
use super::method::Method;
use super::template::{Template, comment, defined_names};
use crate::rules::Rule;
use crate::rules::cpp::Translation;
use crate::rules::typed::Global;
use crate::theory::{Error, Result};

const STREAMS: &str = include_str!("streams.cpp");
const SEARCH: [&str; 3] = [include_str!("table.cpp"), include_str!("search.cpp"), include_str!("questions.cpp")];

const ENTRY: &str = "\
int main() {
    read_input();
    solve();
    std::fwrite(output_text.data(), 1, output_text.size(), stdout);
}
";

/// The user's file in C++.
pub(super) struct Translated {
    pub(super) translation: Translation,
    pub(super) fields: Fields,
    /// The name in the file and the name in C++ of each global.
    pub(super) globals: Vec<(String, String)>,
}

/// The file is sound, so this is no fault of the input.
fn untranslatable(error: Error) -> Error {
    decline(format!("the file has no translation into C++: {error}")).with_hint("Python needs none")
}

impl Translated {
    /// `reserved` are more names that the user's must keep clear of, and `provided` are functions of the file that
    /// are left out.
    pub(super) fn new(rule: &Rule, reserved: &[&str], provided: &[&str]) -> Result<Self> {
        let program = rule.typed_problem(&[]).map_err(untranslatable)?;
        let frame = [STREAMS].into_iter().chain(SEARCH).flat_map(defined_names);
        let translation = rule
            .cpp(&program, &Vec::from_iter(frame.chain(reserved.iter().copied())), provided)
            .map_err(untranslatable)?;
        let is_starred = program.game.as_ref().is_some_and(|game| game.is_starred);
        let named = |(id, global): (usize, &Global)| (global.name.clone(), translation.global_name(id).to_owned());
        let globals = program.globals.iter().enumerate().map(named).collect();
        Ok(Self { fields: Fields { declared: translation.fields.clone(), is_starred }, globals, translation })
    }

    /// The whole program. `answers` defines the questions, and needs the headers in `imports`.
    pub(super) fn program(&self, template: &Template, imports: &[String], answers: &str, remarks: &[String]) -> String {
        let Translation { support, rule, main, .. } = &self.translation;
        let imports = imports.iter().filter(|import| !support.contains(*import)).map(|import| format!("{import}\n"));
        let head = format!("{}\n{}{}", comment("//", remarks), String::from_iter(imports), support.trim());
        let parts = [&head, &template.render(STREAMS), rule.trim(), answers, main.trim(), ENTRY];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n")
    }
}

/// The functions that answer questions by search.
pub(super) fn search(template: &Template, method: Method, layout: &Layout) -> String {
    let mut template = template.clone();
    template.set("array", layout.array.is_some());
    if let Some(array) = &layout.array {
        template.define("cells", array.cells());
        template.define("cell_of", array.cell_code());
        template.set("tags", array.has_tags());
        template.define("tag_of", array.tag_code());
    }
    template.set("large_values", layout.cell_bytes > 1);
    template.define("cell_type", format!("std::uint{}_t", 8 * layout.cell_bytes));
    template.define("position", if method.has_sums { "position_of(asked)" } else { "asked" });
    template.define("after", if method.has_sums { "after" } else { "after[0]" });
    Vec::from_iter(SEARCH.iter().map(|text| template.render(text)).filter(|part| !part.is_empty())).join("\n\n")
}
