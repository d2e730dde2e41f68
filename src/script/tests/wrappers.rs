//! Randomizers inside a component, a module's function or a namespace.

use super::pasted::{account_of, assert_refused, assert_taken};
use super::*;

#[test]
fn a_component_is_searched_however_it_is_declared() {
    for heading in ["function App()", "const App = () =>", "export const App = function ()"] {
        let body = "const next = () => LETTER; const [piece] = useState(next()); return <p />;";
        assert_taken(&format!("{heading} {{ {body} }}"), "`next`");
    }
}

#[test]
fn what_a_module_returns_is_searched() {
    let module = "var all = 'IJLOSTZ'; return { next: function () { return all[DIE]; } };";
    assert_taken(&format!("var T = {{}}; T.Bag = (function () {{ {module} }})();"), "`T.Bag.next`");
    assert_taken(&format!("T.Bag = (function () {{ {module} }})();"), ".next`");
    assert_taken(&format!("define(['page'], function (page) {{ {module} }});"), ".next`");
}

#[test]
fn a_module_is_set_up_by_the_calls_below_it() {
    let text = "var T = {};
        T.Bag = (function () { var all = 'IJLOSTZ';
            return { use(some) { all = some; }, next() { return all[DIE]; } }; })();
        T.Bag.use('IJLOSTT');";
    assert!((odds_of(text, "T") - 2.0 / 7.0).abs() < 1e-12);
}

#[test]
fn namespaces_are_opened() {
    for text in [
        "namespace T { const all = 'IJLOSTZ'; export function next(): string { return all[DIE]; } }",
        "module T.Data { export const all = 'IJLOSTZ'; } namespace T { const next = () => Data.all[DIE]; }",
        "export namespace T { export const all = 'IJLOSTZ'; } const next = () => T.all[DIE];",
        "namespace T { export const all = 'IJLOSTZ'; } namespace T { const next = () => all[DIE]; }",
        "declare namespace P { const all: 1; } namespace T { const all = 'IJLOSTZ', next = () => all[DIE]; }",
    ] {
        assert_taken(text, "`next`");
    }
}

#[test]
fn a_namespace_stays_shut_if_its_names_mean_something_else_outside() {
    let space = "namespace T { var size = 1; export var all = 'IJLOSTZ'; }";
    for rest in [
        "var all = 'ZZZZZZZ'; const next = () => T.all[DIE];",
        "namespace U { export var all = 'ZZZZZZZ'; } const next = () => T.all[DIE];",
        "const next = (all = 'ZZZZZZZ') => T.all[DIE];",
        "const next = () => T.all[DIE * (typeof size === 'number' ? 0 : 1)];",
    ] {
        assert_refused(&format!("{space} {rest}"), Some(1), "`T` is a namespace");
    }
}

#[test]
fn a_set_up_that_fails_keeps_its_line() {
    let layer =
        "var size = 1;\nvar Layer = cc.Layer.extend({\nnext() { return Math.random(); } });";
    assert_refused(layer, Some(2), "`cc` is not defined");
    assert!(account_of("test.js", layer).taken.is_none());
}
