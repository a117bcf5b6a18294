//! `stress`: judges generated cases until one fails, shrinks that case if possible, and saves it.

mod atomic_file;
mod generator;
mod progress;
mod save;
mod saved_answers;
mod statistics;

use crate::library::{Puzzle, card_pairs::CardBoard, light_out::LightBoard};
use crate::process::runner::{Runner, RunnerOptions};
use crate::report::{self, details::format_details, write_stdout};
use crate::selection::args::{StressArgs, parse_stress_args};
use crate::selection::command::{build_case_args, format_command};
use crate::selection::model::Selection;
use crate::solution::{Solution, helper::Helper};
use crate::verdict::{Verdict, hint, judge_case};
use crate::{error::JudgeResult, status::Status, workspace::Workspace};
use generator::{BoardGenerator, CaseGenerator, HelperGenerator};
use progress::{FailedCase, Outcome, Progress, print_progress_line};
use std::{ffi::OsString, sync::Mutex, thread};

/// Each worker thread runs one case at a time, which may use the whole memory limit.
const MAX_WORKER_COUNT: usize = 4;
const POISON_MESSAGE: &str = "a worker thread panicked";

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

impl StressTest<'_> {
    fn run_cases(&self, generator: impl CaseGenerator) -> JudgeResult<Status> {
        let StressTest { solution, case_count, seed, .. } = self;
        let title = &solution.title;
        write_stdout(&format!("{title}: random cases 1 to {case_count}, seed {seed}\n"))?;
        // No worker starts until every runner exists, since an error here could not stop one.
        let runners: Vec<Runner> = (0..self.worker_count)
            .map(|index| solution.spawn_runner(&format!("worker{index}"), RunnerOptions::default()))
            .collect::<JudgeResult<_>>()?;
        let progress = Mutex::new(Progress::new(*case_count));
        thread::scope(|scope| {
            for runner in runners {
                let generator = generator.clone();
                scope.spawn(|| self.run_worker(runner, generator, &progress));
            }
        });
        print_progress_line("");
        match progress.into_inner().expect(POISON_MESSAGE).into_outcome(solution)? {
            Outcome::Passed(statistics) => {
                write_stdout(&format!("{statistics}\n{case_count} passed, 0 failed\n"))?;
                Ok(Status::Passed)
            }
            Outcome::Failed(failed) => {
                self.report_failure(&generator, *failed)?;
                Ok(Status::Failed)
            }
        }
    }

    /// A case after a failure is not judged. It only shows whether a helper's output is blank.
    fn run_worker(
        &self,
        mut runner: Runner,
        mut generator: impl CaseGenerator,
        progress: &Mutex<Progress>,
    ) {
        let lock_progress = || progress.lock().expect(POISON_MESSAGE);
        let mut run_case = |case_number: u64| -> JudgeResult<()> {
            let generated = generator.generate_case(case_number, &mut runner)?;
            let result = if lock_progress().has_failure(case_number) {
                None
            } else {
                Some(judge_case(&mut runner, self.solution, &generated.case)?)
            };
            lock_progress().record_case(case_number, generated, result);
            Ok(())
        };
        // A `while let` would hold the lock during the case.
        loop {
            let Some(case_number) = lock_progress().claim_case() else { return };
            if let Err(message) = run_case(case_number) {
                lock_progress().record_error(case_number, message);
            }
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
        let hint = hint::rerun_for_hint(solution, &case.input, &result.run, &result.run.stderr);
        write_stdout(&hint)?;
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
