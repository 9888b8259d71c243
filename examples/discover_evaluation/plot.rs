//! Precision and recall over the rounds, a panel for each method.

use bibreformat_discover::Measures;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::{ROUNDS, Result, SLIDES};

pub fn draw(path: &str, curves: &[(&str, Vec<Measures>)]) -> Result<()> {
    let canvas = SVGBackend::new(path, (1000, 420)).into_drawing_area();
    canvas.fill(&WHITE)?;
    for (area, (method, curve)) in canvas.split_evenly((1, curves.len())).iter().zip(curves) {
        panel(area, method, curve)?;
    }
    Ok(canvas.present()?)
}

fn panel(area: &DrawingArea<SVGBackend, Shift>, method: &str, curve: &[Measures]) -> Result<()> {
    let mut chart = ChartBuilder::on(area)
        .caption(format!("--method {method}"), ("sans-serif", 20))
        .margin(15)
        .x_label_area_size(40)
        .y_label_area_size(45)
        .build_cartesian_2d(0..ROUNDS, 0.0..100.0)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .x_desc("round")
        .y_desc("per cent")
        .draw()?;

    let precision = (
        "precision",
        BLUE,
        Measures::precision as fn(_) -> _,
        SLIDES.map(|(round, share, _)| (round, share)),
    );
    let recall = (
        "recall",
        RED,
        Measures::recall as fn(_) -> _,
        SLIDES.map(|(round, _, share)| (round, share)),
    );
    for (name, colour, measure, slides) in [precision, recall] {
        let points = curve.iter().map(|&measures| 100.0 * measure(measures)).enumerate();
        chart
            .draw_series(LineSeries::new(points, colour.stroke_width(2)))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
        chart
            .draw_series(
                slides.map(|(round, share)| Circle::new((round, 100.0 * share), 5, colour)),
            )?
            .label(format!("{name} in the slides (MUC-6)"))
            .legend(move |(x, y)| Circle::new((x + 10, y), 5, colour));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .background_style(WHITE.mix(0.8))
        .draw()?;
    Ok(())
}
