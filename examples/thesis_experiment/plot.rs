//! Figure 5.1: the accuracy over the last ten outputs, against the references seen.

use std::path::Path;

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use crate::curve::{THESIS, THESIS_BEST, WINDOW};
use crate::{Outcome, Result};

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 5] = [
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 114, 178),
];
const FONT: (&str, u32) = ("sans-serif", 16);

pub fn draw(path: &Path, outcomes: &[Outcome], length: usize) -> Result<()> {
    let length = length as f64;
    let canvas = SVGBackend::new(path, (940, 480)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .margin(15)
        .margin_right(250)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d(0.0..length, 0.0..100.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(FONT)
        .x_label_formatter(&|seen| format!("{seen:.0}"))
        .y_label_formatter(&|percent| format!("{percent:.0}"))
        .x_desc("references seen")
        .y_desc(format!("right among the last {WINDOW} outputs (%)"))
        .draw()?;

    for (outcome, colour) in outcomes.iter().zip(COLOURS).rev() {
        let line = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(
                (1..).map(f64::from).zip(outcome.curve.iter().copied()),
                line,
            ))?
            .label(outcome.name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
    }
    let reported = THESIS.map(|(seen, low, high)| (seen as f64, f64::midpoint(low, high)));
    chart
        .draw_series(reported.map(|point| Circle::new(point, 5, BLACK.filled())))?
        .label("Reported in the thesis")
        .legend(|(x, y)| Circle::new((x + 10, y), 5, BLACK.filled()));
    let best = [(THESIS[1].0 as f64, THESIS_BEST), (length, THESIS_BEST)];
    chart
        .draw_series(DashedLineSeries::new(best, 6, 4, BLACK.into()))?
        .label("The thesis's best window")
        .legend(|(x, y)| DashedPathElement::new([(x, y), (x + 20, y)], 6, 4, BLACK));

    let width = chart.plotting_area().dim_in_pixel().0 as i32;
    let beside = SeriesLabelPosition::Coordinate(width + 5, 0);
    chart.configure_series_labels().position(beside).label_font(FONT).draw()?;
    Ok(canvas.present()?)
}
