function start() {
  return { history: [] };
}

function deal(state) {
  let piece;
  for (let tries = 0; tries < 6; tries++) {
    piece = PIECES[roll(7)];
    if (!state.history.includes(piece)) break;
  }
  state.history.push(piece);
  if (state.history.length > 4) state.history.shift();
  return piece;
}
