//! A way to call pasted code for pieces.

use serde::{Deserialize, Serialize};

use crate::script::source::Plain;
use crate::script::text::Choice;

/// The `next` of `Bag.next`.
pub fn bare(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seeking {
    #[default]
    Results,
    /// Pieces that are left in a variable.
    Effects,
    /// Results that can't be named, but come in seven kinds.
    Kinds,
}

/// A way to get pieces from a top-level name. `routes.js` describes it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Route {
    pub holder: String,
    pub name: String,
    pub called: String,
    pub owner: String,
    pub call: Option<String>,
    pub given: Option<String>,
    /// If the call passes the last result: the same call, but with the first result for ever.
    pub control: Option<String>,
    /// The parameters that seem to be for earlier pieces, and are not given any.
    pub unfed: Vec<String>,
    /// It has a parameter through which the game may pass something else.
    pub is_guessed: bool,
    /// It is no randomizer unless it takes chances, as when it is given no seed.
    pub lacks_seed: bool,
    pub line: Option<u32>,
    /// The top-level names that may give a first memory, each with its parameters.
    pub makers: Vec<(String, String)>,
    /// The one that does.
    pub maker: Option<String>,
    /// The function that is called once before it, as a game's start would.
    pub starter: Option<String>,
    /// The parameter that is given a memory from `owner`, which the call may hand back.
    pub memory: Option<String>,
    /// The field of the result that holds the piece, beside that memory.
    pub field: Option<String>,
    pub seeking: Seeking,
    /// The variable in which a function that returns nothing leaves the piece.
    pub place: Option<String>,
    /// That variable is a list which the function adds to.
    pub fills: bool,
}

impl Route {
    pub fn to(holder: &str, seeking: Seeking) -> Self {
        let [name, owner, called, holder] =
            [holder, holder, bare(holder), holder].map(String::from);
        Self { holder, name, called, owner, seeking, ..Self::default() }
    }

    /// Its name as the user knows it.
    pub fn label(&self) -> &str {
        match self.name.strip_prefix(Plain::OWNER) {
            Some("") => "constructor",
            member => member.map_or(&self.name, |it| it.trim_start_matches('.')),
        }
    }

    /// Whether it is given anything but its last result, so that a failure may be the guess's fault.
    pub fn has_setting(&self) -> bool {
        self.given.is_some() && self.control.is_none()
    }

    /// Whether both call one definition, as a class and its instances or heirs do.
    pub fn shares_method_with(&self, other: &Self) -> bool {
        self.called == other.called && self.line == other.line
    }

    /// Whether it lies in an object inside its holder, as `Game.bag.next` does.
    pub fn is_nested(&self) -> bool {
        let path = self.owner.strip_prefix(&self.holder);
        path.is_some_and(|it| it.starts_with('.') && !it.contains('('))
    }

    /// Whether each piece is a `new` object of its class.
    pub fn constructs(&self) -> bool {
        self.call.as_ref().is_some_and(|it| it.starts_with("new "))
    }

    pub fn seeks_effects(&self) -> bool {
        self.seeking == Seeking::Effects
    }

    /// Whether its result holds its next memory.
    pub fn hands_back(&self) -> bool {
        self.field.is_some()
    }

    /// Whether it is given the pieces to work on, as a shuffle is.
    pub fn takes_letters(&self) -> bool {
        self.call.as_ref().is_some_and(|it| it.contains("IJLOSTZ") && !it.contains("__last"))
    }

    /// The names that are run to set it up.
    pub fn roots(&self) -> Vec<&str> {
        let roots = [&self.holder].into_iter().chain(&self.maker).chain(&self.starter);
        roots.map(String::as_str).collect()
    }

    /// Whether it answers to the name that the user chose, if there is one.
    pub fn is_allowed_by(&self, choice: Choice) -> bool {
        choice.entry.is_none_or(|name| [self.label(), &self.called, &self.holder].contains(&name))
    }
}
