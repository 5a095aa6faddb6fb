// What a search matches.

/** Accents, case and the style of quotes make no difference. */
export const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * A test of a card, which has `stats` and plain `words`. One of the `statNames` and a number, such as
 * "level 1", asks for that very value. Any other number is found only whole.
 */
export function matcher(query, statNames) {
  const tests = [];
  let rest = plain(query);
  for (const name of statNames.toSorted((a, b) => b.length - a.length)) {
    rest = rest.replace(new RegExp(`(?<!\\S)${escaped(plain(name))}\\s*[:=]?\\s*(-?\\d+)(?!\\S)`, "g"), (_, value) => {
      tests.push((card) => card.stats[name] === Number(value));
      return " ";
    });
  }
  // "draw 2" is one thing to look for, not a word and a digit anywhere.
  for (const term of rest.match(/\S+(?:\s+\d+\b)?/g) ?? []) {
    const pattern = new RegExp(escaped(term).replace(/\s+/, " ").replace(/^\d/, "(?<!\\d)$&").replace(/\d$/, "$&(?!\\d)"));
    tests.push((card) => pattern.test(card.words));
  }
  return (card) => tests.every((test) => test(card));
}
