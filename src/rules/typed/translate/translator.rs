//! The state of a pass, and the making of blocks and variables.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use ruff_text_size::TextRange;

use super::value::{Key, Value, key};
use crate::rules::typed::form::*;
use crate::rules::typed::module::Module;
use crate::rules::typed::types::Type;
use crate::rules::typed::webs::Webs;
use crate::rules::typed::writes::{Surroundings, Writes};

/// Control does not get past this point: it has jumped or failed, or the code was refused.
pub(super) struct Dead;
pub(super) type Step<T = ()> = Result<T, Dead>;

/// The body of a loop, which is translated wherever an item is produced.
pub(super) type Sink<'s, 'a> = &'s mut dyn FnMut(&mut Translator<'a>, Value<'a>) -> Step;

/// The frames of the two modules.
pub(super) const PRELUDE: usize = 0;
pub(super) const FILE: usize = 1;

/// What the passes have learnt. It only grows.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) types: HashMap<Key, Type>,
    pub(super) marks: HashSet<Key>,
    pub(super) writes: HashMap<Key, Writes>,
    pub(super) globals: Vec<Global>,
    pub(super) have_grown: bool,
}

/// One run of a function or of a comprehension, whether it is inlined or not.
pub(super) struct Frame<'a> {
    pub(super) key: Key,
    /// The frame around its code.
    pub(super) parent: usize,
    pub(super) caller: usize,
    /// The address of its function.
    pub(super) function: usize,
    /// The typed function that its code goes into.
    pub(super) owner: FunctionId,
    pub(super) is_library: bool,
    pub(super) names: Names<'a>,
    /// Where `break` and `continue` go.
    pub(super) loops: Vec<[Action; 2]>,
    pub(super) exit: Exit<'a>,
}

pub(super) enum Names<'a> {
    Function(Rc<Webs<'a>>),
    /// Each name, with whether its value is used at most once.
    Comprehension(Vec<(&'a str, bool)>),
}

/// What `return` does.
#[derive(Clone)]
pub(super) enum Exit<'a> {
    /// With the dictionary and the key under which `@cache` keeps the result.
    Function(Option<(GlobalId, Expression)>),
    /// The block to leave, its depth, and the variable for the result.
    Inlined(Label, usize, VariableId),
    /// An inlined function has returned this value without a jump.
    Returned(Value<'a>),
    Generator(Action),
    /// It hands over the moves of the game.
    Moves,
}

/// A frame, a name in it, and the web of that name.
pub(super) type Slot<'a> = (usize, &'a str, usize);

/// What only the translation needs to know of a variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Note {
    /// The fact that holds its type, if that can widen.
    pub(super) key: Option<Key>,
    /// Whether it keeps its value for as long as it can be named.
    pub(super) is_stable: bool,
    /// Whether it holds a new container that nothing else names.
    pub(super) is_fresh: bool,
    /// The frame and the extent of its web, if it is assigned more than once.
    pub(super) home: Option<(usize, Option<TextRange>)>,
}

/// The function that is being written.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) id: FunctionId,
    pub(super) key: Key,
    pub(super) parameters: usize,
    pub(super) variables: Vec<Variable>,
    pub(super) notes: Vec<Note>,
    pub(super) origins: Vec<Option<Expression>>,
    pub(super) block: Vec<Statement>,
    pub(super) depth: usize,
    pub(super) labels: usize,
    pub(super) broken: HashSet<Label>,
    /// The parameters that stand for variables of the functions around it.
    pub(super) captured: HashMap<Slot<'a>, VariableId>,
}

/// Where the values of the module come from.
pub(super) enum Constants<'a> {
    /// The interpreter has run the module, and knows their types.
    Known(&'a (dyn Fn(&str) -> Option<Type> + Sync)),
    /// The module is translated too, with these values from `--set`.
    Translated(&'a [(&'a str, &'a ruff_python_ast::Expr)]),
}

/// What one pass has made and met.
#[derive(Default)]
pub(super) struct Pass<'a> {
    pub(super) functions: Vec<Option<Function>>,
    pub(super) writes: Vec<Writes>,
    pub(super) instances: HashMap<Key, FunctionId>,
    /// The key of each function that is being written, and of its version.
    pub(super) active: Vec<(Key, Key)>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) bindings: HashMap<Slot<'a>, Value<'a>>,
    pub(super) features: Features,
    /// For each place that makes a state, how many fields it writes out, if that is known.
    pub(super) written_fields: Vec<Option<usize>>,
    pub(super) asks: bool,
    pub(super) refusal: Option<Untyped>,
    pub(super) move_order: Option<TextRange>,
    pub(super) set_order: Option<TextRange>,
    /// The first place where the order of a set becomes that of a dictionary.
    pub(super) key_order: Option<TextRange>,

    /// The function that runs the module's statements again, with the constants that it leaves alone.
    pub(super) rerun: Option<(FunctionId, Vec<&'a str>)>,
    /// Whether the module's statements are being translated, and whether for the first run.
    pub(super) in_module: Option<bool>,
    pub(super) skipped: Vec<&'a str>,
}

pub(super) struct Translator<'a> {
    /// The prelude and the file.
    pub(super) modules: [&'a Module<'a>; 2],
    pub(super) constants: Constants<'a>,
    pub(super) webs: HashMap<usize, Rc<Webs<'a>>>,
    pub(super) facts: Facts,
    pub(super) pass: Pass<'a>,
    pub(super) draft: Draft<'a>,
    pub(super) frame: usize,
    pub(super) span: TextRange,
    /// The address of the innermost node.
    pub(super) site: usize,
    pub(super) nesting: usize,
    /// How many nodes all the passes have translated.
    pub(super) work: usize,
    /// Whether what reads the present loop's items does not care about their order.
    pub(super) any_order: bool,
}

impl<'a> Translator<'a> {
    /// Gives up on this code. That stands only if it happens in the last pass too.
    pub(super) fn refuse<T>(&mut self, reason: impl Into<String>) -> Step<T> {
        self.pass.refusal.get_or_insert(Untyped { span: self.span, reason: reason.into() });
        Err(Dead)
    }

    pub(super) fn leave<T>(&mut self, action: Action) -> Step<T> {
        if let Action::Break(label) = action {
            self.draft.broken.insert(label);
        }
        self.emit(action);
        Err(Dead)
    }

    /// Python would raise an exception here.
    pub(super) fn fail<T>(&mut self, reason: &str) -> Step<T> {
        self.leave(Action::Fail(reason.to_owned()))
    }

    pub(super) fn fail_if(&mut self, condition: Expression, reason: &str) -> Step {
        self.when(condition, &mut |this| this.fail(reason))
    }

    pub(super) fn emit(&mut self, action: Action) {
        self.draft.block.push(Statement { span: self.span, action });
    }

    /// The statements that `work` emits, and its result if control gets through them.
    pub(super) fn capture<T>(&mut self, work: impl FnOnce(&mut Self) -> Step<T>) -> (Vec<Statement>, Option<T>) {
        let outer = std::mem::take(&mut self.draft.block);
        self.draft.depth += 1;
        let result = work(self);
        self.draft.depth -= 1;
        (std::mem::replace(&mut self.draft.block, outer), result.ok())
    }

    pub(super) fn label(&mut self) -> Label {
        self.draft.labels += 1;
        self.draft.labels - 1
    }

    /// A block that `work` may leave by its label.
    pub(super) fn labelled(&mut self, work: &mut dyn FnMut(&mut Self, Label) -> Step) -> Step {
        let label = self.label();
        let (mut body, ended) = self.capture(|this| work(this, label));
        if self.draft.broken.contains(&label) {
            self.emit(Action::Block(label, body));
            return Ok(());
        }
        self.draft.block.append(&mut body);
        ended.ok_or(Dead)
    }

    /// An `if`, of which `work` translates the side that it is told.
    pub(super) fn branch(&mut self, condition: Expression, work: &mut dyn FnMut(&mut Self, bool) -> Step) -> Step {
        if let Some(truth) = condition.constant() {
            return work(self, truth != 0);
        }
        let [then, otherwise] = [true, false].map(|side| self.capture(|this| work(this, side)));
        match then.0.is_empty() && !otherwise.0.is_empty() {
            true => self.emit(Action::If(condition.negated(), otherwise.0, then.0)),
            false => self.emit(Action::If(condition, then.0, otherwise.0)),
        }
        then.1.or(otherwise.1).ok_or(Dead)
    }

    pub(super) fn when(&mut self, condition: Expression, work: &mut dyn FnMut(&mut Self) -> Step) -> Step {
        self.branch(condition, &mut |this, side| if side { work(this) } else { Ok(()) })
    }

    /// Does `work` in another frame, or about another node.
    pub(super) fn within<T>(
        &mut self,
        frame: usize,
        span: TextRange,
        work: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<T> {
        /// These bound the translator's own stack, and the growth of code by inlining.
        const DEEPEST: usize = 1200;
        const MOST_WORK: usize = 1_000_000;
        self.work += 1;
        if self.nesting > DEEPEST || self.work > MOST_WORK {
            return self.refuse("this is too large once its generators are written out");
        }
        let outer = (self.frame, self.span, self.site, self.any_order);
        self.frame = frame;
        if !self.pass.frames[frame].is_library {
            self.span = span;
        }
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        (self.frame, self.span, self.site, self.any_order) = outer;
        result
    }

    pub(super) fn here(&mut self) -> &mut Frame<'a> {
        &mut self.pass.frames[self.frame]
    }

    /// A key for something that belongs to the present node.
    pub(super) fn key_here(&self, detail: impl std::hash::Hash) -> Key {
        key((self.pass.frames[self.frame].key, self.site, detail))
    }

    pub(super) fn fact(&self, key: Key) -> Type {
        self.facts.types.get(&key).cloned().unwrap_or(Type::Unknown)
    }

    pub(super) fn join(&mut self, one: &Type, other: &Type) -> Step<Type> {
        match one.join(other).map(|both| both.bounded()) {
            Some(Some(both)) => Ok(both),
            Some(None) => self.refuse(format!("this holds {other} within itself, to no known depth")),
            None => self.refuse(format!("this is sometimes {one} and sometimes {other}")),
        }
    }

    /// Widens a fact to hold `ty`, and returns it.
    pub(super) fn grow(&mut self, key: Key, ty: &Type) -> Step<Type> {
        let known = self.fact(key);
        let both = self.join(&known, ty)?;
        if both != known {
            self.facts.have_grown = true;
            self.facts.types.insert(key, both.clone());
        }
        Ok(both)
    }

    /// Notes that this code must be translated in another way, in the next pass.
    pub(super) fn mark<T>(&mut self, key: Key) -> Step<T> {
        self.facts.have_grown |= self.facts.marks.insert(key);
        Err(Dead)
    }

    pub(super) fn declare(&mut self, name: &str, ty: Type, note: Note) -> VariableId {
        let (is_reference, is_shared, may_be_unset) = (false, false, false);
        let variable =
            Variable { name: name.to_owned(), ty, is_temporary: true, is_reference, is_shared, may_be_unset };
        self.draft.variables.push(variable);
        self.draft.notes.push(note);
        self.draft.origins.push(None);
        self.draft.variables.len() - 1
    }

    /// A variable whose type is a fact.
    pub(super) fn declare_growing(&mut self, name: &str, key: Key) -> VariableId {
        self.declare(name, self.fact(key), Note { key: Some(key), ..Note::default() })
    }

    pub(super) fn variable(&self, variable: VariableId) -> Expression {
        Term::Variable(variable).of(self.draft.variables[variable].ty.clone())
    }

    pub(super) fn global(&self, global: GlobalId) -> Expression {
        Term::Global(global).of(self.facts.globals[global].ty.clone())
    }

    /// A temporary that may be assigned again, at the same type.
    pub(super) fn temporary(&mut self, name: &str, value: Expression) -> Expression {
        let variable = self.declare(name, value.ty.clone(), Note::default());
        self.emit(Action::Assign(self.variable(variable), value));
        self.variable(variable)
    }

    pub(super) fn is_stable(&self, expression: &Expression) -> bool {
        match &expression.term {
            Term::Variable(variable) => self.draft.notes[*variable].is_stable,
            Term::Global(global) => {
                let (name, file) = (self.facts.globals[*global].name.as_str(), self.modules[FILE]);
                self.pass.in_module.is_none() && !file.assigned_later.contains(name) && !file.set_later.contains(name)
            }
            Term::Field(tuple, _) => self.is_stable(tuple),
            _ => expression.is_plain(),
        }
    }

    /// The same value, in a form that may be used later and more than once.
    pub(super) fn pin(&mut self, expression: Expression) -> Step<Expression> {
        if let Term::Variable(variable) = expression.term {
            self.draft.notes[variable].is_fresh = false;
        }
        if self.is_stable(&expression) {
            return Ok(expression);
        }
        let name = match expression.term {
            Term::Variable(variable) => self.draft.variables[variable].name.clone(),
            _ if expression.ty.is_scalar() => "number".to_owned(),
            _ => "items".to_owned(),
        };
        self.hold(&name, self.key_here(("held", &expression.ty)), expression)
    }

    /// A new stable variable with this value. `key` lets later changes to a container widen its type.
    pub(super) fn hold(&mut self, name: &str, key: Key, value: Expression) -> Step<Expression> {
        let variable = match value.ty.holds_mutable() {
            true => self.declare_growing(name, key),
            false => self.declare(name, value.ty.clone(), Note::default()),
        };
        self.draft.notes[variable].is_stable = true;
        self.assign_variable(variable, value)?;
        Ok(self.variable(variable))
    }

    pub(super) fn assign_variable(&mut self, variable: VariableId, value: Expression) -> Step {
        if let Some(key) = self.draft.notes[variable].key {
            self.draft.variables[variable].ty = self.grow(key, &value.ty)?;
        }
        let target = self.variable(variable);
        let value = self.coerce(value, &target.ty)?;
        if value.ty.holds_mutable() && value.place().is_some() {
            self.draft.origins[variable].get_or_insert(value.clone());
        }
        self.emit(Action::Assign(target, value));
        Ok(())
    }

    /// Computes a value only to see whether that fails.
    pub(super) fn discard(&mut self, value: &Value<'a>) {
        if let Some(data) = value.as_data().filter(|data| !data.is_plain()) {
            self.emit(Action::Evaluate(data.clone()));
        }
    }

    pub(super) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { functions: &self.pass.writes, origins: &self.draft.origins }
    }

    /// Does `work`, but first saves those of the `earlier` values that its statements would disturb.
    pub(super) fn after<T>(
        &mut self,
        earlier: Vec<&mut Expression>,
        work: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<T> {
        let (block, result) = self.capture(work);
        self.place_after(earlier, block)?;
        result.ok_or(Dead)
    }

    pub(super) fn place_after(&mut self, earlier: Vec<&mut Expression>, mut block: Vec<Statement>) -> Step {
        let writes = self.surroundings().writes(if earlier.is_empty() { &[] } else { &block });
        for expression in earlier {
            if !writes.is_empty() && self.surroundings().disturbs(&writes, expression) {
                *expression = self.pin(expression.clone())?;
            }
        }
        self.draft.block.append(&mut block);
        Ok(())
    }
}
