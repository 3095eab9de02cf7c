//! Commands that the user is to paste into a shell.

use std::ffi::OsString;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shell {
    Posix,
    /// PowerShell, in a form that cmd.exe also takes wherever there is one.
    Windows,
}

impl Shell {
    pub(crate) const OWN: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// The keys that end typed input.
    pub(crate) fn end_of_input(self) -> &'static str {
        if self == Self::Windows { "Ctrl-Z and Enter" } else { "Ctrl-D" }
    }

    fn is_plain(self, word: &str) -> bool {
        let signs = if self == Self::Windows { r"_-+./:\" } else { "_-+./:,@%" };
        // PowerShell cuts a word such as -Dname.x in two.
        let is_cut = self == Self::Windows && word.starts_with('-') && word.contains(['.', ':']);
        !word.is_empty() && !is_cut && word.chars().all(|letter| letter.is_alphanumeric() || signs.contains(letter))
    }

    /// A word as the shell must be given it.
    pub(crate) fn word(self, word: &str) -> String {
        match self {
            _ if self.is_plain(word) => word.to_owned(),
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            Self::Windows if word.contains(['"', '“', '”', '„', '$', '`', '%']) || word.ends_with('\\') => {
                let doubled = |letter| std::iter::repeat_n(letter, if "'‘’‚‛".contains(letter) { 2 } else { 1 });
                format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
            }
            Self::Windows => format!("\"{word}\""),
        }
    }

    pub(crate) fn line(self, words: &[OsString]) -> String {
        words.iter().map(|word| self.word(&word.to_string_lossy())).collect::<Vec<_>>().join(" ")
    }

    /// Runs `command` with `file` as its input.
    pub(crate) fn feed(self, command: &[OsString], file: &str) -> String {
        let (program, input) = (self.line(command), self.word(file));
        match self {
            Self::Posix => format!("{program} < {input}"),
            // PowerShell has no `<`, and cmd.exe takes a `/` in the name of a program for a switch.
            Self::Windows
                if self.is_plain(file) && command.iter().all(|word| self.is_plain(&word.to_string_lossy())) =>
            {
                let (name, arguments) = program.split_at(program.find(' ').unwrap_or(program.len()));
                format!("cmd /c \"{}{arguments} < {input}\"", name.replace('/', r"\"))
            }
            Self::Windows => format!("Get-Content -LiteralPath {input} | & {program}"),
        }
    }

    /// The words of a command that was given as one argument. On Windows a backslash is part of a path.
    pub(crate) fn split(self, command: &str) -> Option<Vec<String>> {
        if self == Self::Windows { shlex::split(&command.replace('\\', r"\\")) } else { shlex::split(command) }
    }
}

#[cfg(test)]
mod tests {
    use super::Shell::{Posix, Windows};

    #[test]
    fn each_shell_gets_its_own_quotes() {
        assert_eq!(["sub:1,3", "a b", "it's $5"].map(|word| Posix.word(word)), ["sub:1,3", "'a b'", r"'it'\''s $5'"]);
        let words = ["sub:1,3", r".\a.exe", "it's $5", r"a b\"].map(|word| Windows.word(word));
        assert_eq!(words, [r#""sub:1,3""#, r".\a.exe", "'it''s $5'", r"'a b\'"]);
    }

    #[test]
    fn windows_feeds_a_file_without_powershells_reserved_sign() {
        let feed = |command: [&str; 2]| Windows.feed(&command.map(Into::into), "failing.in");
        assert_eq!(feed(["./a.exe", "x/y"]), r#"cmd /c ".\a.exe x/y < failing.in""#);
        assert_eq!(feed(["py", "my code.py"]), r#"Get-Content -LiteralPath failing.in | & py "my code.py""#);
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        assert_eq!(Windows.split(r#"py "C:\my tests\check.py" .\x"#).unwrap(), ["py", r"C:\my tests\check.py", r".\x"]);
    }
}
