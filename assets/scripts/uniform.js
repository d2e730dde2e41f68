// Any piece, each with a chance of 1 in 7, whatever
// came before. PIECES holds the seven letters, and
// roll(7) gives 0 to 6.

function deal() {
  return PIECES[roll(7)];
}
