// What the holes of one shuffle draw from: `{ items, law }`.
//
// After a fair shuffle, `items` is what has not been seen yet. After any other, `law` is the key to a
// table of the orders that are still possible, each with its chance. An order has three bits a place.
const FAIR = -1;
const MOST_IN_LAW = 8;
// With fewer ways than this, a shuffle is rolled at once.
const LEAST_WAYS = 100;
const MOST_SWAPS = 64;
const { sort } = Array.prototype;
// The keys are symbols, as `bulk` would take numbers for a count that keeps growing.
const laws = {};
const lawKeys = new Map();
const itemAt = (order, place) => (order >> (3 * place)) & 7;
const orderOf = (items) => items.reduce((order, item, place) => order | (item << (3 * place)), 0);
const add = (chances, key, chance) => chances.set(key, (chances.get(key) ?? 0) + chance);

function lawOf(name, findOrders) {
  if (!lawKeys.has(name)) {
    const key = Symbol();
    laws[key] = { orders: findOrders(), splits: [] };
    lawKeys.set(name, key);
  }
  return lawKeys.get(name);
}

// The items that can be at `place`, each with its chance and the law of the other places. Laws that
// are alike to 13 digits are one.
function split({ orders }, place) {
  const parts = [];
  let total = 0;
  orders.forEach((chance, order) => {
    const part = (parts[itemAt(order, place)] ??= { item: itemAt(order, place), chance: 0, orders: new Map() });
    part.orders.set(order & ~(7 << (3 * place)), chance);
    part.chance += chance;
    total += chance;
  });
  return parts.flat().map(({ item, chance, orders }) => {
    const shares = [...orders].map(([order, its]) => `${order} ${(its / chance).toPrecision(13)}`);
    return { item, chance: chance / total, law: lawOf(apply(sort, shares, []).join(), () => orders) };
  });
}

function choose(ways) {
  const way = ways[dice.roll(ways.length)];
  dice.weigh(way.chance * ways.length);
  return way;
}

function draw(deck, place) {
  if (deck.law === FAIR) return deck.items.splice(dice.roll(deck.items.length), 1)[0];
  const { item, law } = choose((laws[deck.law].splits[place] ??= split(laws[deck.law], place)));
  deck.law = law;
  return deck.items[item];
}

// The order of a fair deck means nothing, so two that hold the same are made to look the same.
function sorted(items) {
  const keys = items.map((item, at) => (isObject(item) ? codes.get(item) ?? "" : codeOf(item)) + digits(at));
  return apply(sort, keys, []).map((key) => items[key.charCodeAt(key.length - 1)]);
}

function shuffleBy(law, array) {
  const deck = { items: law === FAIR ? sorted(contents(rawItems(array))) : [...array], law };
  return refill(write(array), deck.items.map((_, place) => ({ [PLACE]: law === FAIR ? 0 : place, deck })));
}

// The sides of the die that the next swap will use.
let lateSides;

// Gives a die's lowest face, and leaves the rest to `swap`. Any other number is handed on.
function late(value) {
  const canWait = value instanceof Fraction && isDie(value);
  const face = canWait ? value.shift : whole(value);
  if (lateSides !== undefined) refuse(UNCUT);
  lateSides = canWait ? value.scale : 1;
  if (canWait) value.draw.isSpent = true;
  return face;
}

// Swaps `array[place]` with `array[first + roll(lateSides)]`.
function swap(array, place, first) {
  const sides = lateSides ?? refuse(UNCUT);
  lateSides = undefined;
  if (!Number.isInteger(first) || isObject(place)) refuse("it swaps at a place that is not a number");
  if (!isArray(array) || odd.has(array)) refuse("it shuffles something that is not a plain array");
  const isPending = array === pending?.array && pending.swaps.length < MOST_SWAPS && array.length === pending.holes.length;
  const isInside = isSmall(place) && place < array.length && first >= 0 && first + sides <= array.length;
  if (!isInside || !(isPending || isList(array))) {
    const other = first + dice.roll(sides);
    return void ([write(array)[place], array[other]] = [array[other], array[place]]);
  }
  if (!isPending) {
    settle();
    const items = rawItems(write(array));
    const deck = { items: contents(items), law: FAIR };
    const holes = items.map(() => ({ [PLACE]: 0, deck }));
    pending = { array, deck, holes, swaps: [], spent: items.find(isSpent) };
    refill(array, pending.holes);
  }
  if (sides > 1 || place !== first) pending.swaps[pending.swaps.length] = [place, first, sides];
}

// Fisher–Yates from the back, from the front, and over a part that grows.
const isFair = (swaps, size) =>
  swaps.length === size - 1 &&
  (swaps.every((it, turn) => it[0] === size - 1 - turn && it[1] === 0 && it[2] === size - turn) ||
    swaps.every((it, turn) => it[0] === turn && it[1] === turn && it[2] === size - turn) ||
    swaps.every((it, turn) => it[0] === turn + 1 && it[1] === 0 && it[2] === turn + 2));

function ordersAfter(swaps, start) {
  let orders = new Map([[start, 1]]);
  for (const [place, first, sides] of swaps) {
    const after = new Map();
    orders.forEach((chance, order) => {
      for (let other = first; other < first + sides; other++) {
        const change = itemAt(order, place) ^ itemAt(order, other);
        add(after, order ^ (change << (3 * place)) ^ (change << (3 * other)), chance / sides);
      }
    });
    orders = after;
  }
  return orders;
}

// Gives the pending holes their meaning, as no more swaps can be added once they are seen or moved.
function settle() {
  if (pending === null) return;
  const { deck, holes, swaps, spent } = pending;
  const { items } = deck;
  pending = null;
  if (isFair(swaps, items.length)) return void (deck.items = sorted(items));
  if (spent) withdrawGuess(spent);
  if (items.length <= MOST_IN_LAW && swaps.reduce((ways, it) => ways * it[2], 1) >= LEAST_WAYS) {
    deck.law = lawOf(`${items.length} swaps ${swaps}`, () => ordersAfter(swaps, orderOf([...items.keys()])));
    return holes.forEach((hole, place) => (hole[PLACE] = place));
  }
  for (const [place, first, sides] of swaps) {
    const other = first + dice.roll(sides);
    [items[place], items[other]] = [items[other], items[place]];
  }
  holes.forEach((hole, place) => (hole.value = items[place]));
}

// The chance of each result of `run`, which must do nothing but take chances.
function everyWay(run) {
  const chances = new Map();
  const forks = [];
  let depth, chance;
  dice = {
    roll: (sides) => ((chance /= sides), (forks[depth++] ??= { taken: 0, sides }).taken),
    weigh: (factor) => (chance *= factor),
  };
  try {
    do {
      [depth, chance] = [0, 1];
      const result = run();
      add(chances, result, chance);
      while (forks.length > 0 && ++forks.at(-1).taken === forks.at(-1).sides) forks.length--;
    } while (forks.length > 0);
  } finally {
    dice = host;
  }
  return chances;
}

// The comparisons that look at nothing but `Math.random()`.
const coins = new WeakSet();
const coin = (compare) => (coins.add(compare), compare);

function wrapShufflers() {
  const sortOpenly = Array.prototype.sort;
  Array.prototype.sort = function (compare) {
    // The engine does not compare an item with itself, or with `undefined`.
    const isBlind = coins.has(compare) && isList(this) && this.length <= MOST_IN_LAW &&
      new Set([undefined, ...this]).size > this.length;
    if (!isBlind) return apply(sortOpenly, this, [compare]);
    const signs = everyWay(() => Math.sign(beside(take(compare()), 0)) || 0);
    const [less, tie, more] = [-1, 0, 1].map((sign) => signs.get(sign) ?? 0);
    // A tie keeps the first order, so it is one of the other two ways.
    const [ifAhead, ifBehind] = [[less + tie, more], [less, more + tie]].map((chances) =>
      chances.map((chance, at) => ({ sign: 2 * at - 1, chance })).filter((way) => way.chance > 0),
    );
    const flip = (a, b) => choose(a < b ? ifAhead : ifBehind).sign;
    const findOrders = () => everyWay(() => orderOf(apply(sort, [...this.keys()], [flip])));
    return shuffleBy(lawOf(`${this.length} sort ${[...signs]}`, findOrders), this);
  };
  const { shuffle } = global;
  if (shuffle) global.shuffle = (array) => (isList(array) ? shuffleBy(FAIR, array) : shuffle(array));
}
