//! Right answers from an exhaustive search, whole and damaged.

#[path = "exhaustive.rs"]
mod exhaustive;
#[path = "../common/random.rs"]
mod random;
#[path = "scatter.rs"]
mod scatter;

use crate::check;
use crate::checking::Rejection::{self, Undecided, Wrong};
use crate::input;
use crate::puzzle::Puzzle;
use random::Random;

const EXAMPLE: &str = "3 4\nA A C .\nA B C .\nB B . .\nB\n0 1\n";
const EXAMPLE_OUTPUT: &str = "2\nC (0,2) (1,3)\nB (1,0) (0,1)\n";

fn verdict(input: &str, output: impl AsRef<[u8]>, answer: impl ToString) -> Result<(), Rejection> {
    check(input, output.as_ref(), answer.to_string().as_bytes())
}

fn wrong(reason: impl Into<String>) -> Result<(), Rejection> {
    Err(Wrong(reason.into()))
}

fn text(moves: &[String]) -> String {
    format!("{}\n{}\n", moves.len(), moves.join("\n"))
}

/// Random inputs that take at least one move, each with a shortest solution.
fn solved() -> Vec<(String, Vec<String>)> {
    let mut random = Random::new(1);
    let solve = |input: String| {
        let puzzle = input::from_text(&input, Puzzle::read).unwrap();
        Some((input, exhaustive::shortest_solution(&puzzle).filter(|moves| !moves.is_empty())?))
    };
    std::iter::repeat_with(|| scatter::random_input(&mut random, 4))
        .filter_map(solve)
        .take(40)
        .collect()
}

fn reversed(line: &str) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    [words[0], words[2], words[1]].join(" ")
}

#[test]
fn a_shortest_solution_is_accepted_with_any_white_space_and_either_form_of_answer() {
    for (input, moves) in solved() {
        assert_eq!(verdict(&input, text(&moves), text(&moves)), Ok(()));
        for space in [" ", "\r\n", " \t\n\n"] {
            assert_eq!(verdict(&input, text(&moves).replace('\n', space), moves.len()), Ok(()));
        }
    }
}

#[test]
fn a_solution_other_than_the_answers_is_accepted() {
    let input = "2 2\nA B\n. .\nA\n0 1\n";
    let (one, other) = ("2 B (0,1) (1,1) A (0,0) (0,1)", "2 B (0,1) (1,0) A (0,0) (0,1)");
    assert_eq!(verdict(input, one, other), Ok(()));
}

#[test]
fn a_block_slides_round_corners_but_not_between_diagonal_neighbours() {
    assert_eq!(verdict("3 2\nA .\nB .\n. .\nA\n2 0\n", "1 A (0,0) (2,0)", 1), Ok(()));
    let reason = "move 1: `A` has no way from (0,0) to (1,1)";
    assert_eq!(verdict("2 2\nA B\nC .\nA\n1 1\n", "1 A (0,0) (1,1)", 1), wrong(reason));
}

#[test]
fn no_moves_and_minus_one_are_accepted_only_where_they_are_right() {
    assert_eq!(verdict("1 1\nA\nA\n0 0\n", "0", 0), Ok(()));
    assert_eq!(verdict("1 2\nA B\nA\n0 1\n", "-1", -1), Ok(()));
    assert_eq!(verdict(EXAMPLE, "0", 2), wrong("the target ends at (1,0), not at (0,1)"));
    let reason = "the output is -1, but there is a solution of 2 move(s)";
    assert_eq!(verdict(EXAMPLE, "-1", 2), wrong(reason));
}

#[test]
fn a_detour_is_rejected_for_its_length() {
    for (input, moves) in solved() {
        let (count, longer) =
            (moves.len(), [&[moves[0].clone(), reversed(&moves[0])], &moves[..]].concat());
        let reason = format!("the output takes {} move(s), but {count} would do", count + 2);
        assert_eq!(verdict(&input, text(&longer), count), wrong(reason));
    }
}

#[test]
fn a_solution_that_beats_the_answer_is_the_answers_fault() {
    for (input, moves) in solved() {
        for said in [moves.len() as isize + 1, -1] {
            let reason =
                format!("the answer file says {said}, but {} move(s) will do", moves.len());
            assert_eq!(verdict(&input, text(&moves), said), Err(Undecided(reason)));
        }
    }
}

#[test]
fn a_move_left_out_repeated_or_reversed_is_the_solutions_fault() {
    for (input, moves) in solved() {
        for place in 0..moves.len() {
            let mut damaged = moves.clone();
            let line = damaged.remove(place);
            assert!(matches!(verdict(&input, text(&damaged), moves.len()), Err(Wrong(_))));

            let words: Vec<&str> = line.split(' ').collect();
            let (name, from, to) = (words[0], words[1], words[2]);
            damaged.insert(place, reversed(&line));
            let reason = format!("move {}: `{name}` is at {from}, not at {to}", place + 1);
            assert_eq!(verdict(&input, text(&damaged), moves.len()), wrong(reason));

            damaged.splice(place..=place, [line.clone(), line.clone()]);
            let reason = format!("move {}: `{name}` is at {to}, not at {from}", place + 2);
            assert_eq!(verdict(&input, text(&damaged), moves.len()), wrong(reason));
        }
    }
}

#[test]
fn huge_numbers_and_binary_garbage_are_wrong_wherever_they_stand() {
    let mut random = Random::new(2);
    for (input, moves) in solved() {
        let output = text(&moves);
        let words: Vec<&[u8]> = crate::tokens(output.as_bytes()).collect();
        let noise: Vec<u8> = (0..40).map(|_| random.below(256) as u8).collect();
        for garbage in [&noise[..], b"", b"4294967295", b"(18446744073709551615,0)", b"(-1,0)"] {
            for place in 0..words.len() {
                let mut damaged = words.clone();
                damaged[place] = garbage;
                assert!(matches!(verdict(&input, damaged.join(&b' '), moves.len()), Err(Wrong(_))));
            }
        }
    }
}

#[test]
fn each_fault_has_its_own_reason() {
    for (output, reason) in [
        ("", "the output must start with the number of moves or -1, but is empty"),
        ("-2", "the output must start with the number of moves or -1, not `-2`"),
        ("-1 0", "`0` follows the answer"),
        ("2 C (0,2) (1,3) B (1,0)", "the output stops after 1 of its 2 moves"),
        ("2 C (0,2) (1,3) B (1,0) (0,1) C", "`C` follows the answer"),
        ("1 . (0,3) (1,3)", "move 1: no block is called `.`"),
        ("1 C (0,2) (0,3,0)", "move 1: `(0,3,0)` is not a (row,column) on the board"),
        ("1 C (0,2) (0,2)", "move 1: `C` stays at (0,2)"),
        ("1 C (0,2) (2,2)", "move 1: `C` at (2,2) would stick out of the board"),
        ("1 B (1,0) (0,1)", "move 1: `B` at (0,1) would overlap `C`"),
    ] {
        assert_eq!(verdict(EXAMPLE, output, 2), wrong(reason));
    }
}

#[test]
fn a_broken_input_or_answer_is_not_the_fault_of_the_solution() {
    for (input, answer, reason) in [
        ("", "2", "invalid input: the input ends before `m n`"),
        (EXAMPLE, "", "the answer file must start with the number of moves or -1, but is empty"),
        (EXAMPLE, "k", "the answer file must start with the number of moves or -1, not `k`"),
    ] {
        assert_eq!(verdict(input, EXAMPLE_OUTPUT, answer), Err(Undecided(reason.into())));
    }
}
