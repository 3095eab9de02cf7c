//! A system that has no programs to run, such as a browser.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub(in crate::judge::stress) struct Group {
    pub(in crate::judge::stress) child: Child,
    pub(in crate::judge::stress) peak: u64,
}

impl Group {
    pub(in crate::judge::stress) fn start(_: &mut Command, _stack: u64) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::judge::stress) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // It fails only if the program is already gone.
        let _ = self.child.kill();
    }
}
