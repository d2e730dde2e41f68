// Broken on purpose: sorting by coin flips is not a
// fair shuffle. The bias depends on how the sort
// works, so a browser's differs from this one.
// Compare its bits of surprise with the 7-bag's.

function start() {
  return { bag: [] };
}

function deal(state) {
  if (state.bag.length === 0) {
    const coin = () => (roll(2) === 0 ? -1 : 1);
    state.bag = [...PIECES].sort(coin);
  }
  return state.bag.shift();
}
