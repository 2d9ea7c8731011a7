//! Compares all that a command prints with a file in the `snapshots/` folder beside the test.
//!
//! After an intended change, run the tests with `INSTA_UPDATE=always` and review `git diff`.

use super::Workspace;

/// Each pattern matches text that differs between runs or machines. Limits are left as they are.
const FILTERS: [(&str, &str); 9] = [
    // A figure in a column takes the spaces that align it along with it.
    (r" +[\d.]+ m?s / ", "  [TIME] / "),
    (r" +[\d.]+ [KM]iB / ", "  [MEMORY] / "),
    (r" +[\d.]+ m?s +[\d.]+ [KM]iB", "  [TIME]  [MEMORY]"),
    (r"(\(|at most |cases in |times the )[\d.]+ m?s\b", "${1}[TIME]"),
    (r"(\[TIME\], |, and )[\d.]+ [KM]iB", "${1}[MEMORY]"),
    (r"[\d.,]+ runs/s", "[RATE] runs/s"),
    (r"problem-[0-9a-f]{16}", "problem-[HASH]"),
    // The size of generated C depends on the version of rustc.
    (r"5\.3\.0; [\d,]+ bytes", "5.3.0; [SIZE] bytes"),
    (r"note: this system has no .*\n", ""),
];

/// Runs the judge with each line of arguments in turn. The commands, their exit statuses and both
/// of their streams must equal the snapshot that is named after the test.
macro_rules! assert_reports {
    ($workspace:expr, $($arguments:expr),+ $(,)?) => {{
        let reports = [$($workspace.report($arguments)),+].join("\n");
        $workspace.snapshot_settings().bind(|| insta::assert_snapshot!(reports));
    }};
}
pub(crate) use assert_reports;

impl Workspace {
    /// Runs the judge with these space-separated arguments, and returns the text for a snapshot.
    pub fn report(&self, arguments: &str) -> String {
        let outcome = self.judge(&Vec::from_iter(arguments.split(' ')));
        let status = outcome.status.expect("no signal should end the judge");
        let mut report = format!("$ judge {arguments}\nexit status {status}\n");
        for (stream, text) in [("stdout", outcome.stdout), ("stderr", outcome.stderr)] {
            report += &format!("--- {stream}\n{text}");
        }
        let top = self.root.parent().unwrap();
        report.replace(top.to_str().unwrap(), "[TMP]")
    }

    pub fn snapshot_settings(&self) -> insta::Settings {
        let mut settings = insta::Settings::clone_current();
        settings.set_filters(FILTERS);
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings
    }
}
