//! Times a process, and prints Markdown tables.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// The words after `cargo bench --`.
pub fn words() -> Vec<String> {
    std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect()
}

/// Whether the runs that take minutes were asked for, with the word `long`.
pub fn long() -> bool {
    words().iter().any(|word| word == "long")
}

/// The command, with the words of `line` as arguments.
pub fn grundy(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    command.args(line.split_whitespace());
    command
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Writes an input file.
pub fn input(name: &str, write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> PathBuf {
    let mut file = BufWriter::new(File::create(scratch(name)).expect("the scratch folder is writable"));
    write(&mut file).and_then(|()| file.flush()).expect("the input is written");
    scratch(name)
}

/// Compiles a C++ file that stands beside this one.
pub fn compile(source: &str, flags: &[&str]) -> PathBuf {
    let program = scratch("peer").with_file_name(Path::new(source).file_stem().expect("it names a file"));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(source);
    let status = Command::new("g++").arg("-std=c++17").args(flags).arg("-o").arg(&program).arg(source).status();
    assert!(status.expect("g++ is installed").success());
    program
}

/// A peer from crates.io: the one that the variable of its name in capitals points to, or else installed on the spot.
pub fn peer(name: &str) -> PathBuf {
    if let Some(path) = std::env::var_os(name.to_uppercase()) {
        return path.into();
    }
    let root = scratch("peers");
    let mut install = Command::new(env!("CARGO"));
    install.args(["install", "--quiet", name, "--root"]).arg(&root).env("RUSTFLAGS", "-C target-cpu=native");
    assert!(install.status().expect("cargo runs").success());
    root.join("bin").join(name)
}

/// What one run cost.
pub struct Cost {
    pub cpu: f64,
    pub wall: f64,
    /// The peak of resident memory. Linux counts this program's own too, so it must stay small.
    pub megabytes: f64,
    output: PathBuf,
}

impl Cost {
    /// What the run printed. The next run overwrites it.
    pub fn output(&self) -> String {
        fs::read_to_string(&self.output).expect("the output is text")
    }

    /// A checksum of what the run printed, for outputs too long to hold.
    pub fn checksum(&self) -> u32 {
        let mut reader = std::io::BufReader::new(File::open(&self.output).expect("the output exists"));
        let mut hasher = crc32fast::Hasher::new();
        while let Ok(bytes @ [_, ..]) = std::io::BufRead::fill_buf(&mut reader) {
            let length = bytes.len();
            hasher.update(bytes);
            std::io::BufRead::consume(&mut reader, length);
        }
        hasher.finalize()
    }
}

/// The cheapest of `runs` runs of `command`, which must succeed.
pub fn best(runs: usize, command: &mut Command, input: Option<&Path>) -> Cost {
    (0..runs).map(|_| once(command, input)).min_by(|a, b| a.cpu.total_cmp(&b.cpu)).expect("there is a run")
}

#[expect(clippy::zombie_processes, reason = "wait4 reaps it")]
fn once(command: &mut Command, input: Option<&Path>) -> Cost {
    let output = scratch("output");
    command.stdin(input.map_or_else(Stdio::null, |path| File::open(path).expect("the input exists").into()));
    command.stdout(File::create(&output).expect("the scratch folder is writable"));
    let started = Instant::now();
    let child = command.spawn().expect("the program starts");
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to locals that outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id().cast_signed(), &raw mut status, 0, &raw mut usage);
        usage
    };
    assert_eq!(status, 0, "{command:?} failed");
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };
    Cost {
        cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        wall: started.elapsed().as_secs_f64(),
        megabytes: usage.ru_maxrss as f64 / unit,
        output,
    }
}

/// Starts a table.
pub fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
