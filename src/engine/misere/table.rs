//! The worth of each component, and its canonical form where that is needed.
//!
//! A lone component has a misère value by the mex rule, and tame ones add by a rule. So forms, which take far more
//! room, are built only for a sum with a wild part.

use std::borrow::Cow;

use super::forms::{Form, Forms};
use super::worth::Worth;
use crate::engine::ruleset::Ruleset;
use crate::engine::search::Interner;
use crate::theory::{Budget, Component, Meter, Result, Stop, until_stopped};

/// The number of a component.
pub(super) type Id = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unknown,
    Open,
    /// Play from it can go on for ever.
    Loopy,
    Known(Worth),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Worth,
    Form,
}

struct Task {
    id: Id,
    need: Need,
    /// How often its moves were enumerated.
    passes: u8,
}

/// The moves of one component, each as the parts that it leaves.
#[derive(Default)]
struct Options {
    parts: Vec<Id>,
    ends: Vec<usize>,
}

impl Options {
    fn iter(&self) -> impl Iterator<Item = &[Id]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.parts[std::mem::replace(start, end)..end]))
    }
}

/// What a move leaves, with a lone board broken into its parts.
pub(super) fn separated<'a>(rules: &dyn Ruleset, left: &'a [Component]) -> Cow<'a, [Component]> {
    let parts = if let [lone] = left { rules.parts(lone) } else { None };
    parts.map_or(Cow::Borrowed(left), Cow::Owned)
}

#[derive(Default)]
pub(super) struct Table {
    components: Interner<Component>,
    rows: Vec<(Status, Option<Form>)>,
    pub(super) forms: Forms,
    /// What else counts against the budget.
    pub(super) other_bytes: u64,
}

impl Table {
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    fn bytes_without_forms(&self) -> u64 {
        self.components.bytes() + size_of_val(&self.rows[..]) as u64 + self.other_bytes
    }

    /// The number of a component whose worth has been found.
    pub(super) fn find(&self, component: &Component) -> Option<Id> {
        self.components.find(component).filter(|&id| matches!(self.rows[id as usize].0, Status::Known(_)))
    }

    /// The worth of a component that `find` or `solve` returned.
    pub(super) fn worth(&self, id: Id) -> Worth {
        if let Status::Known(worth) = self.rows[id as usize].0 { worth } else { Worth::END }
    }

    fn intern(&mut self, component: &Component) -> Result<Id> {
        let id = self.components.intern(component)?;
        if id as usize == self.rows.len() {
            self.rows.push((Status::Unknown, None));
        }
        Ok(id)
    }

    /// Finds the worth of a component, unless play from it can go on for ever.
    pub(super) fn solve(&mut self, rules: &dyn Ruleset, component: &Component, budget: &Budget) -> Result<Option<Id>> {
        let id = self.intern(component)?;
        Ok(self.run(rules, id, Need::Worth, budget)?.then_some(id))
    }

    /// The form of a sum of solved components.
    pub(super) fn form(&mut self, rules: &dyn Ruleset, ids: &[Id], budget: &Budget) -> Result<Form> {
        for &id in ids {
            self.run(rules, id, Need::Form, budget)?;
        }
        self.add_forms(ids, budget)
    }

    fn add_forms(&mut self, ids: &[Id], budget: &Budget) -> Result<Form> {
        let forms: smallvec::SmallVec<[Form; 4]> = ids.iter().filter_map(|&id| self.rows[id as usize].1).collect();
        self.forms.sum(&forms, self.bytes_without_forms(), budget)
    }

    /// The worth of a sum of solved components, if it follows without forms.
    pub(super) fn easy_worth(&self, ids: &[Id]) -> Option<Worth> {
        let mut live = ids.iter().map(|&id| self.worth(id)).filter(|worth| worth.live);
        let first = live.next().unwrap_or(Worth::END);
        live.try_fold(first, |total, worth| (total.tame && worth.tame).then(|| total.plus_tame(worth)))
    }

    fn is_met(&self, id: Id, need: Need) -> bool {
        let (status, form) = self.rows[id as usize];
        if need == Need::Form { form.is_some() } else { matches!(status, Status::Known(_)) }
    }

    /// Meets `need` by depth-first search. It is false if a cycle is in the way.
    fn run(&mut self, rules: &dyn Ruleset, id: Id, need: Need, budget: &Budget) -> Result<bool> {
        if self.is_met(id, need) {
            return Ok(true);
        }
        let mut stack = vec![Task { id, need, passes: 0 }];
        let finished = self.drain(rules, &mut stack, budget);
        for task in stack {
            let status = &mut self.rows[task.id as usize].0;
            if *status == Status::Open {
                *status = if finished.is_ok() { Status::Loopy } else { Status::Unknown };
            }
        }
        finished
    }

    fn drain(&mut self, rules: &dyn Ruleset, stack: &mut Vec<Task>, budget: &Budget) -> Result<bool> {
        let (mut options, mut worths, mut forms) = (Options::default(), Vec::new(), Vec::new());
        let mut meter = budget.meter();
        while let Some(task) = stack.last_mut() {
            task.passes = task.passes.saturating_add(1);
            let (id, need, height) = (task.id, task.need, stack.len());
            if self.is_met(id, need) {
                stack.pop();
                continue;
            }
            match &mut self.rows[id as usize].0 {
                Status::Loopy => return Ok(false),
                status @ Status::Unknown => *status = Status::Open,
                _ => {}
            }
            if !self.enumerate(rules, stack, &mut options, &mut meter, budget)? {
                return Ok(false);
            }
            if stack.len() > height {
                continue;
            }
            if need == Need::Form {
                forms.clear();
                for parts in options.iter() {
                    forms.push(self.add_forms(parts, budget)?);
                }
                self.rows[id as usize].1 = Some(self.forms.of_options(&mut forms)?);
                continue;
            }
            worths.clear();
            for parts in options.iter() {
                if let Some(worth) = self.easy_worth(parts) {
                    worths.push(worth);
                } else if parts.iter().all(|&part| self.is_met(part, Need::Form)) {
                    let form = self.add_forms(parts, budget)?;
                    worths.push(self.forms.worth(form));
                } else {
                    stack.extend(parts.iter().map(|&id| Task { id, need: Need::Form, passes: 0 }));
                }
            }
            if stack.len() == height {
                self.rows[id as usize].0 = Status::Known(Worth::of_options(&worths));
                if id.is_multiple_of(256) {
                    budget.report("positions", self.rows.len() as u64, None);
                }
            }
        }
        Ok(true)
    }

    /// Lists the moves of the top task, and pushes the parts that it must wait for. It is false at a cycle.
    fn enumerate(
        &mut self,
        rules: &dyn Ruleset,
        stack: &mut Vec<Task>,
        options: &mut Options,
        meter: &mut Meter,
        budget: &Budget,
    ) -> Result<bool> {
        let Some(&Task { id, need, passes }) = stack.last() else { return Ok(true) };
        // Waiting for every unknown part at once would make the stack quadratic, and for one at a time the work.
        let most = stack.len() + (1 << (4 * u32::from(passes) - 2).min(22));
        let (from, mut acyclic) = (self.components.states()[id as usize].clone(), true);
        options.parts.clear();
        options.ends.clear();
        until_stopped(rules.moves(&from, budget, &mut |parts| {
            meter.spend(64)?;
            for part in separated(rules, parts).iter() {
                let id = self.intern(part)?;
                options.parts.push(id);
                if !self.is_met(id, need) {
                    acyclic &= !matches!(self.rows[id as usize].0, Status::Open | Status::Loopy);
                    stack.push(Task { id, need, passes: 0 });
                }
            }
            options.ends.push(options.parts.len());
            if options.ends.len() % 64 == 1 {
                let scratch = size_of_val(&stack[..]) + 4 * options.parts.len() + 24 * options.ends.len();
                budget.fit(self.bytes_without_forms() + self.forms.bytes() + scratch as u64, "the misère search")?;
            }
            if acyclic && stack.len() < most { Ok(()) } else { Err(Stop::ENOUGH) }
        }))?;
        Ok(acyclic)
    }
}
