//! Prints whole functions.

use super::printer::Printer;
use super::types::{is_flat, spelled};
use crate::rules::typed::walk::any_statement;
use crate::rules::typed::*;

impl Printer<'_> {
    /// The type with which a parameter is declared.
    fn parameter_type(&self, id: VariableId) -> String {
        let (variable, usage) = (&self.function.variables[id], &self.facts.usage[id]);
        let ty = spelled(&variable.ty);
        match variable.is_reference {
            true => format!("{ty}&"),
            false if variable.ty.is_scalar() || usage.assignments > 0 || usage.is_changed => ty,
            false => format!("const {ty}&"),
        }
    }

    pub(super) fn signature(&mut self, name: &str) -> String {
        let function = self.function;
        let parameters: Vec<String> = (0..function.parameters)
            .filter(|&id| function.variables[id].ty != Type::None)
            .map(|id| format!("{}{} {}", self.attribute(id), self.parameter_type(id), self.introduce(id)))
            .collect();
        let result =
            if self.function.result == Type::None { "void".to_owned() } else { spelled(&self.function.result) };
        format!("{result} {name}({})", parameters.join(", "))
    }

    /// The function, after its signature and any lines that have been printed.
    pub(super) fn definition(mut self, signature: &str) -> String {
        let start = self.lines.len();
        self.statements(&self.function.body);
        self.lines.pop_if(|last| last == "    return;");
        let (one, several, count) = &self.scratch;
        if *count > 0 {
            self.lines.insert(start, format!("    State {several}[{count}] = {{}};"));
        }
        if self.fills_next {
            self.lines.insert(start, format!("    State {one} = {{}};"));
        }
        let body: String = self.lines.iter().map(|line| format!("{line}\n")).collect();
        format!("{signature} {{\n{body}}}\n")
    }

    pub(super) fn moves(mut self, game: &Game) -> String {
        let state = self.own_name("state");
        self.visitor = self.own_name("visit");
        self.scratch = (self.own_name("next"), self.own_name("next_parts"), 0);
        let is_used = |this: &Self, id: VariableId| this.facts.usage[id].reads + this.facts.usage[id].assignments > 0;
        for id in 0..game.state.len() {
            if is_used(&self, id) && game.state[id].1 != Type::None {
                let ty = self.parameter_type(id);
                let ty = if ty.starts_with("const") && !is_flat(&game.state[id].1) { "const auto&" } else { &ty };
                let (attribute, name) = (self.attribute(id), self.introduce(id));
                self.line(format!("{attribute}{ty} {name} = {state}.{};", self.top.fields[id]));
            }
        }
        let player = Some(game.state.len()).filter(|&id| game.features.partizan && is_used(&self, id));
        let yields = any_statement(&self.function.body, &|statement| matches!(statement.action, Action::Yield(_)));
        let named = |ty: &str, name: Option<String>| name.map_or(ty.to_owned(), |name| format!("{ty} {name}"));
        let state = named("const State&", Some(state).filter(|_| !self.lines.is_empty()));
        let player = named("ll", player.map(|id| self.introduce(id)));
        let visitor = named("Visit&", yields.then(|| self.visitor.clone()));
        self.definition(&format!("template <class Visit>\nvoid moves({state}, {player}, {visitor})"))
    }
}
