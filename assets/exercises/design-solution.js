// A 7-bag with one more piece, chosen by chance and
// kept secret. A piece can come first in one bag of
// eight and last in the next: a drought of 14.

function start() {
  return { bag: [] };
}

function deal(state) {
  if (state.bag.length === 0) {
    // Sorted, so that bags with the same pieces
    // count as one state.
    state.bag = [...PIECES, PIECES[roll(7)]].sort();
  }
  const place = roll(state.bag.length);
  const [piece] = state.bag.splice(place, 1);
  return piece;
}
