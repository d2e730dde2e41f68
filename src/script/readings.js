// The ways in which pasted code says which piece it means.
//
// A reading is `{ isList, path, by, letters }`: whether a result holds several pieces, the fields
// that lead to each one's value, which of `READERS` takes that, and what each number or key means.
(() => {
  "use strict";
  const { Array, Error, Map, Math, Number, Object, String, __show: show } = globalThis;
  const LETTERS = "IJLOSTZ";

  const SPELT = { LINE: "I", JAY: "J", ELL: "L", SQUARE: "O", ESS: "S", TEE: "T", ZED: "Z", ZEE: "Z" };
  // A "reverse L" is no L, and games differ on which is the "left" one.
  const MIRRORED = /^(back(wards?)?|flip(ped)?|inv(ers|erse|erted)?|left|mirror(ed)?|rev(erse|ersed)?|right)$/i;
  const names = new Map();
  // "t", "T_PIECE", "TShape" or "tetromino-t": a few words, of which one is a piece's letter.
  function byName(value) {
    if (typeof value !== "string" || value.length > 40) return undefined;
    if (!names.has(value)) {
      const words = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
      const capitals = words.map((word) => word.toUpperCase());
      const written = capitals.filter((word) => word.length === 1);
      const letters = written.length ? written : capitals.flatMap((word) => SPELT[word] ?? []);
      const isName = words.length <= 3 && letters.length === 1 && LETTERS.includes(letters[0]) && !words.some((it) => MIRRORED.test(it));
      names.set(value, isName ? letters[0] : undefined);
    }
    return names.get(value);
  }

  const byClass = (value) => byName((typeof value === "function" ? value : value?.constructor)?.name);

  function byNumber(value) {
    if (typeof value === "string" && /^\d\d?$/.test(value)) return Number(value);
    return Number.isInteger(value) ? value : undefined;
  }

  const isFilled = (cell) => Boolean(cell) && !" .0_-".includes(cell);
  function filledCells(rows) {
    const cells = [];
    // Among dots, a zero is a block.
    const isDotted = typeof rows[0] === "string" && rows.join().includes(".");
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) if (isFilled(row[x]) || (isDotted && row[x] === "0")) cells.push([x, y]);
    });
    return cells;
  }

  // The same for four cells wherever they lie.
  function outline(cells) {
    const left = Math.min(cells[0][0], cells[1][0], cells[2][0], cells[3][0]);
    const top = Math.min(cells[0][1], cells[1][1], cells[2][1], cells[3][1]);
    let bits = 0;
    for (const [x, y] of cells) bits |= x - left < 4 && y - top < 4 ? 1 << (x - left + 4 * (y - top)) : -1;
    return bits;
  }

  const shapes = new Map();
  ["####", "#/###", "..#/###", "##/##", ".##/##", ".#/###", "##/.##"].forEach((picture, piece) => {
    let cells = filledCells(picture.split("/"));
    for (let turn = 0; turn < 4; turn++) {
      shapes.set(outline((cells = cells.map(([x, y]) => [-y, x]))), LETTERS[piece]);
    }
  });
  const ofCells = (cells) => (cells.length === 4 ? shapes.get(outline(cells)) : undefined);
  const ofFlat = (cells, width) =>
    ofCells(cells.flatMap((cell, at) => (isFilled(cell) ? [[at % width, Math.floor(at / width)]] : [])));

  // A grid, four points with y going down, or a list of one piece's turns as either or as 16 bits.
  function byShape(value) {
    if (!Array.isArray(value) || value.length > 16) return undefined;
    const first = value[0];
    const isGrid = (it) => Object(it[0]) === it[0] || (it[0]?.length > 1 && it.join().includes("."));
    if (Array.isArray(first) && isGrid(first)) return ofTurns(value.map(byShape));
    if (value.length === 4 && Object(first) === first && (first.length ?? 2) === 2) {
      const points = value.map((it) => (Array.isArray(it) ? it : [it?.x ?? it?.col, it?.y ?? it?.row]));
      const letter = points.flat().every(Number.isInteger) && ofCells(points);
      if (letter) return letter;
    }
    if (value.length === 9 || value.length === 16) return ofFlat(value, Math.sqrt(value.length));
    if (value.length > 5) return undefined;
    if (value.every((it) => Number.isInteger(it) && it >= 15 && it < 65536)) {
      return ofTurns(value.map((bits) => ofFlat([...bits.toString(2).padStart(16, "0")], 4)));
    }
    const isRow = (row) => (Array.isArray(row) || typeof row === "string") && row.length <= 5;
    if (first?.length > 5) return ofTurns(value.map((turn) => (turn?.[0]?.length ? undefined : byShape(turn))));
    return value.every(isRow) && !byName(first) ? ofCells(filledCells(value)) : undefined;
  }
  const ofTurns = (letters) => (letters.every((it) => it === letters[0]) ? letters[0] : undefined);

  // A word of the game's own, such as "line", which one of its tables may explain.
  const byKey = (value) => (typeof value === "string" && value.length <= 40 && byNumber(value) === undefined ? value : undefined);

  // The last resort: whatever tells one value from another.
  function byKind(value) {
    if (value === undefined || value === null) return undefined;
    if (typeof value === "function") return value.name;
    const methods = Object.values(value).filter((it) => typeof it === "function");
    return `${value.constructor?.name} ${show(value)} ${methods.map((it) => it.name)}`;
  }

  const READERS = { name: byName, class: byClass, shape: byShape, number: byNumber, key: byKey, kind: byKind };

  const isLetters = (value) => typeof value === "string" && value.length >= 7 && !/[^IJLOSTZ]/i.test(value);

  // The letter or number of each piece in `result`, or nothing if one can't be read.
  function values({ isList, path, by }, result) {
    if (isList && !(isLetters(result) || (Array.isArray(result) && result.length > 0))) return undefined;
    const found = [];
    for (let item of isList ? result : [result]) {
      for (const field of path) item = item?.[field];
      if ((item = READERS[by](item)) === undefined) return undefined;
      found[found.length] = item;
    }
    return found;
  }

  // Reads the results of the function called `name`.
  function reader(reading, name) {
    function letters(result) {
      let all = "";
      for (const value of values(reading, result) ?? [undefined]) {
        const letter = reading.letters ? reading.letters[value] : value;
        if (typeof letter !== "string") {
          const message = `${name} gave ${show(result).slice(0, 99)}, which is not a piece`;
          throw Object.assign(new Error(message), { name: "NoPiece" });
        }
        all += letter;
      }
      return all;
    }
    // Names and numbers can't change while they wait, so each is read only as it is dealt. The
    // order of a shuffle then stays open.
    const canWait = reading.path.length === 0 && ["name", "number", "key"].includes(reading.by);
    return {
      letters,
      waiting: (list) => (canWait && Array.isArray(list) && list.length > 0 ? list : letters(list)),
      letter: (item) => (canWait ? letters([item]) : item),
    };
  }

  return { LETTERS, READERS, isLetters, values, reader };
})();
