//! The state of the printing of one function.

use super::facts::Facts;
use super::names::free_name;
use crate::rules::typed::*;

/// The C++ names of what is outside any function.
#[derive(Default)]
pub(super) struct TopNames {
    pub(super) globals: Vec<String>,
    pub(super) functions: Vec<String>,
    pub(super) fields: Vec<String>,
    /// The functions of the frame that the program calls.
    pub(super) frame: Vec<&'static str>,
}

impl TopNames {
    pub(super) fn has(&self, name: &str) -> bool {
        self.globals.iter().chain(&self.functions).any(|own| own == name) || self.frame.contains(&name)
    }
}

/// A loop or a block around the present statement.
pub(super) struct Enclosing {
    pub(super) label: Label,
    pub(super) is_loop: bool,
    /// Whether a `goto` leads to just after it, and to the end of its body.
    pub(super) targets: [bool; 2],
}

pub(super) struct Printer<'p> {
    pub(super) program: &'p Program,
    pub(super) top: &'p TopNames,
    pub(super) function: &'p Function,
    pub(super) facts: Facts,
    /// The name of each variable that has been declared.
    pub(super) names: Vec<String>,
    /// The names that are in scope.
    pub(super) scope: Vec<String>,
    pub(super) enclosing: Vec<Enclosing>,
    pub(super) lines: Vec<String>,
    pub(super) depth: usize,
    /// In `moves`, the name of the visitor.
    pub(super) visitor: String,
    /// The names of the state and of the array of states that are filled for it, and the length of that array.
    pub(super) scratch: (String, String, usize),
    pub(super) fills_next: bool,
}

impl<'p> Printer<'p> {
    pub(super) fn new(program: &'p Program, top: &'p TopNames, function: &'p Function, reuses_memory: bool) -> Self {
        Self {
            program,
            top,
            function,
            facts: Facts::of(function, program, reuses_memory),
            names: vec![String::new(); function.variables.len()],
            scope: Vec::new(),
            enclosing: Vec::new(),
            lines: Vec::new(),
            depth: 1,
            visitor: String::new(),
            scratch: Default::default(),
            fills_next: false,
        }
    }

    pub(super) fn line(&mut self, text: impl AsRef<str>) {
        self.lines.push(format!("{}{}", "    ".repeat(self.depth), text.as_ref()));
    }

    /// Brings a name of the printer's own into scope. It gives way to all of the user's.
    pub(super) fn own_name(&mut self, wanted: &str) -> String {
        let is_users = |name: &str| self.function.variables.iter().any(|it| it.name == name && !it.is_temporary);
        let name = free_name(wanted, |name| is_users(name) || self.is_taken(name));
        self.scope.push(name.clone());
        name
    }

    fn is_taken(&self, name: &str) -> bool {
        self.top.has(name) || self.scope.iter().any(|own| own == name)
    }

    /// Brings a variable into scope.
    pub(super) fn introduce(&mut self, id: VariableId) -> String {
        let variable = &self.function.variables[id];
        if variable.is_temporary {
            self.names[id] = self.own_name(&variable.name);
        } else {
            self.names[id] = free_name(&variable.name, |name| self.is_taken(name));
            self.scope.push(self.names[id].clone());
        }
        self.names[id].clone()
    }
}
