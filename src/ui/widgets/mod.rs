//! The parts that every view is built from.
//!
//! Views cut their rectangle into pieces ([`Cut`]), paint with a [`Pen`], and put controls in rows.

pub mod chart;
mod controls;
pub mod direct_labels;
pub mod heat_map;
pub mod histogram;
mod layout;
mod pen;
pub mod sequence;
mod slider;
pub mod survival;
pub mod terms;
mod text;

pub use controls::{
    button, chip, chip_across, chips, entry, field, icon_button, keyed_button, link, list_row,
    option, primary_button, switch,
};
pub use layout::{Cut, card, dialog, header, region, row, row_at_right};
pub use pen::{Icon, Pen, Slot};
pub use slider::{labelled_slider, notched_slider, slider};
pub use text::{figures, label, paragraph, prose, summarise};
