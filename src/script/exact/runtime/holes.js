// A shuffled array whose order is decided only as far as the script looks at it. A queue of two
// bags is then one state, where it would be 25 million.
//
// Each place that is still open holds a hole, `{ [PLACE]: place, deck }`, behind a getter, so that
// the engine itself reports every look. Holes and decks are ordinary data to the rest of the runtime.
const PLACE = Symbol("place");
const HOLE = Symbol("hole");
const { __lookupGetter__: getterAt } = Object.prototype;
const isHole = (value) => value?.[PLACE] !== undefined;
// The objects that may have such getters.
const holed = new WeakSet();

// What is at `key`, which may be a hole.
const rawAt = (object, key) => apply(getterAt, object, [key])?.[HOLE] ?? object[key];

function rawItems(array) {
  const items = [];
  for (let at = 0; at < array.length; at++) items[at] = rawAt(array, at);
  return items;
}

const assign = (object, key, value) =>
  defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });

// For a key that the object does not have yet.
function setRaw(object, key, item) {
  if (item?.[PLACE] === undefined) return void (object[key] = item);
  const get = () => look(item);
  get[HOLE] = item;
  function set(value) {
    settle();
    assign(this, key, value);
  }
  holed.add(defineProperty(object, key, { get, set, enumerable: true, configurable: true }));
}

// Makes `array` hold `items`, with any holes among them out of the script's sight.
function refill(array, items) {
  array.length = 0;
  for (let at = 0; at < items.length; at++) setRaw(array, at, items[at]);
  return array;
}

function look(hole) {
  settle();
  if (hole[PLACE] < 0) withdrawGuess(hole);
  if (!hasOwn(hole, "value")) {
    const value = draw(write(hole.deck), hole[PLACE]);
    write(hole).value = value;
  }
  return hole.value;
}

// Decides every place, before anything that could tell a getter from a value.
function reveal(object) {
  if (!holed.has(object)) return;
  for (const key of ownKeys(object)) {
    if (isHole(rawAt(object, key))) assign(write(object), key, object[key]);
  }
}

// Whether it is an array with nothing to it but its items.
const isList = (value) =>
  isArray(value) && !odd.has(value) && getPrototypeOf(value) === Array.prototype && isDense(value);

// The items of a list, to be moved without a look. Anything else is handed on.
function unseen(value) {
  if (!holed.has(value) || !isList(value)) return value;
  settle();
  return rawItems(value);
}

const hidden = (items) => (items.some(isHole) ? refill([], items) : items);

// The first `count` items of a list, and then the rest as a list, which is moved without a look.
function parted(count, list) {
  const items = [...unseen(list)];
  const parts = [];
  for (let at = 0; at < count; at++) parts[at] = isHole(items[at]) ? look(items[at]) : items[at];
  parts[count] = hidden(items.slice(count));
  return parts;
}

// A field that a swap reads only once, where the script would have read it four times.
function field(object, key) {
  const getter = apply(getterAt, object, [key]);
  return getter && !getter[HOLE] ? refuse("it shuffles through a getter") : object[key];
}

// For `list.push(...items)` and `unshift`.
function adder(list, name) {
  const method = list[name];
  return (items) => {
    const isLazy = method === Array.prototype[name] && isList(list) && items.some(isHole);
    if (!isLazy) return apply(method, list, hidden(items));
    const all = [...unseen(write(list))];
    apply(method, all, items);
    return refill(list, all).length;
  };
}

// Whether the function that is being entered may return a hole. Its first act is to clear this.
let isAsked = false;
function wasAsked() {
  const was = isAsked;
  isAsked = false;
  return was;
}

// By function, whether it does that.
const relays = new WeakMap();

// For a call whose result goes straight to `adder`, or to a caller that has asked in its turn.
function asking(mayAsk, self, read) {
  const callee = read(self);
  if (mayAsk && typeof callee === "function" && !relays.has(callee)) {
    relays.set(callee, facts.relays.includes(numberOf(callee)));
  }
  return (...given) => {
    isAsked = mayAsk && relays.get(callee) === true;
    try {
      return apply(callee, self, given);
    } finally {
      isAsked = false;
    }
  };
}

// These only move items, so they are run on the holes themselves.
function wrapMovers() {
  const isIndex = (it, at) => at > 1 || !isObject(it);
  for (const name of ["pop", "shift", "unshift", "splice", "slice"]) {
    const native = Array.prototype[name];
    Array.prototype[name] = function (...given) {
      const mayGiveHole = wasAsked();
      const items = holed.has(this) && given.every(isIndex) ? unseen(this) : this;
      const result = apply(native, items, given);
      if (items === this) return result;
      if (name !== "slice") refill(write(this), items);
      if (name === "slice" || name === "splice") return hidden(result);
      if (!isHole(result)) return result;
      return mayGiveHole && result[PLACE] >= 0 && !hasOwn(result, "value") ? result : look(result);
    };
    relays.set(Array.prototype[name], true);
  }
  const { concat } = Array.prototype;
  Array.prototype.concat = function (...given) {
    const isPlain = isList(this) && given.every((it) => !isObject(it) || isList(it));
    return isPlain ? hidden(apply(concat, unseen(this), given.map(unseen))) : apply(concat, this, given);
  };
}

function wrapLookers() {
  const lookers = "defineProperties defineProperty freeze getOwnPropertyDescriptor getOwnPropertyDescriptors seal";
  wrap(Object, lookers, (_, [object]) => reveal(object));
  wrap(Object.prototype, "__lookupGetter__", reveal);
}
