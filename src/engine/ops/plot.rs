//! The operation counts as an SVG picture of two charts.

use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

use super::{ListCost, Study, Tally};
use crate::text::grouped;

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// Cost by board size on the left, and by the list's length on the right. Sizes and lengths must be ascending.
pub fn plot(studies: &[Study]) -> Result<String, String> {
    let mut svg = String::new();
    draw(SVGBackend::with_string(&mut svg, (1200, 560)).into_drawing_area(), studies)
        .map_err(|error| error.to_string())?;
    Ok(svg)
}

fn draw(picture: Panel<'_>, studies: &[Study]) -> Drawn {
    picture.fill(&WHITE)?;
    let (left, right) = picture.split_horizontally(600);
    by_size(&left, studies)?;
    by_memory(&right, studies)?;
    picture.present()
}

fn by_size(panel: &Panel<'_>, studies: &[Study]) -> Drawn {
    let series = |cost: &dyn Fn(&Study) -> Option<Tally>| -> Vec<(u64, u64)> {
        studies.iter().filter_map(|study| Some((study.size as u64, cost(study)?.total()))).collect()
    };
    let mut lines = vec![("array method".to_owned(), series(&|study| Some(study.array)))];
    if let Some(ListCost { memory, .. }) = studies.first().and_then(|study| study.lists.first()) {
        lines.push((format!("list of {memory}, state found"), series(&|study| Some(study.lists.first()?.hit))));
        lines.push((format!("list of {memory}, state not found"), series(&|study| Some(study.lists.first()?.miss))));
    }
    let (right, top) = far_corner(&lines);
    let left = studies.first().map_or(3, |study| study.size as u64);
    let mut chart =
        frame(panel, "Cost as the board grows").build_cartesian_2d(left - 1..right + 1, 0..top + top / 8)?;
    draw_lines(&mut chart, "board size N", lines)
}

fn by_memory(panel: &Panel<'_>, studies: &[Study]) -> Drawn {
    let crossing = |study: &Study| (study.break_even as u64, study.array.total());
    let line = |study: &Study| {
        let mut points: Vec<_> = study.lists.iter().map(|list| (list.memory as u64, list.hit.total())).collect();
        points.push(crossing(study));
        points.sort_unstable();
        (format!("N = {}: stops paying at {}", study.size, grouped(study.break_even as u64)), points)
    };
    let lines: Vec<_> = studies.iter().map(line).collect();
    let (right, top) = far_corner(&lines);
    let mut chart = frame(panel, "Cost of finding a state (dashed: the array method)")
        .build_cartesian_2d((1..right * 2).log_scale(), (100..top * 10).log_scale())?;
    draw_lines(&mut chart, "entries in the list", lines)?;
    for (study, colour) in studies.iter().zip(COLOURS.iter().cycle()) {
        let (memory, array) = crossing(study);
        chart.draw_series(DashedLineSeries::new([(1, array), (memory, array)], 6, 4, colour.into()))?;
        chart.draw_series([Circle::new((memory, array), 7, colour.stroke_width(2))])?;
    }
    Ok(())
}

/// A name for the legend, and its points.
type Series = (String, Vec<(u64, u64)>);

fn far_corner(lines: &[Series]) -> (u64, u64) {
    lines.iter().flat_map(|(_, points)| points).fold((1, 1), |(right, top), &(x, y)| (right.max(x), top.max(y)))
}

fn frame<'a, 'b>(panel: &'a Panel<'b>, title: &str) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(panel);
    builder.caption(title, ("sans-serif", 22)).margin(16).x_label_area_size(45).y_label_area_size(85);
    builder
}

fn draw_lines<'a, 'b: 'a, X, Y>(
    chart: &mut ChartContext<'a, SVGBackend<'b>, Cartesian2d<X, Y>>,
    x_name: &str,
    lines: Vec<Series>,
) -> Drawn
where
    X: Ranged<ValueType = u64> + ValueFormatter<u64>,
    Y: Ranged<ValueType = u64> + ValueFormatter<u64>,
{
    let (font, number) = (("sans-serif", 15), |value: &u64| grouped(*value));
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(font)
        .x_desc(x_name)
        .y_desc("operations in one move")
        .x_label_formatter(&number)
        .y_label_formatter(&number)
        .draw()?;
    for ((name, points), colour) in lines.into_iter().zip(COLOURS.into_iter().cycle()) {
        let style = colour.filled().stroke_width(2);
        let key = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style);
        chart.draw_series(LineSeries::new(points, style).point_size(3))?.label(name).legend(key);
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperLeft).label_font(font).background_style(WHITE.mix(0.8)).draw()
}
