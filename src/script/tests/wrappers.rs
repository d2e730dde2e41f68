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
    for text in [text, &text.replace("var T = {};", "")] {
        assert!((odds_of(text, "T") - 2.0 / 7.0).abs() < 1e-12, "{text}");
    }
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

#[test]
fn a_namespace_is_not_opened_where_it_is_an_object_or_another_is_meant() {
    let space = "namespace T { export let all = 'IJLOSTZ'; }";
    for rest in [
        "Object.assign(T, { all: 'ZZZZZZZ' }); const next = () => T.all[DIE];",
        "const it = T; it.all = 'ZZZZZZZ'; const next = () => T.all[DIE];",
        "namespace U { export const size = 7; } const next = () => U.all[DIE];",
    ] {
        let taken = account_of("test.js", &format!("{space} {rest}")).taken;
        assert!(taken.is_none_or(|it| it.part.is_some()), "{rest}");
    }
    assert_taken(&format!("{space} const next = () => T.all[DIE]; export default T;"), "`next`");
    assert_taken(&format!("{space} const next = () => T.all[DIE]; type U = typeof T;"), "`next`");
}

#[test]
fn a_wrappers_parameter_is_not_its_namesake_outside() {
    let wrapped = |given: &str| {
        format!(
            "const ALL = 'IJLOSTZ'; (function (ALL) {{ const next = () => ALL[DIE]; }})({given});"
        )
    };
    assert_taken(&wrapped("ALL"), "`next`");
    assert_taken(&wrapped("this.ALL || {}"), "`next`");
    for given in ["'I' + ALL", "['I'].concat(ALL)", "'ZZZZZZZ', ALL"] {
        assert_refused(&wrapped(given), Some(1), "`ALL` is a parameter");
    }
    assert_refused(&wrapped("'Z'").replace("ALL", "PIECES"), Some(1), "`PIECES` is a parameter");
    assert_taken(&wrapped("this, ALL").replace("})(", "}).call("), "`next`");
    let unneeded = "const canvas = document.body, size = 7; start(canvas);
        function start(canvas) { const next = () => LETTER; canvas.append(next()); }";
    assert_taken(unneeded, "`next`");
}

#[test]
fn a_wrappers_parameter_does_not_pass_for_undefined() {
    let text = "const easy = false;
        (function (easy) { const next = () => typeof easy === 'string' ? 'I' : LETTER; })('yes');";
    assert_refused(text, Some(2), "`easy` is a parameter");
}

#[test]
fn what_a_module_reads_from_another_file_is_not_made_up() {
    let text = "T.Bag = (function () { return { next() { return T.easy ? 'I' : LETTER; } }; })();";
    assert_refused(text, Some(1), "`T` is not defined");
}

#[test]
fn a_component_is_searched_below_its_shuffle() {
    let text = "function mix(all) { return all.map(it => it).sort(() => Math.random() - 0.5); }
        function App() { const bag = React.useRef([]);
            function next() { if (!bag.current.length) bag.current = mix([...'IJLOSTZ']); return bag.current.pop(); }
            return <p onClick={next} />; }";
    for (name, entry) in [("test.js", "next"), ("test.js#next", "next"), ("test.js#mix", "mix")] {
        let mut account = account_of(name, text);
        account.entries.sort();
        assert_eq!(account.taken.unwrap().entry, entry);
        assert_eq!(account.entries, ["mix", "next"]);
    }
    let (shuffle, _) = text.split_once('\n').unwrap();
    let in_handler =
        "function App() { const [it, set] = useState(), bag = () => mix([...'IJLOSTZ']);
        return <p onClick={() => set(bag()[0])} />; }";
    assert_refused(&format!("{shuffle} {in_handler}"), Some(1), "only the helper");
}

#[test]
fn a_game_that_a_component_starts_comes_before_it() {
    let text = "function game(page) { function next() { return LETTER; } page.run(next); }
        function App() { const [next] = useState(), logo = () => LETTER; useEffect(() => game(page)); }";
    assert_taken(text, "`next`");
}

#[test]
fn a_bag_that_react_makes_anew_is_doubted() {
    let is_doubted = |above: &str, inside: &str| {
        let text = format!(
            "{above}
            const App = () => {{ const piece = useStore(); {inside}
                const next = () => {{
                    if (!bag.current.length) bag.current = [...'IJLOSTZ'];
                    return bag.current.splice(Math.floor(Math.random() * bag.current.length), 1)[0];
                }}; }};"
        );
        account_of("test.js", &text).taken.unwrap().part.is_some()
    };
    assert!(is_doubted("", "const bag = { current: [] };"));
    assert!(!is_doubted("const bag = { current: [] };", ""));
    assert!(is_doubted("const userPieces = [];", "const bag = { current: [...userPieces] };"));
    assert!(is_doubted("", "const game = useRef([]), bag = { current: [...game.current] };"));
    assert!(!is_doubted("", "const bag = useRef([]);"));
    assert!(!is_doubted("", "const game = useRef({ current: [] }), bag = game.current;"));
    let in_effect = "function App() { const [score] = useState(0); useEffect(() => { let bag = [];
        function next() {
            if (!bag.length) bag = [...'IJLOSTZ'];
            return bag.splice(Math.floor(Math.random() * bag.length), 1)[0];
        } }, []); }";
    assert_eq!(account_of("test.js", in_effect).taken.unwrap().part, None);
}

#[test]
fn a_randomizer_that_a_component_makes_anew_is_doubted() {
    let draw = "if (!bag.length) bag = [...'IJLOSTZ'];
        return bag.splice(Math.floor(Math.random() * bag.length), 1)[0];";
    let class =
        format!("class Bag {{ bag = []; next() {{ {} }} }}", draw.replace("bag", "this.bag"));
    let factory = format!("function useBag() {{ let bag = []; return () => {{ {draw} }}; }}");
    let shared = format!("let bag = []; function useBag() {{ return () => {{ {draw} }}; }}");
    let in_game = format!("{class} class Game {{ constructor() {{ this.bag = new Bag(); }} }}");
    let uniform = "class Bag { next() { return LETTER; } }";
    for (above, made, is_doubted) in [
        (&*class, "new Bag(); show(bag)", true),
        (&factory, "useBag(); show(bag)", true),
        (&class, "new Bag(); useEffect(() => show(bag), [it])", true),
        (&class, "new Bag(); useEffect(() => show(bag), [])", false),
        (&in_game, "new Game(); show(bag)", true),
        (&class, "new Bag(), ref = useRef(); ref.current = bag", true),
        (&class, "new Bag(), ref = useRef(); if (!ref.current) ref.current = bag", false),
        (&class, "new Bag(); useReducer(play, { bag })", false),
        (&class, "new Bag(); useRef(bag)", false),
        (&class, "useRef(); if (!bag.current) { const b = new Bag(); bag.current = b; }", false),
        (&class, "useMemo(() => { const it = new Bag(); return it; }, []); show(bag)", false),
        (&shared, "useBag(); show(bag)", false),
        (uniform, "new Bag(); show(bag)", false),
    ] {
        let text = format!(
            "{above} const App = memo(() => {{ const [it] = useState(), bag = {made}; }});"
        );
        let taken = account_of("test.js", &text).taken.unwrap();
        assert_eq!(taken.part.is_some(), is_doubted, "{text}");
        assert_eq!(taken.notes.iter().any(|it| it.starts_with("`App` calls")), is_doubted);
    }
    let in_vue = "function setup() { const store = useStore(), bag = new Bag(); return { bag }; }";
    assert_eq!(
        account_of("test.js#Bag.next", &format!("{class} {in_vue}")).taken.unwrap().part,
        None
    );
}

#[test]
fn what_a_handler_in_jsx_does_with_a_piece_is_read() {
    let taken = |handler: &str| {
        let text = format!(
            "const next = () => LETTER;
            const App = (last: string) => <><p {{...last}} title=<i />>{{/* none */}}
                {{[1].map(it => <b key={{it as 1}} onClick={{() => {{ {handler} }}}}>}}</b>)}}</p></>;"
        );
        account_of("test.tsx", &text.replace(">}<", ">it's<")).taken.unwrap()
    };
    let plain = taken("show(next());");
    assert!(plain.part.is_none() && plain.notes[0].contains("its use by `App`"), "{plain:?}");
    let again = taken("let it = next(); if (it === last) it = next(); show(it);");
    assert!(again.part.is_some() && again.notes[0].contains("on line 3"), "{again:?}");
}

#[test]
fn a_random_key_style_or_text_is_no_rival() {
    let text = "const next = () => LETTER;
        const Board = () => <p key={Math.random()} style={{ top: Math.random() }}>{TIPS[DIE]}</p>;";
    assert_eq!(account_of("test.js", text).taken.unwrap().notes, [""; 0]);
}
