//! How much memory a child and its descendants hold. A solver is often started by a wrapper, such
//! as a shell script.

use std::fs;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// On Linux it is the sum of each one's peak so far, and elsewhere what they hold now.
pub(super) fn of_family(process: u32) -> Option<u64> {
    if cfg!(target_os = "linux") {
        peak_of_family(&process.to_string())
    } else {
        by_listing(process)
    }
}

/// Linux starts a child's peak at its parent's, so only a higher one is the child's own.
pub(super) fn inherited_peak() -> u64 {
    peak_of("self").unwrap_or(0)
}

fn peak_of(process: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}

fn peak_of_family(process: &str) -> Option<u64> {
    let children = fs::read_to_string(format!("/proc/{process}/task/{process}/children"));
    let theirs: u64 =
        children.unwrap_or_default().split_whitespace().filter_map(peak_of_family).sum();
    Some(peak_of(process)? + theirs)
}

/// Looks through all the system's processes, which needs no `/proc`.
fn by_listing(process: u32) -> Option<u64> {
    let (mut system, wanted) = (System::new(), ProcessRefreshKind::nothing().without_tasks());
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted.with_memory());
    let is_member = |&pid: &Pid| {
        let line = std::iter::successors(Some(pid), |&pid| system.process(pid)?.parent());
        line.take(system.processes().len()).any(|ancestor| ancestor == Pid::from_u32(process))
    };
    let members = system.processes().iter().filter(|(pid, _)| is_member(pid));
    Some(members.map(|(_, member)| member.memory()).sum()).filter(|&bytes| bytes > 0)
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn without_proc_a_wrappers_child_is_counted() {
        let inner = "hoard=$(head -c 20000000 /dev/zero | tr '\\0' x); echo; read line";
        let mut wrapper = Command::new("sh");
        wrapper.args(["-c", "sh -c \"$0\"; true", inner]);
        let mut child = wrapper.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let bytes = by_listing(child.id());
        child.wait().unwrap();
        assert!(bytes > Some(20_000_000), "{bytes:?}");
    }
}
