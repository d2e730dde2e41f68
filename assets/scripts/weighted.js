// No memory, but a loaded die. These are the weights of Sega's arcade game.

const WEIGHTS = { I: 10, J: 9, L: 9, O: 9, S: 9, T: 9, Z: 9 };
const TOTAL = PIECES.reduce((sum, piece) => sum + WEIGHTS[piece], 0);

function deal() {
  let ticket = roll(TOTAL);
  for (const piece of PIECES) {
    ticket -= WEIGHTS[piece];
    if (ticket < 0) return piece;
  }
}
