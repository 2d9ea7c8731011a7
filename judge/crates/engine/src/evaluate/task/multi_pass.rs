//! A task of several passes: the helper writes the input on which the solution is run next.

use std::fs;

use base::error::{Context, Result};
use model::{Usage, Verdict};

use crate::evaluate::case::CaseOnDisk;
use crate::evaluate::judgement::{JudgedRun, Judgement};
use crate::evaluate::setup::JudgingSetup;
use crate::evaluate::staging::written_file;
use crate::evaluate::worker::Worker;

/// A helper that accepts an output writes this file in its folder to ask for another pass.
const NEXT_INPUT: &str = "nextpass.in";

/// The last pass gives the verdict, and the costliest gives the time and the memory.
pub fn run(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    run_pass: impl Fn(&mut Worker<'_>, JudgingSetup<'_>, &CaseOnDisk) -> Result<Option<JudgedRun>>,
) -> Result<Option<JudgedRun>> {
    let limit = setup.problem.pass_limit;
    let request = worker.prepare_helper_folder(false)?.join(NEXT_INPUT);
    let mut case = case.clone();
    let mut worst = Usage::default();
    let mut pass = 1;
    loop {
        let setup = JudgingSetup { is_later_pass: pass > 1, ..setup };
        let Some(mut run) = run_pass(worker, setup, &case)? else { return Ok(None) };
        let verdict = run.judgement.verdict;
        worst = worst.max(run.finished.usage);
        run.finished.usage = worst;
        let wants_another = request.exists();
        let fault = match verdict {
            Verdict::Accepted if !wants_another => return Ok(Some(run)),
            Verdict::Accepted if pass < limit => None,
            Verdict::Accepted => Some(format!("asked for more than {limit} passes")),
            Verdict::WrongAnswer if wants_another => {
                Some("rejected the output, and yet asked for another pass".to_owned())
            }
            _ => {
                run.judgement.message.insert_str(0, &format!("in pass {pass}: "));
                return Ok(Some(run));
            }
        };
        if let Some(fault) = fault {
            let judgement = Judgement::new(Verdict::JudgeError, format!("the validator {fault}"));
            return Ok(Some(JudgedRun { judgement, ..run }));
        }

        case.input = worker.staging.pass_input_path(written_file(&request))?;
        fs::remove_file(&request).doing_to("remove", &request)?;
        pass += 1;
    }
}
