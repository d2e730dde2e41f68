//! How long an analysis takes: for every preset, and for the slowest settings found.

use nextpiece::{Spec, analyze};

fn main() {
    divan::main();
}

#[divan::bench(args = Spec::presets(), sample_count = 3)]
fn preset(spec: &Spec) -> impl Sized + use<> {
    analyze(spec)
}

#[divan::bench(args = ["bag:copies=9,extra=2,deal=32", "bag:copies=7,extra=4", "history:size=8,tries=2"], sample_count = 3)]
fn setting(spec: &str) -> impl Sized + use<> {
    analyze(&spec.parse().expect("a legal setting"))
}
