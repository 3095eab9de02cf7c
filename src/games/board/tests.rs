use std::collections::{BTreeSet, HashMap};

use proptest::collection::vec;
use proptest::prelude::*;

use super::Piece;
use super::geometry::{BATCH, Cuts, Geometry};
use super::grid::Grid;
use super::kernel::Kernel;
use super::lattice::Lattice;
use super::word::Word;
use crate::engine::PrunedSearch;
use crate::testing::{BruteForce, config};
use crate::theory::{Budget, Convention, Instructions, Outcome};
use crate::{Settings, Solver};

/// Checks every position of one line of play, with the moves that `choices` pick.
fn check_play(game: &str, numbers: &[u64], convention: Convention, choices: &[usize]) {
    let settings = Settings::default().with_convention(convention).with_budget(Budget::default().with_threads(1));
    let (mut solver, mut brute) = (Solver::open(game, &settings).unwrap(), BruteForce::default());
    let mut position = solver.position(numbers.iter().copied()).unwrap();
    for choice in choices {
        let quick = solver.ask(position.components(), 1, false).unwrap();
        brute.check(&mut solver, &position);
        let moves = solver.moves(&position, usize::MAX).unwrap();
        assert_eq!(quick.moves().len(), usize::from(quick.outcome() == Outcome::Win && !moves.is_empty()));
        for played in quick.moves() {
            assert!(moves.contains(played));
            assert_eq!(brute.value(&solver, position.after(played).components()), 0);
        }
        let actions: BTreeSet<String> = moves.iter().map(|played| solver.describe(&position, played)).collect();
        assert!(actions.len() == moves.len() && moves.iter().all(|played| played.action().is_some()));
        let Some(played) = moves.get(choice % moves.len().max(1)) else { return };
        position = position.after(played);
    }
}

fn convention() -> impl Strategy<Value = Convention> {
    prop_oneof![3 => Just(Convention::Normal), 1 => Just(Convention::Misere)]
}

/// The value of a set of squares, with no parts, symmetry or reduction. `pieces` lists what each move needs and takes.
fn plain_value(free: u64, pieces: &[(u64, u64)], memo: &mut HashMap<u64, u64>) -> u64 {
    if let Some(&value) = memo.get(&free) {
        return value;
    }
    let legal = pieces.iter().filter(|(needs, _)| free & needs == *needs);
    let reached = legal.fold(0_u64, |reached, (_, takes)| reached | 1 << plain_value(free & !takes, pieces, memo));
    *memo.entry(free).or_insert(reached.trailing_ones().into())
}

fn lattice_value<W: Word>(piece: Piece, rows: usize, columns: usize, free: u64) -> u64 {
    let mut search = PrunedSearch::new(Lattice::<W>::new(piece, rows, columns, Instructions::chosen()));
    let shapes = search.game().shapes(free.squares().map(|bit| (bit as usize / 8, bit as usize % 8)));
    search.sum(&shapes, &Budget::default().with_threads(1)).unwrap().get()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn rectangles_agree_with_brute_force(
        game in prop::sample::select(&["cram", "node-kayles:grid", "chomp"][..]),
        sides in prop_oneof![(0..5_u64, 0..5_u64), (1..3_u64, 5..8_u64), (5..8_u64, 1..3_u64)],
        convention in convention(),
        choices in vec(0..999_usize, 5),
    ) {
        check_play(game, &[sides.0, sides.1], convention, &choices);
    }

    #[test]
    fn sums_agree_with_brute_force(
        game in prop::sample::select(&["cram", "node-kayles:grid", "chomp"][..]),
        sides in vec(1..4_u64, 4),
        convention in convention(),
        choices in vec(0..999_usize, 3),
    ) {
        check_play(game, &sides, convention, &choices);
    }

    #[test]
    fn staircases_agree_with_brute_force(mut rows in vec(0..8_u64, 1..6), choices in vec(0..999_usize, 4)) {
        rows.sort_unstable_by(|a, b| b.cmp(a));
        check_play("chomp:rows", &rows, Convention::Normal, &choices);
    }

    #[test]
    fn graphs_agree_with_brute_force(
        edges in vec((1..=10_u64, 1..=10_u64), 0..20),
        convention in convention(),
        choices in vec(0..999_usize, 3),
    ) {
        let lines: Vec<String> = edges.iter().map(|(a, b)| format!("{a} {b}")).collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("10 {}\n{}", edges.len(), lines.join("\n"))).unwrap();
        check_play(&format!("node-kayles:{}", file.path().display()), &[], convention, &choices);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn reduced_shapes_keep_their_values(
        (rows, columns) in prop::sample::select(&[(5_usize, 5_usize), (6, 4), (8, 3), (4, 4), (8, 2)][..]),
        (one, other) in any::<(u64, u64)>(),
        symmetric: bool,
        piece in prop::sample::select(&[Piece::Domino, Piece::Cross][..]),
    ) {
        let board = (0..rows).fold(0, |board, row| board | ((1 << columns) - 1) << (8 * row));
        let mut free = (one | other) & board;
        if symmetric {
            free &= free.reverse_bits() >> board.leading_zeros();
        }
        let cross = |one: u64| vec![(one, one | one << 1 | one >> 1 | one << 8 | one >> 8)];
        let dominoes = |one: u64| vec![(3 * one, 3 * one), (one | one << 8, one | one << 8)];
        let pieces = free.squares().flat_map(|bit| if piece == Piece::Cross { cross(1 << bit) } else { dominoes(1 << bit) });
        let pieces: Vec<_> = pieces.filter(|(needs, _)| needs.count_ones() == 2 || piece == Piece::Cross).collect();
        let expected = plain_value(free, &pieces, &mut HashMap::new());
        prop_assert_eq!(lattice_value::<u64>(piece, rows, columns, free), expected);
        prop_assert_eq!(lattice_value::<u128>(piece, rows, columns, free), expected);
    }

    #[test]
    fn every_kernel_cuts_alike(sets: [(u64, u64); BATCH], columns in 2..8_usize, square: bool, reduces: bool) {
        let rows = if square { columns } else { 65 / (columns + 1) };
        let board = (0..rows).fold(0, |board, row| board | ((1 << columns) - 1) << ((columns + 1) * row));
        let (geometry, sets) = (Geometry::<u64>::new(rows, columns, reduces), sets.map(|(a, b)| (a | b) & board));
        let cut = |instructions| {
            let mut cuts = Cuts::new();
            Kernel::new(instructions).cut(&geometry, &sets, &mut cuts);
            let difficulties = sets.map(|set| Kernel::new(instructions).difficulty(&geometry, Piece::Domino, set));
            ((0..BATCH).map(|set| cuts.of(set).to_vec()).collect::<Vec<_>>(), difficulties)
        };
        for instructions in Instructions::available() {
            prop_assert_eq!(cut(instructions), cut(Instructions::Portable));
        }
    }
}

#[test]
fn queens_agree_with_brute_force() {
    for side in 0..7 {
        check_play("node-kayles:queens", &[side], Convention::Normal, &[7, 3, 1]);
    }
    check_play("node-kayles:queens", &[4, 3], Convention::Misere, &[5, 1]);
}

#[test]
fn long_paths_in_files_have_the_values_of_strips() {
    let mut grid = Solver::new("node-kayles:grid").unwrap();
    for count in [64, 65, 192, 200] {
        let lines: Vec<String> = (1..count).map(|vertex| format!("{vertex} {}", vertex + 1)).collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("{count} {}\n{}", count - 1, lines.join("\n"))).unwrap();
        let mut graph = Solver::new(&format!("node-kayles:{}", file.path().display())).unwrap();
        let (whole, strip) = (graph.parse("").unwrap(), grid.position([1, count]).unwrap());
        assert_eq!(graph.solve(&whole).unwrap().value(), grid.solve(&strip).unwrap().value());
    }
}

#[test]
fn a_drawing_may_be_saved_in_many_ways() {
    let plain = Grid::parse(".#.\n...\n").unwrap();
    for text in ["2 3\r\n.#.\r\n...", ". # . \r. . .\r\r", "\n\t．＃．\n\n...\u{1a}", ".x.\n..."] {
        assert!(Grid::parse(text).unwrap() == plain, "{text:?}");
    }
    let error = |text| Grid::parse(text).err().unwrap().to_string();
    assert!(error("...\n..\n").starts_with("line 2: this row is 2 wide"));
    assert!(error("..\n\n.o\n").starts_with("line 3: `o`"));
    assert!(error("3 2\n..\n").contains("promising a board of 3 x 2"));
    assert!(error(" \n").contains("no board"));
}
