//! Charts as SVG, sized so that their text stays legible at the width of a phone.

use plotters::coord::Shift;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::base::text::printable;
use crate::report::chart::{Chart, Fitted, Mark, Scale, Series};

const WIDTH: i32 = 460;
const LINE: i32 = 19;
/// A generous width for one character, since no font is at hand to measure with.
const CHARACTER: i32 = 7;
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const RULE: RGBColor = RGBColor(0xE2, 0xE2, 0xE2);

/// The Okabe-Ito colours without their yellow, which is lost on white, and then some of Paul Tol's.
/// Both sets were designed for colour-blind readers.
const COLOURS: [u32; 12] = [
    0x777777, 0xD55E00, 0xE69F00, 0x0072B2, 0x56B4E9, 0x009E73, 0x332288, 0xCC79A7, 0x000000,
    0x882255, 0x999933, 0x44AA99,
];
/// Marker outlines, which keep series apart without colour.
const MARKERS: [&[(i32, i32)]; 5] = [
    &[(-3, -3), (3, -3), (3, 3), (-3, 3)],
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Ranged for Fitted {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        let share = (value - self.range.start) / (self.range.end - self.range.start);
        start + (f64::from(end - start) * share.clamp(0.0, 1.0)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.iter().map(|tick| tick.0).collect()
    }

    fn range(&self) -> std::ops::Range<f64> {
        self.range.clone()
    }
}

impl Fitted {
    fn label(&self, position: f64) -> String {
        self.ticks
            .iter()
            .find(|tick| tick.0 == position)
            .map_or(String::new(), |tick| shortened(&tick.1, 22))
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

/// Plotters scales fonts by 1 / 1.24 in SVG.
fn font(pixels: f64) -> TextStyle<'static> {
    ("sans-serif", pixels * 1.24).into_font().color(&INK)
}

impl Series {
    fn colour(&self) -> RGBColor {
        let [_, red, green, blue] = COLOURS[self.style % COLOURS.len()].to_be_bytes();
        RGBColor(red, green, blue)
    }

    fn draw_marker(&self, area: &Area<'_>, (x, y): (i32, i32)) -> Drawn {
        let outline: Vec<_> = MARKERS[self.style % MARKERS.len()]
            .iter()
            .map(|corner| (x + corner.0, y + corner.1))
            .collect();
        area.draw(&Polygon::new(outline, self.colour()))
    }

    /// `order` staggers the markers, and `width` lets a line show from under its twins.
    fn draw(
        &self,
        area: &Area<'_>,
        pixel: &dyn Fn((f64, f64)) -> (i32, i32),
        order: usize,
        width: u32,
    ) -> Drawn {
        let mut points: Vec<(i32, i32)> = self.points.iter().map(|&point| pixel(point)).collect();
        match &self.mark {
            Mark::Curve | Mark::Points => {
                points.dedup();
                area.draw(&PathElement::new(&points[..], self.colour().stroke_width(width)))?;
                let every = if self.mark == Mark::Curve { (points.len() / 3).max(1) } else { 1 };
                let marked = points
                    .iter()
                    .skip((every / 2 + order * every.div_ceil(7)) % every)
                    .step_by(every);
                marked.into_iter().try_for_each(|&point| self.draw_marker(area, point))
            }
            Mark::Estimates(labels) => {
                self.points.iter().zip(labels).try_for_each(|(&(x, y), (label, range))| {
                    let (low, high) = range.unwrap_or((x, x));
                    let (left, right) = (pixel((low, y)), pixel((high, y)));
                    area.draw(&PathElement::new([left, right], self.colour().stroke_width(2)))?;
                    self.draw_marker(area, pixel((x, y)))?;
                    area.draw_text(
                        label,
                        &font(12.0).pos(Pos::new(HPos::Left, VPos::Center)),
                        (right.0 + 8, right.1),
                    )
                })
            }
            Mark::Rows(labels) => {
                self.points.iter().zip(labels).try_for_each(|(&(x, y), label)| {
                    let (start, end) = (pixel((0.0, y)), pixel((x, y)));
                    area.draw(&Rectangle::new(
                        [(start.0, start.1 - 6), (end.0 + 1, end.1 + 6)],
                        self.colour().filled(),
                    ))?;
                    area.draw_text(
                        label,
                        &font(12.0).pos(Pos::new(HPos::Left, VPos::Center)),
                        (end.0 + 6, end.1),
                    )
                })
            }
            Mark::Bars => self.points.iter().try_for_each(|&(x, y)| {
                area.draw(&Rectangle::new(
                    [pixel((x - 0.42, y)), pixel((x + 0.42, 0.0))],
                    self.colour().filled(),
                ))
            }),
        }
    }
}

impl Chart {
    pub(in crate::report) fn svg(&self) -> String {
        let legend = self.legend();
        let top = legend.last().map_or(LINE, |entry| entry.2.1) + LINE;
        let plot = match &self.y.scale {
            Scale::Names(names) => 17 * names.len() as i32 + 60,
            _ => 250,
        };
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (WIDTH as u32, (top + plot) as u32))
            .into_drawing_area();
        self.draw(&area, &legend, top).expect("drawing into a string cannot fail");
        drop(area);
        svg
    }

    /// Each named series with its label and its place, in lines under the title.
    fn legend(&self) -> Vec<(&Series, String, (i32, i32))> {
        let (mut x, mut y) = (WIDTH, LINE - 4);
        let named = self
            .series
            .iter()
            .filter(|series| !series.name.is_empty() && !series.points.is_empty());
        let place = |series| {
            let label = shortened(&(series as &Series).name, 24);
            let width = width_of(&label) + 28;
            (x, y) = if x + width > WIDTH { (14 + width, y + LINE) } else { (x + width, y) };
            (series, label, (x - width, y))
        };
        named.map(place).collect()
    }

    fn draw(&self, area: &Area<'_>, legend: &[(&Series, String, (i32, i32))], top: i32) -> Drawn {
        let beside = Pos::new(HPos::Left, VPos::Center);
        area.fill(&WHITE)?;
        let title =
            ("sans-serif", 14.0 * 1.24, FontStyle::Bold).into_font().color(&INK).pos(beside);
        area.draw_text(&shortened(&self.title, 52), &title, (8, 13))?;
        for (series, label, (x, y)) in legend {
            series.draw_marker(area, (*x, *y))?;
            area.draw_text(label, &font(12.5).pos(beside), (x + 9, *y))?;
        }

        let points = || self.series.iter().flat_map(|series| &series.points);
        let ends = self.series.iter().flat_map(|series| match &series.mark {
            Mark::Estimates(labels) => {
                labels.iter().filter_map(|label| label.1).flat_map(<[f64; 2]>::from).collect()
            }
            _ => Vec::new(),
        });
        let (x, y) = (
            self.x.scale.fit(points().map(|point| point.0).chain(ends)),
            self.y.scale.fit(points().map(|point| point.1)),
        );
        let widest = y.ticks.iter().map(|tick| width_of(&y.label(tick.0))).max().unwrap_or(0);
        let mut plot = ChartBuilder::on(area)
            .margin_top(top - 4)
            .margin_left(5)
            .margin_right(if self.y.label.is_empty() { 44 } else { 26 })
            .x_label_area_size(42)
            .y_label_area_size(widest + if self.y.label.is_empty() { 16 } else { 34 })
            .build_cartesian_2d(x.clone(), y.clone())?;
        let mut mesh = plot.configure_mesh();
        if matches!(self.y.scale, Scale::Names(_)) {
            // Lines across the rows would run through their labels.
            mesh.disable_y_mesh();
        }
        mesh.x_label_formatter(&|&position| x.label(position))
            .y_label_formatter(&|&position| y.label(position))
            .x_desc(self.x.label)
            .y_desc(self.y.label)
            .label_style(font(12.0))
            .axis_desc_style(font(12.5))
            .max_light_lines(0)
            .light_line_style(TRANSPARENT)
            .bold_line_style(RULE)
            .axis_style(RGBColor(0x88, 0x88, 0x88))
            .draw()?;

        if matches!(self.x.scale, Scale::Ratio) {
            let level = [y.range.start, y.range.end].map(|y| plot.backend_coord(&(0.0, y)));
            area.draw(&PathElement::new(level, INK))?;
        }
        let pixel = |(x, y): (f64, f64)| {
            plot.backend_coord(&(self.x.scale.position(x), self.y.scale.position(y)))
        };
        for (order, series) in self.series.iter().enumerate() {
            let twins = self.series[order + 1..]
                .iter()
                .filter(|later| later.points == series.points)
                .count();
            series.draw(area, &pixel, order, 2 + 3 * twins.min(2) as u32)?;
        }
        area.present()
    }
}
