//! Resource usage and resource limits.

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

#[derive(Clone, Copy, Default)]
pub struct ResourceUsage {
    pub cpu_ms: u64,
    /// Time in which no thread was runnable. It excludes time in the scheduler's run queue.
    pub idle_ms: u64,
    /// Peak resident memory.
    pub memory_bytes: u64,
    pub stdout_bytes: u64,
    pub stderr_bytes: u64,
}

/// The maximum for each field of `ResourceUsage`.
pub type ResourceLimits = ResourceUsage;

#[derive(Clone, Copy)]
pub enum Resource {
    Memory,
    Stdout,
    Stderr,
    CpuTime,
    IdleTime,
}

impl ResourceUsage {
    /// Time is checked last, because filling memory or a file also takes time.
    pub fn find_exceeded_limit(&self, limits: &ResourceLimits) -> Option<Resource> {
        let checks = [
            (Resource::Memory, self.memory_bytes > limits.memory_bytes),
            (Resource::Stdout, self.stdout_bytes > limits.stdout_bytes),
            (Resource::Stderr, self.stderr_bytes > limits.stderr_bytes),
            (Resource::CpuTime, self.cpu_ms > limits.cpu_ms),
            (Resource::IdleTime, self.idle_ms > limits.idle_ms),
        ];
        checks.into_iter().find(|&(_, is_exceeded)| is_exceeded).map(|(resource, _)| resource)
    }
}
