// The longer since a piece came, the better its
// chance. The queue has the latest piece first; each
// place further back holds one more ticket.

function start() {
  return { queue: [...PIECES] };
}

function deal(state) {
  let ticket = roll(1 + 2 + 3 + 4 + 5 + 6 + 7);
  let place = 0;
  while (ticket > place) {
    place += 1;
    ticket -= place;
  }
  const [piece] = state.queue.splice(place, 1);
  note(`${piece} held ${place + 1} of 28 tickets`);
  state.queue.unshift(piece);
  return piece;
}
