function start() {
  return { last: null };
}

function deal(state) {
  let piece = PIECES[roll(7)];
  // If this is the last piece over again, roll once
  // more.
  return piece;
}
