// No memory, but a loaded die. These are the weights
// of Sega's arcade game.

const WEIGHTS = {
  I: 10, J: 9, L: 9, O: 9, S: 9, T: 9, Z: 9,
};
const TOTAL = Object.values(WEIGHTS)
  .reduce((sum, weight) => sum + weight);

function deal() {
  let ticket = roll(TOTAL);
  for (const piece of PIECES) {
    ticket -= WEIGHTS[piece];
    if (ticket < 0) return piece;
  }
}
