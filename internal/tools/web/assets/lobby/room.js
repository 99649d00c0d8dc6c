// One room of the lobby: its members, the host's settings and the chat.

import { button, el, setText } from "../dom.js";
import { remember } from "../storage.js";
import { choice, field, form } from "./forms.js";

/** @import { View } from "./lobby.js" */

/** @typedef {{ID: string, Name: string, Seat: number, Ready: boolean, WantsRematch: boolean, Host: boolean, Away: boolean}} Member */

/**
 * @typedef {object} Room
 * @property {string} Code
 * @property {{Title: string, Public: boolean, Seats: number, PeerToPeer: boolean, Settings: Record<string, string> | null}} Rules
 * @property {"gathering" | "playing" | "finished"} Phase
 * @property {Member[]} Members
 * @property {Member} You
 */

const MAX_LINES = 100;

export class RoomCards {
  #title = el("h2");
  #code = el("b.code");
  #members = el("ul.rows.members");
  #actions = el("div.buttons.actions");
  #chat = el("ol.events.chat");
  #rules = document.createElement("fieldset");
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} the game's settings, by name */
  #settings = new Map();
  #shownRules = "";
  #shownMembers = "";

  /**
   * @param {View} view
   * @param {(request: object) => void} ask
   */
  constructor({ MinSeats, MaxSeats, Settings, Room: room }, ask) {
    this.ask = ask;
    const [nameLabel, name] = field("Your name", room?.You.Name ?? "", { maxLength: 20 });
    name.addEventListener("change", () => {
      remember("localStorage", "name", name.value.trim());
      ask({ Do: "name", Name: name.value.trim() });
    });

    const [titleLabel, title] = field("Title", "", { maxLength: 40 });
    const [seatsLabel, seats] = field("Seats", "", { type: "number", min: String(MinSeats), max: String(MaxSeats) });
    const [listedLabel, listed] = field("List it publicly", "", { type: "checkbox" });
    this.inputs = { title, seats, listed };
    this.#rules.append(titleLabel, seatsLabel);
    for (const { Name, Help, Default, Accepts, Choices } of Settings ?? []) {
      const [label, input] = Choices ? choice(Name, Choices, Default, Help) : field(Name, "", { placeholder: Default, title: `${Help} (${Accepts})` });
      this.#settings.set(Name, input);
      this.#rules.append(label);
    }
    this.#rules.append(listedLabel);
    this.#rules.addEventListener("change", () => this.#sendRules());

    const [sayLabel, line] = field("Say", "", { maxLength: 160, required: true });
    const say = () => {
      ask({ Do: "say", Text: line.value });
      line.value = "";
    };
    this.element = el("div.cards",
      el("section", this.#title, el("p.dim", "Others join with the code ", this.#code, ", or with this page's link, which holds no ticket of yours."),
        this.#members, nameLabel, this.#actions),
      el("section", el("h3", "The host's settings"), this.#rules),
      el("section.wide", el("h3", "Chat"), this.#chat, form("Send", say, sayLabel)));
  }

  /**
   * @param {Room} room
   * @param {{Name: string, Text: string}[]} lines
   */
  show(room, lines) {
    setText(this.#title, room.Rules.Title || "A room");
    setText(this.#code, room.Code);
    this.#showRules(room);
    const members = JSON.stringify([room.Members, room.You, room.Phase]);
    if (members !== this.#shownMembers) {
      this.#members.replaceChildren(...room.Members.map((member) => this.#memberRow(member, room)));
      this.#actions.replaceChildren(this.#mainAction(room), button("Leave", () => this.ask({ Do: "leave" })));
    }
    this.#shownMembers = members;
    for (const { Name, Text } of lines) {
      this.#chat.append(el("li", el("b", `${Name || "Someone"}: `), Text));
      if (this.#chat.children.length > MAX_LINES) this.#chat.firstElementChild?.remove();
      this.#chat.scrollTop = this.#chat.scrollHeight;
    }
  }

  /** @param {Room} room */
  #showRules({ Rules: rules, You: you, Phase: phase }) {
    this.#rules.disabled = !you.Host || phase !== "gathering";
    if (JSON.stringify(rules) === this.#shownRules) return;
    this.#shownRules = JSON.stringify(rules);
    const fill = (/** @type {HTMLInputElement | HTMLSelectElement} */ input, /** @type {string} */ value) => {
      if (input !== document.activeElement) input.value = value;
    };
    fill(this.inputs.title, rules.Title);
    fill(this.inputs.seats, String(rules.Seats));
    this.inputs.listed.checked = rules.Public;
    const chosen = new Map(Object.entries(rules.Settings ?? {}));
    this.#settings.forEach((input, name) => fill(input, chosen.get(name) ?? input.dataset.default ?? ""));
  }

  #sendRules() {
    const { title, seats, listed } = this.inputs;
    if (!seats.reportValidity()) return;
    const chosen = [...this.#settings].map(([name, input]) => [name, input.value.trim()]).filter(([, value]) => value);
    this.ask({ Do: "rules", Rules: { Title: title.value, Public: listed.checked, Seats: seats.valueAsNumber || 0, Settings: Object.fromEntries(chosen) } });
  }

  /**
   * @param {Member} member
   * @param {Room} room
   */
  #memberRow({ ID, Name, Seat, Ready, Host, Away }, { You: you }) {
    const [state, tone] = Away ? ["away", "bad"] : Host ? ["host", "warn"] : Seat < 0 ? ["watching", ""] : Ready ? ["ready", "good"] : ["not ready", ""];
    const chip = el("span.chip", state);
    chip.dataset.tone = tone;
    const row = el("li", el("span.dim", Seat < 0 ? "–" : String(Seat)), el("span.grow", (Name || "Player") + (ID === you.ID ? " (you)" : "")), chip);
    if (you.Host && ID !== you.ID) row.append(button("Kick", () => this.ask({ Do: "kick", Text: ID })));
    return row;
  }

  /** @param {Room} room */
  #mainAction({ You: you, Phase: phase, Members: members, Rules: rules }) {
    const action = (/** @type {string} */ label, /** @type {object} */ request) =>
      Object.assign(button(label, () => this.ask(request)), { className: "primary" });
    if (phase === "playing" && you.Seat >= 0 && !rules.PeerToPeer) {
      const asking = members.filter((member) => member.WantsRematch).length;
      if (you.WantsRematch) return el("span.dim", "The match ends for a rematch when every player has asked.");
      return action(asking > 0 ? `Agree to a rematch (${asking} asking)` : "Ask for a rematch", { Do: "rematch" });
    }
    if (phase !== "gathering") {
      if (you.Host) return action(phase === "playing" ? "End and rematch" : "Rematch", { Do: "rematch" });
      return el("span.dim", phase === "playing" ? "The match is on." : "The host may ask for a rematch.");
    }
    if (you.Host) {
      const waiting = members.some((member) => member.Seat >= 0 && !member.Host && (member.Away || !member.Ready));
      return Object.assign(action("Start", { Do: "start" }), { disabled: waiting });
    }
    return you.Seat < 0 ? el("span.dim", "You are watching.") : action(you.Ready ? "Not ready" : "Ready", { Do: "ready", Ready: !you.Ready });
  }
}
