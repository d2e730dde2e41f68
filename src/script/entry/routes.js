// Finds the ways in which a script's values may be called for pieces.
//
// A route is `{ name, called, owner, call, given }`: `owner` is an expression, and `call` one that
// gives pieces from its value, `__it`. With no `call`, the value is only a place to look in.
(readings, guesses) => {
  "use strict";
  const { LETTERS, READERS } = readings;
  const { Array, Function, JSON, Map, Math, Object, Set, Symbol, __show: show, eval: evaluate } = globalThis;
  const isObject = (value) => Object(value) === value;
  const isWord = (key) => /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(key);
  const textOf = (value) => Function.prototype.toString.call(value);
  const isWritten = (value) => typeof value === "function" && !textOf(value).includes("[native code]");

  // It is bound so as to look built in.
  let hasRolled = false;
  const { random } = Math;
  Math.random = (() => ((hasRolled = true), random())).bind();

  // The same route with its letters kept from call to call, if it takes some of them out.
  function keepingLetters(route) {
    const { call, given, owner } = route;
    if (given !== PIECES[1] || !call?.includes(PIECES[0])) return undefined;
    const letters = Array.from(LETTERS);
    evaluate(`(__it, __letters) => ${call.replace(PIECES[0], "__letters")}`)(evaluate(owner), letters);
    const isPartlyTaken = letters.length > 0 && letters.length < 7;
    return isPartlyTaken ? { ...route, call: call.replace(PIECES[0], BAG[0]), given: BAG[1] } : undefined;
  }

  function methodsOf(value) {
    const methods = new Map();
    const isBuiltIn = (it) => Object.hasOwn(it, "constructor") && !isWritten(it.constructor);
    for (let holder = value; holder && !isBuiltIn(holder); holder = Object.getPrototypeOf(holder)) {
      for (const key of Object.getOwnPropertyNames(holder).filter(isWord)) {
        const method = Object.getOwnPropertyDescriptor(holder, key).value;
        if (isWritten(method) && key !== "constructor" && !methods.has(key)) methods.set(key, method);
      }
    }
    return [...methods];
  }

  const isClass = (value) =>
    textOf(value).startsWith("class") ||
    methodsOf(value.prototype).length > 0 ||
    (value.prototype && (/^[A-Z]|^__pasted$/.test(value.name) ? /\bthis\./ : /\bthis\.\w+ *= *function/).test(textOf(value)));

  const { BAG, COUNT, PIECES, argumentsFor, earlierIn, forLists, forMaker, hasDefault, isDice, isSeed, parametersOf } = guesses(LETTERS, textOf, isClass);

  // The routes into `value`, which `route.owner` gives.
  function within(value, route) {
    if (!isObject(value) || Array.isArray(value)) return [];
    const { owner } = route;
    if (typeof value.next === "function" && Symbol.iterator in value && !methodsOf(value).length) {
      return [{ ...route, call: "__it.next().value" }];
    }
    const routesTo = (callee, own, access) => {
      if (route.seeking === "Effects" && !isClass(callee)) return effectsOf(callee, value, { ...route, ...own }, access);
      const earlier = earlierIn(callee);
      return argumentsFor(callee, Boolean(route.given)).flatMap(([text, given = route.given, fed]) => {
        const onward = { ...route, ...own, given, unfed: earlier.filter((it) => it !== fed), line: callee.lineNumber };
        // A list may be a queue or a history, and a number a seed.
        onward.is_guessed ||= hasDefault(callee) || (text ? !/Math\.random(?!\()/.test(text) || callee.length > 1 : callee.length > 0);
        onward.lacks_seed ||= text === COUNT[0] || (!text && parametersOf(callee).some((it) => isSeed(it.name)));
        const call = `__it${access}(${text})`;
        const control = fed ? `((__got) => ((__last ??= __got), __got))(${call})` : null;
        if (fed !== undefined) return [{ ...onward, call: `(__last = ${call})`, control }];
        if (!isClass(callee)) return [{ ...onward, call }];
        // A class may deal through its methods, or be a piece that chooses its own kind.
        const inside = { ...onward, owner: `new (${owner}${access})(${text})`, call: null };
        return [inside, { ...onward, call: `new ${call}` }];
      });
    };
    // A static method is tried in the class that defines it.
    const isOwn = ([key]) => typeof value !== "function" || Object.hasOwn(value, key);
    const methods = methodsOf(value).filter(isOwn).flatMap(([key, method]) =>
      routesTo(method, { name: `${route.name}.${key}`, called: key }, `.${key}`),
    );
    if (typeof value !== "function") return methods.length ? methods : inside(value, route);
    const plain = routesTo(value, {}, "");
    if (route.seeking === "Effects") return [...plain, ...methods];
    const unfed = earlierIn(value);
    const remembering = [...withLists(value, route), ...withMemory(value, route)].map((it) => ({ ...it, unfed }));
    const lasts = plain.filter((it) => it.control).length;
    // A default memory would be made afresh for each call.
    plain.splice(lasts + (remembering[0]?.isDefault ? 0 : 2), 0, ...remembering);
    return [...plain, ...methods];
  }

  // The one object with methods that a namespace holds, as in `Tetris.Bag = { take() {} }`.
  function inside(value, route) {
    const hasMethods = (it) => isObject(it) && (isWritten(it) || methodsOf(it).length > 0);
    const keys = route.owner === route.holder ? Object.keys(value).filter(isWord).slice(0, 40) : [];
    const [key, rival] = keys.filter((it) => hasMethods(Object.getOwnPropertyDescriptor(value, it).value));
    const isPlain = key && !rival && Object.getPrototypeOf(value[key]) === Object.prototype;
    return isPlain ? [{ ...route, name: `${route.name}.${key}`, called: key, owner: `${route.owner}.${key}` }] : [];
  }

  // For a function that returns nothing: a route for each place that it may leave a piece in, and
  // for each list that it may add pieces to.
  function effectsOf(callee, value, route, access) {
    // Holding a piece back moves pieces too, but is the player's doing.
    if (callee.length > 1 || /^_?(hold|swap|switch)(?!.*(new|next))/i.test(route.called)) return [];
    const matches = (pattern) => [...textOf(callee).matchAll(pattern)].map((it) => it[1]);
    const locals = matches(/\b(?:const|let|var) +([\w$]+)/g);
    const shared = (pattern) => matches(pattern).filter((it) => !locals.includes(it.split(".")[0]));
    const names = shared(/(?<![\w$.])([a-z_$][\w$.]*)(?:\[\w+\])* *=(?![=>])/gi);
    const likeliest = names.filter((it) => /active|current|falling/i.test(it));
    const lists = shared(/([\w$.]+)(?:\.push\(| *= *(?:\[\.\.\.|[\w$.]+\.concat\())/g);
    // One that looks at what the list holds can't be given an empty one.
    const body = textOf(callee).replace(/^[^{]*/, "");
    const isLookedAt = (list) => body.replaceAll(`...${list}`, "").split(list).slice(1).some((it) => /^([[,)]|\.(?!push|concat|length))/.test(it));
    const onward = (place, fills, call) => ({ ...route, place, fills, call, unfed: [], line: callee.lineNumber });
    if (callee.length === 1) {
      const [{ name }] = parametersOf(callee);
      const call = `((__list) => (__it${access}(__list), __list))([])`;
      return lists.includes(name) && !isLookedAt(name) ? [onward(name, true, call)] : [];
    }
    // As after `var self = this`.
    const isSelf = (root) => root === "this" || (access && new RegExp(`\\b${root} *= *this\\b(?!\\.)`).test(textOf(value.constructor ?? Object)));
    const routeTo = (fills) => (place) => {
      const at = place.replace(/^\w+/, (root) => (isSelf(root) ? "__it" : root));
      const call = fills ? `(${at}.length = 0, __it${access}(), ${at}.splice(0))` : `(__it${access}(), ${at})`;
      return onward(place, fills, call);
    };
    const pieces = [...new Set([...likeliest, ...names])].slice(0, 12);
    return [...pieces.map(routeTo(false)), ...[...new Set(lists)].filter((it) => !isLookedAt(it)).slice(0, 3).map(routeTo(true))];
  }

  // For a top-level function whose caller keeps its memory: a first one from a maker, or a list.
  function withMemory(callee, route) {
    const [{ name: written, usual }, second] = parametersOf(callee);
    const name = written.toLowerCase();
    const takesDice = callee.length === 2 && isDice(second?.name);
    const isFit = route.owner === route.holder && !isClass(callee) && (callee.length < 2 || takesDice);
    const parameters = new Map(route.makers);
    const isDefault = usual === "[]" || parameters.has(usual);
    if (!isFit || !(callee.length > 0 || hasDefault(callee))) return [];
    const all = [...parameters.keys()];
    const others = all.filter((it) => !/arena|board|field|grid|matrix|stage/i.test(it));
    const isFor = (maker) => (name.length > 2 && maker.includes(name)) || (name === "state" && maker.endsWith("game"));
    const makers = new Set([...all.filter((it) => isFor(it.toLowerCase())), ...others]);
    const starts = isDefault ? [usual] : [...[...makers].slice(0, 3), "[]"];
    // A maker may give a record, of which the function takes one field.
    const fieldsIn = (from) => (from !== "[]" && written ? ["", `.${written}`] : [""]);
    const waysFrom = (from) =>
      fieldsIn(from).flatMap((field) => [[""], ...forMaker(parameters.get(from) ?? "")].map((given) => [from, field, ...given]));
    return starts.flatMap(waysFrom).map(([from, field, given, words]) => {
      const maker = from === "[]" ? undefined : from;
      return {
        ...route,
        maker,
        lacks_seed: !given && isSeed(parameters.get(from)),
        owner: `({ memory: ${maker ? `(typeof ${maker} === "function" ? ${maker}(${given}) : ${maker})${field}` : "[]"} })`,
        call: `${route.holder}(__it.memory${takesDice ? ", Math.random" : ""})`,
        given: `its memory, starting from ${maker ? `\`${maker}${field && `()${field}`}\`` : "an empty list"}${words ? ` with ${words}` : ""}`,
        memory: name,
        is_guessed: true,
        isDefault,
        line: callee.lineNumber,
      };
    });
  }

  // For one whose caller keeps several lists, as in `take(queue, bag, previews)`.
  function withLists(callee, route) {
    const given = route.owner === route.holder && !isClass(callee) && forLists(callee);
    if (!given) return [];
    return [{
      ...route,
      owner: `({ memory: { ${given.lists.map((it) => `${it}: []`)} } })`,
      call: `${route.holder}(${given.text})`,
      given: given.words,
      memory: given.lists.join(),
      is_guessed: true,
      line: callee.lineNumber,
    }];
  }

  const plainName = (key) => key.toLowerCase().replace(/^(new|next|remaining|updated)_?(?=.)/, "");

  // For a result that holds those lists: a route for each other field, or else for the queue's head.
  function passingListsOn(result, route) {
    const lists = route.memory.split(",");
    const fieldFor = (list) => [list, ...fieldsOf(result).filter((key) => plainName(key) === plainName(list))].find((key) => Array.isArray(result?.[key]));
    if (!lists.some(fieldFor)) return [];
    if (!lists.every(fieldFor)) throw new Error(`${route.called} hands back only some of its lists`);
    const others = fieldsOf(result).filter((key) => !lists.map(fieldFor).includes(key));
    const queue = lists.filter((it) => /queue/i.test(it)).map((it) => [fieldFor(it), `__it.memory.${it}.shift()`]);
    return (others.length ? others.map((key) => [key, `__got[${JSON.stringify(key)}]`]) : queue).map(([field, piece]) => ({
      ...route,
      memory: null,
      given: `${route.given}, and then the lists of its last result`,
      field,
      call: `((__got) => (__it.memory = { ${lists.map((it) => `${it}: __got.${fieldFor(it)}`)} }, ${piece}))(${route.call})`,
    }));
  }

  // For a result that holds the next memory: a route for each other field, which may be the piece.
  function passingOn(result, memory, route) {
    if (route.memory.includes(",")) return passingListsOn(result, route);
    const keysOf = (it) => (Array.isArray(it) ? ["length"] : Object.keys(it));
    const isLike = (it) => isObject(it) && !READERS.shape(it) && keysOf(memory).every((key) => key in it);
    if (!isObject(memory) || keysOf(memory).length === 0) return [];
    const alike = fieldsOf(result).filter((key) => isLike(result[key]));
    const named = alike.filter((key) => plainName(key) === route.memory);
    const [next, rival] = alike.includes(route.memory) ? [route.memory] : named.length ? named : alike;
    if (rival) throw new Error(`either \`${next}\` or \`${rival}\` may be the memory for its next call`);
    if (next === undefined && (Array.isArray(memory) || !isLike(result))) return [];
    const kept = next === undefined ? "" : `[${JSON.stringify(next)}]`;
    return fieldsOf(result).filter((key) => key !== next).map((key) => ({
      ...route,
      memory: null,
      given: `${route.given} and then from ${next === undefined ? "" : `the field \`${next}\` of `}its last result`,
      field: key,
      call: `((__got) => (__it.memory = __got${kept}, __got[${JSON.stringify(key)}]))(${route.call})`,
    }));
  }

  // As in `[turns, "red", "Z"]`.
  const sortOf = (value) => (Array.isArray(value) ? "array" : typeof value);
  const isTuple = (list) => list.length <= 4 && list.some((it) => sortOf(it) !== sortOf(list[0]));
  const hasFields = (value) => (Array.isArray(value) ? isTuple(value) : isObject(value));
  // A piece may inherit its fields, as from `Object.create(shape)`.
  function fieldsOf(value) {
    const keys = [];
    if (hasFields(value)) for (const key in value) if (keys.push(key) === 40) break;
    return keys;
  }

  return { fieldsOf, hasRolled: () => hasRolled, isObject, isWord, isWritten, keepingLetters, passingOn, within };
};
