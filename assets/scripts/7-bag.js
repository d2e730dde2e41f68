// Shuffle one of each piece, deal all seven, and start again.

function start() {
  return { bag: [] };
}

function deal(state) {
  if (state.bag.length === 0) {
    state.bag = shuffle([...PIECES]); // a copy, since shuffle works in place
  }
  return state.bag.pop();
}
