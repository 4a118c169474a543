//! Commands as text, written as each system's users write them.

use std::iter::Peekable;
use std::path::Path;
use std::str::Chars;

/// The words of a command that the user typed, or `None` if a quote is never closed.
pub(crate) fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_as_on_windows(command) } else { shlex::split(command) }
}

/// A backslash is a part of a path, and escapes nothing. Double quotes keep spaces in a word, and so
/// do single quotes at its start. Inside either kind, two of that kind stand for one.
fn split_as_on_windows(command: &str) -> Option<Vec<String>> {
    // Some shells remove the quotes around `C:\Program Files\solver.exe` before it gets here.
    if Path::new(command).is_file() {
        return Some(vec![command.into()]);
    }
    let (mut rest, mut words, mut word) = (command.chars().peekable(), Vec::new(), None::<String>);
    while let Some(next) = rest.next() {
        match next {
            _ if next.is_whitespace() => words.extend(word.take()),
            '"' => read_quoted(&mut rest, next, word.get_or_insert_default())?,
            '\'' if word.is_none() => read_quoted(&mut rest, next, word.get_or_insert_default())?,
            _ => word.get_or_insert_default().push(next),
        }
    }
    words.extend(word);
    Some(words)
}

fn read_quoted(rest: &mut Peekable<Chars<'_>>, quote: char, word: &mut String) -> Option<()> {
    loop {
        match rest.next()? {
            next if next == quote && rest.next_if_eq(&quote).is_none() => return Some(()),
            next => word.push(next),
        }
    }
}

/// Writes words so that a Unix shell reads them back, or `None` if one holds a NUL.
pub(crate) fn join_for_unix(words: &[String]) -> Option<String> {
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

/// Writes words so that PowerShell reads them back. It takes curly quotes for straight ones.
pub(crate) fn join_for_powershell(words: &[String]) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || r"-_./\:".contains(c);
    let written = |word: &String| {
        let is_odd_flag = word.starts_with('-') && word.contains(['.', ':']);
        if !word.is_empty() && word.chars().all(is_plain) && !is_odd_flag {
            return word.clone();
        }
        let escaped = |c: char| std::iter::repeat_n(c, if "'‘’‚‛".contains(c) { 2 } else { 1 });
        format!("'{}'", String::from_iter(word.chars().flat_map(escaped)))
    };
    Vec::from_iter(words.iter().map(written)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes_and_its_quoted_spaces() {
        for (command, words) in [
            (r".\bin\solver.exe  -n", &[r".\bin\solver.exe", "-n"][..]),
            (
                r#""C:\Program Files\py.exe" "\\host\my share\""#,
                &[r"C:\Program Files\py.exe", r"\\host\my share\"],
            ),
            (
                r"'C:\My ''own''\a.exe' C:\O'Brien\a.py ''",
                &[r"C:\My 'own'\a.exe", r"C:\O'Brien\a.py", ""],
            ),
            (r#"a --say="x ""y""""#, &["a", r#"--say=x "y""#]),
        ] {
            assert_eq!(split_as_on_windows(command).unwrap(), words, "{command}");
        }
        assert_eq!(split_as_on_windows(r#"a "b"#), None);

        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("my solver.exe").display().to_string();
        std::fs::write(&program, "").unwrap();
        assert_eq!(split_as_on_windows(&program).unwrap(), [program]);
    }

    #[test]
    fn powershell_gets_any_special_character_in_quotes() {
        let words = ["ninebench", r"data\a.csv", "a,b", "$(it's)", "‘", ""].map(String::from);
        assert_eq!(join_for_powershell(&words), r"ninebench data\a.csv 'a,b' '$(it''s)' '‘‘' ''");
    }
}
