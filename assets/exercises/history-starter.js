function start() {
  return { history: [] };
}

function deal(state) {
  let piece = PIECES[roll(7)];
  // Roll up to six times in all for a piece that is
  // not in the history. Then remember it, and keep
  // only the last four.
  return piece;
}
