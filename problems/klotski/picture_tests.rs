//! The picture of right, wrong and long lists of moves.

use crate::frame::{Action, Frame};

const EXAMPLE: &str = "3 4\nA A C .\nA B C .\nB B . .\nB\n0 1\n";

fn picture(input: &str, output: impl AsRef<[u8]>) -> String {
    crate::draw(input, output.as_ref()).unwrap().to_string()
}

fn frames(svg: &str) -> usize {
    svg.matches("#tray").count()
}

#[test]
fn a_solution_has_a_frame_for_each_move_and_one_for_the_end() {
    let svg = picture(EXAMPLE, "2\nC (0,2) (1,3)\nB (1,0) (0,1)\n");
    assert_eq!(frames(&svg), 3);
    assert!([">1: C<", ">2: B<", ">Solved<"].iter().all(|caption| svg.contains(caption)));
}

#[test]
fn only_a_shortest_solution_is_valid_and_a_longer_one_has_its_detour_marked() {
    let svg = picture(EXAMPLE, "2\nC (0,2) (1,3)\nB (1,0) (0,1)\n");
    assert!(svg.contains("Valid: solved in 2 moves, which is the fewest."));

    // After `C` has gone to (0,3), `B` could go to its goal.
    let svg = picture(EXAMPLE, "3\nC (0,2) (0,3)\nC (0,3) (1,3)\nB (1,0) (0,1)\n");
    assert!(svg.contains("Fault: it takes 3 moves, but 2 would do. The first detour is move 2."));
    assert!(svg.contains(">2: detour<") && !svg.contains("Valid"));
}

#[test]
fn a_detour_is_shown_from_the_middle_of_a_long_solution() {
    let input = "1 2\nT .\nT\n0 1\n";
    let puzzle = crate::input::from_text(input, crate::Puzzle::read).unwrap();
    let step = crate::Move { block: 0, from: (0, 0), to: (0, 1) };
    let action = |n| if n == 100 { Action::Detour(n, step) } else { Action::Slide(n, step) };
    let story = (1..=200).map(|n| Frame { layout: puzzle.start.clone(), action: action(n) });
    let mut svg = crate::Svg::new("", &crate::Finding::Open(String::new()));
    crate::draw_story(&mut svg, &puzzle, &Vec::from_iter(story));
    for text in ["Moves 21 to 95 are", ">100: detour<", "Moves 101 to 180 are"] {
        assert!(svg.to_string().contains(text), "{text}");
    }
}

#[test]
fn minus_one_is_held_against_the_puzzle() {
    assert!(picture("1 3\nA B .\nA\n0 2\n", "-1").contains("Valid: -1"));
    // The classic layout is known to take 81 moves.
    let classic = "5 4\na T T b\na T T b\nc d d e\nc f g e\nh . . i\nT\n3 1\n";
    assert!(picture(classic, "-1").contains("Fault: the output is -1, but 81 moves would do."));
}

#[test]
fn a_puzzle_too_large_to_search_gets_no_claim() {
    let roomy = include_str!("cases/large/half-a-million-layouts.in");
    let svg = picture(roomy, "-1");
    assert!(
        svg.contains("Only the answer file") && !svg.contains("Valid") && !svg.contains("Fault")
    );
    let mut solved = [Frame { layout: Vec::new(), action: Action::Rest("Solved") }];
    let finding = crate::judge_length(crate::Search::TooLarge, &mut solved);
    assert!(matches!(finding, crate::Finding::Open(_)));
}

#[test]
fn the_frames_stop_at_a_forbidden_move() {
    let svg = picture(EXAMPLE, "3\nC (0,2) (1,3)\nB (1,0) (0,0)\nB (1,0) (0,1)\n");
    assert_eq!(frames(&svg), 2);
    assert!(
        svg.contains("Fault: move 2: `B` at (0,0) would overlap `A`.") && svg.contains(">Fault<")
    );
}

#[test]
fn an_output_without_a_legal_move_shows_the_start() {
    for output in ["", "-1", "9999999999999", "1 C (0,2) (0,2)", "1 C (5,5) (0,0)", "1 \0 x y"] {
        let svg = picture(EXAMPLE, output);
        assert_eq!((frames(&svg), svg.contains("Fault: ")), (1, true));
    }
}

#[test]
fn a_name_stays_text() {
    let svg = picture("1 2\n<&\u{1} .\n<&\u{1}\n0 1\n", "1 <&\u{1} (0,0) (0,1)");
    assert!(svg.contains(">&lt;&amp;\u{fffd}<") && !svg.contains("<&") && !svg.contains('\u{1}'));
}

#[test]
fn a_long_output_keeps_its_first_and_last_moves() {
    let shuffles =
        |count| format!("{} {}", 2 * count, "C (0,2) (0,3) C (0,3) (0,2) ".repeat(count));
    let svg = picture(EXAMPLE, shuffles(250));
    assert!(svg.contains(">1: C<") && svg.contains(">500: C<") && svg.contains("left out"));
    assert!(svg.len() < 100_000);
    assert!(picture(EXAMPLE, shuffles(6000)).contains("The first 10,000 moves are legal"));
}
