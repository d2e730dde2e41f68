//! `nextpiece list`.

use std::io::Write;

use serde::Serialize;

use super::{Error, output};
use crate::randomizer::{Family, PRESETS};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    kind: &'static str,
    summary: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<&'static str>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Error> {
    let presets = PRESETS.iter().map(|preset| Entry {
        name: preset.name,
        kind: "preset",
        summary: preset.summary,
        origin: Some(preset.origin),
        example: None,
    });
    let families = Family::DEFAULTS.map(|family| {
        let (example, summary) = family.usage();
        Entry { name: family.name(), kind: "family", summary, origin: None, example: Some(example) }
    });
    let entries: Vec<Entry> = presets.chain(families).collect();
    if args.json {
        return Ok(output::json(&entries, out)?);
    }
    let row =
        |entry: &Entry| vec![entry.example.unwrap_or(entry.name).into(), entry.summary.into()];
    Ok(output::table(&entries.iter().map(row).collect::<Vec<_>>(), 2, out)?)
}
