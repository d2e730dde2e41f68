//! Code that is not run with the entry, but that a game's rule may depend on.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::naming::{is_starting, is_store, is_supply, may_set_up};
use super::outline::{CHANCES, Outline};
use super::stand_ins;
use super::units::{Named, Role};

/// Each is by its bare name.
pub struct Neighbours<'a> {
    /// Other functions that call the entry.
    pub callers: Vec<&'a str>,
    /// Other functions that change what the entry reads, once for each such place.
    pub changers: Vec<(&'a str, &'a str)>,
    /// Other functions that take chances, and have nothing to do with the entry.
    pub rivals: Vec<&'a str>,
    /// What the entry reads, and does not seem to change.
    pub only_read: Vec<&'a str>,
    /// The entry's own [`Places::optional`].
    pub optional: Vec<&'a str>,
}

impl Outline {
    /// The functions that may have to run before `called` can: they set what it reads. Those that
    /// start a game come first, the outermost leading, and then its own helpers, such as a refill.
    pub fn starters(&self, called: &str) -> Vec<&str> {
        let places = |name| {
            let names = self.mentioned(name).into_iter().chain([name]);
            names.filter_map(|it| self.named.get(it)).map(|it| &it.places).collect::<Vec<_>>()
        };
        let dealing = places(called);
        let sets_up = |name| {
            places(name)
                .iter()
                .any(|its| dealing.iter().any(|it| !it.read.is_disjoint(&its.written)))
        };
        let helpers = self.mentioned(called);
        let is_helper = |name| helpers.contains(name) && self.returns_value(name) == Some(false);
        let names = self.named.keys().map(String::as_str);
        let mut starters: Vec<_> = names
            .filter(|&it| (may_set_up(it) || is_helper(it)) && it != called && sets_up(it))
            .collect();
        starters.sort_by_key(|it| (!is_starting(it), Reverse(self.mentioned(it).len())));
        starters
    }

    /// Whether it is named like a place for earlier pieces, unlike `const lastIndex = 6`.
    pub fn is_history(&self, place: &str) -> bool {
        let mut units = self.makers.get(place).into_iter().flatten().map(|&it| &self.units[it]);
        is_store(place)
            && !is_supply(place)
            && !place.ends_with(".length")
            && !units.any(|it| it.keyword == "const" && it.role == Role::Constant)
            && !place.rsplit_once('.').is_some_and(|it| it.0 != "this" && !is_store(it.1))
    }

    /// Whether it is a field of `this` that is no method, and that no code here gives a value.
    pub fn is_unset(&self, place: &str) -> bool {
        place.strip_prefix("this.").is_some_and(|field| {
            !field.contains('.')
                && field != "constructor"
                && !self.named.contains_key(field)
                && !self.named.values().any(|it| it.places.written.contains(place))
                && !self.units.iter().any(|it| self.declares_field(it, field))
        })
    }

    /// Whether it or a helper, other than a constructor, changes a variable or a field.
    pub fn has_memory(&self, function: &str) -> bool {
        self.memory_of(function).next().is_some()
    }

    /// Whether its memory is named like a rule's, and not like a seed.
    pub fn remembers_pieces(&self, function: &str) -> bool {
        self.memory_of(function).any(|it| is_store(it))
    }

    fn memory_of<'a>(&'a self, function: &'a str) -> impl Iterator<Item = &'a String> {
        let names = self.mentioned(function).into_iter().chain([function]);
        let named = names.filter(|it| !it.starts_with(char::is_uppercase));
        named.filter_map(|it| self.named.get(it)).flat_map(|it| &it.places.changed)
    }

    /// The variables and fields that it and its helpers both change and read.
    pub fn kept_by<'a>(&'a self, function: &'a str) -> BTreeSet<&'a str> {
        let names = self.mentioned(function).into_iter().filter_map(|it| self.named.get(it));
        let all: Vec<_> = names.chain(self.named.get(function)).collect();
        let is_read = |place: &&String| all.iter().any(|it| it.places.read.contains(*place));
        self.memory_of(function).filter(is_read).map(String::as_str).collect()
    }

    /// Whether a new `class` takes its piece from a memory that is new too, as a whole game does.
    pub fn starts_afresh(&self, class: &str) -> bool {
        let calls = self.called_by([class]);
        let made = calls.iter().chain([&class]).filter(|it| it.starts_with(char::is_uppercase));
        let made: Vec<_> = made.filter_map(|&it| self.makers.get(it)).flatten().collect();
        let is_own =
            |method: &str| made.iter().any(|&&it| self.units[it].properties.contains(method));
        // It walks the whole file, and most classes call no method of their own.
        let chancy = LazyCell::new(|| self.mentioning(&CHANCES));
        let remembers = |method| {
            let kept = self.kept_by(method);
            let mut fields =
                self.named[method].places.read.iter().filter(|it| it.starts_with("this."));
            fields.any(|it| is_store(it) || kept.contains(&it[..]))
        };
        calls
            .iter()
            .any(|&it| is_own(it) && !is_starting(it) && chancy.contains(it) && remembers(it))
    }

    /// Whether `called`, or a helper of its that has memory, is used by one of the `makers` or for
    /// the first value of one of its variables.
    pub fn is_drawn_on_by(&self, called: &str, makers: &[&str]) -> bool {
        let dealing = self.mentioned(called);
        let named = |name: &str| self.named.get(name);
        let is_draw = |name: &str| {
            let has_memory = named(name)
                .is_some_and(|it| it.returns_value == Some(true) && !it.places.changed.is_empty());
            name == called || dealing.contains(name) && has_memory
        };
        let variables =
            dealing.iter().filter(|it| named(it).is_some_and(|it| it.returns_value.is_none()));
        // As in `module.exports = class Game`, whose constructor goes by the class's name.
        let units = makers.iter().filter_map(|&it| self.makers.get(it)).flatten();
        let classes = units.flat_map(|&it| self.text(&self.units[it]).split("= class ").skip(1));
        let exported = classes.filter_map(|it| Some(it.split_once(' ')?.0));
        let starts = variables.chain(makers).copied().chain(exported).filter(|&it| it != called);
        let takes_by_hand = |maker: &&str| {
            let calls = |it: &Named| it.calls.contains("shift") || it.calls.contains("pop");
            maker.starts_with(char::is_uppercase) && named(maker).is_some_and(calls)
        };
        self.called_by(starts).into_iter().any(is_draw) || makers.iter().any(takes_by_hand)
    }

    pub fn neighbours(&self, called: &str, makers: &[&str]) -> Neighbours<'_> {
        let dealing = self.mentioned(called);
        let making: BTreeSet<_> = makers.iter().flat_map(|it| self.mentioned(it)).collect();
        let is_dealing = |name: &str| name == called || dealing.contains(name);
        let own: Vec<_> = self.named.iter().filter(|(name, _)| is_dealing(name)).collect();
        let others = || {
            let is_run =
                |name: &str| is_dealing(name) || makers.contains(&name) || making.contains(name);
            self.named.iter().filter(move |(name, it)| {
                it.returns_value.is_some() && !is_run(name) && !name.starts_with(stand_ins::PREFIX)
            })
        };
        // A constructor's `this` is another object's.
        let is_foreign = |name: &str, place: &str| {
            name.starts_with(char::is_uppercase) && place.starts_with("this.")
        };
        let is_read = |place: &String| {
            own.iter().any(|(name, it)| it.places.read.contains(place) && !is_foreign(name, place))
        };
        let callers = others().filter(|(_, it)| it.mentions.contains(called));
        let changers = others().flat_map(|(name, it)| {
            let places = it.places.changed.iter();
            let places = places.filter(|place| !is_foreign(name, place) && is_read(place));
            places.map(|place| (name.as_str(), place.as_str()))
        });
        let chancy = self.mentioning(&CHANCES);
        let calling = self.mentioning(&[called]);
        let rivals = others().map(|(name, _)| name.as_str());
        let read: BTreeSet<_> = own.iter().flat_map(|(_, it)| &it.places.read).collect();
        let changed: BTreeSet<_> = own.iter().flat_map(|(_, it)| &it.places.changed).collect();
        Neighbours {
            only_read: read.difference(&changed).map(|it| it.as_str()).collect(),
            rivals: rivals.filter(|it| chancy.contains(it) && !calling.contains(it)).collect(),
            callers: callers.map(|(name, _)| name.as_str()).collect(),
            changers: changers.collect(),
            optional: own
                .iter()
                .flat_map(|(_, it)| &it.places.optional)
                .map(String::as_str)
                .collect(),
        }
    }
}
