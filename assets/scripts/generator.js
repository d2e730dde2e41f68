// A generator needs no `state`: its own variables
// are its memory. Nothing outside can list those, so
// its figures are sampled.

function* doubleBag() {
  while (true) {
    yield* shuffle([...PIECES, ...PIECES]);
  }
}
