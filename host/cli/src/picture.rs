//! Pictures of any size, as PNG files.

use image::RgbImage;

use crate::session::{Compression, encode_png};

pub fn as_png(picture: &RgbImage) -> Vec<u8> {
    encode_png(picture, picture.dimensions(), Compression::Balanced)
}
