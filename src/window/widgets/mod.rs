//! The parts that every view is built from.
//!
//! Views are laid out with egui's panels and filled with its widgets, under the theme. Only pictures
//! (a machine, the queue, the board) are painted, with a [`Pen`] on a rectangle that they [`Cut`] up.

pub mod chart;
mod controls;
mod cut;
pub mod direct_labels;
pub mod enlarge;
pub mod heat_map;
pub mod histogram;
mod layout;
pub mod narrow;
mod pen;
pub mod raster;
pub mod sequence;
pub mod sidebar;
pub mod slide;
mod slider;
mod svg;
pub mod terms;
mod text;

pub use controls::{
    chip, chips, entry, field, icon, icon_button, link, piece_choices, primary, progress,
    ring_focus,
};
pub use cut::Cut;
pub use layout::{
    at_right, bottom, canvas, card, cells, dialog, follow_focus, foot, header, left, list, rest,
    right, scrolling, top,
};
pub use pen::{Icon, Pen, Slot};
pub use slider::{labelled_slider, notched_slider, slider};
pub use text::{
    Figure, caption, figures, figures_with, label, line, message, paragraph, prose, section,
    summarise, unmarked,
};
