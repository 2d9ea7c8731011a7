//! Grades the groups of each solution that has been judged, and checks the demands on it.

use std::collections::HashMap;

use model::{Grade, ProblemResult, Role};

use super::prepare::BuiltProblem;
use crate::evaluate::{Worker, ask_grader};

pub fn grade(worker: &mut Worker<'_>, problem: &BuiltProblem, result: &mut ProblemResult) {
    // Many solutions do equally well in a group, and a grader takes a while to start.
    let mut answers = HashMap::new();
    let mut grader = |arguments: &[String], members: &[Grade]| {
        let grader = problem.helpers.get(Role::Grader).ok_or("the problem has no grader")?;
        let answer = answers.entry(format!("{:?}", (arguments, members)));
        answer.or_insert_with(|| ask_grader(worker, grader, arguments, members)).clone()
    };
    let plan = &problem.plan;
    for solution in result.solutions.iter_mut().filter(|it| !it.cases.is_empty()) {
        let grades: HashMap<&str, Grade> =
            solution.cases.iter().map(|case| (case.name.as_str(), case.grade())).collect();
        solution.groups = plan.cases.grade(&|case| grades[case.name.as_str()], &mut grader);

        let declared = plan.solutions.iter().filter(|it| it.source.path == solution.path);
        let demands = declared.flat_map(|it| &it.demands);
        let unmet = demands.filter(|demand| !solution.meets(demand, plan.problem.goal));
        solution.unmet = unmet.cloned().collect();
    }
}
