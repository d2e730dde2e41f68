// What the instrumented code calls, and what the lister calls.
for (const name of facts.undeclared) if (name in global) refuse(`it replaces the built-in \`${name}\``);
const builtIns = seal();
builtIns.forEach(codeOf);
CUTS.set(Array.prototype.splice, 0).set(String.prototype.charAt, 0);

const hooks = {
  ...operators, give, take, plain, whole, cut, fixed, die, write, markOdd, refuse, barred, loops, turn,
  late, swap, field, coin, unseen, hidden, parted, adder, asking, wasAsked,
  cell(variable, get, set, isAssigned) {
    (cells[variable] ??= []).push({ get, set, isAssigned });
  },
  private(has, get, set) {
    if (isSettingUp) privates.push({ has, get, set });
  },
  isSettingUp,
};

let game;
function begin(choices) {
  sharedChoices = choices;
  returned = pending = null;
  lateSides = undefined;
  plays++;
  mayRetry = true;
}

return {
  // Runs the top level, and perhaps what opens a game.
  setUp(topLevel, opens) {
    begin(Infinity);
    forgetSetUp();
    hooks.isSettingUp = isSettingUp = true;
    game = topLevel(hooks);
    if (opens) game.open();
    plain();
    settle();
    hooks.isSettingUp = isSettingUp = false;
    hasLearnt = false;
    survey(game);
    if (hasLearnt) host.restart();
  },

  forget() {
    nodes = new Map();
    setUps = 0;
  },

  // Calls `open` or `deal` from a state.
  play(method, state, choices) {
    restore(state);
    begin(choices);
    return plain(game[method]());
  },

  save() {
    plain();
    settle();
    if (lateSides) refuse(UNCUT);
    putMemory(true);
    return flaw === undefined ? text : refuse(`its memory holds ${flaw}`);
  },

  memory(state) {
    restore(state);
    begin(Infinity);
    return game.memory();
  },

  bulk,
  checkConstants,
};
