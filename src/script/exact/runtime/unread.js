// Leaves out of a state what no deal reads again: the order of the pieces that a bag has dealt and
// still holds, and fields such as a game's board.
//
// That nothing reads them is a guess. Their places hold holes that can't be looked at: a look
// withdraws the guess, and the listing starts again.
const [SPENT, UNREAD] = [-1, -2];
const isSpent = (item) => item?.[PLACE] === SPENT;
const isSeen = (item) => isHole(item) && hasOwn(item, "value");
let forgetsOrder = true;
// By the key of a field, the hole that stands for its value, or null once one has been read.
const unread = new Map();

function withdrawGuess(hole) {
  if (hole[PLACE] === SPENT) forgetsOrder = false;
  else unread.set(hole.key, null);
  host.restart();
}

// The values of raw items. They are in order unless some are spent.
function contents(items) {
  const spent = items.filter(isSpent);
  const pool = spent[0]?.deck.items ?? [];
  const isWhole = spent.length === pool.length && new Set(spent).size === pool.length;
  if (!isWhole || spent.some((it) => it.deck !== spent[0].deck)) withdrawGuess(spent[0]);
  return [...pool, ...items.filter((it) => !isSpent(it)).map((it) => (isHole(it) ? look(it) : it))];
}

// A list's raw items as they are saved.
function withSeenSpent(items) {
  if (!forgetsOrder || !items.some(isSeen)) return items;
  const isDone = (item) => isSeen(item) || isSpent(item);
  const deck = { items: sorted(contents(items.filter(isDone))) };
  return items.map((it) => (isDone(it) ? { [PLACE]: SPENT, deck } : it));
}

// A record's keys and values as they are saved.
function withoutUnread(items) {
  for (let at = 0; at < items.length; at += 2) {
    const key = items[at];
    if (!unread.has(key)) codeOf(unread.set(key, { [PLACE]: UNREAD, key }).get(key));
    items[at + 1] = unread.get(key) ?? items[at + 1];
  }
  return items;
}
