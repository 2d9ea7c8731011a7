//! The checker on random right answers: in every allowed form, and damaged.

use crate::check;
use crate::checking::Rejection::{self, Undecided, Wrong};
use crate::layout::{Layout, Link, Plan};
use crate::random::Random;

const EXAMPLE: &str = "3\n3\n1.2\n...\n..1\n";
const EXAMPLE_LINKS: &str = "0 0 2 0 1\n2 0 2 2 1\n";

/// Calls `test` on many solved puzzles.
fn for_solutions(mut test: impl FnMut(&str, Vec<Link>, &mut Random)) {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let (width, height) = (random.within(3..=12), random.within(3..=12));
        let plan = Plan { width, height, islands: 16, roots: 1, crossings: false };
        let layout = Layout::grow(&plan, &mut random);
        let (input, mut links) = (layout.input(), layout.links);
        random.shuffle(&mut links);
        test(&input, links, &mut random);
    }
}

fn text(links: &[Link]) -> String {
    let line = |&Link { from: (x1, y1), to: (x2, y2), amount }: &Link| {
        format!("{x1} {y1} {x2} {y2} {amount}\n")
    };
    links.iter().map(line).collect()
}

fn judge(input: &str, output: &str) -> Result<(), Rejection> {
    check(input, output.as_bytes(), b"")
}

fn wrong(reason: impl Into<String>) -> Result<(), Rejection> {
    Err(Wrong(reason.into()))
}

#[test]
fn a_solution_is_accepted_in_any_order_direction_and_spacing() {
    for_solutions(|input, links, random| {
        assert_eq!(judge(input, &text(&links)), Ok(()));
        let mut singles = Vec::new();
        for Link { from, to, amount } in links {
            for _ in 0..amount {
                let (from, to) = if random.one_in(2) { (from, to) } else { (to, from) };
                singles.push(Link { from, to, amount: 1 });
            }
        }
        random.shuffle(&mut singles);
        let loose = text(&singles).replace(' ', " \t").replace('\n', " \r\n\r\n");
        assert_eq!(judge(input, loose.trim_end()), Ok(()));
    });
}

#[test]
fn a_solution_need_not_be_the_one_in_the_answer_file() {
    let output = b"0 0 1 0 2\n0 1 1 1 2\n0 0 0 1 1\n1 0 1 1 1\n";
    let answer = b"0 0 1 0 1\n0 1 1 1 1\n0 0 0 1 2\n1 0 1 1 2\n";
    assert_eq!(check("2\n2\n33\n33\n", output, answer), Ok(()));
}

#[test]
fn a_missing_link_or_a_changed_amount_names_the_first_island_that_is_off() {
    for_solutions(|input, mut links, random| {
        let Link { from, to, amount } = links.pop().unwrap();
        let (y, x) = (from.1, from.0).min((to.1, to.0));
        let digit = usize::from(input.lines().nth(2 + y).unwrap().as_bytes()[x] - b'0');
        let mut count = digit - amount;
        if random.one_in(2) {
            links.push(Link { from, to, amount: 3 - amount });
            count += 3 - amount;
        }
        let reason = format!("the island at ({x},{y}) has {count} link(s), not {digit}");
        assert_eq!(judge(input, &text(&links)), wrong(reason));
    });
}

#[test]
fn a_third_link_is_rejected_whichever_way_it_runs() {
    for_solutions(|input, mut links, _| {
        let Link { from, to, amount } = links[0];
        links.push(Link { from: to, to: from, amount: 3 - amount });
        let ((x1, y1), (x2, y2), line) = (from.min(to), from.max(to), links.len());
        let reason =
            format!("line {line}: ({x1},{y1})-({x2},{y2}) now has 3 links, and the most is 2");
        assert_eq!(judge(input, &text(&links)), wrong(reason));
    });
}

#[test]
fn any_change_to_one_word_is_rejected() {
    let others = ["", "0", "1", "2", "3", "7", "-1", "+1", "1.0", "1 1", "18446744073709551617"];
    for_solutions(|input, links, random| {
        let right = text(&links).replace('\n', " \n ");
        for other in others {
            let mut words: Vec<&str> = right.split(' ').collect();
            let index = 6 * random.below(links.len()) + random.below(5);
            if std::mem::replace(&mut words[index], other) != other {
                let output = words.join(" ");
                assert!(matches!(judge(input, &output), Err(Wrong(_))), "{input}{output}");
            }
        }
    });
}

#[test]
fn binary_garbage_is_rejected_in_one_printable_line() {
    for_solutions(|input, links, random| {
        let mut output = text(&links).into_bytes();
        let at = random.below(output.len());
        output.splice(at..at, (0..40).map(|_| random.below(256) as u8));
        let Err(Wrong(reason)) = check(input, &output, b"") else { panic!("{output:?}") };
        assert!(reason.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{reason:?}");
    });
}

#[test]
fn a_bad_line_is_named_with_its_fault() {
    for (line, reason) in [
        ("2", "`x1 y1 x2 y2 amount` takes 5 words, not 1"),
        ("0 0 2 0 1 2 0 2 1 1", "`x1 y1 x2 y2 amount` takes 5 words, not 10"),
        ("-1 0 2 0 1", "x1 must be from 0 to 3, not `-1`"),
        ("0 0 0 2 1", "y2 must be from 0 to 1, not `2`"),
        ("0 0 2 0 0", "amount must be from 1 to 2, not `0`"),
        ("0 0 2 0 3", "amount must be from 1 to 2, not `3`"),
        ("0 0 1 0 1", "there is no island at (1,0)"),
        ("2 0 2 0 1", "link (2,0)-(2,0) joins an island to itself"),
        ("3 0 2 1 1", "link (2,1)-(3,0) follows neither a row nor a column"),
        ("0 0 3 0 1", "link (0,0)-(3,0) passes over the island at (2,0)"),
    ] {
        let verdict = judge("4\n2\n1.31\n..1.\n", &format!("\n{line}\n"));
        assert_eq!(verdict, wrong(format!("line 2: {reason}")));
    }
}

#[test]
fn links_that_cross_are_rejected_though_all_else_holds() {
    let output = "1 0 2 0 1\n2 0 2 1 1\n2 1 0 1 1\n1 0 1 2 1\n";
    let verdict = judge("3\n3\n.22\n1.2\n.1.\n", output);
    assert_eq!(verdict, wrong("links (0,1)-(2,1) and (1,0)-(1,2) cross"));
}

#[test]
fn two_solutions_one_above_the_other_are_not_connected() {
    for_solutions(|input, mut links, _| {
        let [width, height, rows] = input.splitn(3, '\n').collect::<Vec<_>>()[..] else {
            panic!("{input}")
        };
        let height: usize = height.parse().unwrap();
        let (y, x) = links.iter().flat_map(|l| [l.from, l.to]).map(|(x, y)| (y, x)).min().unwrap();
        let lower = |(x, y)| (x, y + height);
        for Link { from, to, amount } in links.clone() {
            links.push(Link { from: lower(from), to: lower(to), amount });
        }
        let doubled = format!("{width}\n{}\n{rows}{rows}", 2 * height);
        let reason = format!("no path of links joins ({x},{y}) to ({x},{})", y + height);
        assert_eq!(judge(&doubled, &text(&links)), wrong(reason));
    });
}

#[test]
fn minus_one_is_judged_by_the_answer_file() {
    assert_eq!(check("1\n1\n1\n", b" -1\r\n", b"-1"), Ok(()));
    assert!(matches!(check("1\n1\n1\n", b"-1 -1", b"-1"), Err(Wrong(_))));
    assert!(matches!(check("1\n1\n1\n", b"", b"-1"), Err(Wrong(_))));
    let verdict = check(EXAMPLE, b"-1", EXAMPLE_LINKS.as_bytes());
    assert_eq!(verdict, wrong("the output says -1, but there is a solution"));
}

#[test]
fn a_board_without_islands_takes_no_links() {
    assert_eq!(judge("1\n1\n.\n", ""), Ok(()));
    assert_eq!(judge("1\n1\n.\n", "-1"), wrong("the output says -1, but there is a solution"));
}

#[test]
fn a_fault_in_the_case_is_not_blamed_on_the_solution() {
    let ask = "the output says -1, which takes an answer file to judge: add one to this case";
    let bad_answer = "the answer file is wrong: the island at (2,0) has 1 link(s), not 2";
    for (input, output, answer, reason) in [
        (EXAMPLE, "-1", "", ask),
        (EXAMPLE, "-1", "0 0 2 0 1", bad_answer),
        (EXAMPLE, EXAMPLE_LINKS, "-1", "the answer file says -1, but the output is a solution"),
        ("3\n3\n", "-1", "-1", "invalid input: the input ends before a row"),
    ] {
        let verdict = check(input, output.as_bytes(), answer.as_bytes());
        assert_eq!(verdict, Err(Undecided(reason.into())));
    }
}
