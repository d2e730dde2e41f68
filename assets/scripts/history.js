// rollAvoiding(pieces, tries) is the whole loop of a
// history rule. Leave out the tries, and it rolls
// until it finds another piece.

const SIZE = 3;
const TRIES = 4;

function start() {
  return { history: [] };
}

function deal(state) {
  const piece = rollAvoiding(state.history, TRIES);
  state.history.push(piece);
  state.history = state.history.slice(-SIZE);
  return piece;
}
