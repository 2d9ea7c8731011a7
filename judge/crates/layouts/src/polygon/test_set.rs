//! Loads a Polygon package's tests. Those that it does not hold are described, to be generated.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::Result;
use base::escape;
use base::paths::{display_path, is_file_name};
use base::text::counted;
use model::{
    Case, CaseData, CasePoints, Generation, Grading, Group, Member, Rules, ScoreRule, Source,
};

use super::xml::Element;
use super::{grader, programs};
use crate::cases::search::MAX_CASES;
use crate::config::Workspace;

pub struct TestSet<'a> {
    pub workspace: &'a Workspace,
    pub problem: Element<'a>,
    pub element: Element<'a>,
    pub rules: &'a Rules,
    pub validators: &'a [Source],
    /// The checker's points are a percentage of the test's.
    pub gives_percentages: bool,
}

struct Test<'a> {
    case: Case,
    group: Option<&'a str>,
    points: f64,
}

impl<'a> TestSet<'a> {
    pub fn has_points(&self) -> bool {
        let all = [self.element.all("tests/test"), self.element.all("groups/group")].concat();
        all.iter().any(|element| element.attribute("points").is_some())
    }

    /// The groups come in the order of their first tests, except that each follows those it needs.
    pub fn read(&self) -> Result<Group> {
        let elements = self.element.all("tests/test");
        if elements.is_empty() || elements.len() > MAX_CASES {
            return Err(self.element.error(format!("a test set has from 1 to {MAX_CASES} tests")));
        }
        if let Ok(count) = self.element.one("test-count")
            && count.parse::<usize>(count.text())? != elements.len()
        {
            let listed = counted(elements.len(), "test");
            return Err(count.error(format!("this count is not that of the {listed} listed")));
        }
        let tests = (1..).zip(elements).map(|(number, element)| self.test(number, element));
        let tests = tests.collect::<Result<Vec<_>>>()?;
        let has_points = self.has_points();
        let mut root = Group::default();
        let mut waiting: Vec<Group> = Vec::new();
        for test in &tests {
            match test.group {
                None if has_points => root.members.push(self.scoring(test, test.points)),
                None => root.members.push(Member::Case(test.case.clone())),
                Some(name) if waiting.iter().any(|group| group.name == name) => {}
                Some(name) => waiting.push(self.group(name, &tests, has_points)?),
            }
        }
        while !waiting.is_empty() {
            let is_waiting = |name: &String| waiting.iter().any(|group| group.name == *name);
            let ready =
                waiting.iter().position(|it| !it.grading.required_groups.iter().any(is_waiting));
            let ready =
                ready.ok_or_else(|| self.element.error("its groups depend on each other"))?;
            root.members.push(Member::Group(waiting.remove(ready)));
        }
        if has_points {
            let loose = tests.iter().filter(|test| test.group.is_none()).map(|test| test.points);
            let of_groups = root.subgroups().filter_map(|it| it.grading.range.as_ref());
            let most = loose.chain(of_groups.map(|range| *range.end())).sum();
            root.grading = Grading { range: Some(0.0..=most), ..Grading::scoring(ScoreRule::Sum) };
        }
        Ok(root)
    }

    fn group(&self, name: &str, tests: &[Test<'_>], has_points: bool) -> Result<Group> {
        let own = tests.iter().filter(|test| test.group == Some(name));
        let mut declared = self.element.all("groups/group").into_iter();
        let declared = declared.find(|group| group.attribute("name") == Some(name));
        let is_whole =
            declared.is_some_and(|it| it.attribute("points-policy") == Some("complete-group"));
        let cases = own.clone().map(|test| test.case.clone());
        let mut group = Group { name: name.to_owned(), ..Group::of_cases(cases) };
        if !has_points {
            return Ok(group);
        }
        let most = match declared.filter(|_| is_whole).map(points_of).transpose()?.flatten() {
            Some(stated) => stated,
            None => own.clone().map(|test| test.points).sum(),
        };
        let rule = if !is_whole {
            group.members = own.map(|test| self.scoring(test, test.points)).collect();
            ScoreRule::Sum
        } else if self.gives_percentages {
            group.members = own.map(|test| self.scoring(test, most)).collect();
            ScoreRule::Min
        } else {
            ScoreRule::AllOrNothing(most)
        };
        let needed = declared.into_iter().flat_map(|it| it.all("dependencies/dependency"));
        group.grading = Grading {
            range: Some(0.0..=most),
            required_groups: needed.filter_map(|it| Some(it.attribute("group")?.into())).collect(),
            ..Grading::scoring(rule)
        };
        Ok(group)
    }

    /// The case of `test`, which scores at most `most`.
    fn scoring(&self, test: &Test<'_>, most: f64) -> Member {
        let mut case = test.case.clone();
        Arc::make_mut(&mut case.rules).points = if self.gives_percentages {
            CasePoints::PercentOf(most)
        } else {
            CasePoints::UpTo(most)
        };
        Member::Case(case)
    }

    fn test(&self, number: usize, element: Element<'a>) -> Result<Test<'a>> {
        let input_path = self.path_of("input-path-pattern", number)?;
        let answer_path = self.path_of("answer-path-pattern", number)?;
        let input = match element.attribute("cmd") {
            _ if input_path.is_file() => CaseData::File(input_path),
            Some(command) => self.generated_input(element, command)?,
            None => return Err(element.error(format!("{} is missing", display_path(&input_path)))),
        };
        let answer = if answer_path.is_file() {
            CaseData::File(answer_path)
        } else {
            self.generated_answer()?
        };

        let group = element.attribute("group");
        if group.is_some_and(|name| escape::line(name.as_bytes()) != name) {
            return Err(element.error("the name of this test's group cannot be printed"));
        }
        let mut rules = self.rules.clone();
        if let Some(group) = group {
            let test_set = self.element.attribute("name").unwrap_or_default();
            let arguments = Vec::from(["--testset", test_set, "--group", group].map(String::from));
            let each = self.validators.iter().map(|it| (it.path.clone(), arguments.clone()));
            rules.validator_arguments = each.collect();
        }
        let case = Case {
            name: format!("{number:02}"),
            input,
            answer: Some(answer),
            rules: Arc::new(rules),
        };
        Ok(Test { case, group, points: points_of(element)?.unwrap_or(0.0) })
    }

    /// A pattern is a path with `%d` or `%02d` where the test's number goes.
    fn path_of(&self, pattern: &str, number: usize) -> Result<PathBuf> {
        let element = self.element.one(pattern)?;
        let parts = element.text().split_once('%').and_then(|(before, rest)| {
            let (width, after) = rest.split_once('d')?;
            Some((before, usize::from(format!("0{width}").parse::<u8>().ok()?), after))
        });
        let (before, width, after) =
            parts.ok_or_else(|| element.error("this pattern has no `%02d`"))?;
        element.file_at(&format!("{before}{number:0width$}{after}"))
    }

    fn generated_input(&self, test: Element<'_>, command: &str) -> Result<CaseData> {
        if command.contains(['"', '\'', '|', '<', '>']) {
            return Err(test.unsupported("this test's command needs a shell"));
        }
        let mut words = command.split_whitespace();
        let name = words.next().unwrap_or_default();
        let is_named = |executable: &Element<'_>| {
            let path = executable.one("source").ok().and_then(|source| source.attribute("path"));
            path.and_then(|path| Path::new(path).file_stem()).is_some_and(|stem| stem == name)
        };
        let executable =
            self.problem.all("files/executables/executable").into_iter().find(is_named);
        let executable =
            executable.ok_or_else(|| test.error(format!("no generator is called `{name}`")))?;
        let output_file = test.attribute("from-file");
        if output_file.is_some_and(|name| !is_file_name(name)) {
            return Err(test.error("`from-file` is not a file's name"));
        }
        Ok(CaseData::Generated(Arc::new(Generation {
            program: programs::load(self.workspace, executable)?,
            arguments: words.map(Into::into).collect(),
            output_file: output_file.map(Into::into),
            sha256: None,
        })))
    }

    fn generated_answer(&self) -> Result<CaseData> {
        let mut solutions = self.problem.all("assets/solutions/solution").into_iter();
        let main = solutions.find(|solution| solution.attribute("tag") == Some("main"));
        let main = main
            .ok_or_else(|| self.element.error("answers are missing, and so is a main solution"))?;
        let program = grader::linked(self.problem, programs::load(self.workspace, main)?)?;
        let generation =
            Generation { program, arguments: Vec::new(), output_file: None, sha256: None };
        Ok(CaseData::Generated(Arc::new(generation)))
    }
}

fn points_of(element: Element<'_>) -> Result<Option<f64>> {
    let Some(text) = element.attribute("points") else { return Ok(None) };
    match element.parse(text)? {
        points @ 0.0..f64::INFINITY => Ok(Some(points)),
        _ => Err(element.error("points cannot be negative or infinite")),
    }
}
