//! The plotting area of a chart: where values fall, and the axes around them.

use std::ops::Range;

use super::{CHARACTER, Element, LONGEST_NAME, Pixel, WIDTH, shortened, width_of};
use crate::report::chart::{Chart, Fitted, Mark, Scale};

/// The room under the plot for its ticks, its label and a line of values.
const FOOT: i32 = 62;

pub(super) struct Frame<'a> {
    pub(super) chart: &'a Chart,
    x: Fitted,
    y: Fitted,
    across: Range<i32>,
    down: Range<i32>,
}

impl<'a> Frame<'a> {
    pub(super) fn of(chart: &'a Chart, top: i32) -> Self {
        let points = || chart.series.iter().flat_map(|series| &series.points);
        let ends = chart.series.iter().flat_map(|series| match &series.mark {
            Mark::Estimates(labels) => {
                labels.iter().filter_map(|label| label.range).flat_map(<[f64; 2]>::from).collect()
            }
            _ => Vec::new(),
        });
        let spreads = chart.series.iter().flat_map(|series| match &series.mark {
            Mark::Band(spreads) => &spreads[..],
            _ => &[],
        });
        let xs = points().map(|point| point.0).chain(ends);
        let ys = points()
            .map(|point| point.1)
            .chain(spreads.flat_map(|spread| [spread.low, spread.high]));
        // Two solvers' times share one range, so that the diagonal is the line of equal times.
        let (x, y) = match chart.is_square() {
            true => [(); 2].map(|()| chart.x.scale.fit(xs.clone().chain(ys.clone()))).into(),
            false => (chart.x.scale.fit(xs), chart.y.scale.fit(ys)),
        };
        let widest = y
            .ticks
            .iter()
            .map(|tick| width_of(&shortened(&tick.1, LONGEST_NAME)))
            .max()
            .unwrap_or(0);
        // An estimate's label stands to the right of it.
        let labels = chart.series.iter().flat_map(|series| match &series.mark {
            Mark::Estimates(estimates) => &estimates[..],
            _ => &[],
        });
        let room = labels.map(|estimate| width_of(&estimate.label) - 8).fold(48, i32::max);
        let (left, right) = if chart.y.label.is_empty() { (18, room) } else { (36, 28) };
        let height = match &chart.y.scale {
            Scale::Names(names) => 17 * names.len() as i32 + 16,
            _ if chart.is_square() => 260,
            _ => 180,
        };
        Self { chart, x, y, across: left + widest..WIDTH - right, down: top..top + height }
    }

    pub(super) fn height(&self) -> i32 {
        self.down.end + FOOT
    }

    pub(super) fn pixel(&self, (x, y): (f64, f64)) -> Pixel {
        (self.column(self.chart.x.scale.position(x)), self.row(self.chart.y.scale.position(y)))
    }

    fn column(&self, position: f64) -> i32 {
        self.across.start + self.x.share(position, self.across.len())
    }

    fn row(&self, position: f64) -> i32 {
        self.down.end - self.y.share(position, self.down.len())
    }

    pub(super) fn axes(&self) -> Vec<Element> {
        let (Range { start: left, end: right }, Range { start: top, end: bottom }) =
            (self.across.clone(), self.down.clone());
        let (chart, mut elements) = (self.chart, Vec::new());
        for (x, label) in self.x_ticks() {
            elements.push(Element::line("grid", &[(x, top), (x, bottom)]));
            elements.push(Element::text("middle", (x, bottom + 12), label));
        }
        for (position, label) in &self.y.ticks {
            let y = self.row(*position);
            // Lines across named rows would run through their labels.
            if !matches!(chart.y.scale, Scale::Names(_)) {
                elements.push(Element::line("grid", &[(left, y), (right, y)]));
            }
            elements.push(Element::text("end", (left - 6, y), shortened(label, LONGEST_NAME)));
        }
        elements.push(Element::line("axis", &[(left, top), (left, bottom), (right, bottom)]));
        let along = shortened(&chart.x.label, 36) + chart.x.scale.remark();
        elements.push(Element::text(
            "middle",
            (left.midpoint(right).min(WIDTH - width_of(&along) / 2), bottom + 32),
            along,
        ));
        elements.push(Element::Upright {
            at: (12, top.midpoint(bottom)),
            text: shortened(&chart.y.label, 22) + chart.y.scale.remark(),
        });

        if matches!(chart.x.scale, Scale::Ratio) {
            elements.push(Element::line("level", &[top, bottom].map(|y| (self.column(0.0), y))));
        }
        if matches!(chart.y.scale, Scale::Change) {
            elements.push(Element::line("level", &[left, right].map(|x| (x, self.row(0.0)))));
        }
        if chart.is_square() {
            elements.push(Element::line("level", &[(left, bottom), (right, top)]));
        }
        for (at, label) in &chart.dividers {
            let x = self.column(chart.x.scale.position(*at));
            elements.push(Element::line("divider", &[(x, top), (x, bottom)]).hinted(label.clone()));
        }
        elements
    }

    /// Names that are too long are cut, and if there are many, some are left out.
    fn x_ticks(&self) -> impl Iterator<Item = (i32, String)> {
        let columns = || self.x.ticks.iter().map(|tick| self.column(tick.0));
        let gaps = columns().zip(columns().skip(1)).map(|(left, right)| (right - left) as usize);
        let room = gaps.fold(self.across.len(), usize::min).max(1);
        let longest = self.x.ticks.iter().map(|tick| tick.1.chars().count()).fold(1, usize::max);
        let (stride, letters) = match self.chart.x.scale {
            Scale::Names(_) => {
                let stride = ((longest.min(8) + 1) * CHARACTER as usize).div_ceil(room);
                (stride, (stride * room / CHARACTER as usize - 1).clamp(2, 14))
            }
            _ => ((longest * CHARACTER as usize).div_ceil(room), usize::MAX),
        };
        self.x
            .ticks
            .iter()
            .step_by(stride)
            .map(move |(position, label)| (self.column(*position), shortened(label, letters)))
    }
}

impl Fitted {
    /// How many of so many pixels lie before a position.
    fn share(&self, position: f64, pixels: usize) -> i32 {
        let share = (position - self.range.start) / (self.range.end - self.range.start);
        (pixels as f64 * share.clamp(0.0, 1.0)).round() as i32
    }
}
