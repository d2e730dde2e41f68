function start() {
  return { bag: [] };
}

function deal(state) {
  if (state.bag.length === 0) state.bag = [...PIECES];
  // Drawing blind is as good as shuffling first.
  const [piece] = state.bag.splice(roll(state.bag.length), 1);
  return piece;
}
