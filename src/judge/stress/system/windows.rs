//! On Windows a program gets a job object. What it starts joins that too, and all end when its last handle closes,
//! even if Grundy itself is killed.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Limits,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
};

const SIZE: u32 = size_of::<Limits>() as u32;

/// A program that is ended, with all that it started, on every way out.
pub(in crate::judge::stress) struct Group {
    pub(in crate::judge::stress) child: Child,
    /// The most bytes that one of its processes has committed.
    pub(in crate::judge::stress) peak: u64,
    job: OwnedHandle,
}

fn checked(success: i32) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

impl Group {
    /// Starts `command`. The size of its stack was settled when it was linked.
    pub(in crate::judge::stress) fn start(command: &mut Command, _stack: u64) -> io::Result<Self> {
        // SAFETY: null asks for the default security and no name. The result is null or a handle that nobody else owns.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = Limits::default();
        // The second keeps a crash from waiting behind a dialogue box.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (handle, limits) = (job.as_raw_handle(), (&raw const limits).cast());
        // SAFETY: the handle is open, and the pointer is to a local of this class and size.
        checked(unsafe { SetInformationJobObject(handle, JobObjectExtendedLimitInformation, limits, SIZE) })?;

        let mut group = Self { child: command.spawn()?, peak: 0, job };
        // SAFETY: both handles are open.
        let joined = checked(unsafe { AssignProcessToJobObject(handle, group.child.as_raw_handle()) });
        // A program that has already ended cannot join.
        if group.child.try_wait()?.is_none() {
            joined?;
        }
        Ok(group)
    }

    /// How the program ended, if it has.
    pub(in crate::judge::stress) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        let (status, mut limits) = (self.child.try_wait()?, Limits::default());
        let (job, place) = (self.job.as_raw_handle(), (&raw mut limits).cast());
        // SAFETY: the handle is open, the pointer is to a local of this class and size, and the last may be null.
        checked(unsafe { QueryInformationJobObject(job, JobObjectExtendedLimitInformation, place, SIZE, null_mut()) })?;
        self.peak = limits.PeakProcessMemoryUsed as u64;
        Ok(status)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Both fail only if the program is already gone. The rest of the job ends with the handle.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
