//! Puts a problem's cases on disk. Data that it only describes is generated, and kept in the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use base::error::{Context, Error, Result};
use base::threads::{self, lock};
use model::{
    Bytes, Case, CaseData, Event, Generation, Limits, Problem, Reporter, Role, Source, Stage,
};
use runner::Pool;

use crate::context::Engine;
use crate::evaluate::{self, BuiltHelpers, Captured, CaseOnDisk, JudgingSetup, Runnable, Worker};
use crate::programs::{self, ProgramList};
use crate::toolchain::{Cache, key_of};

const LARGEST_GENERATED_FILE: Bytes = Bytes::mib(512);

pub fn put_on_disk(
    engine: &Engine<'_>,
    problem: &Problem,
    cases: &[&Case],
    reporter: &mut dyn Reporter,
) -> Result<Vec<CaseOnDisk>> {
    let sources = generating_programs(cases);
    if sources.is_empty() {
        return cases.iter().map(|case| stored(case, engine.cache)).collect();
    }
    let helpers = [sources, problem.judging_helpers()].concat();
    let limits = Limits { output: LARGEST_GENERATED_FILE, ..problem.limits };
    let list = ProgramList { helpers, limits, ..ProgramList::default() };
    let helpers = programs::build_all(engine, &[list], reporter)?.remove(0)?.helpers;
    let pool = Pool::new(engine.options.jobs, engine.options.confinement())?;
    let generator = Generator { engine, problem, helpers };

    reporter.emit(Event::StageStarted { stage: Stage::Generating, steps: cases.len() })?;
    let done = Mutex::new((vec![None; cases.len()], reporter));
    threads::run_in_parallel(cases.len(), engine.options.jobs, |queue| {
        let mut worker = Worker::new(&pool, engine.cache.scratch()?)?;
        while let Some(index) = queue.take() {
            let case = generator.complete(&mut worker, cases[index])?;
            let (on_disk, reporter) = &mut *lock(&done);
            on_disk[index] = Some(case);
            reporter.emit(Event::StepFinished)?;
        }
        Ok(())
    })?;
    Ok(lock(&done).0.drain(..).flatten().collect())
}

/// Each program that generates some input or answer of `cases`, once.
pub fn generating_programs(cases: &[&Case]) -> Vec<(Role, Source)> {
    let mut programs: Vec<(Role, Source)> = Vec::new();
    for case in cases {
        for (role, data) in
            [(Role::Generator, Some(&case.input)), (Role::Brute, case.answer.as_ref())]
        {
            if let Some(generation) = data.and_then(CaseData::generation)
                && !programs.iter().any(|it| it.0 == role && it.1.path == generation.program.path)
            {
                programs.push((role, generation.program.clone()));
            }
        }
    }
    programs
}

/// The files of the data that needs no generating. The path of any other data is empty.
fn stored(case: &Case, cache: &Cache) -> Result<CaseOnDisk> {
    let file_of = |data: &CaseData| match data {
        CaseData::File(path) => Ok(path.clone()),
        CaseData::Inline(text) => {
            let path = cache.scratch()?.new_path();
            fs::write(&path, text.as_bytes()).doing_to("write", &path).map(|()| path)
        }
        CaseData::Generated(_) => Ok(PathBuf::new()),
    };
    Ok(CaseOnDisk {
        name: case.name.clone(),
        input: file_of(&case.input)?,
        answer: case.answer.as_ref().map(file_of).transpose()?,
        rules: Arc::clone(&case.rules),
    })
}

struct Generator<'a> {
    engine: &'a Engine<'a>,
    problem: &'a Problem,
    helpers: BuiltHelpers,
}

impl Generator<'_> {
    /// A case's generated files share one folder in the cache, since each folder in use holds a
    /// descriptor.
    fn complete(&self, worker: &mut Worker<'_>, case: &Case) -> Result<CaseOnDisk> {
        let cache = self.engine.cache;
        let mut on_disk = stored(case, cache)?;
        let input = self.step(Role::Generator, Some(&case.input));
        let answer = self.step(Role::Brute, case.answer.as_ref());
        if input.is_none() && answer.is_none() {
            return Ok(on_disk);
        }
        let steps = [input, answer].map(|step| {
            step.map(|(program, it)| {
                (program.program.identity(), &it.arguments, &it.output_file, &it.sha256)
            })
        });
        let given_input = match input {
            Some(_) => None,
            None => Some(
                *blake3::hash(&fs::read(&on_disk.input).doing_to("read", &on_disk.input)?)
                    .as_bytes(),
            ),
        };
        let interactor = self.helpers.get(Role::Interactor).map(|it| it.program.identity());
        let io = format!("{:?}", self.problem.io);
        let key = key_of(&(&case.name, steps, given_input, interactor, io));
        let [input_name, answer_name] = ["in", "ans"].map(|it| format!("{}.{it}", case.name));

        let cancel = &|| self.engine.is_stopped();
        let entry = cache.find_or_make(&key, |folder| {
            let mut made = CaseOnDisk { answer: None, ..on_disk.clone() };
            if let Some((program, generation)) = input {
                made.input = folder.join(&input_name);
                let captured =
                    evaluate::generate_as_described(worker, program, generation, cancel)?;
                save(captured, generation, &case.name, &made.input)?;
            }
            if let Some((program, generation)) = answer {
                let setup = JudgingSetup::new(self.problem, program, &self.helpers);
                let captured = evaluate::solve(worker, setup, &made, cancel)?;
                save(captured, generation, &case.name, &folder.join(&answer_name))?;
            }
            Ok(())
        })?;
        let folder = cache.hold(entry);
        if input.is_some() {
            on_disk.input = folder.join(&input_name);
        }
        if answer.is_some() {
            on_disk.answer = Some(folder.join(&answer_name));
        }
        Ok(on_disk)
    }

    /// The program that generates `data`, and how, if it is generated.
    fn step<'s>(
        &'s self,
        role: Role,
        data: Option<&'s CaseData>,
    ) -> Option<(&'s Runnable, &'s Generation)> {
        let generation = data?.generation()?;
        let program =
            self.helpers.all(role).find(|it| it.program.source() == generation.program.path);
        Some((program.expect("every generating program has been built"), generation))
    }
}

fn save(captured: Captured, generation: &Generation, case: &str, path: &Path) -> Result<()> {
    let fault =
        |what: &str| Error::at(&generation.program.path, format!("on case {case}, it {what}"));
    let data = match captured {
        Captured::Output(data) => data,
        Captured::Failed(failure) => return Err(fault(&failure.message)),
    };
    if let Some(stated) = &generation.sha256 {
        let hash = hmac_sha256::Hash::hash(&data).map(|byte| format!("{byte:02x}")).concat();
        if !hash.eq_ignore_ascii_case(stated) {
            return Err(fault("made a file whose SHA-256 is not the one that the problem states")
                .help(
                    "check that the problem is unchanged; a compiler can also make a difference",
                ));
        }
    }
    if generation.output_file.is_some() && data.is_empty() {
        return Err(fault("did not write the file that it should"));
    }
    fs::write(path, data).doing_to("write", path)
}
