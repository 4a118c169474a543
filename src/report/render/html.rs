//! A document as one HTML page that needs no network and no script. The template escapes every string.

use std::cell::RefCell;
use std::collections::BTreeSet;

use askama::Template;

use super::svg::COLOURS;
use crate::base::text::printable;
use crate::grid::{Alphabet, Grid, Rule, Rules};
use crate::report::chart::Chart;
use crate::report::document::{Block, Diagram, Document};
use crate::report::glossary::Term;
use crate::report::switches::Shown;
use crate::report::table::{Cell, Owner, Table};
use crate::report::units::told_apart;

/// A longer text in a table may wrap.
const SHORT_TEXT: usize = 30;

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    document: &'a Document,
    /// For each block.
    shown: Vec<Shown>,
    glossary: Vec<Term>,
    /// The terms that have had their link since the last heading.
    linked: RefCell<BTreeSet<usize>>,
}

/// Some text in pieces, each with the place in the glossary that it links to, if any.
#[derive(Template)]
#[template(
    ext = "html",
    source = r##"{% for (text, term) in pieces %}{% if let Some(term) = term %}<a class="term" href="#term-{{ term }}">{{ text }}</a>{% else %}{{ text }}{% endif %}{% endfor %}"##
)]
struct Linked {
    pieces: Vec<(String, Option<usize>)>,
}

impl ReportPage<'_> {
    /// Each heading, without any folders that it can spare, with its place among the blocks.
    fn contents(&self) -> Vec<(usize, String)> {
        let heading = |(index, (block, _)): (usize, &'_ (Block, Shown))| match block {
            Block::Heading(text) => Some((index, text.clone())),
            _ => None,
        };
        let (places, texts): (Vec<_>, Vec<_>) =
            self.document.blocks.iter().enumerate().filter_map(heading).unzip();
        places.into_iter().zip(told_apart(&texts)).collect()
    }

    /// The CSS that makes blocks, charts and the items of lists follow the switches.
    fn switch_rules(&self) -> String {
        let inner = self.document.blocks.iter().flat_map(|(block, _)| match block {
            Block::List(items) => items.iter().map(|item| item.1.clone()).collect(),
            Block::Charts(charts) => charts.iter().map(Chart::shown).collect(),
            _ => Vec::new(),
        });
        BTreeSet::from_iter(inner.chain(self.shown.clone())).iter().map(Shown::rule).collect()
    }

    fn has_first_charts(&self, index: &usize) -> bool {
        self.document.blocks.iter().position(|block| matches!(block.0, Block::Charts(_)))
            == Some(*index)
    }

    /// A heading's text. A reader may start there, so terms get their links again.
    fn start_section(&self, heading: &str) -> String {
        self.linked.take();
        printable(heading).into()
    }

    fn link(&self, text: &str) -> Linked {
        let (text, mut linked) = (printable(text), self.linked.borrow_mut());
        let terms = self.glossary.iter().enumerate().filter(|term| !linked.contains(&term.0));
        let mut found: Vec<_> =
            terms.filter_map(|(index, term)| Some((term.find_in(&text)?, index))).collect();
        found.sort_by_key(|(place, _)| place.start);
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (place, index) in found {
            if place.start >= done {
                pieces.push((text[done..place.start].into(), None));
                done = place.end;
                pieces.push((text[place].into(), Some(index)));
                linked.insert(index);
            }
        }
        pieces.push((text[done..].into(), None));
        Linked { pieces }
    }
}

/// When each block is shown. A heading is shown while anything under it is.
fn shown(blocks: &[(Block, Shown)]) -> Vec<Shown> {
    let rank = |block: &Block| match block {
        Block::Heading(_) => 2,
        Block::Subheading(_) => 1,
        _ => 0,
    };
    let of_block = |(index, (block, own)): (usize, &(Block, Shown))| {
        let under = blocks[index + 1..].iter().take_while(|later| rank(&later.0) < rank(block));
        let is_drawn = |later: &Block| rank(later) == 0 && !matches!(later, Block::Sketch(_));
        let under = under.filter(|later| is_drawn(&later.0)).map(|later| later.1.clone());
        if rank(block) > 0 { Shown::while_any(under) } else { own.clone() }
    };
    blocks.iter().enumerate().map(of_block).collect()
}

fn classes(table: &Table, column: &usize, cell: &Cell) -> String {
    let kind = match *column < table.text_columns {
        true if cell.text.len() > SHORT_TEXT => "prose",
        true => "",
        false => "number",
    };
    let switch =
        if let Owner::Cell(style) = cell.owner { format!(" s{style}") } else { String::new() };
    format!("{kind}{switch}{}", if cell.is_best { " best" } else { "" })
}

/// The rows of a board: each cell's text, and the classes that draw its rules. Heavy lines run round
/// the cages of a Killer, and otherwise round the boxes or regions.
pub(in crate::report) fn board(grid: &Grid, alphabet: &Alphabet) -> Vec<Vec<(String, String)>> {
    let (shape, side, cages) = (grid.shape(), grid.shape().side(), grid.cages());
    let mut outlines =
        if cages.is_empty() { grid.regions() } else { vec![usize::MAX; shape.cells()] };
    for (index, cage) in cages.iter().enumerate() {
        cage.cells.iter().for_each(|&cell| outlines[cell] = index);
    }
    let shaded = Rules::fixed(shape)
        .groups
        .iter()
        .filter(|group| matches!(group.rule, Some(Rule::Diagonal | Rule::Windoku)));
    let cell = |(index, &digit): (usize, &u8)| {
        let sum = cages
            .iter()
            .find(|cage| cage.cells[0] == index)
            .and_then(|cage| cage.sum)
            .filter(|_| digit == 0);
        let classes = [
            (index < side || outlines[index - side] != outlines[index], "top "),
            (index % side == 0 || outlines[index - 1] != outlines[index], "left"),
            (shaded.clone().any(|group| group.cells.contains(&index)), " shaded"),
            (sum.is_some(), " sum"),
        ];
        let text = if digit == 0 {
            sum.map(|sum| sum.to_string()).unwrap_or_default()
        } else {
            alphabet.word(digit)
        };
        (text, classes.iter().filter(|class| class.0).map(|class| class.1).collect())
    };
    let cells: Vec<_> = grid.cells().iter().enumerate().map(cell).collect();
    cells.chunks(shape.side()).map(<[_]>::to_vec).collect()
}

impl Document {
    pub(crate) fn html(&self) -> String {
        let (shown, glossary) = (shown(&self.blocks), self.glossary());
        ReportPage { document: self, shown, glossary, linked: RefCell::default() }
            .render()
            .expect("writing to a string cannot fail")
    }
}
