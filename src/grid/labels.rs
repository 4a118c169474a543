//! Reading and writing a *map*, which has a label for each cell, and the sums of a Killer's cages.

/// Each of these stands between labels or sums. The brackets and quotes are those of lists.
const SEPARATORS: &str = ",;|[](){}\"'";
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// A map that has been read.
pub(super) struct Labels<'a> {
    /// For each cell, the number of its label. They count from 1, in the order of first appearance.
    pub(super) numbers: Vec<u16>,
    /// The labels, in that order.
    pub(super) names: Vec<&'a str>,
}

impl<'a> Labels<'a> {
    /// `noun` is what the map shows, such as `cages`. The label `blank` gets the number 0.
    pub(super) fn read(
        map: &'a str,
        noun: &str,
        blank: Option<&str>,
        cells: usize,
    ) -> Result<Self, String> {
        let labels = split(map, cells);
        if labels.len() != cells {
            let found = labels.len();
            return Err(match super::damage::rounded(map.as_bytes()) {
                Some(cause) => format!("the map of {noun}: {cause}"),
                None => {
                    format!("the map of {noun} has {found} labels, and there are {cells} cells")
                }
            });
        }
        let mut names = Vec::new();
        let number = |label: &'a str| match names.iter().position(|&name| name == label) {
            Some(index) => index as u16 + 1,
            None if Some(label) == blank => 0,
            None => {
                names.push(label);
                names.len() as u16
            }
        };
        Ok(Self { numbers: labels.into_iter().map(number).collect(), names })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c))
        .filter(|word| !word.is_empty())
}

/// The labels of a map for about that many cells. They are its words if it has enough of those, and
/// otherwise its characters.
fn split(map: &str, cells: usize) -> Vec<&str> {
    let characters = |word| str::matches(word, |_: char| true);
    match words(map).count() {
        count if count > cells / 2 => words(map).collect(),
        _ if map.chars().count() == cells && !map.contains(char::is_whitespace) => {
            characters(map).collect()
        }
        _ => words(map).flat_map(characters).collect(),
    }
}

/// Whether text has one label for each of that many cells.
pub(crate) fn is_map(text: &[u8], cells: usize) -> bool {
    text.len() >= cells && split(&String::from_utf8_lossy(text), cells).len() == cells
}

pub(super) fn read_sums(text: &str) -> Result<Vec<u16>, String> {
    // A data frame writes whole numbers as `14.0` once their column has a gap.
    let read = |word: &str| {
        let sum = word.strip_suffix(".0").unwrap_or(word).parse::<u16>();
        sum.map_err(|_| format!("{:?} is not a sum of digits", format!("{word:.20}")))
    };
    words(text).map(read).collect()
}

/// A map that reads back as those numbers. It has a letter for each cell, if letters are enough.
pub(super) fn write(numbers: impl Iterator<Item = u16> + Clone) -> String {
    let fits_letters = numbers.clone().all(|number| usize::from(number) <= LETTERS.len());
    let label = |number: u16| match usize::from(number).checked_sub(1) {
        None => ".".into(),
        Some(index) if fits_letters => char::from(LETTERS[index]).to_string(),
        Some(_) => number.to_string(),
    };
    Vec::from_iter(numbers.map(label)).join(if fits_letters { "" } else { " " })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_map_gives_the_same_numbers() {
        for map in [
            "AABBAaBBCCaaCCaB",
            "1122 1422 3344 3342",
            "7 7 10 10 7 0 10 10 x x 0 0 x x 0 10",
            "[[0,0,1,1],[0,3,1,1],\n[2,2,3,3],[2,2,3,1]]",
            r#"["αα;;", "αβ;;", "γγββ", "γγβ;"]"#.replace(';', "δ").as_str(),
            "((,,(),,[[))[[),",
        ] {
            let numbers = Labels::read(map, "regions", None, 16).unwrap().numbers;
            assert_eq!(numbers, [1, 1, 2, 2, 1, 3, 2, 2, 4, 4, 3, 3, 4, 4, 3, 2], "{map}");
        }
    }

    #[test]
    fn a_written_map_reads_back_with_few_labels_or_many() {
        for most in [5, 80] {
            let numbers: Vec<u16> = (0..81).map(|cell| cell.min(most)).collect();
            let map = write(numbers.iter().copied());
            assert_eq!(Labels::read(&map, "cages", Some("."), 81).unwrap().numbers, numbers);
        }
    }
}
