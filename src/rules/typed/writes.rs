//! What a block may write to, which decides what can be moved across it.

use std::collections::{BTreeMap, BTreeSet};

use super::form::*;
use super::walk::{Root, each_statement};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Writes {
    pub(super) assigned: BTreeSet<Root>,
    /// The variables whose containers it changes, with the depth of the outermost such container.
    pub(super) changed: BTreeMap<Root, usize>,
    /// The same, for the changes that are not the assignment of an item.
    pub(super) resized: BTreeMap<Root, usize>,
    /// Whether it reads the input or prints.
    pub(super) talks: bool,
}

/// What is known of the function around a block.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'s> {
    /// What each function writes of its parameters and of the globals.
    pub(super) functions: &'s [Writes],
    /// For each variable, the place whose container it was given.
    pub(super) origins: &'s [Option<Expression>],
}

impl Writes {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn roots(&self) -> impl Iterator<Item = Root> {
        self.assigned.iter().chain(self.changed.keys()).copied()
    }

    /// Whether it acts on anything but the variables from `first` on.
    pub(super) fn reaches_before(&self, first: VariableId) -> bool {
        self.talks || self.roots().any(|root| !matches!(root, Root::Variable(variable) if variable >= first))
    }

    fn change(&mut self, root: Root, depth: usize, resizes: bool) {
        for depths in [&mut self.changed, &mut self.resized].into_iter().take(1 + usize::from(resizes)) {
            let known = depths.entry(root).or_insert(depth);
            *known = depth.min(*known);
        }
    }

    fn changes(&self) -> impl Iterator<Item = (Root, usize, bool)> {
        let items = self.changed.iter().map(|(&root, &depth)| (root, depth, false));
        items.chain(self.resized.iter().map(|(&root, &depth)| (root, depth, true)))
    }

    /// Only those to the variables that `keep` accepts.
    pub(super) fn only(mut self, keep: impl Fn(Root) -> bool) -> Self {
        self.assigned.retain(|&root| keep(root));
        self.changed.retain(|&root, _| keep(root));
        self.resized.retain(|&root, _| keep(root));
        self
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.talks |= other.talks;
        self.assigned.extend(&other.assigned);
        other.changes().for_each(|(root, depth, resizes)| self.change(root, depth, resizes));
    }
}

impl Surroundings<'_> {
    /// A place, and then the same place within each variable that its container came from.
    fn views(self, place: Option<(Root, usize)>) -> impl Iterator<Item = (Root, usize)> {
        let outer = move |&(root, depth): &(Root, usize)| {
            let Root::Variable(variable) = root else { return None };
            self.origins[variable].as_ref()?.place().map(|(root, above)| (root, above + depth))
        };
        // Variables that are swapped come from each other.
        std::iter::successors(place, outer).take(16)
    }

    pub(super) fn writes(self, block: &[Statement]) -> Writes {
        let mut writes = Writes::default();
        let change = |writes: &mut Writes, place: &Expression, below: usize, resizes: bool| {
            self.views(place.place()).for_each(|(root, depth)| writes.change(root, depth + below, resizes));
        };
        each_statement(block, &mut |statement| {
            match &statement.action {
                Action::Assign(Expression { term: Term::Index(container, _), .. }, _) => {
                    change(&mut writes, container, 0, false)
                }
                Action::Assign(target, _) => writes.assigned.extend(target.as_root()),
                Action::Change(container, _) => change(&mut writes, container, 0, true),
                Action::Print(_) | Action::Forget => writes.talks = true,
                _ => {}
            }
            let (Action::Assign(_, value) | Action::Evaluate(value)) = &statement.action else { return };
            writes.talks |= matches!(value.term, Term::Read(..));
            let Term::Call(function, arguments) = &value.term else { return };
            let inner = &self.functions[*function];
            writes.talks |= inner.talks;
            for &root in &inner.assigned {
                writes.assigned.extend(if let Root::Variable(place) = root {
                    arguments[place].as_root()
                } else {
                    Some(root)
                });
            }
            for (root, depth, resizes) in inner.changes() {
                match root {
                    Root::Variable(place) => change(&mut writes, &arguments[place], depth, resizes),
                    Root::Global(_) => writes.change(root, depth, resizes),
                }
            }
        });
        writes
    }

    /// Whether the container at a place, or one around it, is changed.
    pub(super) fn reshapes(self, writes: &Writes, place: &Expression) -> bool {
        self.views(place.place()).any(|(root, depth)| writes.changed.get(&root).is_some_and(|&least| least <= depth))
    }

    /// Whether the container at a place, or one around it, may gain or lose items.
    pub(super) fn resizes(self, writes: &Writes, place: &Expression) -> bool {
        self.views(place.place()).any(|(root, depth)| writes.resized.get(&root).is_some_and(|&least| least <= depth))
    }

    /// Whether an expression may have another value after these writes.
    pub(super) fn disturbs(self, writes: &Writes, expression: &Expression) -> bool {
        let writes_globals = writes.roots().any(|root| matches!(root, Root::Global(_)));
        expression.any(&|inner| match inner.as_root() {
            Some(root) => {
                writes.assigned.contains(&root)
                    || self.views(Some((root, 0))).any(|(root, _)| writes.changed.contains_key(&root))
            }
            None => writes_globals && matches!(inner.term, Term::Call(..) | Term::Ask(_)),
        })
    }
}
