//! The passes over a whole file.

use std::collections::HashMap;
use std::sync::LazyLock;

use ruff_python_ast::{Expr, ModModule, Stmt};
use ruff_text_size::TextRange;

use super::game::field_key;
use super::translator::*;
use super::value::{Argument, Arguments, key};
use crate::rules::typed::form::*;
use crate::rules::typed::module::Module;
use crate::rules::typed::tidy::settle;
use crate::rules::typed::types::Type;
use crate::rules::typed::walk::{Root, any_statement};

static LIBRARY: LazyLock<ModModule> = LazyLock::new(|| {
    let text =
        [include_str!("prelude/functions.py"), include_str!("prelude/methods.py"), include_str!("prelude/text.py")];
    ruff_python_parser::parse_module(&text.concat()).expect("the prelude parses").into_syntax()
});

/// Types only widen, and not without bound, so this is reached only by a chain of very many dependent types.
const MOST_PASSES: usize = 200;

/// What to translate.
pub(in crate::rules::typed) enum Goal<'g> {
    /// `moves` alone, given the types of the module's variables.
    Game { types: &'g [Type], are_fields: bool, global: &'g (dyn Fn(&str) -> Option<Type> + Sync) },
    /// The first function of the program calls the one of this name on so many integers, and returns an integer.
    Function { name: &'g str, arguments: usize, global: &'g (dyn Fn(&str) -> Option<Type> + Sync) },
    /// A whole problem file, with the values of `--set`.
    Problem(&'g [(&'g str, &'g Expr)]),
}

pub(in crate::rules::typed) fn translate<'a>(body: &'a [Stmt], goal: &Goal<'a>) -> Result<Program, Untyped> {
    let (constants, settings) = match *goal {
        Goal::Game { global, .. } | Goal::Function { global, .. } => (Constants::Known(global), &[][..]),
        Goal::Problem(settings) => (Constants::Translated(settings), settings),
    };
    let (prelude, mut file) = (Module::new(&LIBRARY.body), Module::new(body));
    settings.iter().for_each(|setting| file.give(setting.0));
    let mut translator = Translator {
        modules: [&prelude, &file],
        constants,
        webs: HashMap::new(),
        facts: Facts::default(),
        pass: Pass::default(),
        draft: Draft::default(),
        frame: FILE,
        span: TextRange::default(),
        site: 0,
        nesting: 0,
        work: 0,
        any_order: false,
    };
    for _ in 0..MOST_PASSES {
        let parts = translator.run_pass(goal);
        if !translator.facts.have_grown {
            return translator.finish(parts);
        }
    }
    Err(Untyped { span: TextRange::default(), reason: "the types of this file do not settle".to_owned() })
}

impl<'a> Translator<'a> {
    fn run_pass(&mut self, goal: &Goal<'a>) -> Step<(Option<Game>, Option<Problem>)> {
        (self.pass, self.facts.have_grown) = (Pass::default(), false);
        self.draft = Draft { id: usize::MAX, ..Draft::default() };
        for module in [PRELUDE, FILE] {
            self.open_frame(key(module), module, 0, Names::Comprehension(Vec::new()));
            self.pass.frames[module].is_library = module == PRELUDE;
        }
        let problem = match *goal {
            Goal::Game { types, are_fields: true, .. } => {
                types
                    .iter()
                    .enumerate()
                    .try_for_each(|(place, ty)| self.grow(field_key(place), &ty.frozen()).map(drop))?;
                None
            }
            Goal::Game { types, .. } => {
                self.span = self.moves_function()?.span;
                let variables: Vec<_> =
                    types.iter().map(|ty| self.declare("argument", ty.clone(), Note::default())).collect();
                self.state(
                    variables.into_iter().map(|variable| Argument::One(self.variable(variable).into())).collect(),
                )?;
                None
            }
            Goal::Function { name, arguments, .. } => return self.write_call(name, arguments).map(|()| (None, None)),
            Goal::Problem(_) => Some(self.write_problem()?),
        };
        let game = if problem.is_none() || self.pass.asks { Some(self.write_game()?) } else { None };
        for function in problem.iter().map(|it| it.main).chain(game.iter().map(|it| it.moves)) {
            for &root in self.pass.writes[function].changed.keys() {
                if let Root::Global(global) = root {
                    self.facts.have_grown |= !std::mem::replace(&mut self.facts.globals[global].changes, true);
                }
            }
        }
        Ok((game, problem))
    }

    fn write_call(&mut self, name: &'a str, count: usize) -> Step {
        let (callee, own) = (self.read_module(FILE, name)?, key("call"));
        self.grow(own, &Type::Int)?;
        self.write_function(name, self.span, own, &mut |this| {
            let variables: Vec<_> = (0..count).map(|_| this.declare("argument", Type::Int, Note::default())).collect();
            this.draft.parameters = count;
            let positional =
                variables.into_iter().map(|variable| Argument::One(this.variable(variable).into())).collect();
            let result = this.call(callee.clone(), Arguments { positional, keywords: Vec::new() })?;
            let result = this.data(result)?;
            let result = this.coerce(result, &Type::Int)?;
            this.emit(Action::Return(result));
            Ok(())
        });
        Ok(())
    }

    fn finish(mut self, parts: Step<(Option<Game>, Option<Problem>)>) -> Result<Program, Untyped> {
        let (mut game, problem) = match (self.pass.refusal, parts) {
            (None, Ok(parts)) => parts,
            (refusal, _) => {
                let span = self.span;
                return Err(
                    refusal.unwrap_or(Untyped { span, reason: "`moves` does not take this position".to_owned() })
                );
            }
        };
        let mut functions: Vec<Function> = self.pass.functions.into_iter().flatten().collect();
        functions.iter_mut().for_each(settle);
        self.facts.globals.iter_mut().for_each(|global| global.ty = global.ty.settled());
        game.iter_mut().flat_map(|game| &mut game.state).for_each(|field| field.1 = field.1.settled());
        let lists_keys = |statement: &Statement| {
            statement.expressions().iter().any(|it| it.any(&|it| matches!(it.term, Term::Unary(Unary::Keys, _))))
        };
        let key_order =
            self.pass.key_order.filter(|_| functions.iter().any(|function| any_statement(&function.body, &lists_keys)));
        let (set_order, move_order) = (self.pass.set_order.or(key_order), self.pass.move_order);
        Ok(Program { functions, globals: self.facts.globals, game, problem, set_order, move_order })
    }
}
