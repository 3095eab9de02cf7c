//! Games on a graph that a file describes.

mod file;

pub(crate) use file::{GraphFile, Numbering};
