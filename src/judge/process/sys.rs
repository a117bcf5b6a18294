//! The Linux and macOS system calls that std does not wrap. No other file may use `unsafe`.
//!
//! The names are C's. Layouts, constants and units are those of `sys/resource.h`, `sys/wait.h`,
//! `sys/statvfs.h`, `linux/prctl.h` and macOS's `sys/proc_info.h`. Unused fields are merged into
//! arrays.

#![expect(unsafe_code)]

use std::ffi::{CString, c_char};
use std::io::{Error, Result};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::{ffi::OsStrExt, process::ExitStatusExt};
use std::path::Path;
use std::process::{Child, ExitStatus};

#[cfg(not(all(any(target_os = "linux", target_os = "macos"), target_pointer_width = "64")))]
compile_error!("the judge needs 64-bit Linux or macOS");

const P_PID: u32 = 1;
const WEXITED: i32 = 4;
const SIGKILL: i32 = 9;
pub const RLIMIT_STACK: i32 = 3;
pub const RLIMIT_CORE: i32 = 4;

#[repr(C)]
#[derive(Default)]
struct Timeval {
    sec: i64,
    usec: os::Suseconds,
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    utime: Timeval,
    stime: Timeval,
    maxrss: u64,
    unused: [u64; 13],
}

#[repr(C)]
#[derive(Default)]
struct Rlimit {
    cur: u64,
    max: u64,
}

#[repr(C)]
#[derive(Default)]
struct Statvfs {
    bsize: u64,
    frsize: u64,
    blocks: os::Fsblkcnt,
    bfree: os::Fsblkcnt,
    bavail: os::Fsblkcnt,
    unused: [u64; 9],
}

// SAFETY: a `safe` call accesses memory only through its references. `Rlimit` and `Rusage` are
// C's structs, and `siginfo_t` has 128 bytes on Linux and 104 on macOS.
unsafe extern "C" {
    safe fn setsid() -> i32;
    safe fn dup(descriptor: i32) -> i32;
    safe fn getrlimit(resource: i32, limit: &mut Rlimit) -> i32;
    safe fn setrlimit(resource: i32, limit: &Rlimit) -> i32;
    safe fn waitid(kind: u32, pid: u32, siginfo: &mut [u64; 16], options: i32) -> i32;
    safe fn killpg(group: u32, signal: i32) -> i32;
    safe fn wait4(pid: u32, status: &mut i32, options: i32, usage: &mut Rusage) -> i32;
    fn statvfs(path: *const c_char, stats: &mut Statvfs) -> i32;
}

/// The resource usage and the scheduler state of a process at one instant.
#[derive(Default)]
pub struct ProcessSample {
    pub cpu_ms: u64,
    pub resident_bytes: u64,
    /// Whether any thread is running or in the run queue. A wait that the system causes also
    /// counts: disk I/O on Linux, and the security scan of a new executable on macOS.
    pub is_runnable: bool,
}

pub use os::{disable_huge_pages, sample_process};

fn check_return_value(result: i32) -> Result<()> {
    if result == -1 { Err(Error::last_os_error()) } else { Ok(()) }
}

/// Starts a new session, which receives no SIGINT, SIGTSTP or SIGHUP from the terminal.
pub fn detach_from_terminal() -> Result<()> {
    check_return_value(setsid())
}

/// Unlike std's descriptors, the duplicate is not closed on exec, so a child inherits it. A
/// later descendant does too, unless its parent closes it, as Python's `subprocess` does.
pub fn duplicate_inheritable(descriptor: BorrowedFd<'_>) -> Result<OwnedFd> {
    let duplicate = dup(descriptor.as_raw_fd());
    // SAFETY: a successful `dup` returns a new open descriptor, which has no other owner.
    check_return_value(duplicate).map(|()| unsafe { OwnedFd::from_raw_fd(duplicate) })
}

/// Sets a limit for this process and its children. `value` is clamped to the hard limit.
pub fn set_soft_limit(resource: i32, value: u64) -> Result<()> {
    let mut limit = Rlimit::default();
    check_return_value(getrlimit(resource, &mut limit))?;
    limit.cur = value.min(limit.max);
    check_return_value(setrlimit(resource, &limit))
}

/// Does not reap the child, so its `pid` cannot be reused. On macOS it also returns for a stopped
/// child, which the keeper then kills.
pub fn wait_for_exit(pid: u32) -> Result<()> {
    check_return_value(waitid(P_PID, pid, &mut [0; 16], WEXITED | os::WNOWAIT))
}

/// `child` is the group leader. `reap_child` consumes it, so a reaped process is never signaled.
pub fn kill_process_group(child: &Child) {
    killpg(child.id(), SIGKILL); // Fails only if no process that it may signal remains.
}

/// Returns the exit status of `child`, with its CPU time and its peak memory.
pub fn reap_child(child: Child) -> Result<(ExitStatus, ProcessSample)> {
    let (mut status, mut usage) = (0, Rusage::default());
    check_return_value(wait4(child.id(), &mut status, 0, &mut usage))?;
    let to_microseconds = |time: &Timeval| time.sec as u64 * 1_000_000 + time.usec as u64;
    let cpu_ms = (to_microseconds(&usage.utime) + to_microseconds(&usage.stime)) / 1000;
    let resident_bytes = usage.maxrss * os::MAXRSS_UNIT;
    Ok((ExitStatus::from_raw(status), ProcessSample { cpu_ms, resident_bytes, is_runnable: false }))
}

/// Returns the free space on the file system of `directory`, or `u64::MAX` if it reports no size.
pub fn get_free_bytes(directory: &Path) -> Result<u64> {
    let (path, mut stats) = (CString::new(directory.as_os_str().as_bytes())?, Statvfs::default());
    // SAFETY: the path ends in NUL, and `Statvfs` is at least as large as C's `struct statvfs`.
    check_return_value(unsafe { statvfs(path.as_ptr(), &mut stats) })?;
    Ok(if stats.blocks == 0 { u64::MAX } else { stats.frsize.saturating_mul(stats.bavail as _) })
}

#[cfg(target_os = "linux")]
mod os {
    use super::ProcessSample;
    use std::{fs, path::Path};

    pub type Suseconds = i64;
    pub type Fsblkcnt = u64;
    pub const WNOWAIT: i32 = 0x0100_0000;
    pub const MAXRSS_UNIT: u64 = 1024;
    const PR_SET_THP_DISABLE: i32 = 41;
    /// `/proc` reports CPU time in clock ticks, of which there are 100 per second (`USER_HZ`).
    const MS_PER_CLOCK_TICK: u64 = 10;

    // SAFETY: the signature is C's.
    unsafe extern "C" {
        fn prctl(option: i32, ...) -> i32;
    }

    /// With transparent huge pages, one write makes 2 MB resident. Children inherit the setting.
    pub fn disable_huge_pages() {
        // SAFETY: the call accesses no memory. It fails only on a system that lacks the option.
        unsafe { prctl(PR_SET_THP_DISABLE, 1u64, 0u64, 0u64, 0u64) };
    }

    /// Returns `None` for a process that has exited. The files are described in proc(5).
    pub fn sample_process(pid: u32) -> Option<ProcessSample> {
        let stat = read_stat_fields(Path::new(&format!("/proc/{pid}")))?;
        let mut fields = stat.split(' ').skip(11); // utime, then stime
        let mut parse_ticks = || fields.next()?.parse::<u64>().ok();
        let cpu_ms = MS_PER_CLOCK_TICK * (parse_ticks()? + parse_ticks()?);

        let status = String::from_utf8_lossy_owned(fs::read(format!("/proc/{pid}/status")).ok()?);
        let resident_kib: u64 =
            status.split_once("\nVmRSS:")?.1.split_whitespace().next()?.parse().ok()?;

        let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
        let mut stats = threads.filter_map(|thread| read_stat_fields(&thread.path()));
        let is_runnable = stats.any(|stat| stat.starts_with(['R', 'D']));
        Some(ProcessSample { cpu_ms, resident_bytes: resident_kib * 1024, is_runnable })
    }

    /// Returns the fields of `directory/stat` after the thread name, starting with the state.
    /// The name is in parentheses, and may contain any bytes.
    fn read_stat_fields(directory: &Path) -> Option<String> {
        let stat = fs::read(directory.join("stat")).ok()?;
        let fields = stat.rsplit(|&byte| byte == b')').next()?;
        String::from_utf8(fields.trim_ascii_start().to_vec()).ok()
    }
}

#[cfg(target_os = "macos")]
mod os {
    use super::ProcessSample;
    use std::ffi::{c_char, c_void};
    use std::ptr::null_mut;

    pub type Suseconds = i32;
    pub type Fsblkcnt = u32;
    pub const WNOWAIT: i32 = 0x20;
    pub const MAXRSS_UNIT: u64 = 1;
    const PROC_PIDTASKINFO: i32 = 4;

    #[repr(C)]
    #[derive(Default)]
    struct TaskInfo {
        virtual_size: u64,
        resident_size: u64,
        total_user: u64,
        total_system: u64,
        unused_1: [u32; 10],
        syscalls_mach: i32,
        syscalls_unix: i32,
        unused_2: [u32; 2],
        numrunning: i32,
        priority: i32,
    }

    // SAFETY: the signatures are C's.
    unsafe extern "C" {
        fn proc_pidinfo(pid: u32, flavor: i32, arg: u64, info: &mut TaskInfo, size: i32) -> i32;
        fn sysctlbyname(
            name: *const c_char,
            value: &mut u64,
            size: &mut usize,
            new_value: *mut c_void,
            new_size: usize,
        ) -> i32;
    }

    /// macOS has no transparent huge pages.
    pub fn disable_huge_pages() {}

    /// Returns `None` for a process that has exited.
    pub fn sample_process(pid: u32) -> Option<ProcessSample> {
        let (mut task, size) = (TaskInfo::default(), size_of::<TaskInfo>() as i32);
        // SAFETY: the call writes at most `size` bytes, and `TaskInfo` is C's `proc_taskinfo`.
        if unsafe { proc_pidinfo(pid, PROC_PIDTASKINFO, 0, &mut task, size) } != size {
            return None;
        }
        let ticks = task.total_user + task.total_system;
        let cpu_ms = (ticks * 1000).checked_div(get_tick_frequency()?)?;
        // A spawned program starts with both counts at 0, and they stay 0 during the scan.
        let has_started = task.syscalls_mach != 0 || task.syscalls_unix != 0;
        let is_runnable = task.numrunning > 0 || !has_started;
        Some(ProcessSample { cpu_ms, resident_bytes: task.resident_size, is_runnable })
    }

    /// Returns the kernel's ticks per second. Under Rosetta, `mach_timebase_info` would return the
    /// value of an Intel Mac.
    fn get_tick_frequency() -> Option<u64> {
        let name = c"hw.tbfrequency".as_ptr();
        let (mut frequency, mut size) = (0, size_of::<u64>());
        // SAFETY: the name ends in NUL, and the call writes at most `size` bytes.
        let result = unsafe { sysctlbyname(name, &mut frequency, &mut size, null_mut(), 0) };
        (result == 0).then_some(frequency)
    }
}
