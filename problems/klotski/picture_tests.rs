//! The picture of right, wrong and long lists of moves.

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
        assert_eq!((frames(&svg), svg.contains("Fault")), (1, output != "-1"));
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
