//! Charts as SVG, sized so that their text stays legible at the width of a phone. Colours are left
//! to `chart.css`, which has a dark scheme.

mod frame;
mod marks;

use askama::Template;

pub(super) use marks::COLOURS;

use self::frame::Frame;
use crate::base::text::printable;
use crate::report::chart::{Chart, Scale, Series};

type Pixel = (i32, i32);

/// About the width of a phone, so that text there keeps its size.
const WIDTH: i32 = 380;
const LINE: i32 = 19;
/// A generous width for one character, since no font is at hand to measure with.
const CHARACTER: i32 = 7;

/// The most characters of a name in a legend or beside a row. `mrv+forward+random+restarts` fits.
const LONGEST_NAME: usize = 28;

/// Something to draw, in the style of its class.
enum Element {
    /// With the values that pointing at it or touching it shows, if any.
    Path {
        class: String,
        outline: String,
        hint: String,
    },
    Text {
        class: &'static str,
        at: Pixel,
        text: String,
    },
    /// Reads upwards.
    Upright {
        at: Pixel,
        text: String,
    },
}

/// The elements of one series, or of none.
struct Layer {
    class: String,
    elements: Vec<Element>,
}

#[derive(Template)]
#[template(path = "chart.svg", escape = "html")]
struct Picture<'a> {
    title: &'a str,
    height: i32,
    layers: Vec<Layer>,
    /// A page has the styles once for all its charts.
    is_alone: bool,
}

impl Element {
    fn path(class: &str, outline: String) -> Self {
        Self::Path { class: class.into(), outline, hint: String::new() }
    }

    fn line(class: &str, points: &[Pixel]) -> Self {
        Self::path(class, points.iter().fold("M".into(), |path, (x, y)| format!("{path}{x},{y} ")))
    }

    fn rectangle(class: &str, (left, top): Pixel, (right, bottom): Pixel) -> Self {
        Self::path(class, format!("M{left},{top}H{right}V{bottom}H{left}z"))
    }

    fn text(class: &'static str, at: Pixel, text: impl Into<String>) -> Self {
        Self::Text { class, at, text: text.into() }
    }

    fn hinted(self, hint: String) -> Self {
        match self {
            Self::Path { class, outline, .. } => Self::Path { class, outline, hint },
            other => other,
        }
    }
}

/// Keeps the end of a long name, where paths differ.
fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    match text.chars().count().checked_sub(most) {
        Some(extra @ 1..) => "…".chars().chain(text.chars().skip(extra + 1)).collect(),
        _ => text.into(),
    }
}

fn width_of(text: &str) -> i32 {
    CHARACTER * text.chars().count() as i32
}

impl Chart {
    /// As a file of its own.
    pub(in crate::report) fn svg(&self) -> String {
        self.picture(true)
    }

    pub(in crate::report) fn inline_svg(&self) -> String {
        self.picture(false)
    }

    fn picture(&self, is_alone: bool) -> String {
        let legend = self.legend();
        let frame = Frame::of(self, legend.last().map_or(LINE, |entry| entry.2.1) + LINE - 4);
        let mut elements = vec![Element::text("title", (8, 13), shortened(&self.title, 44))];
        elements.extend(frame.axes());
        // In a page, the last line is where values are shown.
        elements.extend(is_alone.then(|| Element::text("", (8, frame.height() - 10), self.key)));
        let mut layers = vec![Layer { class: String::new(), elements }];
        for (series, label, (x, y)) in legend {
            let elements = vec![series.marker((x, y)), Element::text("", (x + 9, y), label)];
            layers.push(Layer { class: series.class(), elements });
        }
        for (order, series) in self.series.iter().enumerate() {
            let twins =
                self.series[order + 1..].iter().filter(|later| later.points == series.points);
            layers.push(Layer {
                class: series.class(),
                elements: series.draw(&frame, order, twins.count()),
            });
        }
        let picture = Picture { title: &self.title, height: frame.height(), layers, is_alone };
        picture.render().expect("writing to a string cannot fail")
    }

    /// Each named series with its label and its place, in lines under the title.
    fn legend(&self) -> Vec<(&Series, String, Pixel)> {
        let (mut x, mut y) = (WIDTH, LINE - 4);
        let mut named: Vec<&Series> = self
            .series
            .iter()
            .filter(|series| !series.name.is_empty() && !series.points.is_empty())
            .collect();
        // A series that has its name beside its row needs no legend.
        if let Scale::Names(rows) = &self.y.scale {
            named.retain(|series| !rows.contains(&series.name));
        }
        named.dedup_by_key(|series| series.style);
        let place = |series| {
            let label = shortened(&(series as &Series).name, LONGEST_NAME);
            let width = width_of(&label) + 28;
            (x, y) = if x + width > WIDTH { (14 + width, y + LINE) } else { (x + width, y) };
            (series, label, (x - width, y))
        };
        named.into_iter().map(place).collect()
    }
}
