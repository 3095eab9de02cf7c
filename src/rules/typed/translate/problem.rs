//! What only a problem file has: its module's statements, readers, questions and `constants`.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::TextRange;

use super::translator::*;
use super::value::{Argument, Arguments, Value, key};
use crate::rules::typed::form::*;
use crate::rules::typed::module::Meaning;
use crate::rules::typed::syntax::Body;
use crate::rules::typed::types::Type;
use crate::rules::typed::webs::Webs;

impl<'a> Translator<'a> {
    pub(super) fn write_problem(&mut self) -> Step<Problem> {
        let file = self.modules[FILE];
        let setup = self.write_module("set_up", &Vec::from_iter(file.body), true)?;
        let Some(Value::Function(closure)) = self.capture(|this| this.read_module(FILE, "main")).1 else {
            return self.refuse("the file has no function `main`");
        };
        let own = key("main");
        self.grow(own, &Type::None)?;
        let main = self.write_function("main", closure.span, own, &mut |this| {
            let frame = this.open_call(closure, own);
            this.pass.frames[frame].exit = Exit::Generator(Action::Return(Expression::none()));
            this.within(frame, closure.span, |this| this.run(closure.body, &mut |this, _| this.refuse("`main` yields")))
        });
        Ok(Problem { setup, main })
    }

    pub(super) fn is_in_main(&self) -> bool {
        self.pass.frames[self.frame].key == key("main")
    }

    fn write_module(&mut self, name: &'static str, statements: &[&'a Stmt], is_first: bool) -> Step<FunctionId> {
        let (file, own) = (self.modules[FILE], key(name));
        let Constants::Translated(settings) = self.constants else {
            return self.refuse("only `main` can set constants");
        };
        let is_named = |name: &&str| !matches!(file.defined(name), None | Some(Meaning::Variable));
        let mut globals: HashSet<&str> = file.lasting();
        globals.extend(Body::Block(file.body).bindings().assigned.into_iter().filter(is_named));
        globals.extend(settings.iter().map(|setting| setting.0));
        let webs = Rc::new(Webs::new(None, Body::Block(file.body), &globals));
        self.grow(own, &Type::None)?;
        Ok(self.write_function(name, TextRange::default(), own, &mut |this| {
            this.pass.in_module = Some(is_first);
            let frame = this.open_frame(own, FILE, 0, Names::Function(webs.clone()));
            this.within(frame, TextRange::default(), |this| {
                if is_first {
                    for &(name, literal) in settings.iter().filter(|setting| file.is_given(setting.0)) {
                        let (global, value) = (this.global_named(name)?, this.setting(literal, &Type::Int)?);
                        this.assign_global(global, value)?;
                    }
                } else {
                    for cache in 0..this.facts.globals.len() {
                        if this.facts.globals[cache].name.starts_with('@') && this.is_module_cache(cache) {
                            this.emit(Action::Change(this.global(cache), Change::Clear));
                        }
                    }
                }
                let mut statements = statements.iter().filter(|statement| file.acts(statement));
                statements.try_for_each(|statement| this.statement(statement, &mut |_, _| Err(Dead)))
            })
        }))
    }

    fn is_module_cache(&self, cache: GlobalId) -> bool {
        let name = self.facts.globals[cache].name.split('@').nth(1);
        matches!(name.and_then(|name| self.modules[FILE].defined(name)), Some(Meaning::Function(_)))
    }

    /// The statements of the module that may come out otherwise once `constants` has been called.
    fn dependent_statements(&self) -> Vec<&'a Stmt> {
        let file = self.modules[FILE];
        let global = |name: &str| self.facts.globals.iter().find(|global| global.name == name);
        let mut statements: Vec<(&Stmt, BTreeSet<&str>, bool)> =
            file.body.iter().filter(|it| file.acts(it)).map(|it| (it, file.reach(it), false)).collect();
        let mut varying: BTreeSet<&str> = file.set_later.iter().copied().collect();
        varying.extend(statements.iter().flat_map(|it| &it.1).filter(|name| global(name).is_some_and(|it| it.changes)));
        loop {
            let next = statements.iter_mut().find(|(statement, names, is_taken)| {
                let assigned = Body::Block(std::slice::from_ref(statement)).bindings().assigned;
                let is_default = statement.is_assign_stmt() && !assigned.is_empty() || statement.is_ann_assign_stmt();
                let is_own = |name: &&str| is_default && file.set_later.contains(name) && assigned.contains(name);
                !is_taken && names.iter().any(|name| varying.contains(name) && !is_own(name))
            });
            let Some((statement, names, is_taken)) = next else { break };
            *is_taken = true;
            varying.extend(Body::Block(std::slice::from_ref(statement)).bindings().assigned);
            varying.extend(names.iter().filter(|name| global(name).is_some_and(|it| it.ty.holds_mutable())));
        }
        statements.into_iter().filter(|it| it.2).map(|it| it.0).collect()
    }

    pub(super) fn set_constants(&mut self, arguments: Arguments<'a>) -> Step {
        if self.pass.rerun.is_none() {
            let statements = self.dependent_statements();
            let has_caches = (0..self.facts.globals.len()).any(|global| self.is_module_cache(global));
            if has_caches || !statements.is_empty() {
                let function = self.write_module("derive_constants", &statements, false)?;
                self.pass.rerun = Some((function, std::mem::take(&mut self.pass.skipped)));
            }
        }
        let rerun = self.pass.rerun.clone();
        let is_given = |name: &&str| arguments.keywords.iter().any(|keyword| keyword.0 == *name);
        if let Some(name) = rerun.iter().flat_map(|rerun| &rerun.1).find(|name| !is_given(name)) {
            return self.refuse(format!("`{name}` is both computed from other constants and set: set it here too"));
        }
        let (mut differs, mut settings) = (Expression::truth(false), Vec::new());
        for (name, value) in arguments.keywords {
            let (global, value) = (self.global_named(name)?, self.data(value)?);
            if !self.facts.globals[global].is_set {
                return self.refuse("call `constants` by its own name");
            }
            self.widen_global(global, &value.ty)?;
            let value = self.coerce(value, &self.global(global).ty)?;
            let value = self.pin(value)?;
            differs = differs.or(self.global(global).compare(Comparison::NotEqual, value.clone()));
            settings.push((global, value));
        }
        if rerun.is_some()
            || settings.iter().any(|setting| self.modules[FILE].is_given(&self.facts.globals[setting.0].name))
        {
            let has_run = self.global_named("@has_constants")?;
            self.widen_global(has_run, &Type::Bool)?;
            differs = self.global(has_run).negated().or(differs);
            settings.push((has_run, Expression::truth(true)));
        }
        self.when(differs, &mut |this| {
            settings.iter().try_for_each(|(global, value)| this.assign_global(*global, value.clone()))?;
            rerun.iter().for_each(|rerun| this.emit(Action::Evaluate(Term::Call(rerun.0, Vec::new()).of(Type::None))));
            this.emit(Action::Forget);
            Ok(())
        })
    }

    pub(super) fn reader(&mut self, name: &str, call: &'a ast::ExprCall) -> Step<Expression> {
        // The one argument that says how much to read.
        let needed = match name {
            "read_list" | "read_tree" => Some(("n", 0)),
            "read_edges" => Some(("m", 1)),
            "more" => Some(("until", 0)),
            _ => None,
        };
        let is_spread = call.arguments.args.iter().any(ast::Expr::is_starred_expr);
        let needed = needed.and_then(|(keyword, place)| call.arguments.find_argument_value(keyword, place));
        let mut given: Option<Expression> = None;
        for node in call.arguments.args.iter().chain(call.arguments.keywords.iter().map(|keyword| &keyword.value)) {
            match needed {
                Some(needed) if std::ptr::eq(needed, node) => given = Some(self.expression(node)?),
                _ => self.after(given.iter_mut().collect(), |this| {
                    this.for_effects(node.as_starred_expr().map_or(node, |it| &it.value))
                })?,
            }
        }
        let pairs = Type::list(Type::Tuple(vec![Type::Int; 2]));
        let (reader, ty) = match (name, given) {
            ("read", _) => (Reader::Integer, Type::Int),
            ("read_word", _) => (Reader::Word, Type::Text),
            ("read_list", Some(count)) => (Reader::List(self.integer(count.into())?), Type::list(Type::Int)),
            ("read_tree", Some(count)) => (Reader::Pairs(self.integer(count.into())?.plus(-1)), pairs),
            ("read_edges", Some(count)) => (Reader::Pairs(self.integer(count.into())?), pairs),
            ("more", None | Some(Expression { ty: Type::None, .. })) if !is_spread => (Reader::More(None), Type::Bool),
            ("more", Some(until)) if let Some(until) = until.letters() => (Reader::More(Some(until)), Type::Bool),
            _ => return self.refuse(format!("write out the arguments of `{name}`")),
        };
        let name = match reader {
            Reader::Integer => "number",
            Reader::List(_) => "numbers",
            Reader::Word => "word",
            Reader::Pairs(_) => "pairs",
            Reader::More(_) => "has_more",
        };
        Ok(self.outcome_of(name, Term::Read(Box::new(reader), self.span).of(ty)))
    }

    /// The state of a position as `main` names it.
    fn named_state(&mut self, named: Vec<Argument<'a>>) -> Step<Expression> {
        if !matches!(
            self.modules[FILE].defined("start"),
            Some(Meaning::Function(_) | Meaning::Alias(_) | Meaning::Ambiguous)
        ) {
            return self.state(named);
        }
        let mut named = Arguments { positional: named, keywords: Vec::new() };
        for data in named.data_mut() {
            let frozen = data.ty.frozen();
            if data.ty.holds_mutable() {
                *data = self.coerce(data.clone(), &frozen)?;
            }
        }
        let start = self.read_module(FILE, "start")?;
        let position = self.call(start, named)?;
        self.with_arguments(position, &Self::state)
    }

    pub(super) fn question(&mut self, name: &str, mut arguments: Arguments<'a>) -> Step<Expression> {
        let (asks, ty) = match name {
            "wins" => (Asks::Wins, Type::Bool),
            "outcome" => (Asks::Outcome, Type::Outcome),
            "value" => (Asks::Value, Type::Int),
            "score" => (Asks::Score, Type::Int),
            _ => (Asks::WinningMoves, Type::list(Type::Move)),
        };
        if let Constants::Known(_) = self.constants {
            return self.refuse("only `main` can ask a question");
        }
        let player = arguments.take("player").map_or(Ok(Expression::integer(0)), |player| self.integer(player))?;
        let misere = arguments.take("misere").map_or(Ok(Expression::truth(false)), |misere| self.truth_of(misere))?;
        let parts = match &arguments.positional[..] {
            [Argument::One(Value::Split(parts))] => {
                self.parts(parts.clone(), &|this, part| this.with_arguments(part, &Self::named_state))?
            }
            [Argument::One(Value::Data(Expression { ty: Type::Move, .. }))] => {
                return self.refuse("write the `split` or the position out within the question");
            }
            _ => Parts::One(self.named_state(arguments.positional)?),
        };
        self.pass.asks = true;
        let answer = Term::Ask(Box::new(Question { span: self.span, asks, parts, player, misere })).of(ty);
        if asks != Asks::WinningMoves || !self.has_plain_moves() {
            return Ok(answer);
        }
        self.gather(answer.into(), Type::list(Type::Unknown), &|this, all, made| {
            let made = this.data(made)?;
            let position = this.position_of(made)?;
            this.push(all, position.into())
        })
    }
}
