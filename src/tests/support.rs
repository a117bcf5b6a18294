//! Runs the real executables, and captures their output.

use std::io::Write;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::{sync::mpsc, thread, time::Duration};

pub const LIGHT_OUT: &str = env!("CARGO_BIN_EXE_light_out");
pub const CARD_PAIRS: &str = env!("CARGO_BIN_EXE_card_pairs");

#[derive(Debug, PartialEq)]
pub struct ProcessOutput {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

/// The timeout only makes a hang fail its test. It does not measure speed.
pub fn run_with_timeout<T: Send + 'static>(
    timeout_seconds: u64,
    task: impl FnOnce() -> T + Send + 'static,
) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(task()));
    receiver
        .recv_timeout(Duration::from_secs(timeout_seconds))
        .expect("the task panicked or timed out")
}

pub fn spawn_piped(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits until `child` has exited, and so has every process that inherited its output pipes.
pub fn wait_for_output(child: Child) -> ProcessOutput {
    let output = run_with_timeout(600, || child.wait_with_output().unwrap());
    let decode_utf8 = |bytes: Vec<u8>| String::from_utf8(bytes).expect("the output is not UTF-8");
    ProcessOutput {
        status: output.status,
        stdout: decode_utf8(output.stdout),
        stderr: decode_utf8(output.stderr),
    }
}

pub fn run_command(command: &mut Command, input: &[u8]) -> ProcessOutput {
    let mut child = spawn_piped(command);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_vec());
    thread::spawn(move || stdin.write_all(&input)); // A program need not read all of its input.
    wait_for_output(child)
}

pub fn run_binary(binary: &str, input: impl AsRef<[u8]>) -> ProcessOutput {
    run_command(&mut Command::new(binary), input.as_ref())
}

/// Asserts that `binary` accepts `input`, and returns its stdout.
#[track_caller]
pub fn solve_input(binary: &str, input: impl AsRef<[u8]>) -> String {
    let result = run_binary(binary, input);
    assert_eq!((result.status.code(), result.stderr.as_str()), (Some(0), ""));
    result.stdout
}
