//! A file's top level as statements that need each other, so that one entry can be cut out of a game.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::parse::with_javascript;
use super::places::Names;
use super::stand_ins;
use super::units::{Named, Role, Survey, Unit};
use crate::progress::Fault;

/// Statements that add to these, as in `Array.prototype.pick = …`, are always kept.
pub const AMENDED: [&str; 5] = ["Array", "Math", "Number", "Object", "String"];
pub(super) const CHANCES: [&str; 6] =
    ["crypto", "random", "roll", "rollAvoiding", "sample", "shuffle"];

fn takes_chance(unit: &Unit) -> bool {
    unit.mentions(|it| CHANCES.contains(&it))
}

pub type Units = BTreeSet<usize>;

pub struct Outline {
    pub(super) code: String,
    /// The lines that were the inside of a component with state, which React runs again and again.
    pub(super) redrawn: Range<u32>,
    pub(super) is_strict: bool,
    pub(super) units: Vec<Unit>,
    /// For each name, the units that make it.
    pub(super) makers: BTreeMap<String, Vec<usize>>,
    users: BTreeMap<String, Vec<usize>>,
    /// Functions, methods and variables at any depth, by their bare name.
    pub(super) named: BTreeMap<String, Named>,
}

impl Outline {
    pub fn new(code: &str) -> Result<Self, Fault> {
        with_javascript(code, |semantic| {
            let Survey { units, named } = Survey::of(semantic);
            let mut outline = Self {
                code: code.to_owned(),
                redrawn: 0..0,
                is_strict: semantic.nodes().program().has_use_strict_directive(),
                units,
                makers: BTreeMap::new(),
                users: BTreeMap::new(),
                named,
            };
            for (number, unit) in outline.units.iter().enumerate() {
                for name in unit.declares.iter().chain(unit.amends.iter().filter(|_| !unit.calls)) {
                    outline.makers.entry(name.clone()).or_default().push(number);
                }
                for name in &unit.uses {
                    outline.users.entry(name.clone()).or_default().push(number);
                }
            }
            outline
        })
    }

    /// Every top-level name, in the order of the file.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.units.iter().flat_map(|unit| &unit.declares).map(String::as_str)
    }

    /// The units that can reach a chance.
    pub(super) fn chancy(&self) -> Units {
        self.dependants(self.units_where(takes_chance))
    }

    /// The names that could hold a function, and whether each can reach a chance.
    pub fn holders(&self) -> Vec<(&str, bool)> {
        let chancy = self.chancy();
        let mut holders: Vec<_> = self.makers.iter().collect();
        holders.retain(|(it, _)| {
            !AMENDED.contains(&it.as_str()) && !it.starts_with(stand_ins::PREFIX)
        });
        holders.sort_by_key(|(_, units)| units[0]);
        let is_active = |&number: &usize| {
            let unit = &self.units[number];
            let has_functions = ["=>", "extends"].iter().any(|it| self.text(unit).contains(it));
            (unit.calls || unit.body.is_some() || has_functions) && !self.is_page_variable(unit)
        };
        let holders = holders.into_iter().filter(|(_, units)| units.iter().any(is_active));
        holders
            .map(|(name, units)| (&name[..], units.iter().any(|it| chancy.contains(it))))
            .collect()
    }

    /// Whether a function of this bare name can come to a chance.
    pub fn reaches_chance(&self, function: &str) -> bool {
        self.mentioning(&CHANCES).contains(function)
    }

    /// Whether all the code that takes chances is what `holder` needs.
    pub fn has_all_chances(&self, holder: &str) -> bool {
        self.units_where(takes_chance).is_subset(&self.reach(&[holder]))
    }

    /// The variables that could say which number is which piece, those that `holder` uses first.
    pub fn tables(&self, holder: &str) -> Vec<&str> {
        let chancy: Vec<_> = self.holders().into_iter().filter(|it| it.1).map(|it| it.0).collect();
        let reached = self.reach(&[holder]);
        let has_statics =
            |it: &Unit| it.role == Role::Function && self.text(it).contains("static ");
        let mut tables: Vec<_> = self
            .units_where(|it| matches!(it.role, Role::Data | Role::Constant) || has_statics(it))
            .into_iter()
            .collect();
        tables.sort_by_key(|number| !reached.contains(number));
        let names = tables.into_iter().flat_map(|number| &self.units[number].declares);
        names.map(String::as_str).filter(|name| !chancy.contains(name)).collect()
    }

    /// Whether the top-level name `user` needs the top-level name `used`.
    pub fn needs(&self, user: &str, used: &str) -> bool {
        self.reach(&[user]).iter().any(|&number| self.units[number].uses.contains(used))
    }

    /// Whether a function of the bare name `caller` can come to one named `callee`.
    pub fn mentions(&self, caller: &str, callee: &str) -> bool {
        self.mentioned(caller).contains(callee)
    }

    pub fn mentioned<'a>(&'a self, caller: &'a str) -> BTreeSet<&'a str> {
        self.followed(vec![caller], |it| &it.mentions)
    }

    /// What the functions call or make, themselves or through those.
    pub fn called_by<'a>(
        &'a self,
        functions: impl IntoIterator<Item = &'a str>,
    ) -> BTreeSet<&'a str> {
        self.followed(functions.into_iter().collect(), |it| &it.calls)
    }

    fn followed<'a>(
        &'a self,
        mut waiting: Vec<&'a str>,
        links: fn(&Named) -> &Names,
    ) -> BTreeSet<&'a str> {
        let mut met = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            let linked = self.named.get(name).into_iter().flat_map(links);
            waiting.extend(linked.map(String::as_str).filter(|&it| met.insert(it)));
        }
        met
    }

    /// Whether the top-level `instance` is of `class`, and every other is given the same.
    pub fn stands_for(&self, instance: &str, class: &str) -> bool {
        let making = format!("new {class}(");
        let code = self.code.match_indices(&making).filter(|(at, _)| {
            let line = self.code[..*at].rsplit('\n').next().unwrap_or_default();
            !line.contains("//") && !line.trim_start().starts_with('*')
        });
        let settings =
            code.map(|(at, _)| self.code[at + making.len()..].split(')').next().map(str::trim));
        let mut units = self.makers.get(instance).into_iter().flatten();
        units.any(|&it| self.units[it].uses.contains(class))
            && settings.collect::<BTreeSet<_>>().len() <= 1
    }

    /// The names in a function and its helpers. An object's mention of its own fields is no need.
    pub fn needed_by<'a>(&'a self, function: &'a str) -> BTreeSet<&'a str> {
        let names = self.mentioned(function).into_iter().chain([function]);
        let named = names.filter_map(|it| self.named.get(it));
        let functions = named.filter(|it| it.returns_value.is_some());
        functions.flat_map(|it| &it.mentions).map(String::as_str).collect()
    }

    /// Every name that can come to one of `names`.
    pub(super) fn mentioning<'a>(&'a self, names: &[&'a str]) -> BTreeSet<&'a str> {
        let mut users: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (user, named) in &self.named {
            named.mentions.iter().for_each(|it| users.entry(it).or_default().push(user));
        }
        let mut met = BTreeSet::new();
        let mut waiting = names.to_vec();
        while let Some(name) = waiting.pop() {
            waiting.extend(users.get(name).into_iter().flatten().filter(|&&it| met.insert(it)));
        }
        met
    }

    /// `None` if no function is known by that name.
    pub fn returns_value(&self, function: &str) -> Option<bool> {
        self.named.get(function)?.returns_value
    }

    /// Whether `holder` is a plain function that returns nothing, and so leads to no result.
    pub fn is_procedure(&self, holder: &str) -> bool {
        let Some([unit]) = self.makers.get(holder).map(|it| &it[..]) else { return false };
        let unit = &self.units[*unit];
        let is_class = ["class", "this"].iter().any(|it| self.text(unit).contains(it));
        unit.role == Role::Function && !is_class && self.returns_value(holder) == Some(false)
    }

    /// The units that make a variable for a part of the page, each with its line.
    pub fn page_variables(&self) -> BTreeMap<usize, u32> {
        let units = self.units_where(|it| self.is_page_variable(it));
        units.into_iter().map(|it| (it, self.units[it].line)).collect()
    }

    fn is_page_variable(&self, unit: &Unit) -> bool {
        let value = self.text(unit).split_once('=').filter(|_| !unit.keyword.is_empty());
        value.is_some_and(|it| it.1.trim_start().starts_with("document."))
    }

    /// Whether each call of it asks React for its memory.
    pub fn is_hook(&self, function: &str) -> bool {
        self.named.get(function).is_some_and(|it| {
            it.returns_value.is_some()
                && ["useMemo", "useRef"].iter().any(|&hook| it.mentions.contains(hook))
        })
    }

    /// What stands between the brackets of a top-level function's heading.
    pub fn parameters(&self, function: &str) -> &str {
        let unit = self.makers.get(function).map(|units| &self.units[units[0]]);
        unit.and_then(|it| it.parameters).map_or("", |it| it.source_text(&self.code))
    }

    /// Whether `holder` is all the code in the file, and `line` sets a variable that nothing uses.
    pub fn is_set_up_for(&self, holder: &str, line: u32) -> bool {
        let reached = self.reach(&[holder]);
        self.units_where(|it| it.role == Role::Function || it.body.is_some()).is_subset(&reached)
            && self.units.iter().any(|unit| {
                let is_used = |name| self.users.contains_key(name);
                unit.line == line && !unit.keyword.is_empty() && !unit.declares.iter().any(is_used)
            })
    }

    pub(super) fn declares_field(&self, members: &Unit, name: &str) -> bool {
        self.text(members).lines().any(|it| {
            !it.contains("this.")
                && [" =", "=", ":"].iter().any(|mark| it.contains(&format!("{name}{mark}")))
        })
    }

    pub(super) fn text(&self, unit: &Unit) -> &str {
        unit.span.source_text(&self.code)
    }

    pub(super) fn units_where(&self, test: impl Fn(&Unit) -> bool) -> Units {
        (0..self.units.len()).filter(|&number| test(&self.units[number])).collect()
    }

    /// The units that make `names`, and all that those need.
    pub(super) fn reach(&self, names: &[&str]) -> Units {
        let makers = names.iter().filter_map(|&name| self.makers.get(name)).flatten();
        self.closure(makers.copied().collect(), &self.makers, |unit| unit.uses.iter().collect())
    }

    /// These units, and all that need them.
    pub(super) fn dependants(&self, units: Units) -> Units {
        self.closure(units, &self.users, |unit| {
            unit.declares.iter().chain(unit.amends.iter().filter(|_| !unit.calls)).collect()
        })
    }

    fn closure(
        &self,
        mut units: Units,
        links: &BTreeMap<String, Vec<usize>>,
        names_of: impl Fn(&Unit) -> Vec<&String>,
    ) -> Units {
        let mut waiting: Vec<usize> = units.iter().copied().collect();
        let mut followed = BTreeSet::new();
        while let Some(number) = waiting.pop() {
            let names = names_of(&self.units[number]).into_iter().filter(|&it| followed.insert(it));
            let linked = names.filter_map(|name| links.get(name)).flatten();
            waiting.extend(linked.filter(|&&it| units.insert(it)));
        }
        units
    }
}
