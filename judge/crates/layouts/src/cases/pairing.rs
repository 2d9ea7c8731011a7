//! Pairs inputs with their answers. What could be paired in two ways is a fault, never a guess.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use base::error::Error;
use base::escape;
use base::paths::shown;
use model::CaseFiles;

use super::naming::{Confidence, NAMINGS, Naming, Reading, Role};

#[derive(Debug, Default)]
pub struct Pairing {
    /// In natural order, each with a name of its own.
    pub cases: Vec<CaseFiles>,
    /// About files that are named like a case's, and make none.
    pub faults: Vec<Error>,
    /// Files that no naming knows.
    pub others: Vec<PathBuf>,
}

/// `files` lie under `root`, which need not exist.
pub fn pair(root: &Path, mut files: Vec<PathBuf>) -> Pairing {
    let mut pairing = Pairing::default();
    for naming in NAMINGS {
        files = pairing.take_pairs(root, files, naming);
    }
    files.sort();
    files.into_iter().for_each(|file| pairing.take_single(root, file));
    pairing.tell_namesakes_apart(root);
    pairing.cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    pairing
}

impl Pairing {
    /// Returns the files for which `naming` finds no partner.
    fn take_pairs(&mut self, root: &Path, files: Vec<PathBuf>, naming: Naming) -> Vec<PathBuf> {
        let mut groups: BTreeMap<_, [Vec<(PathBuf, Reading)>; 2]> = BTreeMap::new();
        let mut rest = Vec::new();
        for file in files {
            let Some(mut reading) = naming(inside(root, &file)) else {
                rest.push(file);
                continue;
            };
            let group = groups.entry(std::mem::take(&mut reading.key)).or_default();
            group[reading.role as usize].push((file, reading));
        }
        for [inputs, answers] in groups.into_values() {
            if inputs.is_empty() || answers.is_empty() {
                rest.extend(inputs.into_iter().chain(answers).map(|(file, _)| file));
                continue;
            }
            match (only(inputs, "inputs"), only(answers, "answers")) {
                (Ok((input, name)), Ok((answer, _))) => {
                    self.cases.push(CaseFiles { name, input, answer: Some(answer) });
                }
                (Err(fault), _) | (_, Err(fault)) => self.faults.push(fault),
            }
        }
        rest
    }

    fn take_single(&mut self, root: &Path, file: PathBuf) {
        let mut readings = NAMINGS.iter().filter_map(|naming| naming(inside(root, &file)));
        let Some(reading) = readings.find(|reading| reading.confidence == Confidence::Sure) else {
            return self.others.push(file);
        };
        let name = escape::line(&reading.name);
        match reading.role {
            Role::Input => self.cases.push(CaseFiles { name, input: file, answer: None }),
            Role::Answer => {
                let help = match NAMINGS[0](inside(root, &file)) {
                    Some(_) => format!("add {}.in, or remove the answer", shown(&root.join(name))),
                    None => "add its input, named in the same way, or remove the answer".into(),
                };
                self.faults.push(Error::at(&file, "an answer with no input").help(help));
            }
        }
    }

    /// `1.in` keeps the name `1`, and an `input1.txt` beside it goes by its whole path.
    fn tell_namesakes_apart(&mut self, root: &Path) {
        let mut uses: HashMap<String, usize> = HashMap::new();
        self.cases.iter().for_each(|case| *uses.entry(case.name.clone()).or_default() += 1);
        if uses.len() == self.cases.len() {
            return;
        }
        let mut inputs: HashMap<String, PathBuf> = HashMap::new();
        self.cases.retain_mut(|case| {
            let path = inside(root, &case.input);
            if uses[&case.name] > 1 {
                case.name = escape::line(&NAMINGS[0](path).map_or(path.into(), |plain| plain.name));
            }
            let namesake = inputs.insert(case.name.clone(), case.input.clone());
            self.faults.extend(namesake.as_ref().map(|other| both(other, &case.input, "inputs")));
            namesake.is_none()
        });
    }
}

fn inside<'a>(root: &Path, file: &'a Path) -> &'a [u8] {
    file.strip_prefix(root).unwrap_or(file).as_os_str().as_encoded_bytes()
}

/// The one file that has a role in a case, and the name that it gives the case.
fn only(mut files: Vec<(PathBuf, Reading)>, role: &str) -> Result<(PathBuf, String), Error> {
    files.sort_by(|a, b| a.0.cmp(&b.0));
    if let [first, second, ..] = &files[..] {
        return Err(both(&first.0, &second.0, role));
    }
    let (file, reading) = files.remove(0);
    if reading.confidence == Confidence::Contradicted {
        let fault = "its folder and its extension disagree on whether it is an input or an answer";
        return Err(Error::at(&file, fault).help("rename the file or the folder"));
    }
    Ok((file, escape::line(&reading.name)))
}

fn both(first: &Path, second: &Path, role: &str) -> Error {
    Error::new(format!("{} and {} are both {role} of one case", shown(first), shown(second)))
        .help("remove one of them")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(files: &str) -> Pairing {
        pair(Path::new(""), files.split(' ').map(PathBuf::from).collect())
    }

    /// Each case as `NAME=INPUT+ANSWER`.
    fn cases(files: &str) -> String {
        let pairing = paired(files);
        assert_eq!(pairing.faults, [], "{files}");
        let cases = pairing.cases.iter().map(|CaseFiles { name, input, answer }| {
            format!("{name}={}+{}", input.display(), answer.clone().unwrap_or_default().display())
        });
        cases.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_usual_naming_gives_a_case() {
        for (name, input, answer) in [
            ("1", "1.in", "1.ans"),
            ("1", "input1.txt", "output1.txt"),
            ("1", "Input_1.TXT", "Expected_Output_1.TXT"),
            ("1", "in1", "ans1"),
            ("1", "input1.in", "output1.out"),
            ("1", "1.input", "1.output"),
            ("ts1", "ts1_input.txt", "ts1_output.txt"),
            ("sum-1a", "sum.in.1a", "sum.out.1a"),
            ("large", "input-large.txt", "output-large.txt"),
            ("7", "7/input.txt", "7/answer.txt"),
            ("a/1", "a/in/1.txt", "a/out/1.txt"),
            ("deep/1", "in/deep/1.in", "out/deep/1.out"),
            ("in01", "in/in01.txt", "out/in01.txt"),
            ("00", "input/input00.txt", "output/output00.txt"),
            ("tests/01", "tests/01", "tests/01.a"),
        ] {
            assert_eq!(cases(&format!("{answer} {input}")), format!("{name}={input}+{answer}"));
        }
    }

    #[test]
    fn folders_that_only_happen_to_be_called_in_and_out_keep_their_own_pairs() {
        let found = cases("in/1.in in/1.out out/1.in out/1.out");
        assert_eq!(found, "in/1=in/1.in+in/1.out out/1=out/1.in+out/1.out");
    }

    #[test]
    fn names_that_only_happen_to_say_in_and_out_are_paired_by_their_folders() {
        let found = cases("in/a_in in/a_out out/a_in out/a_out");
        assert_eq!(found, "a_in=in/a_in+out/a_in a_out=in/a_out+out/a_out");
    }

    #[test]
    fn two_namings_side_by_side_lose_no_case() {
        let found = cases("1.in 1.out input1.txt output1.txt in2.in input2.in in3.txt");
        let first = "1=1.in+1.out 3=in3.txt+ in2=in2.in+";
        assert_eq!(found, format!("{first} input1.txt=input1.txt+output1.txt input2=input2.in+"));
    }

    #[test]
    fn a_near_miss_or_a_rival_is_a_fault() {
        for (files, fault) in [
            ("input1.txt output01.txt", "no input"),
            ("1.in output1.txt", "no input"),
            ("a/in/1.txt b/out/1.txt", "no input"),
            ("1_in_2 12_out", "no input"),
            ("1.in 01.a", "no input"),
            ("in1 out1 ans1", "both answers"),
            ("in/1 out/1 expected/1", "both answers"),
            ("1.in 1.in.txt", "both inputs"),
            ("in/1.in out/1.in", "disagree"),
        ] {
            let pairing = paired(files);
            assert!(pairing.faults[0].message.contains(fault), "{pairing:?}");
            assert!(pairing.cases.iter().all(|case| case.answer.is_none()), "{pairing:?}");
        }
    }

    #[test]
    fn notes_sources_and_backups_are_no_cases() {
        let files = "input-format.txt output.txt main1.txt input1.py 1.in.bak 1.in~ in1.txt~ #1.in# \
                     1.in.7z libm.a in/README.md out/README.md in/gen.py point1.txt Makefile";
        assert_eq!(paired(files).others.len(), files.split(' ').count());
    }
}
