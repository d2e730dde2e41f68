// Tries out the routes of `routes.js`, to find the ones that give pieces and how to read them.
(readings, routes, guesses) => {
  "use strict";
  const { LETTERS, READERS, isLetters, values } = readings;
  const { Array, JSON, Map, Object, Set, __show: show, eval: evaluate } = globalThis;
  const { fieldsOf, hasRolled, isObject, isWord, isWritten, keepingLetters, passingOn, within } = routes(readings, guesses);
  const GENERATOR = Object.getPrototypeOf(evaluate("(function* () {})"));

  function lookUp(expression) {
    try {
      return evaluate(expression);
    } catch {
      return undefined;
    }
  }

  // The functions of the script interface, among the top-level `names` and the exports.
  function interfaces(names) {
    const exported = Object.keys(lookUp("module.exports") ?? {}).filter(isWord);
    const functions = [...names, ...Object.keys(globalThis).filter(isWord)]
      .map((name) => [name, name])
      .concat(exported.map((name) => [name, `module.exports.${name}`]))
      .concat([["module.exports", "module.exports"]])
      .map(([name, expression]) => ({ name, expression, value: lookUp(expression) }))
      .filter(({ value }) => typeof value === "function");
    const met = new Set();
    const isWanted = ({ name, value }) =>
      Object.getPrototypeOf(value) === GENERATOR
        ? !met.has(value) && met.add(value)
        : name === "deal" || name === "start";
    return functions.filter(isWanted).map(({ name, expression, value }) => ({
      name,
      expression,
      line: value.lineNumber,
      hasParameters: value.length > 0,
      isGenerator: met.has(value),
    }));
  }

  // A game's whole state may hold a piece, but also a bag or a board.
  const isItem = (it) => READERS.name(it) || (Number.isInteger(it) && it >= 0 && it <= 7);
  const isBag = (list) => list.length > 1 && list.every((it) => READERS.name(it));
  const holdsBag = (value) => fieldsOf(value).some((key) => Array.isArray(value[key]) && isBag(value[key]));
  // A table of the pieces has all seven, and a game's bag lacks those that it has dealt.
  function bagsIn(value, depth) {
    if (!Array.isArray(value) && !(value instanceof Set)) return depth ? fieldsOf(value).flatMap((key) => bagsIn(value[key], depth - 1)) : [];
    return [5, 6].includes(new Set(value).size) && [...value].every(isItem) ? [...value] : [];
  }
  const holdsMore = (value) =>
    fieldsOf(value).some((key) => Array.isArray(value[key]) && !READERS.shape(value[key]) && (value[key].length > 5 || isBag(value[key])));

  // Small numbers that say where a piece is, and not which.
  const GEOMETRY = /^_?([xywh]|width|height|size|length|row|col|column|left|top|rot|rotation)$/i;
  // Of several fields with small numbers, these are the likeliest and the least likely to be the piece.
  const rankOf = (path) => (/colou?r|skin|rot(?!o)|(?<!re)turn|angle|orient/i.test(path.join()) ? 2 : /(type|kind|shape|piece|mino|block)_?(id|index|idx)?$/i.test(path.at(-1)) ? 0 : 1);
  const COLOUR = /^String "(#|rgb|hsl|(blue|cyan|green|orange|purple|red|yellow)")/i;
  // A field with more values is a serial number.
  const MOST_KINDS = 20;
  const isBlind = (by) => by === "number" || by === "kind";
  // Unlike a flag, or a tag such as "SPAWN".
  const mayBePiece = (it) => it === undefined || typeof it === "number" || READERS.name(it) || READERS.shape(it);
  const mayBeDress = ({ by, path }) => by === "kind" || (by === "number" && rankOf(path) === 2);
  const needsTable = ({ by }) => by === "number" || by === "key";

  // Every reading that makes sense of `result`, the likeliest first.
  function readingsOf(result, seeksKinds) {
    const items = [[false, result], [true, Array.isArray(result) || isLetters(result) ? result[0] : undefined]];
    const ways = seeksKinds ? ["kind"] : Object.keys(READERS).filter((by) => by !== "kind");
    return items.filter(([, item]) => !holdsMore(item)).flatMap(([isList, item]) => {
      const fields = fieldsOf(item);
      const deeper = fields.filter((key) => !holdsBag(item[key])).flatMap((key) => fieldsOf(item[key]).map((inner) => [key, inner]));
      const paths = [[], ...fields.map((key) => [key]), ...deeper];
      const ranked = paths.toSorted((a, b) => rankOf(a) - rankOf(b));
      const readings = ways.flatMap((by) => (isBlind(by) ? ranked : paths).map((path) => ({ isList, path, by })));
      // A list of records is more often a piece's turns or cells than a bag.
      const isIdle = (field) => GEOMETRY.test(field) || (isList && !/^_?(id|idx|index|\d|undefined)$|kind|mino|piece|shape|type/i.test(field));
      return readings.filter((it) => !(isBlind(it.by) && isIdle(it.path.at(-1))) && values(it, result));
    });
  }

  // Which number or key is which piece, by a list, an enum or a table.
  function numbering(table) {
    if (!isObject(table) && typeof table !== "string") return undefined;
    const letters = {};
    for (const [key, item] of Object.entries(table).slice(0, 30)) {
      const reading = readingsOf(item).find((it) => !it.isList && !needsTable(it));
      if (reading && !LETTERS.includes(key.toUpperCase())) [letters[key]] = values(reading, item);
      else if (READERS.name(key) && Number.isInteger(item)) letters[item] = READERS.name(key);
    }
    return Object.values(letters).sort().join("") === LETTERS ? letters : undefined;
  }

  const numberedTables = (named) => named.map(([name, table]) => ({ name, letters: numbering(table) })).filter((it) => it.letters);

  // The fields that may be tables. A bag holds the seven too, but in no fixed order.
  function fieldTables([name, value]) {
    if (!isObject(value) || Array.isArray(value)) return [];
    const fields = Object.keys(value).slice(0, 40).filter(isWord).map((key) => [key, Object.getOwnPropertyDescriptor(value, key).value]);
    // `private_members.rs` adds these getters.
    for (let holder = value; holder; holder = Object.getPrototypeOf(holder)) {
      for (const key of Object.getOwnPropertyNames(holder)) if (key[0] === "#") fields.push([key, value[key]]);
    }
    return fields.filter(([key]) => !/bag|history|next|pool|queue|sequence/i.test(key)).map(([key, table]) => [`${name}.${key}`, table]);
  }

  function numberings(names) {
    const named = names.map((name) => [name, lookUp(name)]);
    return numberedTables([...named, ...named.flatMap(fieldTables)]);
  }

  // The readings of numbers or keys in which `seen` are pieces. The last is the default.
  function numbered(reading, seen, tables) {
    const from = (first, letters) => Object.fromEntries(Object.values(letters).map((it, at) => [first + at, it]));
    const fits = ({ letters }) => [...seen].every((number) => Object.hasOwn(letters, number));
    if (reading.by === "key") return tables.filter(fits).map((it) => ({ ...reading, ...it }));
    const lists = tables.filter((it) => Object.keys(it.letters).every((key) => READERS.number(key) !== undefined));
    // One that fits as it is comes before one that has to be counted from another start.
    const options = [...lists.toSorted((a, b) => fits(b) - fits(a)), { letters: from(0, LETTERS) }].flatMap(({ name, letters }) =>
      [letters, from(1, letters), from(0, letters)].map((it) => ({ ...reading, name, letters: it })).filter(fits).slice(0, 1),
    );
    // A `shape` from 2 to 8 is left to be read as kinds.
    return options.length || (seen.size === 7 && rankOf(reading.path) === 0) ? options : [{ ...reading, letters: from(seen.has(0) ? 0 : 1, LETTERS), isPartial: true }];
  }

  function worded({ isList, path, by, letters, name }, { field, place, fills }) {
    const numbers = Object.keys(letters ?? {});
    const order = `${numbers[0]} to ${numbers.at(-1)} for ${Object.values(letters ?? {}).join(" ")}`;
    const kind = { name: "letters or names", class: "classes named after pieces", shape: "shapes", number: `numbers, ${order}`, key: "keys to shapes", kind: "seven unnamed kinds" }[by];
    const fields = field ? [field, ...path] : path;
    const inside = fields.length ? ` in the field \`${fields.join(".")}\`` : "";
    const left = place ? `, which it ${fills ? "adds to" : "leaves in"} \`${place}\`` : "";
    return `${isList ? "lists of " : ""}${kind}${name ? ` (from \`${name}\`)` : ""}${inside}${left}`;
  }

  // One route's results so far.
  class Trial {
    tallies = new Map();
    calls = 0;
    firstTables = [];
    // What each new object holds of a bag.
    bags = [];
    // The values of each field that is named like the piece, where a colour might pass for it.
    kinds = {};

    constructor(route) {
      const owner = evaluate(route.owner);
      this.route = route;
      this.owner = owner;
      const keeping = keepingLetters(route);
      this.routes = keeping ? [keeping] : route.call ? [] : within(owner, route);
      this.hasMemory = route.owner.startsWith("({ memory:");
      this.firstMemory = this.hasMemory && show(owner?.memory);
      this.give = !keeping && route.call && evaluate(`(__it, __last) => () => ${route.call}`)(owner);
    }

    // Whether another call is worth making.
    call() {
      if (!this.give) return false;
      const result = this.give();
      if (this.calls++ === 0) {
        const owner = this.route.call.replace("__it", () => this.route.owner);
        const { call, place, field, memory } = this.route;
        // A method that gives its own object, or a copy, leads to the same methods again.
        const isFluent = typeof result === "object" && (result === this.owner || (isWritten(result?.constructor) && result.constructor.prototype?.isPrototypeOf(this.owner)));
        if (memory !== null) this.routes = passingOn(result, this.owner.memory, this.route);
        else if (!place && !field && !isFluent && !/^new |__last/.test(call)) this.routes = within(result, { ...this.route, owner });
        this.gave = show(result).slice(0, 99);
        // With its memory thrown away, it would deal the first piece of a game again and again.
        if (memory !== null && this.routes.length > 0) return false;
      }
      // A bag that runs dry starts well.
      if (result === undefined && this.tallies.size > 0) this.gave = "undefined";
      if (this.calls <= 8 && this.route.call.startsWith("new ") && !Array.isArray(result)) this.bags.push(bagsIn(result, 3));
      for (const reading of this.calls <= 8 ? readingsOf(result, this.route.seeking === "Kinds") : []) {
        // A list that is kept is a bag or a queue, and not the pieces that were just dealt.
        if (this.route.fills ? !reading.isList : reading.isList && (this.route.place || this.route.field)) continue;
        const key = JSON.stringify(reading);
        if (!this.tallies.has(key)) this.tallies.set(key, { reading, results: Array(this.calls - 1) });
      }
      this.tallies.forEach(({ reading, results }) => results.push(values(reading, result)));
      if ([...this.tallies.values()].some(({ reading }) => mayBeDress(reading))) {
        const item = fieldsOf(result).length ? result : result?.[0];
        for (const key of fieldsOf(item).filter((it) => rankOf([it]) === 0 && mayBePiece(item[it]))) {
          if ((this.kinds[key] ??= new Set()).size <= MOST_KINDS) this.kinds[key].add(show(item[key]));
        }
      }
      // No multiple of seven calls lies between this look and the last, or a list that turns would seem steady.
      if (this.calls === 9) this.firstTables = this.ownTables().map((it) => JSON.stringify(it));
      const isFixed = this.calls === 16 && !hasRolled() && ![...this.tallies.values()].some((it) => varies(it.results));
      return this.calls < 8 || (this.tallies.size > 0 && !isFixed);
    }

    // For each place: null if dealing changes it, or else whether it is blank.
    idle(places) {
      const getters = places.map((place) => lookUp(`(function () { try { return ${place}; } catch {} })`));
      const look = (get) => show(get?.call(this.owner));
      const seen = getters.map((get) => new Set([look(get)]));
      for (let call = 0; call < 16; call++) {
        this.give();
        getters.forEach((get, at) => seen[at].add(look(get)));
      }
      return seen.map(([first, other]) => (other ? null : /^(null|undefined|-1|"")$/.test(first)));
    }

    // Names and shapes need no table, so a colour beside them is no reason to look for one.
    needsTables() {
      const all = [...this.tallies.values()].filter((it) => varies(it.results));
      const has = (by) => all.some((it) => it.reading.by === by);
      return has("number") || (has("key") && !all.some((it) => !needsTable(it.reading) && it.results.every(Boolean)));
    }

    // With more words than letters, as with "L" and "reverse L", the letters are not the pieces.
    wordsIn(reading) {
      const words = this.tallies.get(JSON.stringify({ ...reading, by: "key" }))?.results ?? [];
      return new Set(words.filter(Boolean).flat()).size;
    }

    ownTables() {
      const owners = [["this", this.owner], [this.route.holder, this.owner?.constructor]];
      return this.needsTables() ? numberedTables(owners.flatMap(fieldTables)) : [];
    }

    outcome([outer, mentioned]) {
      // With no seed and no chance, every game would be the same one.
      if (this.route.lacks_seed && !hasRolled()) this.tallies.clear();
      // Nor is a new game a piece. Its bag is always as full, where a shared one runs down.
      if (varies(this.bags) && this.bags.every((it) => it.length === this.bags[0].length)) this.tallies.clear();
      // A field is a table only if it stays as it is, and a doubtful one unless the entry names it.
      const steady = this.ownTables().filter((it) => this.firstTables.includes(JSON.stringify(it)));
      const isNamed = ({ name }) => mentioned.includes(name.split(/[.#]/).at(-1));
      const isAloof = (it) => Boolean(it.name?.includes(".")) && !isNamed(it);
      const isOutbid = (it, other) => isAloof(it) || (Boolean(it.name && other.name) && !isNamed(it));
      const tables = [...outer, ...steady].sort((a, b) => isNamed(b) - isNamed(a) || isAloof(a) - isAloof(b));
      // A colour that is rolled apart must not hide a piece that hardly varies.
      const kinds = Object.values(this.kinds).filter((it) => it.size <= MOST_KINDS);
      const isStuck = kinds.length > 0 && kinds.every((it) => it.size < 7);
      const found = [...this.tallies.values()].map(headOfQueue).flatMap(({ reading, results }) => {
        const read = results.filter(Boolean);
        const seen = new Set(read.flat());
        const isNumber = reading.by === "number";
        const isColour = rankOf([this.route.called, ...reading.path]) === 2;
        if (isBlind(reading.by) && isColour && (seen.size < 7 || reading.by === "kind")) return [];
        if (isStuck && mayBeDress(reading)) return [];
        if (reading.by === "kind") {
          if (seen.size !== 7 || [...seen].some((it) => COLOUR.test(it)) || (reading.isList && read[0].length < 7)) return [];
          reading.letters = Object.fromEntries([...seen].map((kind, at) => [kind, LETTERS[at]]));
        }
        if (reading.by === "name" && seen.size < 7 && this.wordsIn(reading) > seen.size) return [];
        if (reading.by === "class" && seen.size < 7 && read.length < this.calls) return [];
        // Such as a serial number, or a level that every piece starts at.
        if (isNumber && (seen.size > MOST_KINDS || (seen.size === 1 && (reading.path.length > 0 || this.route.place)))) return [];
        if (read.length < (isNumber ? 0.9 : 0.6) * this.calls) return [];
        return (needsTable(reading) ? numbered(reading, seen, tables) : [reading]).map((it) => {
          // A number that mostly stays as it was is left over from filling a bag, and one that goes up or down is a count.
          const rises = (by) => results.filter((it, at) => Number(it) + by === Number(results[at + 1])).length > 0.7 * this.calls;
          const isStale = isNumber && this.route.place && [-1, 0, 1].some(rises);
          const isLive = varies(results) && !isStale;
          const isSound = isLive && !(isNumber && (seen.size < 5 || it.isPartial));
          const dealt = results.map((result) => result?.map((value) => it.letters?.[value] ?? value)).join();
          return { reading: it, dealt, unread: results.slice(8).includes(undefined), isUnready: !results[0], grade: isSound ? "Sound" : isLive ? "Doubtful" : "Constant" };
        });
      });
      const grade = ["Sound", "Doubtful", "Constant"].find((it) => found.some((one) => one.grade === it));
      const best = found.filter((it) => it.grade === grade).sort((a, b) => a.unread - b.unread);
      const distinct = best.filter((it, at) => best.findIndex(({ dealt }) => dealt === it.dealt) === at);
      // Two fields that hold different pieces, such as `current` and `next`, are not one piece.
      const isRival = ({ reading }) => reading.by === distinct[0].reading.by && !reading.letters;
      return {
        routes: this.routes,
        gave: this.gave,
        dealt: distinct[0]?.dealt ?? "",
        keeps_memory: this.hasMemory && this.firstMemory !== show(this.owner?.memory),
        is_unready: distinct.length > 0 && distinct[0].isUnready,
        grade: grade === "Sound" && (this.route.fills || distinct.filter(isRival).length > 1) ? "Doubtful" : grade,
        readings: distinct.map(({ reading }) => ({
          words: worded(reading, this.route),
          json: JSON.stringify(reading),
          is_list: reading.isList,
          is_rivalled: isBlind(reading.by) && distinct.some(({ reading: it }) => (it.path.length > 0 && `${it.path}` !== `${reading.path}`) || (it !== reading && isOutbid(reading, it))),
          is_die: reading.by === "number" && !reading.isList && !reading.path.length && !this.route.field && !this.route.place,
        })),
      };
    }
  }

  // A list that goes on from the one before is a queue, and only its first piece is dealt. One that
  // never holds two kinds is a piece's cells.
  function headOfQueue({ reading, results }) {
    const goesOn = (list, at) => list?.length > 1 && `${results[at + 1]}`.startsWith(list.slice(1));
    const isCells = reading.isList && reading.path.length > 0 && results.every((list) => list?.length === 4 && new Set(list).size === 1);
    if (!isCells && results.filter(goesOn).length < 0.6 * results.length) return { reading, results };
    const head = { ...reading, isList: false, path: ["0", ...reading.path] };
    return { reading: head, results: results.map((list) => list?.slice(0, 1)) };
  }

  const varies = (results) => new Set(results.filter(Boolean).map(String)).size > 1;

  // Rust and this file speak JSON to each other.
  let trial;
  const api = {
    interfaces,
    numberings,
    begin: (route) => void (trial = new Trial(route)),
    call: () => trial.call(),
    idle: (places) => trial.idle(places),
    needsTables: () => trial.needsTables(),
    outcome: (known) => trial.outcome(known),
  };
  return (name, argument) => JSON.stringify(api[name](JSON.parse(argument)) ?? null);
};
