function start() {
  return { last: null };
}

function deal(state) {
  let piece = PIECES[roll(7)];
  if (piece === state.last) piece = PIECES[roll(7)];
  state.last = piece;
  return piece;
}
