//! Tells the limits that Competitive Companion read on a page from those that it only fills in.

use super::site::Site;

/// The extension sends these when it has read no limit.
const DEFAULT_MILLISECONDS: f64 = 1000.0;
const DEFAULT_MIB: f64 = 1024.0;
/// It sends this for a site that does not import its memory limit.
const FIXED_MIB: f64 = 32.0;

/// The limits that came from the extension, directly or by way of CPH.
#[derive(Clone, Copy)]
pub struct ImportedLimits {
    pub milliseconds: Option<f64>,
    pub mib: Option<f64>,
}

impl ImportedLimits {
    /// Drops the placeholders. Any other figure is the page's, or was set by the user in CPH.
    #[must_use]
    pub fn without_placeholders(mut self, url: Option<&str>, site: Option<&Site>) -> Self {
        if url.is_some_and(states_no_limits) {
            self.milliseconds.take_if(|time| *time == DEFAULT_MILLISECONDS);
            self.mib.take_if(|memory| *memory == DEFAULT_MIB);
        }
        if site.is_some_and(|site| site.imports_memory_limit == Some(false)) {
            self.mib.take_if(|memory| *memory == FIXED_MIB);
        }
        self
    }
}

/// The extension reads no limits from a PDF, or from uDebug.
fn states_no_limits(url: &str) -> bool {
    let page = url.split(['?', '#']).next().unwrap_or(url).to_lowercase();
    page.ends_with(".pdf") || page.contains("udebug.com/")
}
