//! What a chart shows, and where its ticks go. `render::svg` draws it.

use super::switches::Shown;
use super::units;

pub(super) struct Chart {
    /// Safe as a file name, and unique within a report.
    pub(super) id: String,
    pub(super) title: String,
    /// How to read it.
    pub(super) caption: String,
    /// The little that a reader of its own file must be told, who has no caption.
    pub(super) key: &'static str,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) series: Vec<Series>,
    /// Places along x that no line crosses, each with its reason.
    pub(super) dividers: Vec<(f64, String)>,
}

pub(super) struct Axis {
    pub(super) label: String,
    pub(super) scale: Scale,
}

pub(super) enum Scale {
    /// Logarithmic, in nanoseconds.
    Time,
    /// Logarithmic.
    Count,
    /// Logarithmic, and always showing 1. Its ticks count away from 1 in both directions.
    Ratio,
    /// Linear, in percent of either sign, and always showing 0.
    Change,
    /// Linear, from zero.
    Amount,
    /// Linear, from zero, in percent.
    Percent,
    /// Linear, in whole numbers, over the data's own range.
    Whole,
    /// Quantiles from 0 to just under 1, stretched so that each further nine is one step.
    Nines,
    /// The values 0, 1, 2 and so on, each with a name.
    Names(Vec<String>),
}

pub(super) struct Series {
    /// Empty for a series that needs no legend.
    pub(super) name: String,
    /// Picks the colour and the marker.
    pub(super) style: usize,
    pub(super) mark: Mark,
    pub(super) points: Vec<(f64, f64)>,
}

pub(super) enum Mark {
    /// A line with a few markers, which tell it from others in print.
    Curve,
    /// Likewise, along the tops of bins: a point to start, two for each bin, and one to end.
    Outline,
    /// Two corners for each cell, with its count.
    Density(Vec<u64>),
    /// A line with a marker on every point.
    Points,
    /// A line through medians, inside a band that shows the spread at each point.
    Band(Vec<Spread>),
    /// Hollow markers alone, for values that are bounds or in doubt, each with its text.
    Hollow(Vec<String>),
    /// Markers alone, each with its label and its interval along x.
    Estimates(Vec<Estimate>),
    Bars,
    /// Bars along x, each with its label.
    Rows(Vec<String>),
}

#[derive(Clone)]
pub(super) struct Estimate {
    pub(super) label: String,
    /// The ends of its interval.
    pub(super) range: Option<(f64, f64)>,
    /// Whether it is a bound or in doubt.
    pub(super) is_hollow: bool,
}

/// How widely the values at one point are spread along y.
pub(super) struct Spread {
    pub(super) low: f64,
    pub(super) high: f64,
    /// What pointing at the point shows.
    pub(super) label: String,
    /// Whether some of the values are only lower bounds.
    pub(super) is_hollow: bool,
}

impl Chart {
    pub(super) fn new(
        id: impl Into<String>,
        title: impl Into<String>,
        caption: impl Into<String>,
        (x, y): (Axis, Axis),
        series: Vec<Series>,
    ) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            caption: caption.into(),
            key: "",
            x,
            y,
            series,
            dividers: Vec::new(),
        }
    }

    /// Points that all lie at one place along x show no trend, unless that place has a name.
    pub(super) fn says_something(&self) -> bool {
        let is_trend = |series: &Series| {
            matches!(series.mark, Mark::Points | Mark::Bars | Mark::Curve | Mark::Band(_))
        };
        let needs_spread =
            self.series.iter().all(is_trend) && !matches!(self.x.scale, Scale::Names(_));
        let has_points = |series: &Series| match &series.points[..] {
            [] => false,
            [first, rest @ ..] => !needs_spread || rest.iter().any(|point| point.0 != first.0),
        };
        self.series.iter().any(has_points)
    }

    /// While any of the solvers in it is switched on.
    pub(super) fn shown(&self) -> Shown {
        let drawn = self
            .series
            .iter()
            .filter(|series| !series.name.is_empty() && !series.points.is_empty());
        Shown::with_any(drawn.map(|series| series.style))
    }

    /// The texts in which a reader may meet a term.
    pub(super) fn prose(&self) -> [&str; 4] {
        [&self.title, &self.caption, self.x.scale.remark(), self.y.scale.remark()]
    }

    /// Whether both axes show the same thing.
    pub(super) fn is_square(&self) -> bool {
        matches!((&self.x.scale, &self.y.scale), (Scale::Time, Scale::Time))
    }
}

impl Axis {
    pub(super) fn new(label: impl Into<String>, scale: Scale) -> Self {
        Self { label: label.into(), scale }
    }

    /// A value with what it is of.
    pub(super) fn spell(&self, value: f64) -> String {
        format!("{} {}", self.label, self.scale.spell(value)).trim().into()
    }
}

/// An axis that has been fitted to its data, in the units of [`Scale::position`].
#[derive(Clone)]
pub(super) struct Fitted {
    pub(super) range: std::ops::Range<f64>,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Scale {
    /// What follows the label of such an axis.
    pub(super) fn remark(&self) -> &'static str {
        if matches!(self, Self::Time | Self::Count | Self::Ratio) { " (log scale)" } else { "" }
    }

    pub(super) fn position(&self, value: f64) -> f64 {
        match self {
            Self::Time | Self::Count => value.max(1.0).log10(),
            Self::Ratio => value.clamp(1e-12, 1e12).log10(),
            Self::Nines => -(1.0 - value).max(1e-12).log10(),
            Self::Amount | Self::Percent | Self::Change | Self::Whole | Self::Names(_) => value,
        }
    }

    pub(super) fn spell(&self, value: f64) -> String {
        match self {
            Self::Time => units::time(value),
            Self::Count | Self::Amount | Self::Whole => units::count(value),
            Self::Ratio => away_from_one(value),
            Self::Change => format!("{value:+.1}%"),
            Self::Percent => format!("{}%", units::figures(value)),
            Self::Nines => {
                units::trimmed(&format!("{:.*}", self.position(value) as usize, 100.0 * value))
            }
            Self::Names(names) => names.get(value as usize).cloned().unwrap_or_default(),
        }
    }

    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Fitted {
        let anchor =
            matches!(self, Self::Ratio | Self::Amount | Self::Percent | Self::Change | Self::Nines)
                .then_some(0.0);
        let positions = values
            .map(|value| self.position(value))
            .filter(|position| position.is_finite())
            .chain(anchor);
        let (low, high) =
            positions.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let (low, high) = if low > high { (0.0, 1.0) } else { (low, high) };
        let margin = 0.05 * (high - low);
        match self {
            Self::Time => logarithmic(low - margin, high + margin, units::time),
            Self::Count => logarithmic(low - margin, high + margin, units::short),
            Self::Ratio => logarithmic(low - 2.0 * margin, high + 4.0 * margin, away_from_one),
            Self::Change => linear((low - margin).min(-10.0), (high + margin).max(10.0), |value| {
                format!("{value:+}%")
            }),
            Self::Amount => {
                linear(0.0, (high + margin).max(1.0), |value| units::trimmed(&units::short(value)))
            }
            Self::Percent => linear(0.0, (high + margin).max(1.0), |value| format!("{value}%")),
            Self::Whole => linear(low - 0.6, high + 0.6, |value| value.to_string()),
            Self::Nines => {
                let named = [0.0, 0.9, 0.99, 0.999, 0.999_9, 0.999_99, 0.999_999]
                    .into_iter()
                    .zip(["0", "90", "99", "99.9", "99.99", "99.999", "99.9999"]);
                let end = (high + margin).max(0.5);
                let ticks = named
                    .map(|(q, name)| (self.position(q), name.to_owned()))
                    .filter(|tick| tick.0 <= end);
                Fitted { range: 0.0..end, ticks: ticks.collect() }
            }
            Self::Names(names) => Fitted {
                range: -0.6..names.len() as f64 - 0.4,
                ticks: (0..)
                    .map(f64::from)
                    .zip(names.clone())
                    .filter(|tick| !tick.1.is_empty())
                    .collect(),
            },
        }
    }
}

fn away_from_one(ratio: f64) -> String {
    units::ratio(ratio.max(1.0 / ratio))
}

/// Ticks at powers of ten, and at 2 and 5 between them if the range is short.
fn logarithmic(low: f64, high: f64, unit: fn(f64) -> String) -> Fitted {
    let widening = (0.8 - (high - low)).max(0.0) / 2.0;
    let range = low - widening..high + widening;
    let multiples: &[f64] = if high - low < 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let stride = ((high - low) / 6.5).ceil().max(1.0) as i32;
    let powers =
        (range.start.floor() as i32..=range.end.ceil() as i32).filter(|power| power % stride == 0);
    let values = powers
        .flat_map(|power| multiples.iter().map(move |multiple| multiple * 10_f64.powi(power)));
    let ticks = values
        .map(|value| (value.log10(), units::trimmed(&unit(value))))
        .filter(|tick| range.contains(&tick.0));
    Fitted { ticks: ticks.collect(), range }
}

/// At most seven ticks, at whole multiples of 1, 2 or 5 times a power of ten.
fn linear(low: f64, high: f64, label: impl Fn(f64) -> String) -> Fitted {
    let mut steps =
        (0..300).flat_map(|power| [1.0, 2.0, 5.0].map(|multiple| multiple * 10_f64.powi(power)));
    let step = steps.find(|step| (high - low) / step < 6.5).unwrap_or(f64::MAX);
    let values = ((low / step).ceil() as i64..=(high / step).floor() as i64)
        .map(|index| index as f64 * step);
    Fitted { range: low..high, ticks: values.map(|value| (value, label(value))).collect() }
}
