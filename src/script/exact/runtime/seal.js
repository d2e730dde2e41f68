// Every write to an object passes `write` first: the script's own by its instrumented code, and
// those of built-in functions by the wrappers here. What could get round that is a trap.
const global = globalThis;
const { Array, Boolean, Function, Map, Math, Number, Object, Set, String, Symbol, WeakSet } = global;
const { create, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, hasOwn, is } = Object;
const { apply, ownKeys } = Reflect;
const { isArray } = Array;
const textOf = Function.prototype.call.bind(Function.prototype.toString);
const isObject = (value) => Object(value) === value;
const { refuse } = host;
let dice = host;

let isSettingUp = false;
// For each object that is taken never to change, what to do when it is about to.
const guards = new Map();
// Objects with more to them than plain properties, which can't be made again from a copy.
const odd = new WeakSet();
// What each function that `bind` made holds.
let bindings = new Map();
// The built-in objects that the set-up adds to, with their properties from before.
const amended = new Map();

// Whether any object has been written to since a state was put back.
let isWritten = true;

// The swaps that one array has been through, with their dice not yet rolled.
let pending = null;

function write(object) {
  isWritten = true;
  if (object === pending?.array) settle();
  guards.get(object)?.(object);
  return object;
}

function markOdd(object) {
  if (isObject(object)) odd.add(object);
  return object;
}

function wrap(holder, names, before) {
  for (const name of names.split(" ").filter((it) => it in holder)) {
    const native = holder[name];
    holder[name] = function (...given) {
      before(this, given);
      return apply(native, this, given);
    };
  }
}

function trap(holder, key, name = String(key)) {
  const spring = () => refuse(`it uses \`${name}\`, which can hide memory`);
  defineProperty(holder, key, { get: spring, set: spring, enumerable: false });
}

function wrapWriters() {
  wrap(Array.prototype, "copyWithin fill pop push reverse shift sort splice unshift", write);
  wrap(Set.prototype, "add clear delete", write);
  wrap(Map.prototype, "clear delete getOrInsert getOrInsertComputed set", write);
  wrap(global, "shuffle", (_, given) => write(given[0]));
  wrap(Object, "assign", (_, given) => write(given[0]));
  const redefine = (_, [object]) => {
    if (!isSettingUp && isOld(object)) refuse("it freezes or redefines an object as it deals");
    markOdd(write(object));
  };
  wrap(Object, "defineProperties defineProperty freeze preventExtensions seal", redefine);
  wrap(Error, "captureStackTrace", redefine);
  Object.create = (prototype, fields) => (fields ? markOdd(create(prototype, fields)) : create(prototype));
  const { bind } = Function.prototype;
  Function.prototype.bind = function (...given) {
    const bound = apply(bind, this, given);
    if (isSettingUp) bindings.set(bound, [this, ...given]);
    return bound;
  };
}

// Closes every way to code that is not instrumented, and gives all the built-in objects.
function seal() {
  wrapWriters();
  if (facts.putsOff) [wrapMovers, wrapShufflers].forEach((it) => it());
  if (facts.putsOff || facts.forgetsFields) wrapLookers();
  const makers = [Function, ...[function* () {}, async () => {}, async function* () {}].map((it) => it.constructor)];
  const iterators = [[], "", new Map(), new Set(), "".matchAll(/(?:)/g), [].values().map(Boolean)];
  const builtIns = new Set([global, ...makers, ...iterators.map((it) => getPrototypeOf(it[Symbol.iterator]()))]);
  for (const object of builtIns) {
    const descriptors = ownKeys(object).map((key) => getOwnPropertyDescriptor(object, key));
    const parts = descriptors.flatMap(({ value, get, set }) => [value, get, set]);
    for (const part of [getPrototypeOf(object), ...parts]) if (isObject(part)) builtIns.add(part);
  }

  const hidden = ["eval", "Function", "Promise", "queueMicrotask", "PIECES", "module", "exports"];
  // In an ordinary engine, top-level variables are also properties of the global object.
  const shadows = facts.topLevel.filter((name) => !(name in global));
  for (const name of [...hidden.filter((it) => it in global), ...shadows]) trap(global, name);
  for (const maker of makers) trap(maker.prototype, "constructor");
  for (const key of ownKeys(Object.prototype)) {
    if (key.startsWith("__") && key !== "__lookupGetter__") trap(Object.prototype, key);
  }
  for (const key of ["arguments", "caller", "toString"]) trap(Function.prototype, key);
  for (const key of ownKeys(Reflect)) if (key !== "ownKeys") trap(Reflect, key, `Reflect.${String(key)}`);
  trap(Object, "setPrototypeOf");
  trap(Array, "fromAsync");

  const amend = (object) => {
    if (!isSettingUp || object === global) refuse("it changes a built-in object");
    if (amended.has(object)) return;
    amended.set(object, new Map(ownKeys(object).map((key) => [key, getOwnPropertyDescriptor(object, key)])));
  };
  for (const object of builtIns) guards.set(object, amend);
  return builtIns;
}

function isUnchanged(object, key, before) {
  const now = getOwnPropertyDescriptor(object, key);
  const parts = ["value", "get", "set", "enumerable", "writable", "configurable"];
  return now !== undefined && parts.every((part) => is(now[part], before[part]));
}

// What the set-up added to built-in objects, as in `Array.prototype.pick = …`.
const additions = () =>
  [...amended].flatMap(([object, before]) => {
    for (const [key, descriptor] of before) {
      if (!isUnchanged(object, key, descriptor)) refuse(`it replaces the built-in \`${String(key)}\``);
    }
    return ownKeys(object).filter((key) => !before.has(key)).map((key) => [object, key]);
  });
