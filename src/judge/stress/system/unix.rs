//! On Unix a program gets a process group.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// A program that is ended, with all that it started, on every way out.
pub(in crate::judge::stress) struct Group {
    pub(in crate::judge::stress) child: Child,
    /// The most bytes that it was seen to hold.
    pub(in crate::judge::stress) peak: u64,
    is_reaped: bool,
}

impl Group {
    /// Starts `command` in a process group of its own, with a stack of `stack` bytes if the system allows as much.
    pub(in crate::judge::stress) fn start(command: &mut Command, stack: u64) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let prepare = move || {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: the pointers are to a local. A call that fails leaves the usual stack, which is no worse.
            unsafe {
                if libc::getrlimit(libc::RLIMIT_STACK, &raw mut limit) == 0 {
                    limit.rlim_cur = limit.rlim_max.min(libc::rlim_t::try_from(stack).unwrap_or(libc::rlim_t::MAX));
                    libc::setrlimit(libc::RLIMIT_STACK, &raw const limit);
                }
                // For the one signal that leaves us no chance to end the program ourselves.
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            }
            Ok(())
        };
        // SAFETY: `prepare` only makes system calls, so it takes no lock and allocates nothing after the fork.
        let child = unsafe { command.process_group(0).pre_exec(prepare) }.spawn()?;
        Ok(Self { child, peak: 0, is_reaped: false })
    }

    /// How the program ended, if it has.
    pub(in crate::judge::stress) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        // SAFETY: `rusage` is plain integers, for which zeros are valid, and each pointer is to a local.
        let (ended, status, theirs, ours) = unsafe {
            let mut status = 0;
            let [mut theirs, mut ours]: [libc::rusage; 2] = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &raw mut ours);
            let ended = libc::wait4(self.child.id().cast_signed(), &raw mut status, libc::WNOHANG, &raw mut theirs);
            (ended, status, theirs.ru_maxrss, ours.ru_maxrss)
        };
        if ended < 0 {
            return Err(io::Error::last_os_error());
        }
        if ended == 0 {
            self.peak = self.peak.max(self.resident_peak().unwrap_or(0));
            return Ok(None);
        }
        self.is_reaped = true;
        // The figure includes the copy of this process that the child began as, so only a larger one is its own.
        if theirs > ours {
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            self.peak = self.peak.max(u64::try_from(theirs).unwrap_or(0) * unit);
        }
        Ok(Some(std::os::unix::process::ExitStatusExt::from_raw(status)))
    }

    /// The most that the running program has held, on systems that tell.
    fn resident_peak(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
        Some(kilobytes.parse::<u64>().ok()? * 1024)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // SAFETY: `killpg` takes no pointers. The group is the child's own, made when it was started.
        unsafe {
            libc::killpg(self.child.id().cast_signed(), libc::SIGKILL);
        }
        if !self.is_reaped {
            // Both fail only if the program is already gone.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
