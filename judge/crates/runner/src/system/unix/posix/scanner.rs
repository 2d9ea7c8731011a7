//! Finds a program's processes in the system's table, by their group and their ancestry.

use rustix::process::Pid;

use super::row::Row;
use super::table;
use crate::system::unix::platform::{Process, ProcessScanner};

pub struct TableScanner {
    group: Pid,
    /// A process that the last scan found stays the program's, even if it leaves its tree and
    /// group.
    known: Vec<Pid>,
}

impl TableScanner {
    pub fn new(group: Pid) -> Self {
        Self { group, known: Vec::new() }
    }
}

impl ProcessScanner for TableScanner {
    fn scan(&mut self) -> Vec<Process> {
        let mut others = table::all_processes();
        let mut ours: Vec<Process> = Vec::new();
        loop {
            let is_ours = |row: &mut Row| {
                row.group == Some(self.group)
                    || self.known.contains(&row.process.pid)
                    || ours.iter().any(|process| Some(process.pid) == row.parent)
            };
            let found: Vec<Row> = others.extract_if(.., is_ours).collect();
            if found.is_empty() {
                self.known = ours.iter().map(|process| process.pid).collect();
                return ours;
            }
            ours.extend(found.into_iter().map(|row| row.process));
        }
    }

    fn processes_to_kill_first(&mut self) -> Vec<Pid> {
        // A scan is slow, so it is skipped unless the last one found the program's children.
        if self.known.len() > 1 {
            self.scan();
        }
        self.known.clone()
    }
}
