//! Misère play, where XOR does not apply.

mod endless;
mod forms;
mod genus;
mod table;
#[cfg(test)]
mod tests;
mod worth;

use hashbrown::HashSet;

use self::endless::Endless;
use self::genus::Genera;
pub(crate) use self::genus::Genus;
use self::table::{Id, Table, separated};
use self::worth::Worth;
use super::explain::{brief, columns};
use super::ruleset::{Question, Ruleset, all_moves};
use crate::text::plural;
use crate::theory::{Budget, Component, Error, Finding, Move, Outcome, Result, Verdict};

/// What has been worked out about one game's misère play.
#[derive(Default)]
pub(crate) struct Misere {
    table: Table,
    genera: Genera,
    endless: Option<Endless>,
}

/// A sum of solved components, from which one can be taken out in constant time.
#[derive(Clone, Copy, Default)]
struct Census {
    normal: u32,
    firm: usize,
    wild: usize,
}

impl Census {
    fn with(self, worth: Worth, count: isize) -> Self {
        Self {
            normal: self.normal ^ worth.normal,
            firm: self.firm.wrapping_add_signed(if worth.is_fickle() { 0 } else { count }),
            wild: self.wild.wrapping_add_signed(if worth.tame { 0 } else { count }),
        }
    }

    /// The misère value of the sum, if all its parts are tame.
    fn value(self) -> Option<u32> {
        (self.wild == 0).then_some(self.normal ^ u32::from(self.firm == 0))
    }
}

impl Misere {
    /// The outcome, the misère Grundy value and the first winning moves of a sum.
    pub(crate) fn verdict(
        &mut self,
        rules: &mut dyn Ruleset,
        position: &[Component],
        question: Question,
        budget: &Budget,
    ) -> Result<Finding> {
        match self.acyclic_verdict(rules, position, question.moves, budget).map_err(|error| self.cut_short(error))? {
            Some(verdict) => Ok(verdict),
            None => Endless::verdict(&mut self.endless, rules, position, question.moves, budget),
        }
    }

    /// The genus of a component, unless play from it can go on for ever.
    pub(crate) fn genus(
        &mut self,
        rules: &dyn Ruleset,
        component: &Component,
        budget: &Budget,
    ) -> Result<Option<Genus>> {
        let solved = self.table.solve(rules, component, budget);
        let genus = solved.and_then(|id| id.map(|id| self.genus_of(rules, id, budget)).transpose());
        genus.map_err(|error| self.cut_short(error))
    }

    fn genus_of(&mut self, rules: &dyn Ruleset, id: Id, budget: &Budget) -> Result<Genus> {
        let worth = self.table.worth(id);
        if worth.tame {
            return Ok(Genus::of_tame(worth));
        }
        let form = self.table.form(rules, &[id], budget)?;
        let genus = self.genera.of(&self.table.forms, form, budget);
        self.table.other_bytes = self.genera.bytes();
        genus
    }

    fn cut_short(&self, error: Error) -> Error {
        let met = format!("the misère search met {}", plural(self.table.len() as u64, "component"));
        match self.table.forms.len() as u64 {
            0 => error.after(met),
            forms => error.after(format!("{met} and built {}", plural(forms, "canonical form"))),
        }
    }

    fn solve_all(&mut self, rules: &dyn Ruleset, parts: &[Component], budget: &Budget) -> Result<Option<Vec<Id>>> {
        parts.iter().map(|part| self.table.solve(rules, part, budget)).collect()
    }

    fn value(&mut self, rules: &dyn Ruleset, ids: &[Id], budget: &Budget) -> Result<u32> {
        if let Some(worth) = self.table.easy_worth(ids) {
            return Ok(worth.misere);
        }
        let form = self.table.form(rules, ids, budget)?;
        Ok(self.table.forms.worth(form).misere)
    }

    fn acyclic_verdict(
        &mut self,
        rules: &dyn Ruleset,
        position: &[Component],
        limit: usize,
        budget: &Budget,
    ) -> Result<Option<Finding>> {
        let Some(ids) = self.solve_all(rules, position, budget)? else { return Ok(None) };
        let mut verdict = Finding::of_value(u64::from(self.value(rules, &ids, budget)?).into());
        let limit = if verdict.outcome == Outcome::Win { limit } else { 0 };
        let census = ids.iter().fold(Census::default(), |census, &id| census.with(self.table.worth(id), 1));
        let (mut barren, mut meter) = (HashSet::new(), budget.meter());
        for (index, &id) in ids.iter().enumerate() {
            let before = verdict.moves.len();
            if before == limit {
                break;
            }
            if barren.contains(&id) {
                continue;
            }
            let others = census.with(self.table.worth(id), -1);
            for parts in all_moves(rules, &position[index], budget)? {
                let Some(left) = self.solve_all(rules, &separated(rules, &parts), budget)? else { return Ok(None) };
                let after = left.iter().fold(others, |census, &id| census.with(self.table.worth(id), 1));
                meter.spend(if after.wild == 0 { 32 } else { 16 * ids.len() as u64 })?;
                let whole = || self.value(rules, &[&ids[..index], &left, &ids[index + 1..]].concat(), budget);
                if after.value().map_or_else(whole, Ok)? == 0 {
                    verdict.moves.push(Move::new(index, &parts));
                    if verdict.moves.len() == limit {
                        break;
                    }
                }
            }
            if verdict.moves.len() == before {
                barren.insert(id);
            }
        }
        Ok(Some(verdict))
    }

    /// Paragraphs on a position that `verdict` answered, and none on any other.
    pub(crate) fn explain(
        &mut self,
        rules: &dyn Ruleset,
        position: &[Component],
        verdict: &Verdict,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        const MOST_ROWS: usize = 12;
        let ids: Option<Vec<Id>> = position.iter().map(|component| self.table.find(component)).collect();
        let (Some(ids), Some(value)) = (ids, verdict.value()) else {
            let endless = "Play can go on for ever, so the whole position was analysed backwards from those with no \
                           move, which are won. A position is won if a move leads to a lost one, and lost if every \
                           move leads to a won one. The rest are draws.";
            return Ok(Vec::from_iter(self.endless.as_ref().map(|_| endless.to_owned())));
        };

        let mut rows = vec![["", "", "normal value", "misère value", "genus", ""].map(String::from).to_vec()];
        for (index, (component, &id)) in position.iter().zip(&ids).enumerate().take(MOST_ROWS) {
            let (worth, genus) = (self.table.worth(id), self.genus_of(rules, id, budget)?);
            let kind = if genus.is_tame() { "tame" } else { "wild" };
            let label = format!("{} {}", rules.facts().noun, index + 1);
            let values = [worth.normal, worth.misere].map(|value| value.to_string());
            rows.push([&[label, brief(component)], &values[..], &[genus.to_string(), kind.to_owned()]].concat());
        }
        if position.len() > MOST_ROWS {
            rows.push(vec![format!("{} more", position.len() - MOST_ROWS)]);
        }
        let mut paragraphs = vec![format!(
            "The misère Grundy value is 1 where there is no move, and otherwise the mex of the values one move away. \
             The genus gives the normal value, and after ^ the misère values beside 0, 1, 2, ... Nim piles of 2.\n{}",
            columns(&rows, |column| column == 0 || column >= 4)
        )];

        let census = ids.iter().fold(Census::default(), |census, &id| census.with(self.table.worth(id), 1));
        let conclusion = if value.is_zero() {
            "so every move leaves the opponent a win"
        } else if ids.iter().any(|&id| self.table.worth(id).live) {
            "not 0, so a move reaches the value 0, from which the opponent loses"
        } else {
            "as there is no move, and that wins"
        };
        let reason = match census {
            _ if ids.len() < 2 => "",
            Census { wild: 1.., .. } => {
                "A wild game adds like no Nim position, so XOR does not apply. The sum was worked out move by move \
                 from canonical forms. "
            }
            Census { firm: 0, .. } => {
                "Tame games add as in misère Nim. Here each has the values 0 and 1 in some order, like Nim with no \
                 pile above 1, so the XOR of the normal values is flipped between 0 and 1. "
            }
            _ => {
                "Tame games add as in misère Nim. Here one has the same value under both conventions, like Nim with a \
                 pile above 1, so the XOR of the normal values holds. "
            }
        };
        paragraphs.push(format!("{reason}The misère value of the position is {value}, {conclusion}."));
        Ok(paragraphs)
    }
}
