//! A script that is ready to run: plain code, and the expression that makes a game of it.

use serde::{Deserialize, Serialize};

use crate::progress::Fault;

#[derive(Clone, Default)]
pub struct Program {
    /// JavaScript, each part of it on the line where the user wrote it.
    pub code: String,
    /// An expression for `{ open(), deal(), memory() }`, once the code has run.
    pub game: String,
    /// Names that the code expects and that are not here, each with what to say if it is used.
    pub absent: Vec<(String, Fault)>,
    /// The function that deals, and its line.
    pub name: String,
    pub line: Option<u32>,
    /// The user's last line, if code of ours follows it.
    pub last_line: Option<u32>,
    pub is_generator: bool,
    /// For pasted code: the JSON from which `readings.js` makes `__read`.
    pub reading: Option<String>,
    pub taken: Option<Taken>,
}

/// How pasted code was understood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taken {
    pub entry: String,
    /// The argument that the entry or its maker needed, such as "7".
    pub given: Option<String>,
    /// The ways to read its results, the likeliest first, each as words that follow "read as".
    pub readings: Vec<String>,
    pub reading: usize,
    pub gives_lists: bool,
    /// Sentences on what was left out or stood in for.
    pub notes: Vec<String>,
    /// Its set-up seems to take the game's first pieces, such as the falling one and the next.
    pub starts_late: bool,
    /// The game may call it, or set it up, in another way.
    pub is_guessed: bool,
    /// What was run, as the subject of a sentence, if that seems to be only a part of the rule.
    pub part: Option<String>,
}

impl Taken {
    /// Which entry and which reading were taken.
    #[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
    pub fn sentence(&self) -> String {
        let given = self.given.as_ref().map(|it| format!(", given {it}")).unwrap_or_default();
        format!("The entry is `{}`{given}, read as {}.", self.entry, self.readings[self.reading])
    }
}

impl Program {
    /// A line of `code` as the user knows it. Any other is put down to the function that deals.
    pub fn line_to_show(&self, line: Option<u32>) -> Option<u32> {
        let last = self.last_line.unwrap_or_else(|| self.code.split('\n').count() as u32);
        line.filter(|&line| line <= last).or(self.line)
    }

    /// For `function deal(state)`. Both arguments are expressions.
    pub fn state_game(deal: &str, start: &str) -> String {
        format!(
            "((deal, start) => {{
                let state;
                return {{
                    open() {{ [state = {{}}] = [start?.()]; }},
                    deal: () => deal(state),
                    memory: () => state,
                }};
            }})({deal}, {start})"
        )
    }

    pub fn generator_game(generator: &str, name: &str) -> String {
        let name = serde_json::Value::from(name);
        format!(
            "((make) => {{
                let pieces, dealt = 0;
                return {{
                    open() {{ pieces = make(); }},
                    deal() {{
                        const step = pieces.next();
                        if (!step.done) return dealt++, step.value;
                        const after = dealt + (dealt === 1 ? ' piece' : ' pieces');
                        throw new Error({name} + ` ended after ${{after}}; put its work inside \\`while (true)\\``);
                    }},
                }};
            }})({generator})"
        )
    }

    /// For pasted code: `call` gives pieces from `__it`, which `owner` makes.
    pub fn pasted_game(owner: &str, call: &str, is_list: bool, variables: &[String]) -> String {
        let variables: String = variables.iter().flat_map(|name| [name, ", "]).collect();
        let deal = if is_list {
            format!(
                "if (!__waiting?.length) __waiting = [...__read.waiting({call})];
                return __read.letter(__waiting.shift());"
            )
        } else {
            format!("return __read.letters({call});")
        };
        format!(
            "(() => {{
                let __it, __last, __waiting;
                return {{
                    open() {{ __it = {owner}; }},
                    deal() {{ {deal} }},
                    memory: () => ({{
                        {variables}
                        ...(typeof __it === 'object' && {{ this: __it }}),
                        ...(__last !== undefined && {{ last: __last }}),
                        ...(__waiting?.length && {{ waiting: __waiting }}),
                    }}),
                }};
            }})()"
        )
    }
}
