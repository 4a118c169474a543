//! The advice in a message must work when it is followed.

use crate::support::*;

/// The flags that a message advises. One that it gives no value gets `value`.
fn advised(message: &str, value: &str) -> String {
    let line =
        message.lines().rfind(|line| line.contains(" --")).unwrap_or_else(|| panic!("{message}"));
    let words: Vec<&str> =
        line.split([' ', ';']).skip_while(|word| !word.starts_with("--")).collect();
    match value {
        "" => words
            .chunks(2)
            .take_while(|pair| pair[0].starts_with("--"))
            .flatten()
            .copied()
            .collect::<Vec<_>>()
            .join(" "),
        _ => format!("{} {value}", words[0]),
    }
}

#[test]
fn the_flag_that_a_message_advises_makes_the_command_succeed() {
    let folder = Folder::new();
    folder.lines("puzzle.txt", &[PUZZLE]).lines("solution.txt", &[SOLUTION]);
    let letters: String =
        PUZZLE.bytes().map(|c| if c == b'.' { '0' } else { (c + 64).into() }).collect();
    let cells =
        |grid: &str| grid.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    let pickled = format!("validate {ROOT}/tests/fixtures/columns/refused-pickled-labels.npz");
    let (validate, beside) = ("validate in", "validate puzzle.txt --solutions in");
    let score = "score puzzle.txt --predictions in";
    for (command, content, value) in [
        (validate, letters, ""),
        (validate, format!("id,prompt\n1,Solve <{PUZZLE}>.\n"), ""),
        (validate, format!("id,the text\n1,Solve <{PUZZLE}> as in <{SOLUTION}>.\n"), ""),
        (validate, format!(r#"{{"chat": [{{"text": "Solve {PUZZLE} now"}}]}}"#), ""),
        (validate, format!("puzzle,solution\n,{SOLUTION}\n"), ""),
        (validate, format!("1,{}\n", cells(PUZZLE)), ""),
        (validate, format!("a,b\n{PUZZLE},{SLOW}\n"), "b"),
        (validate, format!("x,a,b\n{PUZZLE},{SOLUTION},{SOLUTION}\n"), "b"),
        (
            validate,
            format!(r#"{{"all": [{{"q": "{PUZZLE}"}}, {{"q": "{SLOW}"}}], "z": "{SOLUTION}"}}"#),
            "",
        ),
        (beside, format!("a,b\n{SOLUTION},{SOLUTION}\n"), "b"),
        (beside, format!("1,{}\n", cells(SOLUTION)), ""),
        (score, format!("a,b\n{SOLUTION},It is {SOLUTION}\n"), "b"),
        (score, format!(r#"{{"a": "{SOLUTION}", "b": "No idea"}}"#), "b"),
        (score, format!("a,b\n{SOLUTION},No idea\n"), "b"),
        (&pickled, String::new(), ""),
    ] {
        let first = folder.write("in", &content).start(command).wait_with_output().unwrap();
        assert!(!first.status.success(), "{content}");
        let message = String::from_utf8([first.stderr, first.stdout].concat()).unwrap();
        println!("{message}");
        folder.run(0, &format!("{command} {}", advised(&message, value)));
    }
}
