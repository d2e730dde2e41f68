//! TypeScript, JSX and modules as a plain script, line for line.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Class, ClassElement, ExportDefaultDeclaration, ExportDefaultDeclarationKind, FormalParameter,
    Function, MethodDefinition, MethodDefinitionKind, PropertyDefinition, Statement,
    TSEnumDeclaration,
};
use oxc_semantic::{AstNode, Semantic, SymbolFlags};
use oxc_span::{GetSpan, SourceType, Span};

use super::edits::Edits;
use super::parse::{JAVASCRIPT, line_at, with_syntax};
use super::units::is_function;
use super::{
    imports, markup, members, namespaces, nesting, page_names, private_members, react, stamps,
    stand_ins,
};
use crate::progress::{Cause, Fault};
use crate::script::failure::clipped;

const MOST_DOUBTS: usize = 200;

pub struct Plain {
    pub code: String,
    /// Names that the code was promised and that are not here, each with what to say if it is used.
    pub absent: Vec<(String, Fault)>,
    /// Lines that may not do here what they do in the game, each with what to say if it is run.
    pub doubts: Vec<(u32, String)>,
    /// It was cut out of a page or a component.
    pub is_markup: bool,
}

impl Plain {
    /// What methods without a class are given as their owner.
    pub const OWNER: &str = "__pasted";
    /// What begins the name of a method that gives a field its value.
    pub const FIELD: &str = "__field";
    /// What stands for an `await` at the top level.
    pub const AWAIT: &str = "void /*__await*/";

    pub fn new(text: &str, is_typescript: bool) -> Result<Self, Fault> {
        let text = text.trim_start_matches('\u{FEFF}');
        let Some(code) = markup::scripts_in(text) else {
            return Self::of_code(text, is_typescript);
        };
        // Below code, a tag may be only a part of a comment or of a text.
        let fault =
            match (!markup::starts_with_tag(text)).then(|| Self::of_code(text, is_typescript)) {
                Some(Ok(plain)) => return Ok(plain),
                tried => tried.and_then(Result::err),
            };
        if code.trim_matches([';', ' ', '\n']).is_empty() {
            return Err(Fault::new(
                "the page has no code of its own in a <script> element; use the file that it loads",
            ));
        }
        match Self::of_code(&code, is_typescript) {
            Ok(plain) => Ok(Self { is_markup: true, ..plain }),
            Err(inner) => Err(fault.filter(|it| it.line > inner.line).unwrap_or(inner)),
        }
    }

    fn of_code(text: &str, is_typescript: bool) -> Result<Self, Fault> {
        nesting::check(text)?;
        let read = |text: &str| in_any_dialect(text, is_typescript);
        match read(text) {
            Ok(plain) => Ok(members::in_a_constructor(&plain, text, read).unwrap_or(plain)),
            Err(fault) => members::given_a_home(text, &fault, read).ok_or(fault),
        }
    }
}

/// The fault is that of the dialect that got furthest.
fn in_any_dialect(text: &str, is_typescript: bool) -> Result<Plain, Fault> {
    let dialects = [JAVASCRIPT, SourceType::tsx(), SourceType::ts()];
    let mut furthest: Option<Fault> = None;
    for &dialect in &dialects[usize::from(is_typescript)..] {
        let read = |it: &Semantic| members::swallowed_code(it).map_or_else(|| Ok(erased(it)), Err);
        match with_syntax(text, dialect, read) {
            Ok(plain) => return plain,
            Err(fault) if furthest.as_ref().is_some_and(|it| it.line >= fault.line) => {}
            Err(fault) => furthest = Some(fault),
        }
    }
    Err(furthest.expect("a dialect was tried"))
}

fn erased(semantic: &Semantic) -> Plain {
    let mut edits = Edits::default();
    let lacking = stand_ins::put_in(semantic, &mut edits);
    let has_open_namespaces = namespaces::open(semantic, &mut edits);
    let mut eraser = Eraser { semantic, edits, absent: Vec::new(), has_open_namespaces };
    for name in lacking {
        let why = format!("`{name}` comes from lodash, and has no stand-in here; paste it in");
        eraser.absent.push((format!("{}{name}", stand_ins::PREFIX), Fault::new(clipped(&why))));
    }
    page_names::declare(semantic, &mut eraser.edits);
    imports::join_required(semantic, &mut eraser.edits);
    private_members::open(semantic, &mut eraser.edits);
    let mut doubts = members::name_the_class(semantic, &mut eraser.edits);
    doubts.extend(imports::name_the_default(semantic, &mut eraser.edits));
    for node in semantic.nodes().iter() {
        eraser.types(node.kind());
        eraser.modules(node.kind());
        let doubt =
            imports::join(semantic, node, &mut eraser.edits).or_else(|| markup::doubt(node.kind()));
        doubts.extend(
            doubt
                .filter(|_| doubts.len() < MOST_DOUBTS)
                .map(|it| (line_at(semantic.source_text(), node.kind().span().start), it)),
        );
        react::erase(semantic, node, &mut eraser.edits);
        eraser.waiting(node);
        stamps::put_off(semantic, node.kind(), &mut eraser.edits);
    }
    imports::rename_built_ins(semantic, &mut eraser.edits);
    let code = eraser.edits.apply(semantic.source_text());
    Plain { code, absent: eraser.absent, doubts, is_markup: false }
}

struct Eraser<'s, 'a> {
    semantic: &'s Semantic<'a>,
    edits: Edits,
    absent: Vec<(String, Fault)>,
    has_open_namespaces: bool,
}

impl Eraser<'_, '_> {
    fn put(&mut self, span: Span, text: &str) {
        self.edits.replace(span.start, span.end, text);
    }

    /// The place of the first `mark` from `start` on, outside comments.
    fn find(&self, start: u32, mark: &str) -> u32 {
        let places = self.semantic.source_text()[start as usize..].match_indices(mark);
        let mut places = places.map(|(place, _)| start + place as u32);
        places.find(|&place| !self.semantic.is_inside_comment(place)).unwrap_or(start)
    }

    fn drop_mark(&mut self, is_there: bool, start: u32, mark: &str) {
        if is_there {
            self.put(Span::sized(self.find(start, mark), mark.len() as u32), " ");
        }
    }

    fn keep_only(&mut self, whole: Span, part: Span) {
        self.edits.replace(whole.start, part.start, "");
        self.edits.replace(part.end, whole.end, "");
    }

    fn types(&mut self, kind: AstKind) {
        let span = kind.span();
        match kind {
            AstKind::TSTypeAnnotation(_)
            | AstKind::TSTypeParameterDeclaration(_)
            | AstKind::TSTypeParameterInstantiation(_)
            | AstKind::Decorator(_)
            | AstKind::Hashbang(_) => self.put(span, " "),
            AstKind::TSTypeAliasDeclaration(_)
            | AstKind::TSInterfaceDeclaration(_)
            | AstKind::TSIndexSignature(_)
            | AstKind::TSExternalModuleDeclaration(_)
            | AstKind::TSGlobalDeclaration(_) => self.put(span, ";"),
            AstKind::VariableDeclaration(it) if it.declare => self.put(span, ";"),
            AstKind::VariableDeclarator(it) => self.drop_mark(it.definite, span.start, "!"),
            AstKind::TSAsExpression(it) => self.keep_only(span, it.expression.span()),
            AstKind::TSSatisfiesExpression(it) => self.keep_only(span, it.expression.span()),
            AstKind::TSNonNullExpression(it) => self.keep_only(span, it.expression.span()),
            AstKind::TSTypeAssertion(it) => self.keep_only(span, it.expression.span()),
            AstKind::ArrowFunctionExpression(it) => {
                // No new line may come between the bracket and the arrow.
                if let Some(returned) = &it.return_type {
                    self.edits.replace(it.params.span.end - 1, returned.span.end, "");
                    self.edits.insert(returned.span.end, ")");
                }
            }
            AstKind::FormalParameter(it) => self.parameter(it),
            AstKind::Function(it) => self.function(it),
            AstKind::Class(it) => self.class(it),
            AstKind::MethodDefinition(it) => self.method(it),
            AstKind::PropertyDefinition(it) => self.field(it),
            AstKind::TSEnumDeclaration(it) => self.enumeration(it),
            AstKind::IdentifierReference(it) => {
                let scoping = self.semantic.scoping();
                let symbol =
                    it.reference_id.get().and_then(|it| scoping.get_reference(it).symbol_id());
                if symbol
                    .is_some_and(|it| scoping.symbol_flags(it).contains(SymbolFlags::EnumMember))
                {
                    self.edits.insert(span.start, "__members.");
                }
            }
            // A name that is not here, which matters only if it is reached.
            AstKind::ImportMeta(_) => self.put(span, "process"),
            _ => {}
        }
    }

    fn waiting(&mut self, node: &AstNode) {
        // Outside a module, `await (…)` is parsed as a call.
        let waits = match node.kind() {
            AstKind::CallExpression(it) => it.callee.is_specific_id("await"),
            kind => matches!(kind, AstKind::AwaitExpression(_)),
        };
        if waits && !self.semantic.nodes().ancestor_kinds(node.id()).any(is_function) {
            self.put(Span::sized(node.kind().span().start, 5), Plain::AWAIT);
        }
    }

    fn modules(&mut self, kind: AstKind) {
        let span = kind.span();
        let mut absent = |name: &str, why: &str| {
            let fault = Fault::of(Cause::Import, clipped(&format!("`{name}` {why}")));
            self.absent.push((imports::own_name(name), fault));
        };
        match kind {
            AstKind::ImportDeclaration(it) => {
                let why = format!(
                    "comes from \"{}\", and a script can't import anything; paste it in by that name",
                    it.source.value
                );
                it.specifiers.iter().flatten().for_each(|it| absent(&it.local().name, &why));
            }
            AstKind::TSImportEqualsDeclaration(it) => {
                absent(&it.id.name, "is imported, and a script can't import anything; paste it in");
            }
            AstKind::TSNamespaceDeclaration(it) if !self.has_open_namespaces || it.declare => {
                absent(
                    &it.id.name,
                    "is a namespace that is used as an object, or whose names clash with others; paste only what is inside it",
                );
            }
            AstKind::ExportNamedDeclaration(_)
            | AstKind::ExportFromDeclaration(_)
            | AstKind::ExportAllDeclaration(_)
            | AstKind::TSNamespaceExportDeclaration(_) => {}
            AstKind::ExportDeclaration(_) => return self.drop_mark(true, span.start, "export"),
            AstKind::ExportDefaultDeclaration(it) => return self.default_export(it),
            AstKind::TSExportAssignment(_) => {
                return self.put(Span::sized(span.start, 6), "module.exports");
            }
            _ => return,
        }
        self.put(span, ";");
    }

    fn default_export(&mut self, export: &ExportDefaultDeclaration) {
        let is_declaration = match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                if function.id.is_none() {
                    self.edits.insert(function.params.span.start, " deal");
                }
                true
            }
            ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.is_some(),
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => true,
            _ => false,
        };
        let start = self.find(export.span.start, "export");
        let words = Span::new(start, self.find(start, "default") + 7);
        self.put(words, if is_declaration { "" } else { "module.exports =" });
        if !is_declaration {
            self.edits.wrap(export.span, "", ";");
        }
    }

    fn parameter(&mut self, parameter: &FormalParameter) {
        let name = parameter.pattern.span().start;
        self.edits.replace(parameter.span.start.min(name), name, "");
        self.drop_mark(parameter.optional, name, "?");
    }

    fn function(&mut self, function: &Function) {
        if function.body.is_none() {
            return self.put(function.span, ";");
        }
        if let Some(this) = &function.this_param {
            self.put(this.span, "");
            self.drop_mark(function.params.has_parameter(), this.span.end, ",");
        }
    }

    /// A constructor's `private seed` also stores the argument, and does so before the fields get
    /// their values. So each field becomes a method, for the constructor to call afterwards.
    fn stored_parameters(&mut self, class: &Class) {
        let mut methods = class.body.body.iter().filter_map(|it| match it {
            ClassElement::MethodDefinition(it) if it.kind.is_constructor() => Some(&it.value),
            _ => None,
        });
        let Some((constructor, body)) = methods.find_map(|it| Some((it, it.body.as_ref()?))) else {
            return;
        };
        let stored = constructor.params.items.iter().filter(|parameter| parameter.has_modifier());
        let names = stored.filter_map(|parameter| parameter.pattern.get_identifier_name());
        let mut first: Vec<_> = names.map(|name| format!("this.{name} = {name}")).collect();
        if first.is_empty() {
            return;
        }
        for member in &class.body.body {
            if let ClassElement::PropertyDefinition(field) = member
                && let (Some(value), Some(name)) = (&field.value, field.key.name())
                && !field.r#static
                && !field.computed
            {
                let method = format!("{}{}", Plain::FIELD, field.span.start);
                let (declared, target) = if field.key.is_private_identifier() {
                    (format!("#{name}"), format!(".#{name}"))
                } else {
                    (String::new(), format!("[{}]", serde_json::Value::from(&*name)))
                };
                let start = format!(";{declared};{method}() {{ this{target} = (");
                self.edits.replace(field.span.start, value.span().start, start);
                self.edits.wrap(value.span(), "", ") }");
                first.push(format!("this.{method}()"));
            }
        }
        let calls_super = |statement: &&Statement| matches!(statement, Statement::ExpressionStatement(it) if it.expression.is_super_call_expression());
        let place = body.statements.iter().find(calls_super).map(|it| it.span().end);
        self.edits.insert(place.unwrap_or(body.span.start + 1), format!(";{};", first.join(";")));
    }

    fn class(&mut self, class: &Class) {
        if class.declare {
            return self.put(class.span, ";");
        }
        self.stored_parameters(class);
        self.drop_mark(class.r#abstract, class.span.start, "abstract");
        if let Some(first) = class.implements.first() {
            let before = &self.semantic.source_text()[..first.span.start as usize];
            let start = before.rfind("implements").unwrap_or(before.len());
            self.edits.replace(start as u32, class.body.span.start, " ");
        }
    }

    fn method(&mut self, method: &MethodDefinition) {
        if method.value.body.is_none() {
            return self.put(method.span, ";");
        }
        if method.accessibility.is_some() || method.r#override {
            let words = [
                (method.r#static, "static "),
                (method.value.r#async, "async "),
                (method.value.generator, "*"),
                (method.kind == MethodDefinitionKind::Get, "get "),
                (method.kind == MethodDefinitionKind::Set, "set "),
                (method.computed, "["),
            ];
            self.modifiers(method.span, method.key.span(), &words);
        }
        self.drop_mark(method.optional, method.key.span().end, "?");
    }

    fn field(&mut self, field: &PropertyDefinition) {
        let is_only_a_type = field.value.is_none() && field.type_annotation.is_some();
        if field.declare || is_only_a_type && !field.key.is_private_identifier() {
            return self.put(field.span, ";");
        }
        if field.accessibility.is_some() || field.r#override || field.readonly {
            let words = [(field.r#static, "static "), (field.computed, "[")];
            self.modifiers(field.span, field.key.span(), &words);
        }
        self.drop_mark(field.optional, field.key.span().end, "?");
        self.drop_mark(field.definite, field.key.span().end, "!");
    }

    /// Of all that comes before a member's key, leaves the words that JavaScript has.
    fn modifiers(&mut self, member: Span, key: Span, words: &[(bool, &str)]) {
        let words: String = words.iter().filter(|(has, _)| *has).map(|(_, word)| *word).collect();
        self.edits.replace(member.start, key.start, format!(";{words}"));
    }

    fn enumeration(&mut self, enumeration: &TSEnumDeclaration) {
        let TSEnumDeclaration { span, id, body, .. } = enumeration;
        if enumeration.declare {
            return self.put(*span, ";");
        }
        self.edits.replace(span.start, body.span.start + 1, format!("var {} = __enum([", id.name));
        for member in &body.members {
            let name = serde_json::Value::from(member.id.static_name().as_str());
            if let Some(value) = &member.initializer {
                let start = format!("[{name}, (__members) => ");
                self.edits.replace(member.span.start, value.span().start, start);
                self.edits.wrap(member.span, "", "]");
            } else {
                self.put(member.span, &format!("[{name}]"));
            }
        }
        self.edits.replace(span.end - 1, span.end, "]);");
    }
}
