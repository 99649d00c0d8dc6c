// A relay's lobby: the list of rooms, and then one room.

import { button, byId, el, setChildren, setText } from "../dom.js";
import { recall, remember } from "../storage.js";
import { field, form } from "./forms.js";
import { RoomCards } from "./room.js";

/** @import { Send } from "../link.js" */
/** @import { Room } from "./room.js" */

/**
 * The twin of lobbyView in Go's internal/tools/web/player.
 * @typedef {object} View
 * @property {string} Game
 * @property {number} MinSeats
 * @property {number} MaxSeats
 * @property {{Name: string, Help: string, Default: string, Accepts: string, Choices: string[] | null}[] | null} Settings
 * @property {{Code: string, Title: string, Players: number, Seats: number}[] | null} Rooms
 * @property {boolean} Listed
 * @property {boolean} Joining
 * @property {Room | null} Room
 * @property {string} Token
 * @property {string} Problem
 * @property {{Name: string, Text: string}[] | null} Lines
 */

const LIST_EVERY_MS = 3000;

export class Lobby {
  #element = byId("lobby");
  #toggle = byId("toggle-lobby");
  #problem = el("p.failure");
  #rooms = el("ul.rows.rooms");
  /** @type {HTMLElement | undefined} */
  #entrance;
  /** @type {RoomCards | undefined} */
  #room;
  #name = field("Your name", recall("localStorage", "name"), { maxLength: 20, placeholder: "Player" });
  #spectate = field("Only watch", "", { type: "checkbox" });
  #playing = false;
  /** @type {Map<string, HTMLElement>} the open rooms, by code */
  #listed = new Map();
  #lister;

  /** @param {Send} send */
  constructor(send) {
    this.ask = (/** @type {object} */ request) => send({ Lobby: request });
    this.#problem.role = "alert";
    this.#toggle.addEventListener("click", () => {
      this.#element.hidden = !this.#element.hidden;
      this.#toggle.blur();
    });
    this.ask({ Do: "list" });
    this.#lister = setInterval(() => !this.#room && !document.hidden && this.ask({ Do: "list" }), LIST_EVERY_MS);
  }

  /** The button that leads from a match's result to its room, if it has one. */
  get wayBack() {
    return this.#playing ? /** @type {[string, () => void]} */ (["Back to the room", () => (this.#element.hidden = false)]) : undefined;
  }

  /** Makes way, for good, for a match that has no lobby. */
  close() {
    clearInterval(this.#lister);
    this.#element.hidden = true;
    document.body.classList.remove("in-lobby");
  }

  /** @param {View} view */
  show(view) {
    const newProblem = view.Problem !== "" && view.Problem !== this.#problem.textContent;
    setText(this.#problem, view.Problem);
    this.#problem.hidden = !view.Problem;
    // A match that has finished stays on screen, with its result, until the player leaves it.
    const playing = view.Room?.Phase === "playing" || (view.Room?.Phase === "finished" && this.#playing);
    if (!playing || !this.#playing) this.#element.hidden = playing;
    if (newProblem) this.#element.hidden = false;
    this.#playing = playing;
    this.#toggle.hidden = !playing;
    document.body.classList.toggle("in-lobby", !playing);

    if (view.Room) this.#room ??= new RoomCards(view, this.ask);
    else this.#room = undefined;
    const cards = this.#room?.element ?? (this.#entrance ??= this.#buildEntrance(view));
    if (cards.parentElement !== this.#element) this.#element.replaceChildren(this.#problem, cards);
    if (view.Room) this.#room?.show(view.Room, view.Lines ?? []);
    else this.#showRooms(view);
    cards.ariaBusy = String(view.Joining);
  }

  /**
   * @param {"create" | "join"} how
   * @param {object} request
   */
  #enter(how, request) {
    const name = this.#name[1].value.trim();
    remember("localStorage", "name", name);
    this.ask({ Do: how, Name: name, Spectate: how === "join" && this.#spectate[1].checked, ...request });
  }

  /** @param {View} view */
  #buildEntrance({ Game, MinSeats, MaxSeats }) {
    const [codeLabel, code] = field("Code", "", { required: true, maxLength: 64, autocapitalize: "characters" });
    const [titleLabel, title] = field("Title", `A game of ${Game}`, { maxLength: 40 });
    const [listedLabel, listed] = field("List it publicly", "", { type: "checkbox", checked: true });
    const seats = Math.min(Math.max(4, MinSeats), MaxSeats);
    const create = () => this.#enter("create", { Rules: { Title: title.value, Public: listed.checked, Seats: seats } });
    return el("div.cards",
      el("section", el("h2", Game), this.#name[0], el("h3", "Create a room"), form("Create", create, titleLabel, listedLabel)),
      el("section",
        el("h3", "Join by code"), form("Join", () => this.#enter("join", { Text: code.value }), codeLabel), this.#spectate[0],
        el("h3", "Open rooms"), this.#rooms));
  }

  /** @param {View} view */
  #showRooms({ Rooms, Listed }) {
    this.#listed = new Map((Rooms ?? []).map(({ Code, Title, Players, Seats }) => {
      const row = this.#listed.get(Code) ?? el("li", el("span.grow"), el("span.dim"), button("Join", () => this.#enter("join", { Text: Code })));
      const [title, count] = row.querySelectorAll("span");
      setText(title, Title || Code);
      setText(count, `${Players} of ${Seats}`);
      return [Code, row];
    }));
    setChildren(this.#rooms, Rooms?.length ? [...this.#listed.values()] : [el("li.dim", Listed ? "None yet. Create one." : "Looking…")]);
  }
}
