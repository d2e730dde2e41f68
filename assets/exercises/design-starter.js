// A 7-bag: its droughts are short, but it is too
// easy to guess.

function start() {
  return { bag: [] };
}

function deal(state) {
  if (state.bag.length === 0) state.bag = [...PIECES];
  const place = roll(state.bag.length);
  const [piece] = state.bag.splice(place, 1);
  return piece;
}
