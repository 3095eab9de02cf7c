//! `grundy serve`: how soon it answers beside runaway rules, and how it bears a class. Times are wall times on loopback.

#[path = "../../tests/command/serve/client.rs"]
#[expect(dead_code, reason = "only the tests read the headers")]
mod client;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::measure::{heading, long};
use client::Server;

const RUNAWAY: &str = "def moves(n):\n    while n >= 0:\n        n = n % 7\n    yield n\n";
const ODD_TAKE: &str = "def moves(n):\n    for k in range(1, n + 1, 2):\n        yield n - k\n";
const CLIENTS: usize = 30;

fn start(flags: &str) -> Server {
    Server::start(env!("CARGO_BIN_EXE_grundy"), flags)
}

fn quick_requests() -> [(&'static str, &'static str, Value); 4] {
    [
        ("A move in Nim", "/api/play", json!({"game": "nim", "position": "3 5 7", "moves": ["3 to 6"], "reply": true})),
        (
            "A move under a rule",
            "/api/play",
            json!({"rule": ODD_TAKE, "position": "9 20", "moves": ["1 to 8"], "reply": true}),
        ),
        ("Kayles to 99, plotted", "/api/table", json!({"game": "kayles"})),
        ("A rule to 99, plotted", "/api/table", json!({"rule": ODD_TAKE})),
    ]
}

pub fn run() {
    latency();
    class(Duration::from_secs(if long() { 60 } else { 6 }));
}

fn latency() {
    const REQUESTS: usize = 200;
    heading(&["Request", "Runaway rules", "Median, ms", "99th percentile, ms", "Slowest, ms"]);
    for runaways in 0..=2 {
        let server = start("--timeout 3600");
        let _clients: Vec<_> =
            (0..runaways).map(|_| server.begin_post("/api/table", &json!({"rule": RUNAWAY}))).collect();
        server.wait_for_jobs(0, runaways);
        for (name, path, body) in quick_requests() {
            let once = |_| {
                let started = Instant::now();
                assert_eq!(server.post(path, &body).status, 200);
                started.elapsed().as_secs_f64() * 1e3
            };
            let mut times: Vec<f64> = (0..REQUESTS).map(once).collect();
            times.sort_by(f64::total_cmp);
            let [median, high, slowest] = [50, 99, 100].map(|percent| times[REQUESTS * percent / 100 - 1]);
            println!("| {name} | {runaways} | {median:.1} | {high:.1} | {slowest:.1} |");
        }
    }
}

/// Every client asks again as soon as it is answered. Memory is read between rounds, when the server is idle.
fn class(time: Duration) {
    const ROUNDS: u32 = 6;
    heading(&[&format!("Seconds of {CLIENTS} clients"), "Answered", "Busy", "Other errors", "Resident MB"]);
    let server = start("");
    for round in 1..=ROUNDS {
        let (server, end) = (&server, Instant::now() + time / ROUNDS);
        let statuses: Vec<u16> = std::thread::scope(|scope| {
            let clients: Vec<_> = (0..CLIENTS).map(|seat| scope.spawn(move || pupil(server, seat, end))).collect();
            clients.into_iter().flat_map(|client| client.join().expect("every request gets a reply")).collect()
        });
        server.wait_for_jobs(0, 0);
        let [answered, busy] = [200, 503].map(|code| statuses.iter().filter(|&&status| status == code).count());
        let (seconds, others) = ((time * round / ROUNDS).as_secs(), statuses.len() - answered - busy);
        println!("| {seconds} | {answered} | {busy} | {others} | {} |", resident_megabytes(server));
    }
}

/// The status of each answer. The first pupil only looks for formulas, and the second keeps abandoning a runaway rule.
fn pupil(server: &Server, seat: usize, end: Instant) -> Vec<u16> {
    let requests = quick_requests();
    let turns = requests.iter().cycle().skip(seat).take_while(|_| Instant::now() < end);
    let ask = |(_, path, body): &(&str, &str, Value)| match seat {
        0 => Some(server.post("/api/discover", &json!({"rule": ODD_TAKE})).status),
        1 => {
            let _client = server.begin_post("/api/table", &json!({"rule": RUNAWAY}));
            std::thread::sleep(Duration::from_millis(500));
            None
        }
        _ => Some(server.post(path, body).status),
    };
    turns.filter_map(ask).collect()
}

/// Only Linux tells it this way.
fn resident_megabytes(server: &Server) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    kilobytes.map_or("unknown".to_owned(), |kilobytes: f64| format!("{:.1}", kilobytes / 1024.0))
}
