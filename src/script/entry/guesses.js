// What a game may pass to a function, by the number and the names of its parameters.
//
// A guess is `[code, words, fed]`: the arguments, how to tell the user of them, and the parameter
// for which `__last` must then hold the result. That is "" if the function need not heed it.
(LETTERS, textOf, isClass) => {
  "use strict";
  // Whether a range holds its end can't be guessed.
  const DIE = "(sides, end) => (end === undefined ? Math.floor(Math.random() * sides) : NaN)";
  const SEVEN = ["7", "7"];
  const RANDOM = ["Math.random", "Math.random"];
  const PIECES = [`[..."${LETTERS}"]`, "the seven letters"];
  // For a function that takes its piece out of them. They are new if none or all are left.
  const BAG = [`(__last?.length % 7 ? __last : (__last = ${PIECES[0]}))`, "the seven letters, and then what it leaves of them"];
  const NONE = ["", undefined];
  const GENERATORS = [
    ["{ next: Math.random, random: Math.random }", "a generator that is Math.random"],
    [`{ int: ${DIE}, integer: ${DIE}, nextInt: ${DIE} }`, "a generator that is Math.random, for whole numbers below a limit"],
  ];
  const SEED = ["Math.floor(Math.random() * 2 ** 31)", "a seed that follows the game's"];
  const TEXT_SEED = [`String(${SEED[0]})`, `${SEED[1]}, as a text`];
  const COUNT = ["(__last = (__last ?? -1) + 1)", "0, 1, 2 and so on"];
  const isSeed = (name) => /seed/i.test(name);
  const isDice = (name) => /^r$|rand|rng|rnd|gen/i.test(name);
  const isPieces = (name) => /(items|keys|kinds|minoe?s|pieces|shapes|types|variants)$/i.test(name);
  const isCount = (name) => /(count|length|size)$/i.test(name);
  const isPreview = (name) => /ahead|^min|preview|queue/i.test(name);
  const isIndex = (name) => /^(piece_?)?(index|idx)$/i.test(name);

  const EARLIER = /^(before|second)?_?(avoid|current|except|excluded?|forbidden|history|last|prev|previous|recent|(old|saved)(?=.))_?(block|brick|choice|dealt|drawn|figure|generated|letter|mino|pick|piece|result|roll|shape|spawned|tetro|tetr[io]mino|tile)?_?(id|idx|index|key|kind|name|type)?s?$/i;
  const isEarlier = (name) => EARLIER.test(name);
  const isLast = ({ name, usual }) => isEarlier(name) && usual !== "[]" && !/before|history|recent|second|(?<!ou)s$/i.test(name);
  const isRead = (name, callee) => textOf(callee).split(name).length > 2;

  const fieldsRead = (name, text) =>
    name ? [...text.matchAll(new RegExp(`(?<![\\w$.])${name.replaceAll("$", "\\$")}\\??\\.([a-z_]\\w*)`, "g"))].map((it) => it[1]) : [];

  // The parameters through which a function seems to learn of the pieces that were dealt before.
  function earlierIn(callee) {
    const words = isClass(callee) ? [] : headingOf(callee).replace(/=\s*[\w$.]+/g, "").match(/[\w$]+/g) ?? [];
    const isQueued = (name) => words.some(isEarlier) && /^(next|preview|upcoming)(piece|type)?$/i.test(name);
    return words.filter((it) => (isEarlier(it) || isQueued(it)) && isRead(it, callee));
  }

  // The forms in which a game may pass its last result. The search keeps one that is heeded.
  function lasts(name, text) {
    const fields = ["type", "kind", "name", "key", "id", "index", "shape"];
    const read = fieldsRead(name, text);
    // A function may give a letter, and take the piece that the game makes of it.
    const piece = `{ ${[...new Set([...fields, ...read.filter((it) => !(it in String.prototype)).slice(0, 9)])].map((it) => `${it}: __last ?? null`)} }`;
    return [
      ["__last", "its last result"],
      ...[`__last === undefined ? null : ${piece}`, piece].map((it) => [it, "its last result, inside an object"]),
      ...fields.map((it) => [`__last?.${it}`, `the \`${it}\` of its last result`]),
    ];
  }

  // With `hasGuess`, an earlier call on the way to this one was given a guess.
  function argumentsFor(callee, hasGuess) {
    const names = parametersOf(callee).map((it) => it.name);
    // The caller's memory is tried after the second guess.
    const mayBeDice = !names[0] || isDice(names[0]) || /dice|die|source/i.test(names[0]) || textOf(callee).split(`${names[0]}()`).length > 1;
    // A record that is made anew for each call would lose what is put in it.
    const isRecord = fieldsRead(names[0], textOf(callee)).some((it) => !(it in []) && !(it in String.prototype) && !(it in Number.prototype));
    const plain = hasGuess || isRecord ? [] : [SEVEN, PIECES];
    const others = callee.length !== 1 ? [] : mayBeDice ? [RANDOM, ...plain, ...GENERATORS] : plain;
    const remembers = parametersOf(callee).find((it) => isLast(it) && earlierIn(callee).includes(it.name))?.name;
    if (callee.length < 2 && !names.some(isSeed) && !remembers) {
      return [...(isIndex(names[0]) && !isClass(callee) ? [COUNT] : []), NONE, ...others];
    }
    // Of several parameters, only these can be told by their names.
    const isNeeded = (at) => at < callee.length && isClass(callee) && names.some(isPieces);
    const setting = (it) => (isPieces(it) ? PIECES : isCount(it) ? SEVEN : undefined);
    // A number has no characters, so every game would be the same.
    const seed = /charCodeAt|codePointAt/.test(textOf(callee)) ? TEXT_SEED : SEED;
    const told = (last) => {
      const known = names.map((it, at) => (it === remembers && last) || (isSeed(it) ? seed : isDice(it) ? RANDOM : (isNeeded(at) && setting(it)) || ["undefined"]));
      return [known.map((it) => it[0]).join(), known.map((it) => it[1]).filter(Boolean).join(" and "), last && remembers];
    };
    const forms = remembers ? lasts(remembers, textOf(callee)).map(told) : [];
    // If none is heeded, it may still ask whether there was a last piece.
    return [...forms, ...forms.slice(0, 1).map((it) => it.with(2, "")), NONE, ...(told()[1] ? [told()] : [])];
  }

  // Empty lists for a queue, a bag or a history, if there are several and the rest can be told.
  function forLists(callee) {
    const known = parametersOf(callee).filter((it) => it.name).map(({ name, usual }) => {
      if (/^min|(count|length|size)$/i.test(name)) return usual ? ["undefined"] : ["3", `3 for \`${name}\``];
      if (/(bag|history|queue)$/i.test(name)) return [`__it.memory.${name}`, undefined, name];
      return isDice(name) ? RANDOM : usual && ["undefined"];
    });
    const lists = known.flatMap((it) => it?.[2] ?? []);
    if (lists.length < 2 || !known.every(Boolean)) return undefined;
    const words = [`empty lists for ${lists.map((it) => `\`${it}\``).join(" and ")}`, ...known.flatMap((it) => it[1] ?? [])];
    return { lists, text: known.map((it) => it[0]).join(), words: words.join(", ") };
  }

  // What else to give the maker of a first memory, by the text of its parameters.
  function forMaker(parameters) {
    const [, lone] = /^\(?\s*([\w$]+)\s*\)?$/.exec(parameters) ?? [];
    if (isSeed(parameters)) return [SEED];
    return !lone ? [] : [isDice(lone) ? RANDOM : isPreview(lone) ? ["3", "3"] : SEVEN];
  }

  function headingOf(callee) {
    const heading = textOf(callee).startsWith("class") ? /\bconstructor\s*\(([^)]*)/ : /^(?:[^({=]*\()?([^)>]*)/;
    return heading.exec(textOf(callee))?.[1].replace(/=$/, "") ?? "";
  }

  // Each one's name and default, where they are plain words.
  function parametersOf(callee) {
    const parts = headingOf(callee).replace(/\{[^}]*\}/g, "").split(",");
    return parts.map((it) => /([\w$]*)\s*(?:=\s*([\w$]+|\[\]))?/.exec(it.trim())).map(([, name, usual]) => ({ name, usual }));
  }

  // As in `next(last = null)` or `next(...history)`, which a function's `length` does not count.
  const hasDefault = (callee) =>
    /=(?!\s*Math\.random\b)|\.\.\./.test(headingOf(callee)) || /\barguments[[.]/.test(textOf(callee));

  return { BAG, COUNT, PIECES, argumentsFor, earlierIn, forLists, forMaker, hasDefault, isDice, isSeed, parametersOf };
};
