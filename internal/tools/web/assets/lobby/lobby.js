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
 * @property {import("./chat.js").Line[] | null} Lines
 * @property {string[] | null} Unsent
 * @property {boolean} Reconnecting
 */

const LIST_EVERY_MS = 3000;

/** The host's page gathers a finished room after this long, by when every page has the result. */
const REMATCH_AFTER_MS = 2000;

export class Lobby {
  #element = byId("lobby");
  #toggle = byId("toggle-lobby");
  #problem = el("p.failure");
  #reconnecting = el("p.reconnecting", el("b", "Reconnecting"), " to the relay. What you type is kept.");
  #rooms = el("ul.rows.rooms");
  /** @type {HTMLElement | undefined} */
  #entrance;
  /** @type {RoomCards | undefined} */
  #room;
  #name = field("Your name", recall("localStorage", "name"), { maxLength: 20, placeholder: "Player" });
  #spectate = field("Only watch", "", { type: "checkbox" });
  #code = field("Code", "", { required: true, maxLength: 64, autocapitalize: "characters" });
  /** @type {View | undefined} */
  #view;
  /** The round whose match is on screen, or 0. */
  #roundOnScreen = 0;
  /** The last round that was seen to finish. */
  #finished = 0;
  /** Whether the player has left a result in order to play again. */
  #again = false;
  #rematchTimer = 0;
  /** @type {Map<string, HTMLElement>} the open rooms, by code */
  #listed = new Map();
  #lister;

  /**
   * @param {Send} send
   * @param {(code: string) => Promise<string>} tokenFor finds the place that this browser has had in a room
   */
  constructor(send, tokenFor) {
    this.tokenFor = tokenFor;
    this.#reconnecting.role = "status";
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
    const view = this.#view;
    if (!view?.Room || !this.#roundOnScreen) return undefined;
    const leaveResult = () => {
      this.#again = true;
      this.#element.hidden = false;
      this.show({ ...view, ...this.#view, Lines: null }); // the room may have moved on since the result
    };
    return /** @type {[string, () => void]} */ ([view.Room.You.Seat >= 0 ? "Play again" : "Back to the room", leaveResult]);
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
    this.#reconnecting.hidden = !view.Reconnecting;
    this.#view = view;
    this.#followRound(view.Room);
    if (newProblem) this.#element.hidden = false;

    if (view.Room) this.#code[1].value = view.Room.Code; // the way back, after Leave
    if (view.Room) this.#room ??= new RoomCards(view, this.ask);
    else this.#room = undefined;
    const cards = this.#room?.element ?? (this.#entrance ??= this.#buildEntrance(view));
    if (cards.parentElement !== this.#element) this.#element.replaceChildren(el("div.alerts", this.#problem, this.#reconnecting), cards);
    if (view.Room) this.#room?.show(view.Room, view);
    else this.#showRooms(view);
    cards.ariaBusy = String(view.Joining);
  }

  /**
   * Shows the match or the room, and leads from a finished match to the next.
   * A result stays on screen until the player leaves it.
   * @param {Room | null} room
   */
  #followRound(room) {
    if (room?.Phase === "finished") this.#finished = room.Round;
    const result = room && this.#finished === room.Round && this.#roundOnScreen === room.Round && !this.#again;
    const round = room && (room.Phase === "playing" || result) ? room.Round : 0;
    if (round === 0 || round !== this.#roundOnScreen) this.#element.hidden = round > 0;
    this.#roundOnScreen = round;
    this.#toggle.hidden = round === 0;
    document.body.classList.toggle("in-lobby", round === 0);

    if (room?.Phase === "finished" && room.You.Host) {
      this.#rematchTimer ||= setTimeout(() => this.ask({ Do: "rematch" }), REMATCH_AFTER_MS);
    } else {
      clearTimeout(this.#rematchTimer);
      this.#rematchTimer = 0;
    }
    if (room?.Phase === "gathering" && this.#again) this.ask({ Do: "ready", Ready: true });
    if (!room || room.Phase === "gathering") this.#again = false;
    if (!room) this.#finished = 0;
  }

  /** @param {string} code */
  async #join(code) {
    this.#enter("join", { Text: code, Token: await this.tokenFor(code) });
  }

  /**
   * @param {"create" | "join" | "quick"} how
   * @param {object} request
   */
  #enter(how, request) {
    const name = this.#name[1].value.trim();
    remember("localStorage", "name", name);
    this.ask({ Do: how, Name: name, Spectate: how === "join" && this.#spectate[1].checked, ...request });
  }

  /** @param {View} view */
  #buildEntrance({ Game, MinSeats, MaxSeats }) {
    const [codeLabel, code] = this.#code;
    const [titleLabel, title] = field("Title", `A game of ${Game}`, { maxLength: 40 });
    const [listedLabel, listed] = field("List it publicly", "", { type: "checkbox", checked: true });
    const seats = Math.min(Math.max(4, MinSeats), MaxSeats);
    const create = () => this.#enter("create", { Rules: { Title: title.value, Public: listed.checked, Seats: seats } });
    const quick = button("Quick match", () => this.#enter("quick", { Rules: { Title: title.value, Seats: seats } }));
    quick.className = "primary quick";
    return el("div.cards",
      el("section", el("h2", Game), this.#name[0], quick, el("h3", "Create a room"), form("Create", create, titleLabel, listedLabel)),
      el("section",
        el("h3", "Join by code"), form("Join", () => void this.#join(code.value), codeLabel), this.#spectate[0],
        el("h3", "Open rooms"), this.#rooms));
  }

  /** @param {View} view */
  #showRooms({ Rooms, Listed }) {
    this.#listed = new Map((Rooms ?? []).map(({ Code, Title, Players, Seats }) => {
      const row = this.#listed.get(Code) ?? el("li", el("span.grow"), el("span.dim"), button("Join", () => void this.#join(Code)));
      const [title, count] = row.querySelectorAll("span");
      setText(title, Title || Code);
      setText(count, `${Players} of ${Seats}`);
      return [Code, row];
    }));
    setChildren(this.#rooms, Rooms?.length ? [...this.#listed.values()] : [el("li.dim", Listed ? "None yet. Create one." : "Looking…")]);
  }
}
