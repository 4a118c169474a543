//! The layouts under which the later stages are fuzzed.

use std::sync::LazyLock;

use ninebench::unstable::Detected;

/// `P` stands for a puzzle, `S` for its solution, and `Q` and `T` for the same over several lines.
const SAMPLES: [(&str, Option<&str>); 13] = [
    ("P\n", None),
    ("P\nS\n", None),
    ("Grid 1\nP\nGrid 2\nP\n", None),
    ("P\nclues: 4\nlevel: 1\nP\nclues: 4\nlevel: 1\n", None),
    ("id,puzzle,solution\n1,P,S\n", None),
    ("text,solution\n\"solve\nQ\",S\n", Some("text")),
    ("Q\n\n", None),
    ("Grid 1\nQ\nT\nGrid 2\nQ\nT\n", None),
    ("{\"a\":{\"puzzle\":\"P\"},\"solution\":\"S\"}\n{\"a\":{\"puzzle\":\"P\"}}\n", None),
    ("[{\"puzzle\":\"P\",\"solution\":\"S\"}]", None),
    ("{\"1\":\"P\",\"2\":\"P\"}", None),
    ("[[\"P\",\"S\"],[\"P\",\"S\"]]", None),
    ("<set><game data=\"P\"/></set>", None),
];

static LAYOUTS: LazyLock<Vec<Detected>> = LazyLock::new(|| {
    let spell = |symbol: char| match symbol {
        'P' => "1.....2..3.....4".into(),
        'S' => "1243342143122134".into(),
        'Q' => "1...\n..2.\n.3..\n...4".into(),
        'T' => "1243\n3421\n4312\n2134".into(),
        _ => symbol.to_string(),
    };
    let detect = |(sample, column): (&str, Option<&str>)| {
        let text: String = sample.chars().map(spell).collect();
        Detected::of(text.as_bytes(), column).expect(sample)
    };
    SAMPLES.map(detect).into()
});

/// The layout that the last byte picks, and the bytes before it.
pub fn split(bytes: &[u8]) -> Option<(&'static Detected, &[u8])> {
    let (&last, text) = bytes.split_last()?;
    Some((&LAYOUTS[usize::from(last) % LAYOUTS.len()], text))
}
