//! Which statements of a problem file's module have to run again when `constants(...)` changes something.
//!
//! By its definition `constants` runs the whole module again, so that derived constants follow and memos start afresh.
//! A statement that could only give what it gave before, such as a sieve, is left out.

/// A set of globals. Several may share a bit, which can only make more statements run.
pub(super) type Globals = u64;

/// The place of a global's bit. Bit 0 stands for no global.
pub(super) fn bit_of(slot: usize) -> u8 {
    1 + (slot % 63) as u8
}

/// A statement of the module.
#[derive(Clone, Debug)]
pub(super) struct Step {
    /// The register of the module that says whether it runs.
    pub(super) guard: u32,
    /// What it mentions, through the functions that it mentions too.
    pub(super) reads: Globals,
    pub(super) binds: Globals,
    /// Whether it may change a container in place.
    pub(super) mutates: bool,
}

/// A name that `constants` sets.
#[derive(Clone, Debug)]
pub(super) struct Settable {
    pub(super) slot: usize,
    /// The registers of the module that say whether it has been given a value, and which.
    pub(super) is_given: u32,
    pub(super) value: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) settable: Vec<Settable>,
    /// The globals that may hold a container that can change.
    pub(super) mutable: Globals,
    /// Those that the rule depends on.
    pub(super) of_rule: Globals,
}

impl Plan {
    /// The globals that have to be made again, once `assigned` have new values and `mutated` have been changed in
    /// place. The steps that do so are those that [`Step::is_among`] them.
    pub(super) fn outdated(&self, assigned: Globals, mut mutated: Globals) -> Globals {
        let mut outdated = assigned | mutated;
        loop {
            let before = (outdated, mutated);
            for step in &self.steps {
                if step.is_among(outdated) {
                    // A container that has changed may have come from any that its statement mentions.
                    if step.mutates || step.binds & mutated != 0 {
                        mutated |= step.reads & self.mutable;
                    }
                    outdated |= step.binds | mutated;
                }
            }
            if (outdated, mutated) == before {
                return outdated;
            }
        }
    }
}

impl Step {
    pub(super) fn is_among(&self, globals: Globals) -> bool {
        (self.reads | self.binds) & globals != 0
    }
}
