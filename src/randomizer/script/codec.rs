//! Copies a state out of the engine and back in, without running any of the script's code.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rquickjs::atom::PredefinedAtom;
use rquickjs::function::{Constructor, This};
use rquickjs::{Array, Atom, Ctx, Filter, Function, IntoAtom, Object, Result, Type, Value};
use rustc_hash::FxHashMap;

use super::data::{Data, clipped};
use crate::piece::{PerPiece, Piece};

/// The most values in one state. A string counts as one for every so many bytes.
const MOST_VALUES: usize = 1_000;
const BYTES_PER_VALUE: usize = 16;
const TOO_MUCH: &str = "too much data";

/// Holds the built-ins that it needs from before the script could change them.
pub struct Codec<'js> {
    ctx: Ctx<'js>,
    letters: PerPiece<Value<'js>>,
    object_prototype: Object<'js>,
    array_prototype: Object<'js>,
    getter_of: Function<'js>,
    set: Collection<'js>,
    map: Collection<'js>,
    /// Set once the engine is sealed, after which no object has a getter.
    constants: OnceCell<Constants<'js>>,
}

struct Constants<'js> {
    objects: Vec<Object<'js>>,
    numbers: FxHashMap<Object<'js>, usize>,
}

struct Collection<'js> {
    constructor: Constructor<'js>,
    prototype: Object<'js>,
    insert: Function<'js>,
    for_each: Function<'js>,
}

/// A copy of a state.
pub struct Snapshot {
    pub data: Data,
    pub size: usize,
    /// What the copy lacks, such as "a function".
    pub flaw: Option<&'static str>,
}

impl<'js> Collection<'js> {
    fn new(ctx: &Ctx<'js>, name: &str, insert: &str) -> Result<Self> {
        let constructor: Constructor = ctx.globals().get(name)?;
        let prototype: Object = constructor.get("prototype")?;
        let (insert, for_each) = (prototype.get(insert)?, prototype.get("forEach")?);
        Ok(Self { constructor, prototype, insert, for_each })
    }

    /// Each key and value, or `None` for an object that only borrows the prototype.
    fn pairs(&self, object: &Object<'js>) -> Result<Option<Vec<[Value<'js>; 2]>>> {
        let pairs = Rc::new(RefCell::new(Vec::new()));
        let collected = Rc::clone(&pairs);
        let collect = move |value, key| collected.borrow_mut().push([key, value]);
        let collect = Function::new(object.ctx().clone(), collect)?;
        let called = self.for_each.call::<_, ()>((This(object.clone()), collect));
        let pairs = pairs.take();
        Ok(called.map_err(|_| object.ctx().catch()).ok().map(|()| pairs))
    }
}

/// The piece that a string of one letter, in either case, names.
pub fn piece_of(value: &Value) -> Option<Piece> {
    match value.as_string()?.clone().to_cstring().ok()?.as_bytes() {
        &[letter] => Piece::from_letter(letter.into()),
        _ => None,
    }
}

impl<'js> Codec<'js> {
    pub fn new(ctx: &Ctx<'js>) -> Result<Self> {
        let prototype = |name| ctx.globals().get::<_, Object>(name)?.get::<_, Object>("prototype");
        let mut letters = PerPiece::from_fn(|_| Value::new_undefined(ctx.clone()));
        for piece in Piece::ALL {
            // As atoms they are the very strings that the script's literals are.
            letters[piece] = Atom::from_str(ctx.clone(), &piece.to_string())?.to_value()?;
        }
        Ok(Self {
            ctx: ctx.clone(),
            letters,
            object_prototype: prototype("Object")?,
            array_prototype: prototype("Array")?,
            getter_of: prototype("Object")?.get("__lookupGetter__")?,
            set: Collection::new(ctx, "Set", "add")?,
            map: Collection::new(ctx, "Map", "set")?,
            constants: OnceCell::new(),
        })
    }

    pub fn letter(&self, piece: Piece) -> Value<'js> {
        self.letters[piece].clone()
    }

    /// Names every object that outlives a deal, all of them frozen.
    pub fn seal(&self, objects: Vec<Object<'js>>) {
        let numbers = objects.iter().cloned().zip(0..).collect();
        self.constants.get_or_init(|| Constants { objects, numbers });
    }

    /// A copy that refers to constants by number, so that it can be rebuilt as it was.
    pub fn read(&self, value: &Value<'js>) -> Result<Snapshot> {
        self.snapshot(value, self.constants.get())
    }

    /// A copy that spells constants out, and so is the same in an engine that was never sealed.
    pub fn read_by_value(&self, value: &Value<'js>) -> Result<Snapshot> {
        self.snapshot(value, None)
    }

    fn snapshot(&self, value: &Value<'js>, constants: Option<&Constants<'js>>) -> Result<Snapshot> {
        let found = Snapshot { data: Data::Undefined, size: 0, flaw: None };
        let mut reader = Reader { codec: self, constants, seen: Vec::new(), found };
        let data = reader.value(value)?;
        Ok(Snapshot { data, ..reader.found })
    }

    /// A value in a few words, for a message.
    pub fn describe(&self, value: &Value<'js>) -> String {
        let text = self.read_by_value(value).map(|snapshot| snapshot.data.to_string());
        clipped(&text.unwrap_or_else(|_| value.type_name().to_owned()))
    }

    pub fn build(&self, data: &Data) -> Result<Value<'js>> {
        self.rebuild(data, &mut Vec::new())
    }

    fn rebuild(&self, data: &Data, made: &mut Vec<Object<'js>>) -> Result<Value<'js>> {
        let ctx = || self.ctx.clone();
        let object = match data {
            Data::Undefined | Data::Opaque(_) => return Ok(Value::new_undefined(ctx())),
            Data::Null => return Ok(Value::new_null(ctx())),
            Data::Bool(value) => return Ok(Value::new_bool(ctx(), *value)),
            Data::Number(bits) if *bits == (-0.0_f64).to_bits() => {
                return Ok(Value::new_float(ctx(), -0.0));
            }
            Data::Number(bits) => return Ok(Value::new_number(ctx(), f64::from_bits(*bits))),
            Data::Letter(piece) => return Ok(self.letter(*piece)),
            Data::Text(text) => return Ok(rquickjs::String::from_str(ctx(), text)?.into_value()),
            Data::Again(number) => return Ok(made[*number].clone().into_value()),
            Data::Constant(number) => {
                let constants = self.constants.get().expect("only a sealed engine has constants");
                return Ok(constants.objects[*number].clone().into_value());
            }
            Data::Record { length: None, .. } => Object::new(ctx())?,
            Data::Record { .. } | Data::List(_) => Array::new(ctx())?.into_object(),
            Data::Set(_) => self.set.constructor.construct(())?,
            Data::Map(_) => self.map.constructor.construct(())?,
        };
        made.push(object.clone());
        let this = || This(object.clone());
        match data {
            Data::List(items) => {
                for (place, item) in (0_u32..).zip(items) {
                    object.set(place, self.rebuild(item, made)?)?;
                }
            }
            Data::Record { length, entries } => {
                length.map(|length| object.set(PredefinedAtom::Length, length)).transpose()?;
                for (key, value) in entries {
                    object.set(&**key, self.rebuild(value, made)?)?;
                }
            }
            Data::Set(items) => {
                for item in items {
                    self.set.insert.call::<_, ()>((this(), self.rebuild(item, made)?))?;
                }
            }
            Data::Map(items) => {
                for [key, value] in items.as_chunks().0 {
                    let (key, value) = (self.rebuild(key, made)?, self.rebuild(value, made)?);
                    self.map.insert.call::<_, ()>((this(), key, value))?;
                }
            }
            _ => {}
        }
        Ok(object.into_value())
    }
}

struct Reader<'a, 'js> {
    codec: &'a Codec<'js>,
    constants: Option<&'a Constants<'js>>,
    seen: Vec<Object<'js>>,
    found: Snapshot,
}

impl<'js> Reader<'_, 'js> {
    fn opaque(&mut self, what: &'static str) -> Data {
        self.found.flaw.get_or_insert(what);
        Data::Opaque(what)
    }

    fn has_room_for(&mut self, values: usize) -> bool {
        self.found.size = self.found.size.saturating_add(values);
        self.found.size <= MOST_VALUES
    }

    fn value(&mut self, value: &Value<'js>) -> Result<Data> {
        if let Some(text) = value.as_string() {
            let text = text.clone().to_cstring()?;
            return Ok(self.text(text.as_bytes()));
        }
        if let Some(number) = value.as_number() {
            return Ok(Data::Number(if number.is_nan() { f64::NAN } else { number }.to_bits()));
        }
        if let Some(object) = value.as_object() {
            return self.object(object);
        }
        Ok(match value.type_of() {
            Type::Undefined => Data::Undefined,
            Type::Null => Data::Null,
            Type::Bool => Data::Bool(value.as_bool() == Some(true)),
            Type::Symbol => self.opaque("a symbol"),
            _ => self.opaque("a BigInt"),
        })
    }

    fn text(&mut self, bytes: &[u8]) -> Data {
        if let &[letter @ b'A'..=b'Z'] = bytes
            && let Some(piece) = Piece::from_letter(letter.into())
        {
            return Data::Letter(piece);
        }
        if !self.has_room_for(bytes.len() / BYTES_PER_VALUE) {
            return self.opaque(TOO_MUCH);
        }
        str::from_utf8(bytes).map_or_else(|_| self.opaque("broken text"), |s| Data::Text(s.into()))
    }

    fn object(&mut self, object: &Object<'js>) -> Result<Data> {
        if let Some(&number) = self.constants.and_then(|constants| constants.numbers.get(object)) {
            return Ok(Data::Constant(number));
        }
        if object.is_function() {
            return Ok(self.opaque("a function"));
        }
        if let Some(number) = self.seen.iter().position(|seen| seen == object) {
            return Ok(Data::Again(number));
        }
        self.seen.push(object.clone());

        let codec = self.codec;
        let keys = object.own_keys::<Atom>(Filter::new().string().symbol().enum_only());
        let (prototype, count) = (object.get_prototype(), keys.len());
        if !self.has_room_for(count) {
            return Ok(self.opaque(TOO_MUCH));
        }
        let is = |expected: &Object<'js>| prototype.as_ref() == Some(expected);
        let length: Option<u32> =
            object.is_array().then(|| object.get(PredefinedAtom::Length)).transpose()?;
        if !is(if length.is_some() { &codec.array_prototype } else { &codec.object_prototype }) {
            for (collection, is_map) in [(&codec.set, false), (&codec.map, true)] {
                if count == 0
                    && is(&collection.prototype)
                    && let Some(pairs) = collection.pairs(object)?
                {
                    return self.collection(&pairs, is_map);
                }
            }
            // Its properties are still worth showing.
            self.opaque("an object of a special kind");
        }
        if length == Some(count as u32)
            && let Some(items) = self.dense_items(object, count as u32)?
        {
            return items
                .iter()
                .map(|item| self.value(item))
                .collect::<Result<_>>()
                .map(Data::List);
        }
        let entries = keys.map(|key| self.entry(object, key?)).collect::<Result<_>>()?;
        Ok(Data::Record { length, entries })
    }

    /// The items of an array with as many keys as its length, unless it has a hole or a getter.
    fn dense_items(&self, array: &Object<'js>, length: u32) -> Result<Option<Vec<Value<'js>>>> {
        let mut items = Vec::with_capacity(length as usize);
        for place in 0..length {
            match self.property(array, place)? {
                Some(item) if !item.is_undefined() || array.contains_key(place)? => {
                    items.push(item);
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(items))
    }

    fn entry(&mut self, object: &Object<'js>, key: Atom<'js>) -> Result<(Box<str>, Data)> {
        let name = key.to_value()?.as_string().and_then(|name| name.to_string().ok());
        let Some(name) = name.filter(|name| self.has_room_for(name.len() / BYTES_PER_VALUE)) else {
            return Ok(("?".into(), self.opaque("a key that is not plain text")));
        };
        let data = match self.property(object, key)? {
            Some(value) => self.value(&value)?,
            None => self.opaque("a getter"),
        };
        Ok((name.into(), data))
    }

    /// `None` for a getter, as calling it could change what the script deals.
    fn property(
        &self,
        object: &Object<'js>,
        key: impl IntoAtom<'js>,
    ) -> Result<Option<Value<'js>>> {
        let key = key.into_atom(object.ctx())?;
        if self.codec.constants.get().is_none() {
            let getter: Value =
                self.codec.getter_of.call((This(object.clone()), key.to_value()?))?;
            if !getter.is_undefined() {
                return Ok(None);
            }
        }
        object.get(key).map(Some)
    }

    fn collection(&mut self, pairs: &[[Value<'js>; 2]], is_map: bool) -> Result<Data> {
        let width = 1 + usize::from(is_map);
        if !self.has_room_for(pairs.len() * width) {
            return Ok(self.opaque(TOO_MUCH));
        }
        let items = pairs.iter().flat_map(|pair| &pair[..width]).map(|item| self.value(item));
        items.collect::<Result<_>>().map(if is_map { Data::Map } else { Data::Set })
    }
}
