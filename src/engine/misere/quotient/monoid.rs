//! A finite commutative monoid, some of whose elements are losing.

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;

use crate::theory::{Budget, Result};

/// An element, by its place in the table.
pub(crate) type Element = u16;

pub(crate) const IDENTITY: Element = 0;

#[derive(Clone, Debug)]
pub(crate) struct Monoid {
    table: Vec<Element>,
    /// For each element, those whose product with it is losing.
    partners: Vec<FixedBitSet>,
}

impl Monoid {
    /// The quotient of a game with no moves.
    pub(super) fn trivial() -> Self {
        Self { table: vec![IDENTITY], partners: vec![FixedBitSet::with_capacity(1)] }
    }

    /// The monoid in which `products[x][i]` is x times the i-th generator. Every element but the identity must be such
    /// a product of an earlier one.
    pub(super) fn generated(products: &[Vec<Element>], losing: &[bool], budget: &Budget) -> Result<Self> {
        let (order, mut meter) = (products.len(), budget.meter());
        let mut table = vec![IDENTITY; order * order];
        (0..).zip(&mut table[..order]).for_each(|(element, cell)| *cell = element);
        let mut is_filled: FixedBitSet = [0, order].into_iter().collect();
        for (element, row) in products.iter().enumerate() {
            for (generator, &product) in row.iter().enumerate() {
                if !is_filled.put(product.into()) {
                    meter.spend(order as u64)?;
                    for other in 0..order {
                        table[usize::from(product) * order + other] =
                            products[usize::from(table[element * order + other])][generator];
                    }
                }
            }
        }
        let partners = table.chunks(order).map(|row| {
            meter.spend(order as u64)?;
            Ok(subset(order, |other| losing[usize::from(row[other])]))
        });
        Ok(Self { partners: partners.collect::<Result<_>>()?, table })
    }

    pub(crate) fn order(&self) -> usize {
        self.partners.len()
    }

    pub(crate) fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        0..self.order() as Element
    }

    /// The products of `element` with every element.
    #[inline]
    pub(super) fn row(&self, element: Element) -> &[Element] {
        &self.table[usize::from(element) * self.order()..][..self.order()]
    }

    #[inline]
    pub(crate) fn product(&self, a: Element, b: Element) -> Element {
        self.row(a)[usize::from(b)]
    }

    pub(crate) fn power(&self, base: Element, exponent: u64) -> Element {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(IDENTITY, |power, bit| {
            let square = self.product(power, power);
            if exponent >> bit & 1 == 1 { self.product(square, base) } else { square }
        })
    }

    #[inline]
    pub(crate) fn is_losing(&self, element: Element) -> bool {
        self.partners[0].contains(element.into())
    }

    pub(super) fn partners(&self, element: Element) -> &FixedBitSet {
        &self.partners[usize::from(element)]
    }

    /// Those of `candidates` that are no product of earlier ones, and how many elements they generate.
    pub(super) fn generators(&self, candidates: &[Element]) -> (Vec<Element>, usize) {
        let (mut generators, mut reached) = (Vec::new(), vec![IDENTITY]);
        let mut is_reached = subset(self.order(), |element| element == 0);
        for &candidate in candidates {
            if is_reached.contains(candidate.into()) {
                continue;
            }
            generators.push(candidate);
            let mut next = 0;
            while let Some(product) = reached.get(next).map(|&element| self.product(candidate, element)) {
                if !is_reached.put(product.into()) {
                    reached.push(product);
                }
                next += 1;
            }
        }
        (generators, reached.len())
    }

    /// Whether the table is that of a commutative monoid which `heaps` generate, and in which any two elements are
    /// told apart by some product. Associativity is Light's test.
    pub(super) fn is_reduced(&self, heaps: &[Element], budget: &Budget) -> Result<bool> {
        let ((generators, generated), mut meter) = (self.generators(heaps), budget.meter());
        for a in self.elements() {
            meter.spend((self.order() * (generators.len() + 2)) as u64)?;
            let commutes = self.elements().all(|b| self.product(a, b) == self.product(b, a));
            let associates = |&middle: &Element| {
                let mut products = self.row(self.product(a, middle)).iter().zip(self.row(middle));
                products.all(|(&product, &right)| product == self.product(a, right))
            };
            if self.product(a, IDENTITY) != a || !commutes || !generators.iter().all(associates) {
                return Ok(false);
            }
        }
        Ok(generated == self.order() && self.partners.iter().collect::<HashSet<_>>().len() == self.order())
    }
}

/// The numbers below `length` that pass the test.
#[inline]
pub(super) fn subset(length: usize, test: impl Fn(usize) -> bool) -> FixedBitSet {
    let word = |start: usize| {
        let members = start..length.min(start + usize::BITS as usize);
        members.rev().fold(0, |word, member| word << 1 | usize::from(test(member)))
    };
    FixedBitSet::with_capacity_and_blocks(length, (0..length).step_by(usize::BITS as usize).map(word))
}

/// For each number below `map.len()`, those that `map` sends to it.
pub(super) fn preimages(map: impl ExactSizeIterator<Item = usize>) -> Vec<Vec<usize>> {
    let mut preimages = vec![Vec::new(); map.len()];
    map.enumerate().for_each(|(from, to)| preimages[to].push(from));
    preimages
}
