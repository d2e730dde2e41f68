function __library_values(items) {
  return Array.isArray(items) ? [...items] : Object.values(items ?? {});
}

function __library_keys(items) {
  return Object.keys(items ?? {});
}

function __library_shuffle(items) {
  return __library_mix(__library_values(items));
}

function __library_mix(all) {
  for (let last = all.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [all[last], all[other]] = [all[other], all[last]];
  }
  return all;
}

function __library_sampleSize(items, count = 1, caller) {
  return __library_shuffle(items).slice(0, caller ? 1 : Math.max(count, 0));
}

function __library_sample(items, count, caller) {
  if (count !== undefined && !caller) throw new Error("`sample` with a count differs from one version to the next; use `sampleSize`");
  const all = __library_values(items);
  return all[Math.floor(Math.random() * all.length)];
}

function __library_random(one, other = 0, isFloating) {
  if (!Number.isInteger(one) || !Number.isInteger(other) || isFloating) throw new Error("lodash's `random` works here only between whole numbers");
  return Math.min(one, other) + Math.floor(Math.random() * (Math.abs(one - other) + 1));
}

function __library_range(start, end, step) {
  if (end === undefined) [start, end] = [0, start];
  step ??= start < end ? 1 : -1;
  return Array.from({ length: Math.ceil((end - start) / (step || 1)) }, (_, place) => start + place * step);
}

function __library_times(count, make = (place) => place) {
  return Array.from({ length: count }, (_, place) => make(place));
}

function __library_clone(value) {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)) return new value.constructor(value);
  return Array.isArray(value) ? [...value] : Object.assign(Object.create(Object.getPrototypeOf(value)), value);
}

function __library_cloneDeep(value, copies = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)) return structuredClone(value);
  if (!(copies instanceof Map)) copies = new Map();
  if (copies.has(value)) return copies.get(value);
  const copy = Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value));
  copies.set(value, copy);
  for (const key of Object.keys(value)) copy[key] = __library_cloneDeep(value[key], copies);
  return copy;
}

function __library_phaser_random(least, most) {
  return Math.floor(Math.random() * (most + 1 - least) + least);
}

function __library_phaser_sample(items, start = 0, count = items.length) {
  return items[start + Math.floor(Math.random() * count)] ?? null;
}

/* Its name tells the note which library is meant. */
function __library_phaser_shuffle(items) {
  return __library_mix(items);
}

function __library_p5_random(one = 1, other) {
  if (Array.isArray(one)) return one[Math.floor(Math.random() * one.length)];
  if (other === undefined) return Math.random() * one;
  return Math.random() * Math.abs(one - other) + Math.min(one, other);
}

function __library_p5_shuffle(items, isInPlace) {
  return __library_mix(isInPlace ? items : [...items]);
}
