//! A site's menu of languages, in which one language may have an entry for each of its standards.

use model::{option_in, set_option};
use serde::Deserialize;

/// One language in a site's `accepts`.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected the language's name in the site's menu, true, false, or a list of \
                 `{ entry, flag }`"
)]
pub enum Accepts {
    Labelled(String),
    Unlabelled(bool),
    /// The first entry is the default.
    Entries(Vec<Entry>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    entry: String,
    /// This selects the entry's standard, as `-std=c++20` does.
    flag: String,
}

impl Accepts {
    pub fn is_accepted(&self) -> bool {
        match self {
            Self::Labelled(_) => true,
            Self::Unlabelled(is_accepted) => *is_accepted,
            Self::Entries(entries) => !entries.is_empty(),
        }
    }

    /// A plain name or `true` in place of a list of entries keeps the standards that the list
    /// offers.
    #[must_use]
    pub fn over(self, below: Option<Self>) -> Self {
        match (self, below) {
            (Self::Labelled(label), Some(Self::Entries(mut entries))) => {
                entries.iter_mut().for_each(|it| it.entry.clone_from(&label));
                Self::Entries(entries)
            }
            (Self::Unlabelled(true), Some(entries @ Self::Entries(_))) => entries,
            (own, _) => own,
        }
    }

    /// The entry to choose for a build with these `flags`, if the menu's words are known.
    pub fn label(&self, flags: &[String]) -> Option<&str> {
        match self {
            Self::Labelled(label) => Some(label),
            Self::Unlabelled(_) => None,
            Self::Entries(entries) => Some(&nearest(entries, flags)?.entry),
        }
    }

    /// Gives a site's `flags` the standard that they or else the user's `own` flags ask for, if the
    /// menu has it, and otherwise the default one.
    pub fn choose_standard(&self, flags: &mut Vec<String>, own: &[String]) {
        if let Self::Entries(entries) = self
            && let Some(chosen) = nearest(entries, &[own, flags].concat())
        {
            set_option(flags, &chosen.flag);
        }
    }
}

fn nearest<'a>(entries: &'a [Entry], flags: &[String]) -> Option<&'a Entry> {
    let is_asked_for = |Entry { flag, .. }: &&Entry| {
        let (name, standard) = flag.split_once('=').unwrap_or((flag, ""));
        option_in(flags, name).is_some_and(|asked| usual_name(asked) == usual_name(standard))
    };
    entries.iter().find(is_asked_for).or(entries.first())
}

/// Compilers know each standard of C++ by a GNU name too, and by the name of its draft.
fn usual_name(standard: &str) -> String {
    let drafts = [("1z", "17"), ("2a", "20"), ("2b", "23")];
    let name = standard.replace("gnu++", "c++");
    drafts.into_iter().fold(name, |name, (draft, year)| name.replace(draft, year))
}
