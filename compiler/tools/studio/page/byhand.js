// Settling by hand what a manual card says. Each dialog resolves to a list of changes, or to nothing.
import { picture } from "./board.js";
import { openDialog } from "./dialogs.js";
import { capitalized, el, field, select } from "./dom.js";

const number = (value) => el("input", { type: "number", value, step: 1 });

/** `changes` are functions that give a change, or nothing if their control is as it was. */
async function askFor(title, body, changes, className = "") {
  const { answer } = openDialog(title, body, { Cancel: undefined, "Do it": true }, className);
  return (await answer) && changes.flatMap((change) => change() || []);
}

const zonesOf = (sides) => sides.flatMap(({ zones }) => zones).filter(({ isReal }) => isReal);

function destinations({ sides }, none) {
  const places = zonesOf(sides).flatMap(({ title, key, seat, isSpread, isHand }) => [
    [capitalized(title), { to: key, to_seat: seat }],
    ...(isSpread || isHand ? [] : [[`${capitalized(title)}, at the bottom`, { to: key, to_seat: seat, name: "bottom" }]]),
  ]);
  const control = select([["", none], ...places.map(([label], at) => [at, label])]);
  return [control, () => places[control.value]?.[1]];
}

export function changeCard(state, card, zone) {
  const where = { zone: zone.key, seat: zone.seat, position: card.position };
  const [moveTo, destination] = destinations(state, "Leave it here");
  const [rows, changes] = [[], []];
  for (const { kind, name, label, value } of card.settings) {
    const isFlag = typeof value === "boolean";
    const control = isFlag ? el("input", { type: "checkbox", checked: value }) : number(value);
    const amount = () => (isFlag ? Number(control.checked) : Math.round(control.valueAsNumber));
    rows.push(field(capitalized(label), control));
    changes.push(() => !Number.isNaN(amount()) && amount() !== Number(value) && { kind, ...where, name, amount: amount() });
  }
  if (zone.isInPlay) {
    const [name, amount] = [el("input", { placeholder: "such as mold" }), number(1)];
    rows.push(field("New counter", name), field("How many", amount));
    changes.push(() => name.value.trim() && { kind: "counters", ...where, name: name.value.trim(), amount: Math.round(amount.valueAsNumber) || 0 });
  }
  const body = el("div", { className: "closer" }, picture(card), el("div", { className: "list" }, field("Move to", moveTo), rows));
  // A card that moves forgets its changes.
  return askFor(card.name, body, [() => (destination() ? { kind: "move", ...where, ...destination() } : changes.flatMap((change) => change() || []))], "medium");
}

export function changePile(state, zone, { cards }) {
  const where = { zone: zone.key, seat: zone.seat };
  const names = [...new Set((zone.cards.length ? zone.cards : cards).map(({ name }) => name))].sort();
  const [which, count, shuffle] = [select([["", "From the top"], ...names]), number(1), el("input", { type: "checkbox" })];
  const [moveTo, destination] = destinations(state, "Nowhere");
  const body = [field("Take", which), field("How many", count), field("Move to", moveTo), field("Then shuffle", shuffle)];
  return askFor(capitalized(zone.title), body, [
    () => destination() && { kind: "move", ...where, card: which.value, amount: Math.round(count.valueAsNumber) || 1, ...destination() },
    () => shuffle.checked && { kind: "shuffle", ...where },
  ]);
}

export function addCard({ sides }, { cards }) {
  const zones = zonesOf(sides);
  const [card, count] = [select([...new Set(cards.map(({ name }) => name))].sort()), number(1)];
  const where = select(zones.map(({ title }, at) => [at, capitalized(title)]), { value: zones.findIndex(({ isHeld }) => isHeld) });
  return askFor("Add a card to the game", [field("Card", card), field("How many", count), field("To", where)], [
    () => ({ kind: "create", card: card.value, zone: zones[where.value].key, seat: zones[where.value].seat, amount: Math.round(count.valueAsNumber) || 1 }),
  ]);
}

export function changeNumbers({ numbers }) {
  const controls = numbers.map(({ value, words }) => (words.length ? select(words, { value }) : number(value)));
  const changes = numbers.map(({ name, seat, position, value }, at) => () => {
    const amount = Math.round(Number(controls[at].value));
    return controls[at].value !== "" && amount !== value && { kind: "track", name, seat, position, amount };
  });
  const body = numbers.length ? numbers.map(({ label }, at) => field(capitalized(label), controls[at])) : "This game keeps no numbers but those on its cards.";
  return askFor("Change numbers", body, changes);
}
