//! Marks the heaps of a block that reach a value by splitting off a rare heap. No such split may be left out.

use super::Block;
use super::plan::Probe;
use super::rows::BLOCK;
use super::vectors::{BYTES, Bits, Vectors};

/// The longest shift for which eight copies of a row still fit the first level of cache.
const LONGEST_CROWDED: usize = 22_000;

/// Every probe that leaves a rare heap, arranged by how it is best tried.
#[derive(Default)]
pub(super) struct RareProbes {
    /// Where probes are crowded, a row is first copied at each of the eight shifts within a byte. This is the length
    /// of a copy in bytes.
    copy: usize,
    /// The places in those copies that the probes read, with the end of the run of each value.
    crowded: Vec<u32>,
    runs: Vec<(usize, usize)>,
    /// The others within the rows, by their shift modulo 8: the shift in bytes, and the value.
    phases: [Vec<(u32, u32)>; 8],
    /// Those beyond the rows.
    pub(super) distant: Vec<Probe>,
    /// Those, of any kind, that can reach into the block itself.
    pub(super) near: Vec<Probe>,
}

impl RareProbes {
    pub(super) fn arrange(probes: &[Probe], window: usize) -> Self {
        let mut shifts: Vec<usize> = probes.iter().map(|probe| probe.shift).collect();
        shifts.retain(|&shift| shift < LONGEST_CROWDED.min(window - 8 * BYTES));
        shifts.sort_unstable();
        // Copying costs about as much for 64 heaps as it saves for one probe.
        let savings = (0..).zip(shifts).map(|(count, shift)| (count - (shift / 64) as i64 - 64, shift + 1));
        let limit = savings.max().filter(|&(saving, _)| saving > 0).map_or(0, |(_, limit)| limit);

        let mut arranged = Self { copy: limit.div_ceil(8 * BYTES) * BYTES + BYTES, ..Self::default() };
        let mut probes = probes.to_vec();
        probes.sort_by_key(|probe| probe.value);
        for same_value in probes.chunk_by(|a, b| a.value == b.value) {
            for &probe in same_value {
                if probe.shift >= limit {
                    arranged.add(probe, window);
                    continue;
                }
                let bit = 8 * (arranged.copy - BYTES) - probe.shift;
                arranged.crowded.push((bit % 8 * arranged.copy + bit / 8) as u32);
                arranged.near.extend((probe.shift < BLOCK).then_some(probe));
            }
            if arranged.crowded.len() > arranged.runs.last().map_or(0, |run| run.1) {
                arranged.runs.push((same_value[0].value.into(), arranged.crowded.len()));
            }
        }
        // The value of the heap just before is the last to be known.
        arranged.near.sort_by_key(|probe| std::cmp::Reverse(probe.shift));
        arranged
    }

    pub(super) fn add(&mut self, probe: Probe, window: usize) {
        if probe.shift <= window {
            self.phases[probe.shift % 8].push(((probe.shift / 8) as u32, probe.value.into()));
        } else {
            self.distant.push(probe);
        }
        self.near.extend((probe.shift < BLOCK).then_some(probe));
    }

    pub(super) fn has_crowded(&self) -> bool {
        !self.crowded.is_empty()
    }
}

impl Block {
    /// Tries the crowded probes whose other heap is worth `partner`, and adds to the marks of every value.
    #[inline(always)]
    pub(super) fn with_crowded_probes(
        &self,
        vectors: impl Vectors,
        partner: usize,
        copies: &mut Vec<u8>,
        marks: &mut [Bits],
    ) {
        let (plan, probes) = (&self.plan, &self.plan.probes);
        if !plan.is_partner(partner) {
            return;
        }
        copies.resize(8 * probes.copy + BYTES, 0);
        let padding = copies.as_ptr().align_offset(BYTES).min(BYTES);
        let copies = &mut copies[padding..][..8 * probes.copy];
        let (first, length) = (plan.rows.place() - 8 * (probes.copy - BYTES), probes.copy / BYTES);
        let lines = copies.as_chunks_mut().0;
        for index in 0..length {
            let byte = first / 8 + BYTES * index;
            let low = vectors.load_from(plan.rows.bytes(partner, byte), first % 8);
            let high = vectors.load_from(plan.rows.bytes(partner, byte + 1), first % 8);
            for phase in 0..8 {
                lines[phase * length + index] = vectors.bytes(vectors.align(low, high, phase));
            }
        }
        let mut start = 0;
        for &(rare, end) in &probes.runs {
            let places = &probes.crowded[std::mem::replace(&mut start, end)..end];
            // A row cannot tell equal parts from others.
            let Some(marks) = marks.get_mut(partner ^ rare).filter(|_| partner != rare || !self.takes.unequal) else {
                continue;
            };
            let mut found = vectors.row(*marks);
            let (fours, rest) = places.as_chunks::<4>();
            let read = |place: &u32| -> &[u8; BYTES] {
                copies[*place as usize..*place as usize + BYTES].as_array().expect("it has that length")
            };
            for [a, b, c, d] in fours {
                let (first, second) = (
                    vectors.or(vectors.load(read(a)), vectors.load(read(b))),
                    vectors.or(vectors.load(read(c)), vectors.load(read(d))),
                );
                found = vectors.or(found, vectors.or(first, second));
            }
            for place in rest {
                found = vectors.or(found, vectors.load(read(place)));
            }
            *marks = vectors.bits(found);
        }
    }

    /// The heaps that reach `value` by the other probes within the rows.
    #[inline(always)]
    pub(super) fn with_scattered_probes<V: Vectors>(&self, vectors: V, value: usize) -> V::Row {
        let (rows, none) = (&self.plan.rows, vectors.row(Bits::default()));
        let mut marks = none;
        for (phase, probes) in self.plan.probes.phases.iter().enumerate() {
            let (place, mut found) = (rows.place() - phase, none);
            if probes.len() < 16 {
                for &(bytes, rare) in probes {
                    marks = vectors.or(marks, rows.read(vectors, value ^ rare as usize, place - 8 * bytes as usize));
                }
                continue;
            }
            // All of these start at the same bit of a byte, so one shift serves them all.
            for &(bytes, rare) in probes {
                found = vectors.or(found, vectors.load(rows.bytes(value ^ rare as usize, place / 8 - bytes as usize)));
            }
            let mut later = [0; BYTES];
            later[..BYTES - 1].copy_from_slice(&vectors.bytes(found)[1..]);
            marks = vectors.or(marks, vectors.align(found, vectors.load(&later), place % 8));
        }
        marks
    }
}
