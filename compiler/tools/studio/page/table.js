// A game in the browser. The server keeps it, and sends only what the player at the screen may see.
import { drawBoard, fitBoard, picture, showPile } from "./board.js";
import { addCard, changeCard, changeNumbers, changePile } from "./byhand.js";
import { openDialog, toast } from "./dialogs.js";
import { $, button, capitalized, el, field, fill, oneAtATime, onEnter, onPress, remark } from "./dom.js";
import { showFailure } from "./problems.js";
import { chooseGame } from "./seating.js";
import { ask } from "./server.js";

/** After each of a bot's moves, so that it can be followed. */
const PAUSE_MS = matchMedia("(prefers-reduced-motion)").matches ? 0 : 450;

export class Table {
  #hooks;
  #state = null;
  #isByHand = false;
  #queue = Promise.resolve();
  isShown = false;
  listing = null;

  /** `hooks.edit(target)` opens a card or a file, and `hooks.visitor(problem)` gives what opens a problem's place. */
  constructor(hooks) {
    this.#hooks = hooks;
    onPress($("new-game"), () => this.#start());
    onPress($("undo-move"), () => this.undo());
    onPress($("save-game"), () => this.#save());
    onPress($("make-test"), () => this.#makeTest());
    onPress($("change-numbers"), async () => this.#adjust(await changeNumbers(this.#state)));
    onPress($("add-to-game"), async () => this.#adjust(await addCard(this.#state, this.listing)));
    new ResizeObserver(fitBoard).observe($("board"));
    $("by-hand").onclick = () => {
      this.#isByHand = !this.#isByHand;
      this.#draw();
    };
  }

  /** Resolves to whether there is a game to show. */
  async show() {
    await this.#send("table");
    if (!this.#state) await this.#start();
    this.isShown = Boolean(this.#state);
    if (this.isShown) this.#draw();
    return this.isShown;
  }

  /** The set has changed, and the game goes on with its new cards. */
  update(listing) {
    this.listing = listing;
    if (this.isShown) this.#send("table");
  }

  undo() {
    if (this.#state.canUndo) return this.#send("table-undo");
  }

  /** One request at a time. Each says which position it was meant for. */
  #send(action, fields = {}, failure = "That cannot be done") {
    const { step } = this.#state ?? {};
    const turn = this.#queue.then(async () => {
      try {
        const { table, said, ...rest } = await ask(action, { step, ...fields });
        this.#state = table;
        if (said) toast(said, null, true);
        if (this.isShown && table) this.#draw();
        return rest;
      } catch (error) {
        showFailure(failure, error, this.#hooks.visitor);
        return null;
      }
    });
    this.#queue = turn;
    return turn;
  }

  #letBotsPlay = oneAtATime(async () => {
    while (this.isShown && this.#state?.isWaiting) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (!(await this.#send("table-advance"))) return;
    }
  });

  async #start() {
    const { action, ...fields } = (await chooseGame(this.listing, (await ask("saved-games")).files)) ?? {};
    this.#isByHand &&= !action;
    if (action) await this.#send(action, fields, "The game cannot start");
  }

  async #save() {
    const name = await askForName("Save the game", "Name", this.#state.file ?? "game", "Save");
    if (name) await this.#send("table-save", { name }, "The game was not saved");
  }

  async #makeTest() {
    const { file, line } = (await this.#send("table-test")) ?? {};
    const run = () => this.#hooks.edit({ kind: "file", file }, { at: { line, column: 1, length: 4 } });
    if (file) toast(`This moment is now a test in ${file}.`, { label: "Show", run });
  }

  async #adjust(changes) {
    if (changes?.length) await this.#send("table-adjust", { changes });
  }

  #pick(item) {
    return this.#send("table-pick", { item: this.#state.items.indexOf(item) });
  }

  async #click(card, zone) {
    const state = this.#state;
    if (this.#isByHand && state.canAdjust && zone.isReal) return this.#adjust(await changeCard(state, card, zone));
    const items = state.items.filter(({ places }) => places.includes(card.place));
    if (items.length === 1) return this.#pick(items[0]);
    if (!card.picture && !items.length) return;
    const choices = el("div", { className: "list" }, items.map((item) => button(capitalized(item.label), () => close(item), "choice")));
    const edit = card.address ? { "Edit this card": "edit" } : {};
    const { answer, close } = openDialog(card.name, el("div", { className: "closer" }, picture(card), items.length > 0 && choices), { ...edit, Close: undefined }, items.length ? "medium" : "");
    const chosen = await answer;
    if (chosen === "edit") this.#hooks.edit({ kind: "card", ...card.address });
    else if (chosen && state === this.#state) await this.#pick(chosen);
  }

  async #clickPile(zone) {
    const state = this.#state;
    if (this.#isByHand && state.canAdjust) return this.#adjust(await changePile(state, zone, this.listing));
    const usable = zone.cards.filter((card) => state.items.some(({ places }) => places.includes(card.place)));
    const card = await showPile(zone, usable);
    if (card && state === this.#state) await this.#click(card, zone);
  }

  #draw() {
    const state = this.#state;
    const hadFocus = $("table").contains(document.activeElement) && !$("table-bar").contains(document.activeElement);
    const isByHand = this.#isByHand && state.canAdjust;
    $("table-heading").textContent = state.heading;
    $("undo-move").disabled = !state.canUndo;
    $("by-hand").disabled = !state.canAdjust;
    $("make-test").disabled = !state.canAdjust;
    $("by-hand").setAttribute("aria-pressed", isByHand);
    $("change-numbers").hidden = $("add-to-game").hidden = !isByHand;
    $("table").classList.toggle("by-hand", isByHand);
    $("table-notice").hidden = !state.notice;
    fill($("table-notice"), el("span", {}, state.notice), state.isOutdated && button("Replay with the new rules", () => this.#send("table-replay")));
    const onLook = (card) => this.#look(card);
    if (state.curtain) {
      const look = button(`I am ${state.curtain}`, () => this.#send("table-look"), "primary");
      fill($("board"), el("div", { className: "empty" }, el("h2", {}, `Pass the screen to ${state.curtain}`), look));
      this.#look(null);
    } else drawBoard(state, { onCard: (card, zone) => this.#click(card, zone), onPile: (zone) => this.#clickPile(zone), onLook });
    this.#drawQuestion(isByHand);
    fill($("log"), state.log.map(({ kind, sentence, card }) => el("li", { className: kind, onmouseenter: () => card && onLook(card) }, sentence)));
    $("log").scrollTop = $("log").scrollHeight;
    if (hadFocus) $("question").focus();
    this.#letBotsPlay();
  }

  #drawQuestion(isByHand) {
    const { question, items, result, isWaiting } = this.#state;
    const light = (item, isOn) => {
      for (const card of $("board").querySelectorAll(".card")) card.classList.toggle("meant", isOn && item.about.includes(card.dataset.place));
      if (isOn && item.card) this.#look(item.card);
    };
    const choice = (item) => {
      const pick = button([item.card && !item.places.length && picture(item.card), el("span", {}, capitalized(item.label))], () => this.#pick(item), item.passes ? "choice primary" : "choice");
      return Object.assign(pick, { onmouseenter: () => light(item, true), onfocus: () => light(item, true), onmouseleave: () => light(item, false), onblur: () => light(item, false) });
    };
    $("question").textContent = result ?? (isWaiting ? "The bots are playing…" : question);
    $("question").classList.toggle("result", Boolean(result));
    const hint = isByHand && remark("Click a card or a pile to move or change it.");
    fill($("moves"), hint, items.filter(({ passes }) => !passes).map(choice));
    fill($("passes"), items.filter(({ passes }) => passes).map(choice));
  }

  /** Shows a card large enough to read. */
  #look(card) {
    const edit = card?.address && button("Edit this card", () => this.#hooks.edit({ kind: "card", ...card.address }), "link");
    fill($("closeup"), card?.picture ? [picture(card), edit] : remark("Point at a card to read it."));
  }
}

async function askForName(title, label, value, verb) {
  const name = el("input", { value, autofocus: true });
  const { answer, close } = openDialog(title, field(label, name), { Cancel: undefined, [verb]: true });
  name.select();
  onEnter(name, () => close(true));
  return (await answer) && name.value.trim();
}
