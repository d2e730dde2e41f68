// Roll up to six times for a piece that is not among
// the last four.

const TRIES = 6;
const OPENERS = ["I", "J", "L", "T"];

function start() {
  return { history: [] }; // newest first
}

function deal(state) {
  let piece;
  if (state.history.length === 0) {
    // A game never opens on S, Z or O, and acts as
    // if it had just had Z, S and S.
    piece = OPENERS[roll(4)];
    state.history = ["Z", "S", "S"];
  } else {
    for (let i = 0; i < TRIES; i++) {
      piece = PIECES[roll(7)];
      if (!state.history.includes(piece)) break;
    }
    state.history.pop();
  }
  state.history.unshift(piece);
  return piece;
}
