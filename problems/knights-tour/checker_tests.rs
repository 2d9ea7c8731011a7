//! Right answers from an exhaustive search, whole and damaged.

#[path = "exhaustive.rs"]
mod exhaustive;
#[path = "../common/random.rs"]
mod random;

use crate::board::{Board, JUMPS};
use crate::check;
use crate::checking::Rejection;
use random::Random;

const EXAMPLE: Board = Board { height: 3, width: 4, hole: (3, 2) };

fn verdict(board: Board, output: impl AsRef<[u8]>) -> Result<(), Rejection> {
    let Board { height, width, hole: (x, y) } = board;
    check(&format!("{height} {width}\n{x} {y}\n"), output.as_ref())
}

fn wrong(reason: impl Into<String>) -> Result<(), Rejection> {
    Err(Rejection::Wrong(reason.into()))
}

fn text(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

fn boards(max_area: usize) -> impl Iterator<Item = Board> {
    assert!(max_area <= exhaustive::MAX_AREA);
    (1..=max_area)
        .flat_map(move |height| (1..=max_area / height).map(move |width| (height, width)))
        .filter(|&size| size != (1, 1))
        .flat_map(|(height, width)| {
            (0..height * width).map(move |n| Board { height, width, hole: (n % width, n / width) })
        })
}

/// Small boards, each with the numbers of a right output.
fn tours() -> Vec<(Board, Vec<usize>)> {
    let solve = |board| {
        let ((x, y), directions) = exhaustive::find_tour(board)?;
        Some((board, [vec![x, y], directions].concat()))
    };
    boards(15).filter_map(solve).collect()
}

/// The squares that an output passes, whether or not they are on the board.
fn squares(numbers: &[usize]) -> Vec<(isize, isize)> {
    let mut squares = vec![(numbers[0] as isize, numbers[1] as isize)];
    for &direction in &numbers[2..] {
        let ((x, y), (dx, dy)) = (squares[squares.len() - 1], JUMPS[direction]);
        squares.push((x + dx, y + dy));
    }
    squares
}

#[test]
fn a_tour_is_accepted_from_either_end_and_with_any_white_space() {
    for (board, tour) in tours() {
        let (x, y) = squares(&tour).pop().unwrap();
        let mut reversed = vec![x as usize, y as usize];
        reversed.extend(tour[2..].iter().rev().map(|direction| (direction + 4) % 8));
        assert_eq!(verdict(board, text(&reversed)), Ok(()));
        for space in [" ", "\n", "\r\n", " \t "] {
            assert_eq!(verdict(board, text(&tour).replace(' ', space) + space), Ok(()));
        }
    }
}

#[test]
fn minus_one_is_accepted_exactly_where_the_search_finds_no_tour() {
    // The two largest exceptions to the rule, and a neighbour of each.
    let larger = [(7, (3, 1)), (7, (2, 0)), (8, (2, 1)), (8, (3, 1))];
    let larger = larger.map(|(width, hole)| Board { height: 3, width, hole });
    for board in boards(18).chain(larger) {
        let expected = match exhaustive::find_tour(board) {
            Some(_) => wrong("the output is -1, but this board has a tour"),
            None => Ok(()),
        };
        assert_eq!(verdict(board, "-1\n"), expected, "{board:?}");
    }
}

#[test]
fn a_tour_cut_short_or_continued_is_rejected() {
    for (board, tour) in tours() {
        let moves = tour.len() - 2;
        for kept in 0..moves {
            let reason = format!("the tour stops after {kept} of its {moves} moves");
            assert_eq!(verdict(board, text(&tour[..2 + kept])), wrong(reason));
        }
        assert_eq!(verdict(board, text(&tour) + " 5"), wrong("`5` follows the answer"));
    }
}

#[test]
fn a_move_that_undoes_the_last_is_named_with_its_square() {
    for (board, tour) in tours() {
        for count in 2..tour.len() - 1 {
            let mut damaged = tour.clone();
            damaged[count + 1] = (tour[count] + 4) % 8;
            let (x, y) = squares(&tour)[count - 2];
            let reason = format!("move {count} returns to ({x},{y})");
            assert_eq!(verdict(board, text(&damaged)), wrong(reason));
        }
    }
}

#[test]
fn a_damaged_tour_is_accepted_only_if_it_still_covers_the_board() {
    let mut random = Random::new(1);
    for (board, tour) in tours() {
        let whole: Vec<_> = (0..board.width as isize)
            .flat_map(|x| (0..board.height as isize).map(move |y| (x, y)))
            .collect();
        for _ in 0..200 {
            let mut damaged = tour.clone();
            for _ in 0..random.within(1..=2) {
                damaged[random.below(tour.len())] = random.below(8);
            }
            let mut covered = squares(&damaged);
            covered.push((board.hole.0 as isize, board.hole.1 as isize));
            covered.sort_unstable();
            assert_eq!(verdict(board, text(&damaged)).is_ok(), covered == whole, "{damaged:?}");
        }
    }
}

#[test]
fn each_fault_has_its_own_reason() {
    for (output, reason) in [
        ("", "the output ends before the starting column"),
        ("0", "the output ends before the starting row"),
        ("4 0", "the starting column must be from 0 to 3, not `4`"),
        ("0 -1", "the starting row must be from 0 to 2, not `-1`"),
        ("3 2", "the tour starts on the hole (3,2)"),
        ("0 0 4", "move 1 leaves the board from (0,0)"),
        ("2 0 0", "move 1 leaves the board from (2,0)"),
        ("1 1 0", "move 1 lands on the hole (3,2)"),
        ("0 0 0 8", "move 2 must be a direction from 0 to 7, not `8`"),
    ] {
        assert_eq!(verdict(EXAMPLE, output), wrong(reason));
    }
    let no_tour = Board { hole: (1, 1), ..EXAMPLE };
    assert_eq!(verdict(no_tour, "-1 -1"), wrong("`-1` follows the answer"));
}

#[test]
fn huge_numbers_and_binary_garbage_are_wrong_wherever_they_stand() {
    let mut random = Random::new(2);
    for (board, tour) in tours() {
        let noise: Vec<u8> = (0..40).map(|_| random.below(256) as u8).collect();
        for garbage in [&noise[..], b"18446744073709551616", b"-3", b"1.0", b"\0"] {
            let place = random.below(tour.len());
            let (before, after) = (text(&tour[..place]), text(&tour[place + 1..]));
            let output = [before.as_bytes(), garbage, after.as_bytes()].join(&b' ');
            assert!(matches!(verdict(board, output), Err(Rejection::Wrong(_))));
        }
    }
}

#[test]
fn an_invalid_input_is_not_the_fault_of_the_solution() {
    let reason = "invalid input: the input ends before `X Y`";
    assert_eq!(check("3 4\n", b"-1"), Err(Rejection::Undecided(reason.into())));
}
