//! The text that a new source file starts with: the user's own template, or a built-in one.

use base::error::{Error, Result};
use base::text;
use layouts::config::{IoKeys, WORKSPACE_FILE, Workspace};
use model::{Bytes, Language, Role};

const SIZE_LIMIT: Bytes = Bytes::mib(16);

/// A case that the built-in interactor can play.
pub const INTERACTOR_CASE: &str = "3\n4 -1 7\n";

/// The roles for which there are templates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TemplateKind {
    Solution,
    /// The solution that goes with the interactor's template.
    SolutionInTurns,
    /// The solution that goes with the referee's template.
    Bot,
    Checker,
    Generator,
    Validator,
    Brute,
    Interactor,
    Referee,
}

impl TemplateKind {
    pub const HELPERS: &[Self] = &[
        Self::Checker,
        Self::Generator,
        Self::Validator,
        Self::Brute,
        Self::Interactor,
        Self::Referee,
    ];

    pub fn name(self) -> &'static str {
        let role = match self {
            Self::Solution | Self::SolutionInTurns | Self::Bot => Role::Solution,
            Self::Checker => Role::Checker,
            Self::Generator => Role::Generator,
            Self::Validator => Role::Validator,
            Self::Brute => Role::Brute,
            Self::Interactor => Role::Interactor,
            Self::Referee => Role::Referee,
        };
        role.name()
    }
}

/// Text in a template, and what takes its place if the problem names a file, which is `{}`.
type Redirection = (&'static str, &'static str);

struct BuiltIn {
    language: &'static str,
    /// The texts are in the order of [`TemplateKind`].
    texts: &'static [&'static str],
    input: Redirection,
    output: Redirection,
}

macro_rules! texts {
    ($language:literal, $extension:literal) => {
        texts!(
            $language, $extension,
            "solution" "solution_in_turns" "solution_as_bot"
            "checker" "generator" "validator" "brute" "interactor" "referee"
        )
    };
    ($language:literal, $extension:literal, $($kind:literal)*) => {
        &[$(include_str!(concat!("../../templates/", $language, "/", $kind, ".", $extension))),*]
    };
}

const FREOPEN_INPUT: Redirection =
    ("    solve();", "    if (!freopen(\"{}\", \"r\", stdin)) return 1;\n    solve();");
const FREOPEN_OUTPUT: Redirection =
    ("    solve();", "    if (!freopen(\"{}\", \"w\", stdout)) return 1;\n    solve();");

const BUILT_IN: [BuiltIn; 5] = [
    BuiltIn {
        language: "rust",
        texts: texts!("rust", "rs"),
        input: ("io::stdin()", "std::fs::File::open(\"{}\")?"),
        output: ("io::stdout()", "std::fs::File::create(\"{}\")?"),
    },
    BuiltIn {
        language: "c",
        texts: texts!("c", "c"),
        input: FREOPEN_INPUT,
        output: FREOPEN_OUTPUT,
    },
    BuiltIn {
        language: "cpp",
        texts: texts!("cpp", "cpp"),
        input: FREOPEN_INPUT,
        output: FREOPEN_OUTPUT,
    },
    BuiltIn {
        language: "java",
        texts: texts!("java", "java"),
        input: ("System.in", "new FileInputStream(\"{}\")"),
        output: ("System.out", "new FileOutputStream(\"{}\")"),
    },
    BuiltIn {
        language: "python",
        texts: texts!("python", "py"),
        input: ("\"__main__\":\n", "\"__main__\":\n    sys.stdin = open(\"{}\")\n"),
        output: ("\"__main__\":\n", "\"__main__\":\n    sys.stdout = open(\"{}\", \"w\")\n"),
    },
];

/// Returns `None` if the language has no template of this kind.
pub fn text_of(kind: TemplateKind, language: &Language, io: &IoKeys) -> Result<Option<Vec<u8>>> {
    let own = match kind {
        TemplateKind::Solution | TemplateKind::SolutionInTurns | TemplateKind::Bot => {
            &language.template
        }
        TemplateKind::Checker => &language.checker_template,
        TemplateKind::Generator => &language.generator_template,
        TemplateKind::Validator => &language.validator_template,
        TemplateKind::Brute => &language.brute_template,
        TemplateKind::Interactor => &language.interactor_template,
        TemplateKind::Referee => &language.referee_template,
    };
    if let Some(path) = own {
        let help = format!("`{}` in {WORKSPACE_FILE} names this file", key_of(kind, language));
        let saved = text::read_limited(path, SIZE_LIMIT).map_err(|error| error.help(help))?;
        return Ok(Some(text::decode(&saved)));
    }
    let Some(built_in) = BUILT_IN.iter().find(|row| row.language == language.name) else {
        return Ok(None);
    };
    let mut text = built_in.texts[kind as usize].to_owned();
    if matches!(kind, TemplateKind::Solution | TemplateKind::Brute) {
        let files = [(&io.input_file, built_in.input), (&io.output_file, built_in.output)];
        for (name, (standard, named)) in files {
            if let Some(name) = name.as_deref().filter(|name| is_plain_file_name(name)) {
                text = text.replace(standard, &named.replace("{}", name));
            }
        }
    }
    Ok(Some(text.into_bytes()))
}

/// Fails if a new solution's template cannot be read.
pub fn check_template(workspace: &Workspace) -> Result<()> {
    text_of(TemplateKind::Solution, workspace.language_for_new(None)?, &IoKeys::default()).map(drop)
}

pub fn missing(kind: TemplateKind, language: &Language) -> Error {
    Error::new(format!("the language `{}` has no template for a {}", language.name, kind.name()))
        .help(format!("set `{}` in {WORKSPACE_FILE}", key_of(kind, language)))
}

fn key_of(kind: TemplateKind, language: &Language) -> String {
    match kind {
        TemplateKind::Solution | TemplateKind::SolutionInTurns | TemplateKind::Bot => {
            format!("languages.{}.template", language.name)
        }
        _ => format!("languages.{}.{}_template", language.name, kind.name()),
    }
}

/// Whether `name` means itself between quotes, in every language and as a path.
pub fn is_plain_file_name(name: &str) -> bool {
    (1..=100).contains(&name.len())
        && !name.starts_with('.')
        && name.chars().all(|c| c.is_alphanumeric() || "._- ".contains(c))
}
