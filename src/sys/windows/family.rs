//! A child and all that it starts, as a *job object*. Windows kills a job's processes when its last
//! handle closes, so they end with ninebench however that ends.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};

use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::LibraryLoader::SetDllDirectoryW;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

// The standard library does not give out the handle of a child's thread, which the documented
// `ResumeThread` needs. Finding it among all the system's threads would slow every start.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// For an `end` of the process that runs no destructors. That closes every job.
pub(crate) fn kill_all_then(end: impl FnOnce()) {
    end();
}

/// Puts this whole process in a job that ends with it. That also catches a child which is still on
/// its way into its own job when this process is killed.
#[cfg(feature = "cli")]
pub(super) fn end_all_children_with_us() {
    // If Windows refuses, each child still has its own job.
    if let Ok(job) = deadly_job()
        && job.assign_current_process().is_ok()
    {
        std::mem::forget(job);
    }
}

fn deadly_job() -> io::Result<Job> {
    Ok(Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?)
}

/// What to start for the first word of a command. By itself, Rust would find neither a `.bat` or `.cmd`
/// file without its extension, nor a program in the current folder.
pub(crate) fn program_named(word: &str) -> PathBuf {
    which::which(word)
        .or_else(|_| which::which(Path::new(".").join(word)))
        .unwrap_or_else(|_| word.into())
}

/// Lets a plug-in find the DLLs that it needs in that folder.
pub(crate) fn look_for_libraries_in(folder: &Path) {
    let name: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    // SAFETY: the name ends with a NUL, and Windows copies it. A refusal leaves the search as it was.
    unsafe { SetDllDirectoryW(name.as_ptr()) };
}

pub(crate) struct Family(Job);

impl Family {
    /// The child runs only once it is in the job, so nothing that it starts can be outside. In a
    /// group of its own, it does not get the Ctrl-C that is meant for ninebench.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let job = deadly_job()?;
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let assigned = job.assign_process(child.as_raw_handle() as isize).map_err(io::Error::from);
        assigned.and_then(|()| resume(&child)).inspect_err(|_| drop(child.kill()))?;
        Ok((Self(job), child))
    }

    pub(crate) fn has_exited(&self, child: &mut Child) -> bool {
        !matches!(child.try_wait(), Ok(None))
    }

    /// The sum of the peak resident bytes of all its living members.
    pub(crate) fn memory(&self) -> Option<u64> {
        let members = self.0.query_process_id_list().ok()?.into_iter().filter_map(open_process);
        members.filter_map(|member| peak_of(&member)).reduce(|sum, peak| sum + peak)
    }

    /// Kills them all. Returns the child's status, and its peak memory if that is known.
    pub(crate) fn kill(self, child: &mut Child) -> Option<(ExitStatus, Option<u64>)> {
        drop(self.0);
        // This fails only if there is nothing left to kill.
        let _ = child.kill();
        Some((child.wait().ok()?, peak_of(child)))
    }
}

fn resume(child: &Child) -> io::Result<()> {
    // SAFETY: the handle is that of a process, and stays open while `child` lives.
    match unsafe { NtResumeProcess(child.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("Windows would not start it (status {status:#x})"))),
    }
}

fn open_process(id: usize) -> Option<OwnedHandle> {
    // SAFETY: the call takes no pointer, and returns null or a new handle, which is ours to close.
    let handle = unsafe {
        HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32))
    };
    handle.try_into().ok()
}

fn peak_of(process: &impl AsRawHandle) -> Option<u64> {
    let counters =
        win32job::utils::get_process_memory_info(process.as_raw_handle() as isize).ok()?;
    Some(counters.peak_working_set_size as u64).filter(|&bytes| bytes > 0)
}
