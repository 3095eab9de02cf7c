//! The formulas for a structured position, as code.
//!
//! In Python a function takes the position as the rule does. In C++ and Rust it takes the numbers and the lists that
//! it looks at.

use super::Language::{Cpp, Python, Rust};
use super::expression::{Writer, joined};
use super::module::{Code, Target, assembled, block, statements};
use crate::discover::formula::Op;
use crate::discover::structured::{Origin, Solution};

impl Solution {
    /// Code that defines one function for each of its subjects.
    pub(crate) fn code(&self, target: Target) -> Code {
        let language = target.language;
        let names = if language == Python { self.names() } else { self.names().for_language(language, "") };
        let bounds = names.bounds().with_limits(target.largest, target.longest);
        let formulas = Vec::from_iter(self.formulas.iter().map(|(subject, formula)| {
            (subject, if language == Python { formula.clone() } else { formula.narrowed(&bounds) })
        }));
        let fits = |bits: i32| formulas.iter().all(|formula| bounds.fits(&formula.1, bits));
        let mut writer = Writer::new(language, &names);
        writer.is_wide = !fits(64);
        let mut functions = Vec::new();
        for (subject, formula) in &formulas {
            let (name, result) = (subject.name(), if subject.is_condition() { "bool" } else { "Int" });
            writer.function = (name, subject.is_condition());
            let typed = self.leaves().map(|(leaf, _)| {
                let (name, types) = match leaf {
                    Op::List(index) => (&names.lists[index], ["const List&", "&[Int]"]),
                    Op::Number(place) => (&names.parameters[place], ["Int"; 2]),
                    _ => unreachable!("an input is a list or a number"),
                };
                match (language, formula.contains(&|op| *op == leaf)) {
                    (Cpp, true) => format!("{} {name}", types[0]),
                    (Cpp, false) => types[0].to_owned(),
                    (_, true) => format!("{name}: {}", types[1]),
                    (_, false) => format!("_{name}: {}", types[1]),
                }
            });
            let parameters = if language == Python { self.python_parameters() } else { joined(typed) };
            let head = match language {
                Python => format!("def {name}({parameters})"),
                Cpp => format!("{result} {name}({parameters})"),
                Rust => format!("fn {name}({parameters}) -> {result}"),
            };
            let needed = self.leaves().filter(|(leaf, _)| language == Python && formula.contains(&|op| op == leaf));
            let mut body = Vec::from_iter(needed.filter_map(|(_, input)| self.shape.definition(input)));
            body.extend(statements(&mut writer, formula, true, true));
            functions.push(block(language, head, body).join("\n"));
        }
        let mut code = assembled(&mut writer, functions);
        if language != Python && !fits(128) {
            code.warnings
                .push("the arithmetic may overflow for the largest numbers. That of Python does not.".to_owned());
        }
        code
    }

    fn python_parameters(&self) -> String {
        let mut parameters = self.shape.parameters();
        if self.shape.is_sum {
            parameters.iter_mut().for_each(|name| *name = name.replace('*', ""));
        }
        if self.keywords().next().is_some() && parameters.last().is_none_or(|last| !last.starts_with('*')) {
            parameters.push("*".to_owned());
        }
        parameters.extend(self.keywords().map(|variable| match variable.origin {
            Origin::Player => format!("{}=0", variable.name),
            Origin::Misere => format!("{}=False", variable.name),
            _ => variable.name.clone(),
        }));
        joined(parameters)
    }
}
