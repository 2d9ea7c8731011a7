//! Pairs inputs with their answers. An ambiguous pairing is an error, never a guess.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use base::error::Error;
use base::escape;
use base::paths::display_path;
use model::CaseFiles;

use super::naming::{
    Confidence, Extensions, FileKind, NAMING_SCHEMES, NamingScheme, ParsedPath, by_extension,
};

#[derive(Debug, Default)]
pub struct Pairing {
    /// The cases are in natural order, and their names are unique.
    pub cases: Vec<CaseFiles>,
    /// The errors for files that are named like a case's but do not form one.
    pub faults: Vec<Error>,
    /// The files that follow no naming scheme.
    pub others: Vec<PathBuf>,
}

/// Pairs `files` by their paths under `root`. None of them has to exist.
pub fn pair(root: &Path, mut files: Vec<PathBuf>) -> Pairing {
    let mut pairing = Pairing::default();
    for extensions in [Extensions::USUAL, Extensions::ALL] {
        for scheme in NAMING_SCHEMES {
            files = pairing.add_pairs(root, files, scheme, extensions);
        }
    }
    files.sort();
    let is_dat = |case: &CaseFiles| {
        let input = &*relative_bytes(root, &case.input);
        let is_read_by = |extensions| by_extension(input, extensions).is_some();
        is_read_by(Extensions::ALL) && !is_read_by(Extensions::UNAMBIGUOUS)
    };
    let has_dat = !files.is_empty() && pairing.cases.iter().any(is_dat);
    let extensions = if has_dat { Extensions::BESIDE_DAT } else { Extensions::UNAMBIGUOUS };
    for file in files {
        pairing.add_unpaired(root, file, extensions);
    }
    pairing.make_names_unique(root);
    pairing.cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    pairing
}

/// The length of the folders that every name starts with, which tell no case from another.
pub fn shared_prefix_length(cases: &[CaseFiles]) -> usize {
    let Some(CaseFiles { name: first, .. }) = cases.first() else { return 0 };
    let ends = first.match_indices('/').map(|(slash, _)| slash + 1);
    let is_shared = |&end: &usize| cases.iter().all(|case| case.name.starts_with(&first[..end]));
    ends.take_while(is_shared).last().unwrap_or(0)
}

/// The files that have the same key under one naming scheme.
#[derive(Default)]
struct Candidates {
    inputs: Vec<(PathBuf, ParsedPath)>,
    answers: Vec<(PathBuf, ParsedPath)>,
}

impl Pairing {
    /// Adds the cases that `scheme` pairs, and returns the remaining files.
    fn add_pairs(
        &mut self,
        root: &Path,
        files: Vec<PathBuf>,
        scheme: NamingScheme,
        extensions: Extensions,
    ) -> Vec<PathBuf> {
        let mut groups: BTreeMap<Vec<u8>, Candidates> = BTreeMap::new();
        let mut rest = Vec::new();
        for file in files {
            let Some(mut parsed) = scheme(&relative_bytes(root, &file), extensions) else {
                rest.push(file);
                continue;
            };
            let group = groups.entry(std::mem::take(&mut parsed.key)).or_default();
            match parsed.kind {
                FileKind::Input => group.inputs.push((file, parsed)),
                FileKind::Answer => group.answers.push((file, parsed)),
            }
        }
        for Candidates { inputs, answers } in groups.into_values() {
            if inputs.is_empty() || answers.is_empty() {
                rest.extend(inputs.into_iter().chain(answers).map(|(file, _)| file));
                continue;
            }
            match (single_file(inputs, "inputs"), single_file(answers, "answers")) {
                (Ok((input, name)), Ok((answer, _))) => {
                    self.cases.push(CaseFiles { name, input, answer: Some(answer) });
                }
                (Err(error), _) | (_, Err(error)) => self.faults.push(error),
            }
        }
        rest
    }

    fn add_unpaired(&mut self, root: &Path, file: PathBuf, extensions: Extensions) {
        let path = &*relative_bytes(root, &file);
        let mut parses = NAMING_SCHEMES.iter().filter_map(|scheme| scheme(path, extensions));
        let Some(parsed) = parses.find(|parsed| parsed.confidence == Confidence::Certain) else {
            self.others.push(file);
            return;
        };
        let name = escape::line(&parsed.case_name);
        match parsed.kind {
            FileKind::Input => self.cases.push(CaseFiles { name, input: file, answer: None }),
            FileKind::Answer => {
                let help = match by_extension(path, Extensions::USUAL) {
                    Some(_) => {
                        format!("add {}.in, or remove the answer", display_path(&root.join(name)))
                    }
                    None => "add its input, named in the same way, or remove the answer".into(),
                };
                self.faults.push(Error::at(&file, "an answer with no input").help(help));
            }
        }
    }

    /// Renames cases that share a name: `1.in` keeps the name `1`, and an `input1.txt` beside it is
    /// named by its whole path. A name that is still shared is an error.
    fn make_names_unique(&mut self, root: &Path) {
        let mut name_counts: HashMap<String, usize> = HashMap::new();
        for case in &self.cases {
            *name_counts.entry(case.name.clone()).or_default() += 1;
        }
        if name_counts.len() == self.cases.len() {
            return;
        }
        let mut inputs: HashMap<String, PathBuf> = HashMap::new();
        self.cases.retain_mut(|case| {
            let path = &*relative_bytes(root, &case.input);
            if name_counts[&case.name] > 1 {
                let name = by_extension(path, Extensions::USUAL)
                    .map_or(path.into(), |parsed| parsed.case_name);
                case.name = escape::line(&name);
            }
            let Some(other) = inputs.insert(case.name.clone(), case.input.clone()) else {
                return true;
            };
            self.faults.push(ambiguity_error(&other, &case.input, "inputs"));
            false
        });
    }
}

fn relative_bytes<'a>(root: &Path, file: &'a Path) -> Cow<'a, [u8]> {
    base::paths::bytes_with_slashes(file.strip_prefix(root).unwrap_or(file))
}

/// Returns the only one of `files`, and the name that it gives its case. `kind` is for the error.
fn single_file(
    mut files: Vec<(PathBuf, ParsedPath)>,
    kind: &str,
) -> Result<(PathBuf, String), Error> {
    files.sort_by(|a, b| a.0.cmp(&b.0));
    if let [first, second, ..] = &files[..] {
        return Err(ambiguity_error(&first.0, &second.0, kind));
    }
    let (file, parsed) = files.remove(0);
    if parsed.confidence == Confidence::Contradicted {
        let message =
            "its folder and its extension disagree on whether it is an input or an answer";
        return Err(Error::at(&file, message).help("rename the file or the folder"));
    }
    Ok((file, escape::line(&parsed.case_name)))
}

fn ambiguity_error(first: &Path, second: &Path, kind: &str) -> Error {
    Error::new(format!(
        "{} and {} are both {kind} of one case",
        display_path(first),
        display_path(second)
    ))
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
            ("a_b-01", "input/a_b_i01.txt", "expected/a_b_e01.txt"),
            ("1", "1.in", "1.sol"),
            ("1", "1.in", "1.OK"),
            ("1", "1.dat", "1.res"),
            ("1", "1.dat", "1.ans"),
            ("a/sum", "a/sum.INP", "a/sum.OUT"),
            ("1", "in/1.inp", "out/1.exp"),
            ("1.dat", "in/1.dat", "out/1.dat"),
            ("1.dat", "input1.dat", "output1.dat"),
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
    fn a_rarer_extension_never_disturbs_a_usual_pair() {
        assert_eq!(
            cases("1.in 1.out 1.res 1.dat.bak 2.in 2.ans 2.dat"),
            "1=1.in+1.out 2=2.in+2.ans"
        );
        assert_eq!(cases("1.dat 1.ans 2.dat"), "1=1.dat+1.ans 2=2.dat+");
        assert_eq!(cases("1.inp words.dat notes.sol"), "1=1.inp+");
    }

    #[test]
    fn two_namings_side_by_side_lose_no_case() {
        let found = cases("1.in 1.out input1.txt output1.txt in2.in input2.in in3.txt");
        let first = "1=1.in+1.out 3=in3.txt+ in2=in2.in+";
        assert_eq!(found, format!("{first} input1.txt=input1.txt+output1.txt input2=input2.in+"));
    }

    #[test]
    fn an_unmatched_answer_or_an_ambiguous_pair_is_an_error() {
        for (files, error) in [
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
            assert!(pairing.faults[0].message.contains(error), "{pairing:?}");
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
