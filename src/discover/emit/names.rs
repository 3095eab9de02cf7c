//! What the numbers and constants of a rule are called in a formula, and in the code of each language.

use super::{Language, library};
use crate::discover::formula::{Bounds, LARGEST_INPUT};

/// Words that would mislead as the name of a number in a formula, besides the helpers.
const MISLEADING: &str = "Int TABLE terms terms_up_to limit value losing main abs int ord zip";

/// The keywords that Python lacks, and the macros in small letters that take no arguments.
const CPP_WORDS: &str = "\
    alignas alignof asm auto bitand bitor bool case catch char char16_t char32_t char8_t co_await co_return co_yield \
    compl concept const const_cast consteval constexpr constinit decltype default delete do double dynamic_cast enum \
    explicit export extern false float friend goto inline long mutable namespace new noexcept not_eq nullptr operator \
    or_eq and_eq private protected public register reinterpret_cast requires short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true typedef typeid typename typeof union unsigned using \
    virtual void volatile wchar_t xor xor_eq \
    errno i386 linux math_errhandling std stderr stdin stdout sun unix";

const RUST_WORDS: &str = "\
    abstract become box const crate do dyn enum extern false final fn gen impl let loop macro match mod move mut override \
    priv pub ref self static struct super trait true type typeof unsafe unsized use virtual where";

/// Names in capitals that the headers of C and C++ define.
const MACROS: &str = "\
    BUFSIZ CSIGNAL DOMAIN FILE HUGE INFINITY MAXFLOAT MAX_CANON MAX_HANDLE_SZ MAX_INPUT MAX_PATH NAN NDEBUG NFDBITS \
    NGREG NSIG NULL NZERO OVERFLOW PLOSS SING TLOSS UNDERFLOW";
/// How whole families of such names start.
const MACRO_PREFIXES: [&str; 8] = ["E", "MINSIG", "PRI", "SCN", "SIG", "SNAN", "TABLE", "W"];

/// The global names that the code around the formulas needs in Python.
const PYTHON_GLOBALS: &str =
    "Position bit_or fail int len list main max min open print range read_number self sys tokens";

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

fn is_plain(name: &str) -> bool {
    name.is_ascii() && !name.starts_with('_')
}

/// What the numbers of a component and the constants are called.
#[derive(Clone, Debug, Default)]
pub(in crate::discover) struct Names {
    /// One for each number, or one for the whole list.
    pub(in crate::discover) parameters: Vec<String>,
    pub(in crate::discover) is_list: bool,
    /// Those of the lists of a position that is more than a list of piles.
    pub(in crate::discover) lists: Vec<String>,
    /// Whether numbers may be below 0.
    pub(in crate::discover) is_signed: bool,
    /// Each with the value that emitted code gives it. The swept ones come first.
    pub(in crate::discover) constants: Vec<(String, i64)>,
    /// The least value that each swept constant was seen to take.
    pub(in crate::discover) least: Vec<i64>,
    /// Whether some numbers are no position of the game.
    pub(in crate::discover) is_restricted: bool,
}

impl Names {
    /// Keeps the names that a rule gave its parameters, unless a formula has a use for one.
    pub(in crate::discover) fn new(
        arity: Option<usize>,
        given: &[String],
        constants: Vec<(String, i64)>,
        least: Vec<i64>,
    ) -> Self {
        let mut names = Self { is_list: arity.is_none(), constants, least, ..Self::default() };
        let usual = |place: usize| {
            names.unused(&match arity {
                None => "piles".to_owned(),
                Some(1) => "n".to_owned(),
                Some(..=8) => char::from(b'a' + place as u8).to_string(),
                Some(_) => format!("a{}", place + 1),
            })
        };
        let count = arity.unwrap_or(1);
        if given.len() != count || !given.iter().all(|name| is_plain(name)) {
            names.parameters = (0..count).map(usual).collect();
            return names;
        }
        for name in given {
            names.parameters.push(names.free(name));
        }
        names
    }

    /// `name`, with underscores after it if a formula has a use for it.
    pub(in crate::discover) fn free(&self, name: &str) -> String {
        let name = if is_plain(name) { name } else { "n" };
        self.unused(&if is_among(MISLEADING, name) || library::has(name) {
            format!("{name}_")
        } else {
            name.to_owned()
        })
    }

    fn has(&self, name: &str) -> bool {
        self.parameters
            .iter()
            .chain(&self.lists)
            .chain(self.constants.iter().map(|constant| &constant.0))
            .any(|own| own == name)
    }

    /// `name`, with as many underscores after it as make it differ from all of these.
    pub(super) fn unused(&self, name: &str) -> String {
        if self.has(name) { self.unused(&format!("{name}_")) } else { name.to_owned() }
    }

    /// What an element of a list is called.
    pub(super) fn item(&self) -> String {
        ["x", "pile", "item"].into_iter().find(|name| !self.has(name)).map_or_else(|| self.unused("x"), String::from)
    }

    /// Allows for constants that the user raises as far as any pile.
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::new(self.least.iter().map(|&least| (least.min(0) as f64, LARGEST_INPUT as f64)))
            .with_signs(self.is_signed)
    }

    /// These names, changed where `language` would refuse one or take it for something else in `code`.
    pub(super) fn for_language(&self, language: Language, code: &str) -> Self {
        let mut names = self.clone();
        for (place, name) in self.parameters.iter().enumerate() {
            if let Some(other) = parameter(language, name) {
                names.parameters[place] = names.unused(&other);
            }
        }
        for (place, name) in self.lists.iter().enumerate() {
            if let Some(other) = parameter(language, name) {
                names.lists[place] = names.unused(&other);
            }
        }
        for (place, (name, _)) in self.constants.iter().enumerate() {
            if let Some(other) = constant(language, name, code) {
                names.constants[place].0 = names.unused(&other);
            }
        }
        names
    }
}

/// Whether no header of C++ defines this name in capitals. They define hundreds, so this goes by their families.
fn is_free_in_capitals(name: &str) -> bool {
    let is_capitals = name.starts_with(|first: char| first.is_ascii_uppercase()) && name == name.to_ascii_uppercase();
    let is_in_family = name.len() > 2 && MACRO_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    let is_one_word = !name.contains('_') || name.starts_with("MAX_") || name.starts_with("MIN_");
    is_capitals && is_one_word && !is_in_family && !is_among(MACROS, name)
}

/// Another name for a parameter, if it needs one. A parameter hides a function, but not a keyword, a macro or a type.
fn parameter(language: Language, name: &str) -> Option<String> {
    let is_capitalised = name.starts_with(char::is_uppercase);
    let clashes = match language {
        Language::Python => name.starts_with("TABLE"),
        Language::Cpp => is_among(CPP_WORDS, name) || is_capitalised && !is_free_in_capitals(name),
        Language::Rust => is_among(RUST_WORDS, name) || is_capitalised && name.len() > 1,
    };
    clashes.then(|| format!("{name}_"))
}

/// Another name for a constant, if it needs one.
fn constant(language: Language, name: &str, code: &str) -> Option<String> {
    let core = name.trim_matches('_');
    let is_portable = name.is_ascii() && core.starts_with(char::is_alphabetic);
    let core = if is_portable { core } else { "K" };
    match language {
        // Callers set a constant by its name, so it changes only where this very code needs the name.
        Language::Python => {
            let is_local = ["terms", "limit"].contains(&name) && code.contains("def terms_up_to");
            let is_type = name.starts_with(char::is_uppercase);
            let is_needed =
                if is_type { library::has(name) || name.starts_with("TABLE") } else { library::uses(code, name) };
            (is_local || is_needed || is_among(PYTHON_GLOBALS, name)).then(|| format!("{name}_"))
        }
        // The C library has thousands of global names in small letters, none of them with an underscore last.
        Language::Cpp if is_portable && (name.len() == 1 || is_free_in_capitals(name)) => None,
        Language::Cpp => Some(format!("{core}_")),
        // A constant in small letters would turn every variable of its name into a pattern.
        Language::Rust => {
            let capitals = core.to_ascii_uppercase();
            let is_taken = capitals.starts_with("TABLE") || capitals == "KNOWN";
            Some(if is_taken { capitals + "_" } else { capitals }).filter(|other| other != name)
        }
    }
}
