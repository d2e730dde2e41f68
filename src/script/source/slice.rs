//! Cuts the code that one entry needs out of a file, with every statement left on its line.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::edits::Edits;
use super::naming::{is_bag, is_supply};
use super::outline::{AMENDED, Outline, Units};
use super::places::Names;
use super::plain::Plain;
use super::react::HOOKS;
use super::stand_ins;
use super::units::{Role, Unit};
use crate::progress::Fault;
use crate::script::failure::is_missing;

/// For code that takes its seed from the clock: one time for the whole game, which follows ours.
const CLOCK: &str = "var Date = ((time) => { \
    const now = () => (time ??= 1.7e12 + Math.floor(Math.random() * 1e11)); \
    return Object.assign(function () { return { getTime: now, valueOf: now }; }, { now }); })();";

/// A page's `crypto`, as far as it is a source of whole numbers.
const CRYPTO: &str = "var crypto = { getRandomValues(numbers) { \
    for (let at = 0; at < numbers.length; at++) \
    numbers[at] = Math.floor(Math.random() * 256 ** numbers.BYTES_PER_ELEMENT); return numbers; } };";

/// What a slice is cut for.
#[derive(Clone, Copy)]
pub struct Want<'a> {
    pub holders: &'a [&'a str],
    /// The name that a call of the entry goes by.
    pub called: &'a str,
    /// Whether to keep statements that take pieces, and to skip those of a set-up that fail.
    pub is_lenient: bool,
}

#[derive(Default)]
pub struct Slice {
    pub code: String,
    /// The same, with each statement putting its number in `__statement` first. One that declares
    /// nothing goes on past an error, and puts that in `__thrown` under its number.
    pub marked: String,
    pub absent: Vec<(String, Fault)>,
    pub memory: Vec<String>,
    /// The lines of statements that were left out or cut short, though they set what the entry uses.
    pub skipped_lines: Vec<u32>,
    /// Why the first of those that were cut short failed.
    pub broken_set_up: Option<Fault>,
    /// It holds a statement that calls the entry.
    pub takes_pieces: bool,
    /// What it uses without declaring it, and gets a stand-in for.
    pub borrowed: Vec<&'static str>,
    /// Those of React's hooks that it uses, which work even where they are imported.
    pub hooks: Vec<&'static str>,
    /// The fields of methods without a class that were started as empty lists.
    pub empty_lists: Vec<String>,
    /// The libraries whose stand-ins it uses.
    pub libraries: BTreeSet<&'static str>,
}

impl Outline {
    /// What the holders reach, and the statements that may set that up. `failed` has the fault of
    /// each statement that is known not to run here.
    pub fn slice(&self, want: Want, failed: &BTreeMap<usize, Fault>) -> Slice {
        let roots: Vec<&str> = want.holders.iter().chain(&AMENDED).copied().collect();
        let reached = self.reach(&roots);
        let parts = || reached.iter().map(|&number| &self.units[number]);
        let used: Names =
            parts().flat_map(|it| it.uses.iter().chain(&it.declares)).cloned().collect();
        let is_holder = |name: &String| want.holders.contains(&name.as_str());
        let has_role = |name: &String, roles: &[Role]| {
            let mut makers = self.makers.get(name).into_iter().flatten();
            makers.any(|&number| roles.contains(&self.units[number].role))
        };
        let outside =
            |test: &dyn Fn(&Unit) -> bool| self.dependants(&self.units_where(test) - &reached);

        let is_amending = |unit: &Unit| {
            unit.amends.as_ref().is_some_and(|name| used.contains(name))
                || unit.properties.contains("prototype") && !unit.uses.is_disjoint(&used)
        };
        let is_changeable = |name: &String| {
            used.contains(name) && has_role(name, &[Role::Memory, Role::Data, Role::Statement])
        };
        let touching = self.dependants(self.units_where(|unit| {
            unit.uses.iter().any(is_changeable) || !unit.assigns.is_disjoint(&used)
        }));
        let taking = outside(&|unit| {
            let is_called =
                |name: &String| name == want.called || has_role(name, &[Role::Function]);
            !is_amending(unit) && unit.uses.iter().any(|name| is_holder(name) && is_called(name))
                || unit.properties.contains(want.called)
        });
        let setting = outside(&|unit| !unit.assigns.is_disjoint(&used));

        let mut slice = Slice::default();
        let mut kept = reached.clone();
        for (number, unit) in self.units.iter().enumerate() {
            let runs = unit.calls || unit.role == Role::Statement;
            if runs
                && (touching.contains(&number) || is_amending(unit))
                && !reached.contains(&number)
            {
                let is_kept = want.is_lenient || !taking.contains(&number);
                if is_kept {
                    kept.insert(number);
                    slice.takes_pieces |=
                        taking.contains(&number) || unit.calls && unit.uses.contains(want.called);
                }
                if setting.contains(&number) && !is_kept {
                    slice.skipped_lines.push(unit.line);
                }
            }
        }
        let changing = &setting | &self.altering(is_changeable);
        let cut_short = kept.intersection(&changing).copied().filter(|number| {
            let unit = &self.units[*number];
            let is_caught =
                self.text(unit).starts_with("try") && unit.uses.iter().any(|it| is_missing(it));
            // If the entry needs a variable that failed, that is an error and not a note.
            (is_caught || failed.contains_key(number))
                && (unit.declares.is_empty() || !reached.contains(number))
        });
        slice.broken_set_up = cut_short.clone().find_map(|it| failed.get(&it)).cloned();
        slice.skipped_lines.extend(cut_short.map(|number| self.units[number].line));
        slice.skipped_lines.sort_unstable();
        let needed = kept.iter().flat_map(|&it| &self.units[it].uses).map(String::as_str);
        let kept = &kept | &self.reach(&needed.collect::<Vec<_>>());
        self.write(&kept, want, failed, &mut slice);

        let memory = parts().filter(|unit| unit.role == Role::Memory).flat_map(|it| &it.declares);
        let is_here = |name: &&String| slice.absent.iter().all(|(absent, _)| absent != *name);
        slice.memory = memory.filter(is_here).cloned().collect();
        let is_borrowed = |name: &&str| used.contains(*name) && !self.makers.contains_key(*name);
        slice.libraries = used.iter().filter_map(|it| stand_ins::library_of(it)).collect();
        slice.borrowed.extend(["PIECES", "shuffle"].into_iter().filter(is_borrowed));
        slice
    }

    /// The units that can come to change an object that is `wanted`: by its name, through a
    /// variable that holds a part of it, or by a method.
    fn altering(&self, is_wanted: impl Fn(&String) -> bool) -> Units {
        let is_alias = |name: &String| {
            let mut makers = self.makers.get(name).into_iter().flatten().map(|&it| &self.units[it]);
            makers.any(|it| it.role == Role::Data && !it.calls && it.uses.iter().any(&is_wanted))
        };
        let sets_fields = |method: &String| {
            let mut places = self.named.get(method).into_iter().flat_map(|it| &it.places.changed);
            places.any(|it| it.starts_with("this."))
        };
        self.dependants(self.units_where(|unit| {
            unit.alters.iter().any(|it| is_wanted(it) || is_alias(it))
                || unit.uses.iter().any(&is_wanted) && unit.properties.iter().any(sets_fields)
        }))
    }

    /// The bags and queues that methods use, where the constructor that makes them was not copied.
    fn lists_without_a_start(
        &self,
        members: &Unit,
        called: &str,
        dealing: &BTreeSet<&str>,
    ) -> Vec<String> {
        let text = self.text(members);
        let is_list = |name: &&String| {
            let is_used = |how: &str| text.contains(&format!("this.{name}.{how}"));
            is_supply(name)
                && ["concat", "length", "push"].into_iter().any(is_used)
                && !self.declares_field(members, name)
        };
        let lists: Vec<_> = members.properties.iter().filter(is_list).cloned().collect();
        let mut others =
            self.named.iter().filter(|(name, _)| *name != called && !dealing.contains(&name[..]));
        let has_start = others.any(|(_, it)| {
            lists.iter().any(|list| it.places.changed.contains(&format!("this.{list}")))
        });
        // A queue with no bag to fill it may be a history.
        if has_start || !lists.iter().any(|it| is_bag(it)) { Vec::new() } else { lists }
    }

    fn write(&self, kept: &Units, want: Want, failed: &BTreeMap<usize, Fault>, slice: &mut Slice) {
        let mut line = 1;
        slice.code += if self.is_strict { "'use strict';" } else { "" };
        let mut lines = kept.iter().flat_map(|&number| self.text(&self.units[number]).lines());
        if lines.any(|it| it.contains("Date") && it.to_lowercase().contains("seed")) {
            slice.code += CLOCK;
            slice.borrowed.push("Date");
        }
        let mut parts = kept.iter().map(|&number| &self.units[number]);
        if parts.any(|it| it.uses.contains("crypto") && it.properties.contains("getRandomValues"))
            && !self.makers.contains_key("crypto")
        {
            slice.code += CRYPTO;
            slice.borrowed.push("crypto");
        }
        for (name, code) in HOOKS {
            let is_used = kept.iter().any(|&number| self.units[number].uses.contains(name));
            if is_used && !self.makers.contains_key(name) {
                write!(slice.code, "var {name} = {code};").ok();
                slice.hooks.push(name);
            }
        }
        slice.marked.clone_from(&slice.code);
        let dealing = want.is_lenient.then(|| self.needed_by(want.called));
        let is_skipping = |function: &Option<String>| {
            dealing.as_ref().is_some_and(|dealing| {
                function.as_deref().is_none_or(|it| it != want.called && !dealing.contains(it))
            })
        };
        for &number in kept {
            let unit = &self.units[number];
            let mut edits = Edits::default();
            for part in unit.starting.iter().filter(|it| is_skipping(&it.name)) {
                part.forgive(unit.span.start, &mut edits);
            }
            let mut text = edits.apply(self.text(unit));
            if let Some(dealing) = &dealing
                && unit.declares.contains(Plain::OWNER)
            {
                slice.empty_lists = self.lists_without_a_start(unit, want.called, dealing);
                let owner = Plain::OWNER;
                for list in &slice.empty_lists {
                    write!(text, ";({owner}.prototype ?? {owner}).{list} ??= []").ok();
                }
            }
            let text = match failed.get(&number) {
                _ if unit.role == Role::Return => continue,
                None => format!("{} {text};", unit.keyword),
                Some(_) if unit.declares.is_empty() => format!("try {{ {text} }} catch {{}}"),
                Some(fault) => {
                    slice.absent.extend(unit.declares.iter().map(|it| (it.clone(), fault.clone())));
                    // Its lines stay, so that its fault can point at one.
                    text.matches('\n').collect()
                }
            };
            let gap = "\n".repeat((unit.line - line) as usize);
            line = unit.line + text.matches('\n').count() as u32;
            write!(slice.code, "{gap}{text}").ok();
            let text = if unit.declares.is_empty() {
                format!("try {{ {text} }} catch (it) {{ __thrown[{number}] = it; }}")
            } else {
                text
            };
            write!(slice.marked, "{gap}__statement = {number};{text}").ok();
        }
    }
}
