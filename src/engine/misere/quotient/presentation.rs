//! A quotient by generators and relations.

use std::collections::HashSet;

use super::{Element, IDENTITY, Monoid, Quotient};

/// The exponent of each generator.
type Word = Vec<u16>;

/// Each element is named by its least word: the one with the lowest power of the last generator, then of the one before
/// it, and so on. The relations are the reduced Gröbner basis for that order, so replacing left sides by right sides
/// turns any word into a name.
pub(crate) struct Presentation<'a> {
    monoid: &'a Monoid,
    /// The elements of the heaps that are no product of smaller ones.
    generators: Vec<Element>,
    words: Vec<Word>,
    /// The elements in the order of their words.
    ascending: Vec<Element>,
}

impl<'a> Presentation<'a> {
    pub(crate) fn of(quotient: &'a Quotient) -> Self {
        let monoid = &*quotient.monoid;
        let (generators, _) = monoid.generators(&quotient.heaps.iter().map(|at| at as Element).collect::<Vec<_>>());
        let (mut words, mut ascending) = (vec![None; monoid.order()], vec![IDENTITY]);
        words[usize::from(IDENTITY)] = Some(vec![0; generators.len()]);
        for (place, &generator) in generators.iter().enumerate() {
            let mut next = 0;
            while let Some(&element) = ascending.get(next) {
                let product = monoid.product(element, generator);
                if words[usize::from(product)].is_none() {
                    words[usize::from(product)] = words[usize::from(element)].as_ref().map(|word| with(word, place, 1));
                    ascending.push(product);
                }
                next += 1;
            }
        }
        Self { monoid, generators, words: words.into_iter().flatten().collect(), ascending }
    }

    pub(crate) fn generators(&self) -> &[Element] {
        &self.generators
    }

    /// Such as `ab^2`, or `1` for the identity.
    pub(crate) fn name(&self, element: Element) -> String {
        spelled(&self.words[usize::from(element)])
    }

    pub(crate) fn losing(&self) -> impl Iterator<Item = Element> {
        self.ascending.iter().copied().filter(|&element| self.monoid.is_losing(element))
    }

    /// Each word that is no name although all its divisors are, and its name.
    pub(crate) fn relations(&self) -> Vec<(String, String)> {
        let (names, mut relations) = (self.words.iter().collect::<HashSet<_>>(), Vec::new());
        for (element, word) in self.monoid.elements().zip(&self.words) {
            // Each word is met once, as its first generator times the rest.
            let first = word.iter().position(|&exponent| exponent > 0).map_or(word.len(), |place| place + 1);
            for (place, &generator) in self.generators[..first].iter().enumerate() {
                let longer = with(word, place, 1);
                let mut places = (0..longer.len()).filter(|&place| longer[place] > 0);
                if !names.contains(&longer) && places.all(|place| names.contains(&with(&longer, place, -1))) {
                    relations.push((longer, self.monoid.product(element, generator)));
                }
            }
        }
        relations.sort_unstable_by(|a, b| a.0.iter().rev().cmp(b.0.iter().rev()));
        relations.iter().map(|(word, element)| (spelled(word), self.name(*element))).collect()
    }
}

fn with(word: &Word, place: usize, change: i16) -> Word {
    let mut word = word.clone();
    word[place] = word[place].wrapping_add_signed(change);
    word
}

/// The generators are a to z, then a1 to z1, and so on.
fn spelled(word: &Word) -> String {
    let power = |(place, &exponent): (usize, &u16)| {
        let round = if place < 26 { String::new() } else { (place / 26).to_string() };
        let exponent = if exponent == 1 { String::new() } else { format!("^{exponent}") };
        format!("{}{round}{exponent}", char::from(b'a' + (place % 26) as u8))
    };
    let text: String = word.iter().enumerate().filter(|&(_, &exponent)| exponent > 0).map(power).collect();
    if text.is_empty() { "1".to_owned() } else { text }
}
