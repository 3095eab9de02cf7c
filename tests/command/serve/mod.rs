//! `grundy serve`, over real sockets. The page itself is tested in `tests/browser`.

mod client;

use std::collections::BTreeSet;
use std::net::{Ipv4Addr, Shutdown, TcpListener};

use serde_json::{Value, json};

use crate::support::{GRUNDY, Scratch, grundy};
use client::{Reply, Server};

const RUNAWAY: &str = "def moves(n):\n    while n >= 0:\n        n = n % 7\n    yield n\n";

fn start(flags: &str) -> Server {
    Server::start(GRUNDY, flags)
}

#[track_caller]
fn refused(reply: Reply, status: u16, phrase: &str) -> Value {
    let error = reply.json()["error"].take();
    assert_eq!(reply.status, status, "{error}");
    assert!(error["message"].as_str().unwrap().contains(phrase), "no {phrase:?} in {error}");
    error
}

#[track_caller]
fn report(server: &Server, path: &str, request: Value) -> Value {
    let reply = server.post(path, &request);
    assert_eq!(reply.status, 200, "{request}: {}", reply.body);
    reply.json()
}

#[test]
fn the_page_and_all_that_it_imports_are_embedded() {
    let server = start("");
    let page = server.get("/");
    assert!(page.body.contains("\"main.js\"") && page.head.contains("content-security-policy: default-src 'none'"));
    for file in std::fs::read_dir("src/cli/web/page").unwrap().map(Result::unwrap) {
        let path = format!("/{}", file.file_name().display()).replace("index.html", "");
        assert_eq!(server.get(&path).body, std::fs::read_to_string(file.path()).unwrap(), "{path}");
    }
    refused(server.get("/../Cargo.toml"), 404, "nothing at this path");
    refused(server.get("/api/play"), 405, "POST");
}

#[test]
fn reports_are_those_of_the_commands() {
    let server = start("");
    let position = "100000000000000000000000000001 7";
    let play = report(&server, "/api/play", json!({"game": "sub:1,3,9", "position": position}));
    assert_eq!(play["verdict"], grundy(&format!("solve sub:1,3,9 {position} --json")).json());
    let table = report(&server, "/api/table", json!({"game": "kayles", "to": "200"}));
    assert_eq!(table["table"], grundy("table kayles --to 200 --json").json());
    assert_eq!(table["period"], 12);
    assert!(table["plot"].as_str().unwrap().starts_with("<svg"));
    let rule = "K = 3\ndef moves(n):\n    return [n - k for k in range(1, K + 1) if k <= n]\n";
    let found = report(&server, "/api/discover", json!({"rule": rule, "set": "K=2..5"}));
    assert!(found["code"]["cpp"].as_str().unwrap().contains("K + 1"), "{found}");
}

#[test]
fn a_position_comes_with_its_binary_table_and_its_clicks() {
    let play = report(&start(""), "/api/play", json!({"game": "nim", "position": "3 5 7", "moves": ["take 3 from 3"]}));
    let rows = play["xor"]["rows"].as_array().unwrap().iter().chain([&play["xor"]["total"]]);
    assert_eq!(rows.map(|row| row["binary"].as_str().unwrap()).collect::<Vec<_>>(), ["011", "101", "100", "010"]);
    assert_eq!((&play["turn"], &play["winner"], &play["position"]), (&json!(1), &json!(1), &json!("3 5 4")));
    assert_eq!(play["history"][0]["text"], "3 to 4");
    assert_eq!(play["history"][0]["missed"]["text"], "1 to 2");
    assert_eq!(play["components"][1]["moves"][1]["clicks"], json!([{"at": [0, 3], "takes": [[0, 3, 5]]}]));
}

#[test]
fn a_huge_pile_leaves_the_others_playable() {
    let position = format!("{} 2", "9".repeat(100));
    let play = report(&start(""), "/api/play", json!({"game": "nim", "position": position, "moves": ["2 to 1"]}));
    assert_eq!((&play["components"][0]["capped"], &play["components"][0]["board"]), (&json!(true), &Value::Null));
    assert_eq!(play["components"][1]["moves"][0]["text"], "2 to 0");
    assert_eq!(play["xor"]["total"]["binary"].as_str().unwrap().len(), 128);
}

/// The engine plays both sides, so each move's text must name that move again.
#[test]
fn every_game_on_offer_can_be_played_as_forecast() {
    let server = start("");
    let offer = server.get("/api/games").json();
    let built_in = offer["games"].as_array().unwrap().iter().map(|game| ("game", &game["example_game"], game));
    let gallery = offer["gallery"].as_array().unwrap().iter().map(|game| ("rule", &game["rule"], game));
    for (field, name, game) in built_in.chain(gallery) {
        let (mut moves, mut forecast) = (Vec::new(), None);
        while moves.len() < 4 {
            let request = json!({field: name, "position": game["example_position"], "moves": moves, "reply": true});
            let play = report(&server, "/api/play", request);
            assert_eq!(&play["winner"], forecast.get_or_insert(play["winner"].clone()), "{name} after {moves:?}");
            assert_eq!(play["over"], play["reply"].is_null(), "{name} after {moves:?}");
            let Some(text) = play["reply"].get("text") else { break };
            moves.push(text.clone());
        }
    }
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = start("");
    let (port, get) = (server.port, |headers: &str| server.send(&format!("GET /api/games HTTP/1.1\r\n{headers}"), ""));
    for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org:80", "localhost:80@example.org", ""] {
        refused(get(&format!("Host: {host}\r\n")), 403, "Host");
    }
    refused(get(""), 403, "Host");
    for origin in ["http://example.org", "null", "http://localhost:1", &format!("https://localhost:{port}")] {
        refused(get(&format!("Host: localhost:{port}\r\nOrigin: {origin}\r\n")), 403, "Origin");
    }
    assert_eq!(get(&format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n")).status, 200);
    let form = "POST /api/play HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\n";
    refused(server.send(form, r#"{"game": "nim", "position": "1"}"#), 415, "application/json");
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_only() {
    let server = start("");
    let (sockets, port) = (std::fs::read_to_string("/proc/net/tcp").unwrap(), format!(":{:04X}", server.port));
    let local = sockets.lines().filter_map(|line| line.split_whitespace().nth(1));
    let addresses: Vec<_> = local.filter_map(|address| address.strip_suffix(&port)).collect();
    let loopback = format!("{:08X}", u32::from_ne_bytes(Ipv4Addr::LOCALHOST.octets()));
    assert!(!addresses.is_empty() && addresses.iter().all(|address| *address == loopback), "{addresses:?}");
}

#[test]
fn no_request_names_a_file() {
    let (server, scratch) = (start(""), Scratch::new());
    let (graph, rule) = (scratch.file("graph.txt", "2 1\n1 2\n"), scratch.file("rule.py", "def moves(n): return []"));
    let families = grundy::catalog().filter(|entry| entry.reads_file()).map(|entry| entry.name());
    for game in families.chain([" GRAPH:FILE"]).map(|name| name.replace("FILE", &graph)).chain([rule]) {
        for path in ["/api/play", "/api/table", "/api/discover"] {
            refused(server.post(path, &json!({"game": game, "position": "1"})), 422, "names a file");
        }
    }
    assert!(!server.get("/api/games").body.contains(":FILE\""));
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let server = start("");
    let play = |request: Value| server.post("/api/play", &request);
    refused(play(json!({"game": "nim"})), 400, "position");
    refused(play(json!({"position": "1"})), 422, "either `game`");
    refused(play(json!({"game": "nim", "position": "3 -1"})), 422, "negative");
    refused(play(json!({"game": "nim", "position": "3", "moves": ["1 to 2", "1 to 2"]})), 422, "move 2: ");
    let table = |request: Value| server.post("/api/table", &request);
    refused(table(json!({"rule": RUNAWAY, "set": "K"})), 422, "K=5");
    let error = refused(table(json!({"rule": "def moves(n):\n\n    yield 1 // (n - n)\n"})), 422, "zero");
    assert_eq!((&error["kind"], &error["line"]), (&json!("input"), &json!(3)));
}

#[test]
fn sizes_are_capped() {
    let server = start("--memory 1");
    let play = |request: Value| server.post("/api/play", &request);
    refused(play(json!({"rule": "#".repeat(64 << 10), "position": "1"})), 413, "64 KB");
    refused(play(json!({"game": "nim", "position": "1 ".repeat(201)})), 422, "200 components");
    refused(play(json!({"game": "nim", "position": "1", "moves": vec!["1"; 1001]})), 422, "1000 moves");
    refused(server.post("/api/table", &json!({"game": "wythoff", "to": "10^18"})), 422, "entries");
    refused(
        server.post("/api/discover", &json!({"rule": "K = 1\ndef moves(n): return []", "set": "K=1..101"})),
        422,
        "100",
    );
    // No formula is proved for a rule that multiplies, so it is searched.
    let deep = json!({"rule": "def moves(n):\n    if n: yield n - 1 - n * n % 7 % n\n", "position": "1000000000"});
    assert_eq!(refused(play(deep), 422, "1 MB")["kind"], "memory");
}

#[test]
fn a_runaway_rule_runs_out_of_time() {
    let server = start("--timeout 0.4");
    assert_eq!(refused(server.post("/api/table", &json!({"rule": RUNAWAY})), 422, "0.4 s")["kind"], "time");
    server.wait_for_jobs(0, 0);
}

#[test]
fn slow_jobs_are_capped_leave_room_for_moves_and_end_with_their_client() {
    let server = start("--jobs 2 --timeout 3600");
    let runaway = json!({"rule": RUNAWAY});
    let clients = [1, 2].map(|_| server.begin_post("/api/table", &runaway));
    server.wait_for_jobs(0, 2);
    assert_eq!(report(&server, "/api/play", json!({"game": "nim", "position": "1 2"}))["winner"], 0);

    let reply = server.post("/api/table", &runaway);
    assert!(reply.head.contains("retry-after: 1"));
    assert_eq!(refused(reply, 503, "busy")["kind"], "busy");

    // A job keeps its place until its thread has ended.
    for (client, left) in clients.iter().zip([1, 0]) {
        client.shutdown(Shutdown::Both).unwrap();
        server.wait_for_jobs(0, left);
    }
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    grundy(&format!("serve --port {port}")).fails(2, &[&format!("port {port} is already in use"), "--port"]);
}

#[test]
fn a_connection_whose_header_never_ends_is_dropped() {
    use std::io::{Read, Write};
    let server = start("");
    let mut socket = std::net::TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
    socket.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
    socket.write_all(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n").unwrap();
    assert_eq!(server.get("/").status, 200);
    socket.read_to_end(&mut Vec::new()).expect("the server closes the connection");
}

/// The engine plays both sides by the texts of its moves, which must keep the forecast to the end.
#[test]
fn turns_points_and_players_are_followed_to_the_end() {
    let server = start("");
    for (name, position) in [("bonus", "12"), ("either_end", "3 -9 1 2 2"), ("unequal", "9"), ("flip", "++++++-++")] {
        let rule = std::fs::read_to_string(format!("samples/{name}.py")).unwrap();
        let (mut moves, mut forecast) = (Vec::new(), None);
        loop {
            let request = json!({"rule": rule, "position": position, "moves": moves, "player": 2, "reply": true});
            let play = report(&server, "/api/play", request);
            let now = json!([play["winner"], play["margin"]]);
            assert_eq!(&now, forecast.get_or_insert(now.clone()), "{name} after {moves:?}");
            assert_eq!(play["over"], play["reply"].is_null(), "{name} after {moves:?}");
            let Some(text) = play["reply"].get("text") else { break };
            moves.push(text.clone());
        }
        assert!(moves.len() >= 2, "{name}");
    }
}

#[test]
fn a_link_that_names_a_move_by_flat_numbers_still_opens() {
    let rule = "def moves(n, last=0):\n    return [(n - k, k) for k in (1, 2) if k <= n and k != last]\n";
    let play = report(&start(""), "/api/play", json!({"rule": rule, "position": "5", "moves": ["1 to 3,2"]}));
    assert_eq!(play["components"][0]["text"], "(3, last=2)");
}

#[test]
fn a_head_that_is_turned_over_leaves_the_page() {
    let request = json!({"game": "coins:turtles", "position": "3 4", "misere": true, "moves": ["2 to 3"]});
    let play = report(&start(""), "/api/play", request);
    assert_eq!((&play["components"], &play["over"], &play["winner"]), (&json!([]), &json!(true), &json!(1)));
}

#[test]
fn a_problem_is_judged_and_its_submission_comes_with_the_steps_of_its_proof() {
    let server = start("--timeout 120");
    let rule = "def moves(n):\n    return range(max(n - 2, 0), n)\ndef main():\n    print(wins(read(1, 10**18)))\n";
    assert_eq!(report(&server, "/api/judge", json!({"rule": rule, "input": "6"}))["output"], "False\n");
    let submission = report(&server, "/api/emit", json!({"rule": rule}));
    assert!(submission["text"].as_str().unwrap().contains("int main()"));
    let findings = &submission["discovery"]["findings"];
    assert_eq!(findings["statements"][0], json!({"subject": "losing", "formula": "n % 3 == 0"}));
    assert_eq!(findings["proof"]["descent"], json!({"kind": "sum", "sum": "n"}));
    assert_eq!(
        findings["proof"]["change"],
        json!({"kind": "remainders", "of": "n", "modulus": 3, "falls": ["1", "2"]})
    );

    let judge = |rule: &str| server.post("/api/judge", &json!({"rule": rule, "input": "0"}));
    refused(judge(rule), 422, "below the bound 1");
    refused(judge("def moves(n): return []"), 422, "not a problem file");
    assert_eq!(refused(judge("def moves(n):\n    return [\n"), 422, "rule.py")["kind"], "input");
    refused(judge("def moves(n): return []\ndef main():\n    read(0, 1)\n    while True: print(1)"), 422, "256 KB");
    for limit in ["0", "nan", "1e99", "two"] {
        refused(server.post("/api/emit", &json!({"rule": rule, "time_limit": limit})), 422, "time limit");
    }
}

#[test]
fn a_table_that_runs_out_of_time_gives_the_part_that_is_done() {
    let rule = "def moves(n):\n    while n > 20:\n        pass\n    return range(max(n - 2, 0), n)\n";
    let table = report(&start(""), "/api/table", json!({"rule": rule, "partial": true, "milliseconds": 3000}));
    assert_eq!((&table["to"], &table["unfinished"]["to"]), (&json!(20), &json!(99)));
    assert_eq!(table["table"]["values"], json!(Vec::from_iter((0..=20).map(|size| size % 3))));
}

#[test]
fn the_coins_that_a_move_turns_are_those_that_change() {
    let server = start("");
    let places = |list: &Value| BTreeSet::from_iter(list.as_array().unwrap().iter().map(Value::to_string));
    for (game, position) in [("mock-turtles", "2 5"), ("ruler", "2..4 7"), ("corners", "1 2 2 3")] {
        let play = |moves: Value| {
            report(&server, "/api/play", json!({"game": format!("coins:{game}"), "position": position, "moves": moves}))
        };
        let before = play(json!([]));
        for played in before["components"].as_array().unwrap().iter().flat_map(|own| own["moves"].as_array().unwrap()) {
            let after = play(json!([played["text"]]));
            let changed = &places(&before["coins"]["heads"]) ^ &places(&after["coins"]["heads"]);
            assert_eq!(changed, places(&played["turns"]), "{game}: {played}");
        }
    }
}
