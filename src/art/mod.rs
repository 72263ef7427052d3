//! Drawings that both the window and the books show. Each is a list of plain shapes.

pub mod map;
pub mod portrait;
pub mod svg;

use epaint::Color32;

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}
