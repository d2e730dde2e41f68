// Shuffle one of each piece, deal all seven, and
// start again.

function start() {
  return { bag: [] };
}

function deal(state) {
  if (state.bag.length === 0) {
    // A copy, since shuffle works in place.
    state.bag = shuffle([...PIECES]);
  }
  return state.bag.pop();
}
