//! The `nextpiece` program.

fn main() {}
