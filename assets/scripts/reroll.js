// A repeat gets one more roll, and that one is kept.
// Whatever the rule remembers goes in `state`, which
// start() makes.

function start() {
  return { last: null };
}

function deal(state) {
  let piece = PIECES[roll(7)];
  if (piece === state.last) {
    note(`${piece} again, so roll once more`);
    piece = PIECES[roll(7)];
  }
  state.last = piece;
  return piece;
}
