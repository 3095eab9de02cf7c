//! `grundy serve`.

mod files;
mod guard;
mod jobs;
mod refusal;
mod routes;

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use grundy::{Error, Result};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::json;
use tokio::net::TcpListener;

use crate::interrupt;
use crate::options::{seconds, size_in};
use crate::output::{self, json_line};
use jobs::{Jobs, Limits};

const EXAMPLES: &str = "\
Examples:
  grundy serve                             then open http://127.0.0.1:8077/
  grundy serve --port 0                    on any free port
  grundy serve --timeout 60 --memory 1024  for harder games

Only this computer can reach the page. Ctrl-C stops the server.";

/// Jobs get the stack that they would have on the main thread of another command.
const STACK_BYTES: usize = 8 << 20;
/// A connection is dropped once it has been waiting this long for the whole header of a request.
const HEADER_TIME: Duration = Duration::from_secs(10);

/// Play and explore games in a browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "P", default_value_t = 8077, value_parser = size_in::<u16>(0..=65535))]
    port: u16,
    /// Give up on a request after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    timeout: Duration,
    /// The most memory for the tables and searches of one request
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = size_in::<u64>(1..=u64::MAX))]
    memory: u64,
    /// How many threads one request may use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = size_in::<u16>(1..=256))]
    threads: u16,
    /// How many slow requests may run at once; quick ones have places of their own
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = size_in::<u16>(1..=64))]
    jobs: u16,
    /// Print the address as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    // Nothing needs saving, so the handler's own exit is all there is to stopping.
    interrupt::cancellation();
    // One thread is enough for the sockets, since every computation runs on a thread of its own.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    runtime.block_on(serve(arguments))?;
    Ok(ExitCode::SUCCESS)
}

async fn serve(arguments: Arguments) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, arguments.port)).await;
    let listener = listener.map_err(|error| cannot_listen(arguments.port, &error))?;
    announce(listener.local_addr()?.port(), arguments.json)?;
    let limits = Limits {
        time: arguments.timeout,
        megabytes: arguments.memory,
        threads: arguments.threads.into(),
        slow_jobs: arguments.jobs.into(),
    };
    accept(listener, routes::router(Jobs::new(limits))).await
}

/// Answers every connection. `axum::serve` would wait for a header for ever.
async fn accept(mut listener: TcpListener, router: Router) -> ! {
    let mut protocol = http1::Builder::new();
    protocol.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    loop {
        // Unlike the socket's own `accept`, this one outlasts errors such as too many open files.
        let (socket, _) = Listener::accept(&mut listener).await;
        // A socket that keeps delaying small packets is slower, but still works.
        drop(socket.set_nodelay(true));
        tokio::spawn(protocol.serve_connection(TokioIo::new(socket), TowerToHyperService::new(router.clone())));
    }
}

fn announce(port: u16, json: bool) -> Result<()> {
    let (mut out, address) = (output::stdout(), format!("http://127.0.0.1:{port}/"));
    if json {
        json_line(&mut out, &json!({"address": address, "port": port}))?;
    } else {
        writeln!(out, "Open {address} in a browser. Ctrl-C stops the server.")?;
    }
    Ok(out.flush()?)
}

fn cannot_listen(port: u16, error: &io::Error) -> Error {
    let remedy = "--port P picks another, and --port 0 any free one";
    match error.kind() {
        io::ErrorKind::AddrInUse => Error::input(format!("port {port} is already in use"))
            .with_hint(format!("another `grundy serve` may be running; {remedy}")),
        _ => Error::input(format!("cannot listen on port {port}: {error}")).with_hint(remedy),
    }
}
