use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::str::FromStr;

fn solve(input: &mut Scanner<impl BufRead>, output: &mut impl Write) -> io::Result<()> {
    let n: usize = input.read();
    let numbers: Vec<i64> = (0..n).map(|_| input.read()).collect();
    writeln!(output, "{}", numbers.iter().sum::<i64>())
}

fn main() -> io::Result<()> {
    let reader = BufReader::new(io::stdin());
    let mut output = BufWriter::new(io::stdout());
    solve(&mut Scanner { reader, line: String::new(), position: 0 }, &mut output)?;
    output.flush()
}

/// Reads a line at a time, so it also works where the input stays open.
struct Scanner<R> {
    reader: R,
    line: String,
    position: usize,
}

impl<R: BufRead> Scanner<R> {
    /// The next token, or `None` at the end of the input.
    fn token(&mut self) -> Option<&str> {
        loop {
            let rest = &self.line.as_bytes()[self.position..];
            if let Some(spaces) = rest.iter().position(|byte| *byte > b' ') {
                let length = rest[spaces..].iter().take_while(|byte| **byte > b' ').count();
                self.position += spaces + length;
                return Some(&self.line[self.position - length..self.position]);
            }
            self.line.clear();
            self.position = 0;
            if self.reader.read_line(&mut self.line).expect("unreadable input") == 0 {
                return None;
            }
        }
    }

    fn read<T: FromStr>(&mut self) -> T {
        let token = self.token().expect("the input ended early");
        token.parse().unwrap_or_else(|_| panic!("unexpected token {:?}", token))
    }
}
