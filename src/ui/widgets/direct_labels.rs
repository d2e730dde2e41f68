//! Putting names beside curves and points, where they cover the least.

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::Pen;
use crate::ui::theme::Type;

/// Further than this from everything else, one place is as good as another.
const CLEAR: f32 = 26.0;
const SIDES: [(Align2, Vec2); 10] = [
    (Align2::LEFT_CENTER, vec2(10.0, 0.0)),
    (Align2::RIGHT_CENTER, vec2(-10.0, 0.0)),
    (Align2::LEFT_BOTTOM, vec2(4.0, -4.0)),
    (Align2::RIGHT_TOP, vec2(-4.0, 4.0)),
    (Align2::RIGHT_BOTTOM, vec2(-4.0, -4.0)),
    (Align2::LEFT_TOP, vec2(4.0, 4.0)),
    (Align2::CENTER_BOTTOM, vec2(0.0, -8.0)),
    (Align2::CENTER_TOP, vec2(0.0, 8.0)),
    (Align2::CENTER_TOP, vec2(0.0, 13.0)),
    (Align2::CENTER_BOTTOM, vec2(0.0, -24.0)),
];

/// A curve, or a single point.
pub struct Labelled {
    pub text: String,
    pub colour: Color32,
    pub points: Vec<Pos2>,
}

impl Labelled {
    /// Points along it, close enough together that no label fits between two.
    fn outline(&self, frame: Rect) -> Vec<Pos2> {
        let between = self.points.windows(2).flat_map(|pair| {
            let steps = (pair[0].distance(pair[1]) / 12.0).ceil().clamp(1.0, 60.0) as usize;
            (0..steps).map(move |step| pair[0].lerp(pair[1], step as f32 / steps as f32))
        });
        between
            .chain(self.points.last().copied())
            .filter(|&point| frame.expand(1.0).contains(point))
            .collect()
    }
}

pub fn paint(pen: &Pen, frame: Rect, items: &[Labelled], landmarks: &[Pos2]) {
    let outlines: Vec<Vec<Pos2>> = items.iter().map(|item| item.outline(frame)).collect();
    // Below the frame are the axis's own labels.
    let room = frame.expand2(vec2(4.0, 8.0)).with_max_y(frame.bottom() + 1.0);
    let mut placed: Vec<Rect> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let size = vec2(pen.width_of(&item.text, Type::SmallStrong), 14.0);
        let nearest = |rect: Rect, points: &[Pos2]| {
            points
                .iter()
                .map(|&point| rect.distance_sq_to_pos(point))
                .fold(CLEAR * CLEAR, f32::min)
                .sqrt()
        };
        let score = |rect: Rect| {
            let others = outlines.iter().enumerate().filter(|&(other, _)| other != index);
            let clearance = others.map(|(_, points)| nearest(rect, points)).fold(CLEAR, f32::min);
            // In a crowd, leaving the frame costs more than a slight overlap, but less than a large one.
            let straying = if room.contains_rect(rect) { 0.0 } else { 200.0 };
            let overlaps = placed.iter().map(|other| other.expand(1.0).intersect(rect));
            let overlap: f32 =
                overlaps.filter(Rect::is_positive).map(|shared| 100.0 + shared.area()).sum();
            let from_own = nearest(rect, &outlines[index]);
            let covers_little = from_own.min(3.0) * 8.0 + nearest(rect, landmarks).min(4.0) * 3.0;
            let remoteness = 4.0 * (from_own - 10.5).max(0.0);
            clearance + covers_little - remoteness - straying - overlap
        };
        let anchors = outlines[index].iter().rev().step_by(outlines[index].len() / 10 + 1);
        let places = anchors.flat_map(|&anchor| {
            SIDES.map(|(align, offset)| align.anchor_size(anchor + offset, size))
        });
        let best = places
            .map(|rect| (score(rect), rect))
            .reduce(|best, next| if next.0 > best.0 + 0.5 { next } else { best });
        if let Some((_, rect)) = best {
            pen.text(
                rect.left_center(),
                Align2::LEFT_CENTER,
                &item.text,
                Type::SmallStrong,
                item.colour,
            );
            placed.push(rect);
        }
    }
}
