//! A running `grundy serve`, and just enough HTTP to ask it things, including what a real client would not send.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

/// It is stopped when this is dropped.
pub struct Server {
    pub process: Child,
    pub port: u16,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    fn read(mut socket: TcpStream) -> Self {
        // A server that refuses a body may reset the connection after it has answered.
        let mut bytes = Vec::new();
        let ending = socket.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap_or_else(|| panic!("no reply: {ending:?}"));
        Self { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Server {
    pub fn start(program: &str, flags: &str) -> Self {
        let mut command = Command::new(program);
        command.args(["serve", "--port", "0", "--json"]).args(flags.split_whitespace());
        let mut server = Self { process: command.stdout(Stdio::piped()).spawn().unwrap(), port: 0 };
        let line = BufReader::new(server.process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        server.port = serde_json::from_str::<Value>(&line).unwrap()["port"].to_string().parse().unwrap();
        server
    }

    fn begin(&self, head: &str, body: &str) -> TcpStream {
        let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let request = format!("{head}Content-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len());
        socket.write_all(request.as_bytes()).unwrap();
        socket
    }

    /// `head` is the request line and any headers, each with its line ending.
    pub fn send(&self, head: &str, body: &str) -> Reply {
        Reply::read(self.begin(head, body))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n", self.port), "")
    }

    /// Sends a request without waiting for its answer.
    pub fn begin_post(&self, path: &str, body: &Value) -> TcpStream {
        let head = format!("POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n", self.port);
        self.begin(&(head + "Content-Type: application/json\r\n"), &body.to_string())
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        Reply::read(self.begin_post(path, body))
    }

    #[track_caller]
    pub fn wait_for_jobs(&self, quick: u64, slow: u64) {
        for _ in 0..1500 {
            let status = self.get("/api/status").json();
            if status["quick_jobs"] == quick && status["slow_jobs"] == slow {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("the server never had {quick} quick and {slow} slow jobs: {}", self.get("/api/status").body);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
