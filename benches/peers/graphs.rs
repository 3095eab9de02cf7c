//! UNBUILT

pub fn run() {}
