//! An image that the CPU paints and shaders sample.

/// Rows of pixels, of one byte each or of four.
#[derive(Clone, Debug)]
pub struct Bitmap {
    /// The width and the height.
    pub size: [usize; 2],
    pub pixels: Vec<u8>,
}

/// One white pixel of one byte.
impl Default for Bitmap {
    fn default() -> Self {
        Self { size: [1, 1], pixels: vec![255] }
    }
}
