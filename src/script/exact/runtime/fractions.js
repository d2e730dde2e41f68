// `Math.random()` as a real number that is decided only as far as the script looks at it.
//
// A fraction is `scale * x + shift`, where x is spread evenly over its draw's range. Cutting or
// comparing it forks, and narrows that range. The instrumented code lets a fraction into sums,
// variables and returns; everywhere else it passes values through `plain`, which refuses one.
const UNCUT = "it uses a Math.random() that is not cut into whole numbers or compared with a number";
// A part of the range that is narrower than this comes from rounding, not from the rule.
const SLIVER = 2 ** -48;

class Fraction {
  constructor(draw, scale, shift) {
    this.draw = draw;
    this.scale = scale;
    this.shift = shift;
  }

  [Symbol.toPrimitive]() {
    refuse(UNCUT);
  }
}

// The fraction that a function has just returned, until its caller takes it.
let returned = null;

function give(value) {
  if (value instanceof Fraction) returned = returned === null ? value : refuse(UNCUT);
  return value;
}

function take(value) {
  if (returned !== null) returned = returned === value ? null : refuse(UNCUT);
  return value;
}

const plain = (value) => (returned !== null || value instanceof Fraction ? refuse(UNCUT) : value);

// One that reaches the script through a getter or a built-in function must not show what it is.
Object.setPrototypeOf(Fraction.prototype, null);
for (const key of [...ownKeys(Number.prototype), ...ownKeys(Object.prototype)]) {
  defineProperty(Fraction.prototype, key, { get: () => refuse(UNCUT), configurable: true });
}

// Takes the fraction to lie between two of the `count` thresholds `first`, `first + 1` and so on,
// or beyond them, and gives a value from there.
function narrow({ draw, scale, shift }, first, count) {
  const { low, high } = draw;
  if (draw.isSpent || Math.abs(shift) > 1e5 * Math.abs(scale)) refuse(UNCUT);
  const step = 1 / Math.abs(scale);
  let start = ((scale > 0 ? first : first + count - 1) - shift) / scale;
  if (count > 0 && start < low + SLIVER) (start += step), count--;
  if (count > 0 && start + (count - 1) * step > high - SLIVER) count--;
  if (count > 0) {
    const part = dice.roll(count + 1);
    if (part > 0) draw.low = start + (part - 1) * step;
    if (part < count) draw.high = start + part * step;
    const weight = ((count + 1) * (draw.high - draw.low)) / (high - low);
    if (Math.abs(weight - 1) > 1e-10) dice.weigh(weight);
  }
  return (scale * (draw.low + draw.high)) / 2 + shift;
}

const isSmall = (number) => number === (number & 0xffff);
// Whether nothing has looked at it yet, and it spans whole numbers.
const isDie = ({ draw, scale, shift }) => draw.high - draw.low === 1 && !draw.isSpent && isSmall(scale - 1) && isSmall(shift);

// A number that is cut into a whole one just as `value` would be. Cuts are at `offset` past each.
function whole(value, offset = 0) {
  if (!(value instanceof Fraction)) return value;
  const { draw, scale, shift } = value;
  if (isDie(value) && offset === 0) {
    const face = dice.roll(scale);
    draw.low = face / scale;
    draw.high = (face + 1) / scale;
    return shift + face + 0.5;
  }
  const one = scale * draw.low + shift - offset;
  const other = scale * draw.high + shift - offset;
  const first = floor(scale > 0 ? one : other) + 1;
  return narrow(value, first + offset, ceil(scale > 0 ? other : one) - first);
}

const { floor, ceil, round, trunc } = Math;
const CUTS = new Map([[floor, 0], [ceil, 0], [trunc, 0], [parseInt, 0], [round, 0.5]]);
const cut = (cutter, value) =>
  value instanceof Fraction ? whole(value, CUTS.get(cutter) ?? refuse(UNCUT)) : value;

// A number that compares with `threshold` just as `value` would.
function beside(value, threshold) {
  if (!(value instanceof Fraction)) return value;
  if (typeof threshold !== "number") refuse(UNCUT);
  const { draw, scale, shift } = value;
  const at = (threshold - shift) / scale;
  return narrow(value, threshold, at > draw.low + SLIVER && at < draw.high - SLIVER ? 1 : 0);
}

// For `toFixed()`, which writes a sign before a zero too.
const fixed = (value) => (beside(value, 0), whole(value, 0.5));

// `scale * fraction + shift`.
function moved(fraction, scale, shift) {
  if (typeof scale !== "number" || typeof shift !== "number") refuse(UNCUT);
  const made = new Fraction(fraction.draw, scale * fraction.scale, scale * fraction.shift + shift);
  if (made.scale === 0) return (fraction.scale / 2 + fraction.shift) * scale + shift;
  return Number.isFinite(made.scale + made.shift) ? made : refuse(UNCUT);
}
const number = (value) => (typeof value === "number" ? value : refuse(UNCUT));

const operators = {
  add: (a, b) => (a instanceof Fraction ? moved(a, 1, b) : b instanceof Fraction ? moved(b, 1, a) : a + b),
  subtract: (a, b) => (a instanceof Fraction ? moved(a, 1, -number(b)) : b instanceof Fraction ? moved(b, -1, a) : a - b),
  multiply: (a, b) => (a instanceof Fraction ? moved(a, b, -0) : b instanceof Fraction ? moved(b, a, -0) : a * b),
  divide: (a, b) => (a instanceof Fraction ? moved(a, 1 / number(b), -0) : a / b),
  less: (a, b) => beside(a, b) < beside(b, a),
  atMost: (a, b) => beside(a, b) <= beside(b, a),
  more: (a, b) => beside(a, b) > beside(b, a),
  atLeast: (a, b) => beside(a, b) >= beside(b, a),
};

function die(sides) {
  if (Number.isInteger(sides) && sides > 0) return dice.roll(sides);
  return floor(whole(operators.multiply(take(Math.random()), sides)));
}

Math.random = () => (facts.hasFractions ? give(new Fraction({ low: 0, high: 1 }, 1, 0)) : refuse(UNCUT));
if (facts.hasFractions) {
  wrap(Array.prototype, "sort toSorted", (_, given) => {
    const [order] = given;
    if (typeof order === "function") given[0] = (a, b) => beside(take(order(a, b)), 0);
  });
}
