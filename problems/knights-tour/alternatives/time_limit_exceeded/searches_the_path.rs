//! Keeps no table of visited squares, and searches the path for each one, which is quadratic.

const JUMPS: [(i32, i32); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

type Square = (i32, i32);

struct Search {
    height: i32,
    width: i32,
    /// The hole, and then the tour.
    path: Vec<Square>,
    patience: i32,
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [height, width, x, y] = numbers[..] else { return };
    let area = height * width;
    let hopeless = (height.min(width) < 3 && area > 2)
        || (area % 2 == 1 && (x + y) % 2 == 1)
        || (height == 4 && y % 3 != 0)
        || (width == 4 && x % 3 != 0);
    let starts = (0..area).map(|n| (n % width, n / width));
    for start in starts.filter(|start| !hopeless && (start.0 + start.1 + x + y) % 2 == 1) {
        let mut search = Search { height, width, path: vec![(x, y)], patience: area + 50_000 };
        if search.visit(start) {
            print!("{} {}", start.0, start.1);
            for pair in search.path[1..].windows(2) {
                let jump = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
                print!(" {}", JUMPS.iter().position(|&other| other == jump).unwrap());
            }
            return println!();
        }
    }
    println!("-1");
}

impl Search {
    fn visit(&mut self, square: Square) -> bool {
        self.path.push(square);
        self.patience -= 1;
        let mut options = self.exits(square);
        let outward = |(x, y): Square| (2 * x - self.width).pow(2) + (2 * y - self.height).pow(2);
        options.sort_by_cached_key(|&next| (self.exits(next).len(), -outward(next)));
        let found = self.path.len() == (self.height * self.width) as usize
            || options.into_iter().any(|next| self.patience > 0 && self.visit(next));
        if !found {
            self.path.pop();
        }
        found
    }

    fn exits(&self, (x, y): Square) -> Vec<Square> {
        let around = JUMPS.iter().map(|(dx, dy)| (x + dx, y + dy));
        let inside =
            around.filter(|(x, y)| (0..self.width).contains(x) && (0..self.height).contains(y));
        inside.filter(|square| !self.path.contains(square)).collect()
    }
}
