//! `stress`: judges generated cases until one fails, shrinks that case if possible, and saves it.

mod atomic_file;
mod generator;
mod save;
mod saved_answers;
mod statistics;

use crate::library::{Puzzle, card_pairs::CardBoard, light_out::LightBoard};
use crate::process::runner::{Runner, RunnerOptions};
use crate::report::{self, details::format_details, write_stdout};
use crate::selection::args::{StressArgs, parse_stress_args};
use crate::selection::command::{build_case_args, format_command};
use crate::selection::model::Selection;
use crate::solution::{Solution, case::Case, helper::Helper};
use crate::verdict::{CaseResult, Verdict, hint, judge_case};
use crate::{error::JudgeResult, status::Status, workspace::Workspace};
use generator::{BoardGenerator, CaseGenerator, GeneratedCase, HelperGenerator};
use statistics::Statistics;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{ffi::OsString, thread};

/// Each worker thread runs one case at a time, which may use the whole memory limit.
const MAX_WORKER_COUNT: usize = 4;

pub fn run_stress_test(solution: &Solution, args: &[OsString]) -> JudgeResult<Status> {
    let workspace = Workspace::scan(&solution.root);
    let StressArgs { selection, case_count, seed } = parse_stress_args(&workspace, args)?;
    if solution.has_helper(Helper::BruteForce) {
        saved_answers::review_saved_answers(&workspace, solution)?;
    }
    // On a shared core, a solution that runs until a deadline would use too little CPU time.
    let worker_count = thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKER_COUNT);
    let test = StressTest { solution, selection, case_count, seed, worker_count };
    let uses_helpers =
        solution.has_helper(Helper::Generator) || solution.has_helper(Helper::BruteForce);
    match solution.binary.to_str() {
        Some(LightBoard::BINARY) if !uses_helpers => {
            test.run_cases(BoardGenerator::<LightBoard>::new(seed))
        }
        Some(CardBoard::BINARY) if !uses_helpers => {
            test.run_cases(BoardGenerator::<CardBoard>::new(seed))
        }
        _ => test.run_cases(HelperGenerator::new(solution, case_count, seed)?),
    }
}

struct StressTest<'a> {
    solution: &'a Solution,
    selection: Selection,
    case_count: u64,
    seed: u64,
    worker_count: usize,
}

struct WorkerResult {
    generated: GeneratedCase,
    /// `None` if the case passed or was not judged.
    failure: Option<CaseResult>,
}

struct FailedCase {
    case: Case,
    result: CaseResult,
}

impl StressTest<'_> {
    fn run_cases(&self, generator: impl CaseGenerator) -> JudgeResult<Status> {
        let StressTest { solution, case_count, seed, .. } = self;
        let title = &solution.title;
        write_stdout(&format!("{title}: random cases 1 to {case_count}, seed {seed}\n"))?;
        let mut statistics = Statistics::default();
        let first_failure = thread::scope(|scope| {
            let mut receivers = Vec::new();
            for worker_number in 1..=self.worker_count as u64 {
                let name = format!("worker{worker_number}");
                let runner = solution.spawn_runner(&name, RunnerOptions::default())?;
                let generator = generator.clone();
                let (sender, receiver) = mpsc::sync_channel(4);
                scope.spawn(move || self.run_worker(runner, generator, worker_number, sender));
                receivers.push(receiver);
            }
            self.collect_results(&receivers, &mut statistics)
        });
        print_progress("");
        if let Some(failed) = first_failure? {
            return self.report_failure(&generator, failed).map(|()| Status::Failed);
        }
        write_stdout(&format!("{statistics}\n{case_count} passed, 0 failed\n"))?;
        Ok(Status::Passed)
    }

    /// Generates and judges every `worker_count`th case, until the receiver is dropped.
    /// After a failure, the later cases are not judged. They are still generated and sent, because
    /// `collect_results` may need them to detect a helper whose output is always blank.
    fn run_worker(
        &self,
        mut runner: Runner,
        mut generator: impl CaseGenerator,
        first_case_number: u64,
        sender: SyncSender<JudgeResult<WorkerResult>>,
    ) {
        let mut has_failed = false;
        for case_number in (first_case_number..=self.case_count).step_by(self.worker_count) {
            let message = generator.generate_case(case_number, &mut runner).and_then(|generated| {
                let mut failure = None;
                if !has_failed {
                    let result = judge_case(&mut runner, self.solution, &generated.case)?;
                    has_failed = !result.is_accepted();
                    failure = has_failed.then_some(result);
                }
                Ok(WorkerResult { generated, failure })
            });
            let is_error = message.is_err();
            if sender.send(message).is_err() || is_error {
                return;
            }
        }
    }

    /// Returns the first failure. It is deterministic, since results are received in case order.
    fn collect_results(
        &self,
        receivers: &[Receiver<JudgeResult<WorkerResult>>],
        statistics: &mut Statistics,
    ) -> JudgeResult<Option<FailedCase>> {
        let mut first_failure = None;
        for (case_number, receiver) in (1..=self.case_count).zip(receivers.iter().cycle()) {
            let WorkerResult { generated, failure } =
                receiver.recv().map_err(|_| "a worker thread exited unexpectedly")??;
            statistics.record_case(&generated);
            let failed = failure.map(|result| FailedCase { case: generated.case, result });
            first_failure = first_failure.or(failed);
            match first_failure {
                // While all inputs or all answers are blank, the defect may be in a helper.
                Some(_) if !statistics.is_all_blank() => return Ok(first_failure),
                None if case_number % 20 == 0 => print_progress(&format!("{case_number} passed")),
                _ => {}
            }
        }
        match statistics.find_defective_helper() {
            Some((helper, defect)) if self.case_count >= 10 => {
                let path = self.solution.format_helper_path(helper);
                let case_count = self.case_count;
                Err(format!("{path} {defect} in {case_count} cases, so the stress test is invalid"))
            }
            _ => Ok(first_failure),
        }
    }

    /// Shrinks, prints and saves the `failed` case. A FAIL is an error instead, since it shows only
    /// that the checker needs an answer.
    fn report_failure(
        &self,
        generator: &impl CaseGenerator,
        failed: FailedCase,
    ) -> JudgeResult<()> {
        let solution = self.solution;
        if failed.result.verdict == Verdict::InvalidCase {
            let checker = solution.format_helper_path(Helper::Checker);
            let brute_force = solution.format_helper_path(Helper::BruteForce);
            let cause = format!("{checker} reads ANSWER; create {brute_force} to compute it");
            let details = format_details(&failed.case, &failed.result);
            let title = solution.format_case_title(&failed.case.name);
            return Err(format!("{title}: {cause}\n{details}"));
        }
        let FailedCase { case, result } = self.shrink_failure(generator, failed)?;
        report::print_verdict(solution, &case, &result)?;
        write_stdout(&hint::format_hint(solution, &case.input, &result.run, &result.run.stderr))?;
        let (message, case_args) = match save::save_case(solution, &case) {
            Ok(saved) => {
                let workspace = Workspace::scan(&solution.root); // It now has the saved case.
                (saved.message, build_case_args(&workspace, &self.selection, &saved.paths.input))
            }
            Err(error) => (format!("not saved: {error}\n"), None),
        };
        let command =
            format_command(&solution.root, &case_args.unwrap_or_else(|| self.build_stress_args()));
        write_stdout(&format!("{message}to reproduce: {command}\n"))
    }

    /// Returns the arguments that repeat this stress test.
    fn build_stress_args(&self) -> Vec<OsString> {
        let mut args = vec!["stress".into()];
        args.extend(self.selection.list_solution_args());
        args.extend([self.case_count, self.seed].map(|number| number.to_string().into()));
        args
    }

    /// Greedily replaces `failed` with a smaller failing case, until there is none.
    fn shrink_failure(
        &self,
        generator: &impl CaseGenerator,
        mut failed: FailedCase,
    ) -> JudgeResult<FailedCase> {
        let mut runner = self.solution.spawn_runner("runner", RunnerOptions::default())?;
        let mut candidates = generator.shrink_case(&failed.case).into_iter();
        while let Some(case) = candidates.next() {
            let result = judge_case(&mut runner, self.solution, &case)?;
            if !result.is_accepted() {
                candidates = generator.shrink_case(&case).into_iter();
                failed = FailedCase { case, result };
            }
        }
        Ok(failed)
    }
}

fn print_progress(text: &str) {
    if io::stderr().is_terminal() {
        eprint!("\r\x1b[K{text}");
    }
}
