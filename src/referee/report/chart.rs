//! A line chart in SVG, with the number of games along the bottom.

use std::ops::Range;

use crate::pages::escape;

/// The plot stretches to any width, and its labels stay at their size: places are percentages.
const ACROSS: Range<f64> = 0.0..100.0;
/// From the bottom to the top.
const UP: Range<f64> = 100.0..0.0;

pub struct Chart {
    pub title: String,
    pub series: Vec<Series>,
    /// Values that get a dashed line.
    pub marks: Vec<f64>,
}

pub struct Series {
    pub name: String,
    pub points: Vec<Point>,
}

pub struct Point {
    pub games: usize,
    pub value: f64,
    /// Half the height of a band around the line.
    pub error: Option<f64>,
}

/// Maps values onto coordinates.
struct Axis {
    values: Range<f64>,
    extent: Range<f64>,
}

impl Axis {
    fn place(&self, value: f64) -> f64 {
        let share = (value - self.values.start) / (self.values.end - self.values.start);
        self.extent.start + share.clamp(0.0, 1.0) * (self.extent.end - self.extent.start)
    }

    /// A few round whole values.
    fn ticks(&self) -> impl Iterator<Item = f64> {
        let least = ((self.values.end - self.values.start) / 6.0).max(1.0);
        let unit = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|n| n * unit >= least).unwrap_or(10.0) * unit;
        let counts =
            (self.values.start / step).ceil() as i64..=(self.values.end / step).floor() as i64;
        counts.map(move |count| count as f64 * step)
    }
}

impl Chart {
    pub fn to_html(&self) -> String {
        let title = escape(&self.title);
        let Some((x, y)) = self.axes() else {
            return format!("<figure><figcaption>{title}: not defined yet</figcaption></figure>");
        };
        let rule = |class: &str, value: f64| {
            format!(r#"<path class="{class}" d="M0 {:.2}H100"/>"#, y.place(value))
        };
        let (mut svg, mut labels) = (String::new(), String::new());
        for value in y.ticks() {
            svg += &rule("rule", value);
            labels += &format!(r#"<text class="y" y="{:.2}%">{value}</text>"#, y.place(value));
        }
        for games in x.ticks() {
            let place = x.place(games);
            labels += &format!(r#"<text class="x" x="{place:.2}%" y="100%">{games}</text>"#);
        }
        svg.extend(self.marks.iter().map(|&value| rule("mark", value)));
        let mut legend = String::new();
        for (index, series) in self.series.iter().enumerate() {
            svg += &format!(r#"<g class="s{index}">{}</g>"#, series.to_svg(&x, &y));
            if self.series.len() > 1 {
                legend += &format!(r#"<span class="s{index}">{}</span> "#, escape(&series.name));
            }
        }
        format!(
            r#"<figure><figcaption>{title}, by games played</figcaption>
<svg class="curves" role="img" aria-label="{title}">{labels}
<svg viewBox="0 0 100 100" preserveAspectRatio="none">{svg}</svg></svg>
<p class="legend">{legend}</p></figure>"#
        )
    }

    /// The first games swing so widely that they would flatten the rest, so they may be clipped.
    fn axes(&self) -> Option<(Axis, Axis)> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let games = points().map(|point| point.games).max()?;
        let settled = points().filter(|point| point.games * 10 >= games);
        let values = settled.flat_map(|point| [-1.0, 1.0].map(|sign| point.edge(sign)));
        let (low, high) = values
            .chain(self.marks.iter().copied())
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let margin = ((high - low) * 0.08).max(0.5);
        let x = Axis { values: 0.0..games as f64, extent: ACROSS };
        Some((x, Axis { values: low - margin..high + margin, extent: UP }))
    }
}

impl Point {
    /// The top of the band for 1, the bottom for -1, and the line itself for 0.
    fn edge(&self, sign: f64) -> f64 {
        self.value + sign * self.error.unwrap_or(0.0)
    }
}

impl Series {
    fn to_svg(&self, x: &Axis, y: &Axis) -> String {
        let place = |point: &Point, sign| {
            format!("{:.2},{:.2} ", x.place(point.games as f64), y.place(point.edge(sign)))
        };
        let banded = || self.points.iter().filter(|point| point.error.is_some());
        let top = banded().map(|point| place(point, 1.0));
        let band: String = top.chain(banded().rev().map(|point| place(point, -1.0))).collect();
        // The last point stands twice, so that a line of one point shows as a dot.
        let points = self.points.iter().chain(self.points.last());
        let line: String = points.map(|point| place(point, 0.0)).collect();
        format!(r#"<polygon points="{band}"/><polyline points="{line}"/>"#)
    }
}
