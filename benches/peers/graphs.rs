//! Games on large graphs, nim products beside the C++ table method, and formulas on long numbers.

use std::path::PathBuf;
use std::process::Command;

use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::measure::{best, compile, grundy, heading, input};

pub fn run() {
    graphs();
    nim_products();
    formulas();
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// Random edges that all lead up.
    Acyclic,
    /// A path through every vertex, and random short cuts along it.
    Deep,
    Random,
    /// One long cycle, on which the other edges are loops.
    Ring,
}

fn graph(shape: Shape, vertices: u64) -> PathBuf {
    // An odd number of edges, so that Hackenbush on one block is won and has a cut to find.
    let (mut random, edges) = (Random::seed_from_u64(1), 5 * vertices - 1);
    input("graph.txt", |out| {
        writeln!(out, "{vertices} {edges}")?;
        (1..=edges).try_for_each(|edge| {
            let (a, b) = (1 + random.next_u64() % (vertices - 1), random.next_u64());
            let (from, to) = match shape {
                Shape::Deep | Shape::Ring if edge < vertices => (edge, edge + 1),
                Shape::Ring if edge == vertices => (vertices, 1),
                Shape::Ring => (a, a),
                Shape::Deep => (a, vertices.min(a + 1 + b % 100)),
                Shape::Acyclic => (a, a + 1 + b % (vertices - a)),
                Shape::Random => (a, 1 + b % vertices),
            };
            writeln!(out, "{from} {to}")
        })
    })
}

fn graphs() {
    heading(&["Game", "Position", "Shape", "Vertices", "Edges", "Time", "Memory"]);
    let runs: [(Shape, &[(&str, &str)]); 4] = [
        (Shape::Acyclic, &[("graph", "1"), ("graph", "1 2 3")]),
        (Shape::Deep, &[("graph", "1"), ("hackenbush", ""), ("geography", "1")]),
        (Shape::Random, &[("graph", "1"), ("graph", "1 2 3"), ("hackenbush", ""), ("geography", "1")]),
        (Shape::Ring, &[("hackenbush", "")]),
    ];
    for (shape, games) in runs {
        for vertices in [100_000, 1_000_000] {
            let path = graph(shape, vertices);
            for (game, position) in games {
                let file = format!("{game}:{}", path.display());
                let cost = best(3, grundy("solve").arg(file).args(position.split_whitespace()), None);
                let (edges, time, memory) = (5 * vertices - 1, cost.cpu, cost.megabytes);
                println!("| `{game}` | {position} | {shape:?} | {vertices} | {edges} | {time:.2} s | {memory:.0} MB |");
            }
        }
    }
}

fn nim_products() {
    const CASES: u64 = 1_000_000;
    let mut random = Random::seed_from_u64(1);
    let path = input("products.txt", |out| {
        writeln!(out, "{CASES}")?;
        (0..CASES).try_for_each(|_| writeln!(out, "{} {}", random.next_u64(), random.next_u64()))
    });
    let ours = best(7, &mut grundy("nimber mul"), Some(&path));
    let checksum = ours.checksum();
    let peer = best(7, &mut Command::new(compile("nim_product.cpp", &["-O3", "-march=native"])), Some(&path));
    assert_eq!(checksum, peer.checksum(), "the products differ");
    heading(&["Nim products", "Grundy", "C++ table method", "Ratio"]);
    println!("| {CASES} | {:.3} s | {:.3} s | {:.2} |", ours.cpu, peer.cpu, peer.cpu / ours.cpu);
}

fn formulas() {
    let mut random = Random::seed_from_u64(1);
    let mut long_number = || (0..10_000).map(|_| char::from(b'1' + (random.next_u64() % 9) as u8)).collect::<String>();
    heading(&["Game", "Numbers of 10,000 digits", "Time with a winning move"]);
    for (game, count) in [
        ("wythoff", 2),
        ("fibonacci", 1),
        ("euclid", 4),
        ("lasker", 3),
        ("moore:2", 4),
        ("staircase", 4),
        ("coins:turtles", 3),
        ("coins:mock-turtles", 3),
        ("coins:ruler", 3),
        ("coins:corners", 4),
    ] {
        let cost = best(5, grundy("solve").arg(game).args((0..count).map(|_| long_number())), None);
        println!("| `{game}` | {count} | {:.0} ms |", 1000.0 * cost.cpu);
    }
}
