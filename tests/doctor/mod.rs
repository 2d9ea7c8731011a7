//! Tests `judge doctor`.

use crate::support::Workspace;

#[test]
fn doctor_lists_what_it_found_and_how_to_get_the_rest() {
    let workspace = Workspace::new();
    let settings =
        "[languages.odd]\nextensions = ['odd']\nrun = ['no-such-program']\ninstall = 'ask'";
    let outcome = workspace.write("judge.toml", settings).judge(&["doctor"]);
    outcome.exits(0).prints("found   rust       rustc 1.").prints("Protections");
    outcome.prints("missing odd        `no-such-program` is not installed").prints(" ask\n");
}
