// A state as a short text, and back. It keeps all that a script could tell apart: `undefined`,
// `-0`, holes in arrays, the order of keys, and which references are to the same object.
//
// Primitives, and objects that stay themselves from deal to deal, each have a code. Any other
// object is spelt out.
const [LIST, SPARSE, RECORD, SET, MAP, OPEN, AGAIN] = [1, 2, 3, 4, 5, 6, 7];
const MOST_VALUES = 1000;
const { fromCharCode } = String;
const digits = (number) =>
  number < 0x8000 ? fromCharCode(number) : fromCharCode(0x8000 + (number >> 15), number & 0x7fff);

const values = Array(AGAIN + 1);
const codes = new Map();
const newCode = (value) => digits(values.push(value) - 1);
function codeOf(value) {
  if (value === 0 && 1 / value < 0) return NEGATIVE_ZERO;
  let code = codes.get(value);
  if (code === undefined) codes.set(value, (code = newCode(value)));
  return code;
}
const NEGATIVE_ZERO = newCode(-0);
[0, null].forEach(codeOf);

// The private members of classes, which only code inside the class can reach.
let privates = [];

function isPlainPrototype(prototype) {
  while (prototype !== null && !builtIns.has(prototype)) prototype = getPrototypeOf(prototype);
  return prototype === null || prototype === Object.prototype;
}

const isDense = (array, keys = ownKeys(array)) => keys.length === array.length + 1 && keys[array.length] === "length";

// What an object holds, with keys and values in turn. It leaves the object's kind in `kind`.
let kind;
function itemsOf(object, fixed) {
  const keys = ownKeys(object);
  const prototype = getPrototypeOf(object);
  if (isArray(object)) {
    kind = prototype !== Array.prototype ? 0 : isDense(object, keys) && !fixed ? LIST : SPARSE;
    if (kind === LIST) return holed.has(object) ? rawItems(object) : object;
  } else if (prototype === Object.prototype || typeof object === "function") {
    // An `arguments` is tied to its function's parameters.
    kind = hasOwn(object, "callee") ? 0 : RECORD;
  } else if (keys.length === 0 && (prototype === Set.prototype || prototype === Map.prototype)) {
    kind = prototype === Set.prototype ? SET : MAP;
    return kind === SET ? [...object] : [...object].flat();
  } else {
    kind = isPlainPrototype(prototype) ? RECORD : 0;
  }
  const items = [];
  for (let at = 0; kind !== 0 && at < keys.length; at++) {
    if (fixed?.has(keys[at])) continue;
    items[items.length] = keys[at];
    items[items.length] = holed.has(object) ? rawAt(object, keys[at]) : object[keys[at]];
  }
  return items;
}

let text, spelt, size, isForgetting;
// What the text lacks, such as "a function".
let flaw;

function put(value) {
  const code = codes.get(value);
  if (code !== undefined && value !== 0) {
    text += code;
  } else if (value === 0 || !isObject(value)) {
    if (value?.length > 16 * MOST_VALUES) flaw = "too much data";
    text += codeOf(value);
  } else if (value[PLACE] !== undefined && hasOwn(value, "value")) {
    put(value.value);
  } else if (spelt.includes(value)) {
    text += fromCharCode(AGAIN, spelt.indexOf(value));
  } else if (value[PLACE] !== undefined) {
    spelt[spelt.length] = value;
    text += fromCharCode(OPEN, value[PLACE] - SPENT);
    put(value.deck);
  } else if (typeof value === "function") {
    flaw = "a function that was made as it dealt";
  } else if (value instanceof Fraction) {
    flaw = "a fraction from Math.random()";
  } else if (odd.has(value) || (privates.length > 0 && privates.some(({ has }) => has(value)))) {
    flaw = "an object that is frozen, or has getters or private fields";
  } else {
    spelt[spelt.length] = value;
    putItems(value, undefined, true);
  }
}

function putItems(object, fixed, isNew) {
  let items = itemsOf(object, fixed);
  if (isForgetting && kind === LIST && holed.has(object)) items = withSeenSpent(items);
  if (isForgetting && kind === RECORD && facts.forgetsFields) items = withoutUnread(items);
  if (kind === 0) flaw = "an object of a special kind";
  if ((size += items.length + 1) > MOST_VALUES) flaw = "too much data";
  if (flaw !== undefined) return;
  text += fromCharCode(kind, items.length);
  if (isNew && kind === RECORD) {
    const prototype = codes.get(getPrototypeOf(object));
    if (prototype === undefined) flaw = "an object whose class was made as it dealt";
    text += prototype;
  }
  for (let at = 0; at < items.length; at++) put(items[at]);
}

// Begins a text with all the memory that there is.
function putMemory(forgets = false) {
  isForgetting = forgets;
  text = "";
  spelt = [];
  size = 0;
  flaw = undefined;
  for (let at = 0; at < pinned.length; at++) {
    const { cell, value, fixed } = pinned[at];
    if (cell) put(cell.get());
    else putItems(value, fixed, false);
    fixed?.forEach((descriptor, key) => {
      if (!isUnchanged(value, key, descriptor)) flaw = "a method or a prototype that changes";
    });
  }
}

// A rough measure of a state, which grows with every list, text and count in it.
function bulk(state) {
  let sum = state.length;
  for (let at = 0; at < state.length; at++) {
    const value = values[state.charCodeAt(at)];
    if (typeof value === "string") sum += value.length;
    else if (Number.isFinite(value)) sum += value < 0 ? -value : value;
  }
  return sum;
}

let place;
function next() {
  const first = text.charCodeAt(place++);
  const number = first < 0x8000 ? first : ((first - 0x8000) << 15) + text.charCodeAt(place++);
  if (number > AGAIN) return values[number];
  const count = text.charCodeAt(place++);
  if (number === AGAIN) return spelt[count];
  if (number === OPEN) {
    const hole = (spelt[spelt.length] = { [PLACE]: count + SPENT });
    hole.deck = next();
    return hole;
  }
  const object = number <= SPARSE ? [] : number === RECORD ? create(next()) : number === SET ? new Set() : new Map();
  spelt[spelt.length] = object;
  fill(object, number, count);
  return object;
}

function fill(object, kind, count) {
  if (kind === LIST && !facts.putsOff) for (let at = 0; at < count; at++) object[at] = next();
  else if (kind === LIST) for (let at = 0; at < count; at++) setRaw(object, at, next());
  else if (kind === SET) for (let at = 0; at < count; at++) object.add(next());
  else if (kind === MAP) for (let at = 0; at < count; at += 2) object.set(next(), next());
  else for (let at = 0; at < count; at += 2) setRaw(object, next(), next());
}

// The state that was last put back: its text, the objects made for it, and each cell's value.
let restored = {};

function restore(state) {
  if (!isWritten && state === restored.state) {
    for (let at = 0; at < pinned.length; at++) pinned[at].cell?.set(restored.cells[at]);
    return;
  }
  const cells = [];
  text = state;
  place = 0;
  spelt = [];
  for (let at = 0; at < pinned.length; at++) {
    const { cell, value, fixed } = pinned[at];
    if (cell) {
      cell.set((cells[at] = next()));
      continue;
    }
    const kind = text.charCodeAt(place++);
    if (kind === SET || kind === MAP) value.clear();
    if (kind <= SPARSE) value.length = 0;
    for (const key of ownKeys(value)) {
      if (!fixed?.has(key) && (kind > SPARSE || key !== "length")) delete value[key];
    }
    fill(value, kind, text.charCodeAt(place++));
  }
  restored = { state, objects: spelt, cells };
  isWritten = false;
}
