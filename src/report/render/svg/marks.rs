//! Drawing a series, with the values that pointing at it shows.

use super::frame::Frame;
use super::{Element, Pixel};
use crate::base::text::counted;
use crate::report::chart::{Estimate, Mark, Scale, Series, Spread};
use crate::report::units::factor_range;

/// How many colours `chart.css` has.
pub(in crate::report::render) const COLOURS: usize = 12;
/// Outlines around a point, which keep series apart without colour.
const MARKERS: [&str; 7] = [
    "m-3,-3h6v6h-6z",
    "m-4,0a4,4 0 1 0 8,0a4,4 0 1 0-8,0",
    "m0,-5l5,9h-10z",
    "m0,-5l5,5-5,5-5,-5z",
    "m0,5l5,-9h-10z",
    "m-2,-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
    "m5,0l-9,5v-10z",
];
/// The most points of a curve that show their values.
const MOST_HINTS: usize = 16;

impl Series {
    /// A solver's series can be switched off.
    pub(super) fn class(&self) -> String {
        let switch = if self.name.is_empty() { String::new() } else { format!(" s{}", self.style) };
        format!("c{}{switch}", self.style % COLOURS)
    }

    pub(super) fn marker(&self, at: Pixel) -> Element {
        self.outline("mark", at)
    }

    fn outline(&self, class: &str, (x, y): Pixel) -> Element {
        Element::path(class, format!("M{x},{y}{}", MARKERS[self.style % MARKERS.len()]))
    }

    /// `order` staggers the markers, and a line with `twins` over it is wide enough to show.
    pub(super) fn draw(&self, frame: &Frame<'_>, order: usize, twins: usize) -> Vec<Element> {
        let (chart, points) = (frame.chart, self.points.iter().copied());
        let hint = |at: String, value: String| {
            let mut names = vec![&*self.name, &at];
            names.retain(|name| !name.is_empty());
            names.dedup();
            format!("{}: {value}", names.join(", "))
        };
        let hint_at = |(x, y): (f64, f64)| hint(chart.x.spell(x), chart.y.scale.spell(y));
        let line = ["line", "line wide", "line wider"][twins.min(2)];
        match &self.mark {
            Mark::Curve => {
                let shown = points.rev().step_by(self.points.len().div_ceil(MOST_HINTS).max(1));
                let targets = shown.map(|point| target(frame.pixel(point)).hinted(hint_at(point)));
                self.curve(frame, line, order, &|_| true).chain(targets).collect()
            }
            Mark::Outline => {
                let steps = self.points.get(1..).unwrap_or_default().as_chunks().0.iter();
                let bin = |&[(from, share), (to, _)]: &[(f64, f64); 2]| {
                    let [(left, y), (right, _)] = [from, to].map(|x| frame.pixel((x, share)));
                    let [from, to] = [from, to].map(|x| chart.x.scale.spell(x));
                    let band = Element::rectangle("target", (left, y - 9), (right, y + 9));
                    band.hinted(hint(format!("{from} to {to}"), chart.y.scale.spell(share)))
                };
                self.curve(frame, line, order, &|_| true)
                    .chain(steps.filter(|step| step[0].1 > 0.0).map(bin))
                    .collect()
            }
            Mark::Points => {
                let is_joined = |a: &(f64, f64), b: &(f64, f64)| {
                    !chart.dividers.iter().any(|(at, _)| (a.0..b.0).contains(at))
                };
                let part = |points: &[(f64, f64)]| {
                    Element::line(
                        line,
                        &Vec::from_iter(points.iter().map(|&point| frame.pixel(point))),
                    )
                };
                let markers =
                    points.map(|point| self.marker(frame.pixel(point)).hinted(hint_at(point)));
                self.points.chunk_by(is_joined).map(part).chain(markers).collect()
            }
            Mark::Band(spreads) => self.band(frame, spreads, (line, order)),
            Mark::Hollow(values) => {
                let marker = |((x, y), value): ((f64, f64), &String)| {
                    self.outline("mark hollow", frame.pixel((x, y)))
                        .hinted(hint(chart.x.spell(x), value.clone()))
                };
                points.zip(values).map(marker).collect()
            }
            Mark::Estimates(labels) => {
                let estimate =
                    |((x, y), Estimate { label, range, is_hollow }): ((f64, f64), &Estimate)| {
                        let (low, high) = range.unwrap_or((x, x));
                        let (left, right) = (frame.pixel((low, y)), frame.pixel((high, y)));
                        let ends = match chart.x.scale {
                            Scale::Ratio => factor_range(x, (low, high)),
                            _ => [low, high].map(|x| chart.x.scale.spell(x)).join(" to "),
                        };
                        let interval = range.map_or(String::new(), |_| format!(" ({ends})"));
                        let marker = self
                            .outline(
                                if *is_hollow { "mark hollow" } else { "mark" },
                                frame.pixel((x, y)),
                            )
                            .hinted(hint(chart.y.spell(y), format!("{label}{interval}")));
                        [
                            Element::line("line", &[left, right]),
                            marker,
                            Element::text("", (right.0 + 8, right.1), label),
                        ]
                    };
                points.zip(labels).flat_map(estimate).collect()
            }
            Mark::Bars => {
                let bar = |(x, y): (f64, f64)| {
                    Element::rectangle(
                        "mark",
                        frame.pixel((x - 0.42, y)),
                        frame.pixel((x + 0.42, 0.0)),
                    )
                    .hinted(hint_at((x, y)))
                };
                points.map(bar).collect()
            }
            Mark::Rows(labels) => {
                let row = |((x, y), label): ((f64, f64), &String)| {
                    let ((start, _), (end, middle)) = (frame.pixel((0.0, y)), frame.pixel((x, y)));
                    let bar =
                        Element::rectangle("mark", (start, middle - 6), (end + 1, middle + 6));
                    [
                        bar.hinted(hint(chart.y.spell(y), chart.x.scale.spell(x))),
                        Element::text("", (end + 6, middle), label),
                    ]
                };
                points.zip(labels).flat_map(row).collect()
            }
            Mark::Density(counts) => {
                let most = counts.iter().copied().fold(1, u64::max);
                let cell = |(&[low, high], &count): (&[(f64, f64); 2], &u64)| {
                    let shade =
                        1 + (4.0 * (count as f64).ln() / (most.max(2) as f64).ln()).round() as u8;
                    let [x, y] = [(low.0 * high.0).sqrt(), (low.1 * high.1).sqrt()];
                    let at = format!("about {} and {}", chart.x.spell(x), chart.y.spell(y));
                    let cell = Element::rectangle(
                        &format!("mark shade{shade}"),
                        frame.pixel(low),
                        frame.pixel(high),
                    );
                    cell.hinted(hint(at, counted(count, "puzzle")))
                };
                self.points.as_chunks().0.iter().zip(counts).map(cell).collect()
            }
        }
    }

    fn band(
        &self,
        frame: &Frame<'_>,
        spreads: &[Spread],
        (class, order): (&str, usize),
    ) -> Vec<Element> {
        let all = || self.points.iter().zip(spreads);
        let tops = all().map(|(point, spread)| frame.pixel((point.0, spread.high)));
        let bottoms = all().rev().map(|(point, spread)| frame.pixel((point.0, spread.low)));
        let band = (!spreads.is_empty())
            .then(|| Element::line("band", &Vec::from_iter(tops.chain(bottoms))));
        let point = |(&point, spread): (&(f64, f64), &Spread)| {
            let at = frame.pixel(point);
            let element =
                if spread.is_hollow { self.outline("mark hollow", at) } else { target(at) };
            element.hinted(format!("{}, {}", self.name, spread.label))
        };
        let is_plain =
            |at: Pixel| !all().any(|(&point, spread)| spread.is_hollow && frame.pixel(point) == at);
        band.into_iter()
            .chain(self.curve(frame, class, order, &is_plain))
            .chain(all().map(point))
            .collect()
    }

    /// A line with a few markers, which tell it from others in print. They go only where `may_mark`.
    fn curve(
        &self,
        frame: &Frame<'_>,
        class: &str,
        order: usize,
        may_mark: &dyn Fn(Pixel) -> bool,
    ) -> impl Iterator<Item = Element> {
        let mut pixels: Vec<Pixel> = self.points.iter().map(|&point| frame.pixel(point)).collect();
        pixels.dedup();
        let (line, every) = (
            (!pixels.is_empty()).then(|| Element::line(class, &pixels)),
            (pixels.len() / 3).max(1),
        );
        let marked =
            pixels.into_iter().skip((every / 2 + order * every.div_ceil(7)) % every).step_by(every);
        line.into_iter()
            .chain(marked.filter(|&pixel| may_mark(pixel)).map(|pixel| self.marker(pixel)))
    }
}

/// It is unseen until a pointer is over it.
fn target((x, y): Pixel) -> Element {
    Element::rectangle("target", (x - 8, y - 8), (x + 8, y + 8))
}
