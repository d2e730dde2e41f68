//! What the engine throws, put as a cause, a mend and a line.

use rquickjs::{Ctx, Error, Function, Object, Value};

use super::engine::MEGABYTES;
use super::source::STAND_IN_PREFIX;
use crate::progress::{Cause, Fault};

/// What the script is called in the engine's stack traces.
pub const FILE_NAME: &str = "script";
const MOST_CHARACTERS: usize = 200;

/// Names that pasted code reaches for, and what to do without them.
const MISSING: [(&[&str], &str); 3] = [
    (
        &["Date", "performance", "setTimeout", "setInterval", "crypto"],
        "a script has no clock, and takes its chances from roll, shuffle or Math.random",
    ),
    (
        &["require", "process", "fetch", "XMLHttpRequest"],
        "a script can't reach files, modules or the network, so paste in what it needs",
    ),
    (
        &["window", "document", "localStorage", "requestAnimationFrame", "React", "Image", "Audio"],
        "a script runs outside any web page, so keep only the randomizer",
    ),
];

/// What ends the name of a wrapper's parameter, once the wrapper is gone.
pub const PARAMETER: &str = "$parameter";

/// Whether it is a name that a page or Node has, and a script lacks.
pub fn is_missing(name: &str) -> bool {
    MISSING.iter().any(|(names, _)| names.contains(&name))
}

/// A fault's cause, without its mend.
pub fn in_short(fault: &Fault) -> Fault {
    let cause = fault.message.split([';', '…']).next().unwrap_or_default();
    Fault::new(cause.split(": a script").next().unwrap_or_default()).at(fault.line)
}

/// A script's text as one short line, with nothing in it that a terminal would obey.
pub fn clipped(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut line: String = characters.by_ref().take(MOST_CHARACTERS).collect();
    line.extend(characters.next().map(|_| '…'));
    line
}

/// A value on one line, as JSON wherever JSON can say it.
pub fn shown(value: &Value) -> rquickjs::Result<String> {
    let show: Function = value.ctx().globals().get("__show")?;
    show.call::<_, rquickjs::String>((value.clone(),))?.to_string_lossy()
}

/// A value in a few words, for a message.
pub fn described(value: &Value) -> String {
    clipped(&shown(value).unwrap_or_else(|_| {
        value.ctx().catch();
        value.type_name().to_owned()
    }))
}

/// The fault behind a failed call into the engine.
pub fn explain(ctx: &Ctx, error: &Error, absent: &[(String, Fault)]) -> Fault {
    match error {
        Error::Exception => {}
        Error::Allocation => return out_of_memory(),
        Error::InvalidString(_) => {
            return Fault::new("the script holds a NUL character; remove it");
        }
        other => return Fault::new(other.to_string()),
    }
    let thrown = ctx.catch();
    match thrown.as_object() {
        Some(error) if thrown.is_error() => {
            let message = clipped(&text_of(error, "message"));
            let fault = reworded(&text_of(error, "name"), &message, absent);
            Fault { line: fault.line.or_else(|| line_in(&text_of(error, "stack"))), ..fault }
        }
        // With no room left for an error, the engine throws null.
        _ if thrown.is_null() => out_of_memory(),
        _ => Fault::new(format!("the script threw {}", described(&thrown))),
    }
}

fn text_of(error: &Object, property: &str) -> String {
    error.get(property).unwrap_or_default()
}

fn out_of_memory() -> Fault {
    Fault::new(format!(
        "the script needs over {MEGABYTES} MB of memory; look for something that grows for ever"
    ))
}

fn reworded(name: &str, message: &str, absent: &[(String, Fault)]) -> Fault {
    let missing = message.strip_suffix(" is not defined").unwrap_or_default();
    if let Some((_, fault)) = absent.iter().find(|(name, _)| name == missing) {
        return fault.clone();
    }
    if let Some((_, mend)) = MISSING.iter().find(|(names, _)| names.contains(&missing)) {
        let cause = match missing {
            "document" => Cause::Document,
            // A piece's picture or sound is no reason to refuse its pick.
            "Audio" | "Image" => Cause::Other,
            _ => Cause::Host,
        };
        return Fault::of(cause, format!("there is no {missing} here: {mend}"));
    }
    if let Some(name) = missing.strip_suffix(PARAMETER) {
        return Fault::new(format!(
            "`{name}` is a parameter of the function around this code; paste only that function's \
             inside, after a line that sets `{name}` as the game does"
        ));
    }
    let in_full = |cause| Fault::of(cause, format!("{name}: {message}"));
    match (name, message) {
        ("InternalError", "interrupted") => Fault::endless(),
        ("InternalError" | "RangeError", "string too long" | "invalid string length") => {
            out_of_memory()
        }
        ("InternalError", _) if message.starts_with("out of memory") => out_of_memory(),
        ("RangeError", "Maximum call stack size exceeded") => Fault::new(
            "the script's calls go too deep; look for a function that calls itself for ever",
        ),
        ("ReferenceError", _) if !missing.is_empty() => {
            Fault::new(format!("`{missing}` is not defined; paste in the code that defines it"))
        }
        ("SyntaxError", _) if message.starts_with("invalid redefinition") => Fault::of(
            Cause::Syntax,
            "a name is declared twice, as when two files are pasted; rename one",
        ),
        ("SyntaxError", _) => in_full(Cause::Syntax),
        ("TypeError", _) if message.ends_with("of undefined") => in_full(Cause::Unset),
        ("TypeError", _) if message.ends_with("not a function") => in_full(Cause::Unset),
        ("TypeError", _) => in_full(Cause::Type),
        // As `readings.js` throws it.
        ("NoPiece", _) => Fault::of(Cause::NoPiece, message),
        ("Error" | "", "") => Fault::new("the script threw an error with no message"),
        ("Error" | "", _) => Fault::new(message),
        _ => in_full(Cause::Other),
    }
}

/// The innermost line of the script in a stack trace, whose places read `script:LINE:COLUMN`.
fn line_in(stack: &str) -> Option<u32> {
    let place = format!("{FILE_NAME}:");
    let frames = stack.lines().filter(|it| !it.contains(STAND_IN_PREFIX));
    frames.flat_map(|it| it.split([' ', '('])).find_map(|word| {
        word.strip_prefix(&place)?.split([':', ')']).next()?.parse().ok().filter(|&line| line > 0)
    })
}
