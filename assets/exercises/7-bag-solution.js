function start() {
  return { bag: [] };
}

function deal(state) {
  if (state.bag.length === 0) state.bag = [...PIECES];
  // Drawing blind is as good as shuffling first.
  const place = roll(state.bag.length);
  const [piece] = state.bag.splice(place, 1);
  return piece;
}
