//! Writes shapes as SVG.

use epaint::ColorMode;
use epaint::{Color32, Pos2, Shape, Stroke};

pub fn colour(colour: Color32) -> String {
    let [r, g, b, a] = colour.to_srgba_unmultiplied();
    match a {
        0 => "none".into(),
        255 => format!("#{r:02x}{g:02x}{b:02x}"),
        _ => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
    }
}

fn paint(fill: Color32, stroke: Stroke) -> String {
    let line = format!(r#" stroke="{}" stroke-width="{:.1}""#, colour(stroke.color), stroke.width);
    format!(r#"fill="{}"{}"#, colour(fill), if stroke.is_empty() { "" } else { &line })
}

fn points(points: &[Pos2]) -> String {
    points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect::<Vec<_>>().join(" ")
}

/// The elements for discs, ovals, rectangles, polygons and lines.
pub fn elements(shapes: &[Shape]) -> String {
    let element = |shape: &Shape| match shape {
        Shape::Circle(disc) => {
            let (Pos2 { x, y }, paint) = (disc.center, paint(disc.fill, disc.stroke));
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" {paint}/>"#, disc.radius)
        }
        Shape::Ellipse(oval) => {
            let (Pos2 { x, y }, paint) = (oval.center, paint(oval.fill, oval.stroke));
            format!(r#"<ellipse cx="{x:.1}" cy="{y:.1}" rx="{:.1}" ry="{:.1}" {paint}/>"#, oval.radius.x, oval.radius.y)
        }
        Shape::Rect(shape) => {
            let (Pos2 { x, y }, size, paint) = (shape.rect.min, shape.rect.size(), paint(shape.fill, shape.stroke));
            format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{:.1}" height="{:.1}" {paint}/>"#, size.x, size.y)
        }
        Shape::Path(path) => {
            let ink = if let ColorMode::Solid(ink) = path.stroke.color { ink } else { Color32::TRANSPARENT };
            let (name, paint) = (
                if path.closed { "polygon" } else { "polyline" },
                paint(path.fill, Stroke::new(path.stroke.width, ink)),
            );
            format!(r#"<{name} points="{}" {paint}/>"#, points(&path.points))
        }
        Shape::LineSegment { points: ends, stroke } => {
            format!(r#"<polyline points="{}" {}/>"#, points(ends), paint(Color32::TRANSPARENT, *stroke))
        }
        _ => String::new(),
    };
    shapes.iter().map(element).collect()
}
