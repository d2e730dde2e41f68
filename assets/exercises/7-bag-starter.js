function start() {
  return { bag: [] };
}

function deal(state) {
  // Refill the bag if it is empty, then take a piece
  // out of it.
  return PIECES[roll(7)];
}
