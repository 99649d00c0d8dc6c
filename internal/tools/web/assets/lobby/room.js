// One room of the lobby: its members, the host's settings and the chat.

import { button, el, setChildren, setText } from "../dom.js";
import { recall, remember } from "../storage.js";
import { Chat } from "./chat.js";
import { choice, field, form } from "./forms.js";

/** @import { View } from "./lobby.js" */

/** @typedef {{ID: string, Name: string, Seat: number, Team: number, Ready: boolean, WantsRematch: boolean, Host: boolean, Away: boolean}} Member */

/**
 * @typedef {object} Room
 * @property {string} Code
 * @property {{Title: string, Public: boolean, Seats: number, Teams: number, PeerToPeer: boolean, Settings: Record<string, string> | null}} Rules
 * @property {"gathering" | "playing" | "finished"} Phase
 * @property {number} Round
 * @property {Member[]} Members
 * @property {Member} You
 */

/** @typedef {{Do: string, Name?: string, Ready?: boolean, Team?: number, Rules?: object}} Request */

/** What the viewer can do next: a button's label and request, or with no request a remark. */
/** @typedef {{label: string, request?: Request, waitingFor?: Member[]}} Action */

export class RoomCards {
  #title = el("h2");
  #code = el("b.code");
  #members = el("ul.rows.members");
  #main = Object.assign(button("", () => this.#act()), { className: "primary" });
  /** @type {Request | undefined} what the main button sends */
  #request;
  #remark = el("span.dim");
  #leave = button("Leave", () => this.ask({ Do: "leave" }));
  #actions = el("div.buttons.actions");
  #chat;
  /** @type {Map<string, MemberRow>} by ID */
  #rows = new Map();
  /** @type {Room["Rules"] | undefined} as the relay has them */
  #currentRules;
  #rules = document.createElement("fieldset");
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} the game's settings, by name */
  #settings = new Map();
  #shownRules = "";
  #team = choice("Your team", [], "", "");
  #toTeam = field("Only to my team", "", { type: "checkbox" });
  #waitingFor = el("p.dim.waiting-for");
  /** @type {Map<string, object>} the latest request of each kind, until the room shows its effect */
  #unconfirmed = new Map();
  #shownName = "";
  #reconnecting = false;

  /**
   * @param {View} view
   * @param {(request: object) => void} ask
   */
  constructor({ MinSeats, MaxSeats, Settings, Room: room }, ask) {
    this.ask = ask;
    this.#chat = new Chat(room?.Code ?? "");
    const [nameLabel, name] = field("Your name", room?.You.Name ?? "", { maxLength: 20 });
    name.addEventListener("change", () => {
      remember("localStorage", "name", name.value.trim());
      this.#change({ Do: "name", Name: name.value.trim() });
    });

    const [titleLabel, title] = field("Title", "", { maxLength: 40 });
    const [seatsLabel, seats] = field("Seats", "", { type: "number", min: String(MinSeats), max: String(MaxSeats) });
    const [teamsLabel, teams] = field("Teams", "", { type: "number", min: "0", max: String(MaxSeats), placeholder: "None" });
    this.#team[1].addEventListener("change", () => ask({ Do: "team", Team: this.#team[1].selectedIndex }));
    const [listedLabel, listed] = field("List it publicly", "", { type: "checkbox" });
    this.inputs = { title, seats, teams, listed };
    this.#rules.append(titleLabel, seatsLabel, teamsLabel);
    for (const { Name, Help, Default, Accepts, Choices } of Settings ?? []) {
      const [label, input] = Choices ? choice(Name, Choices, Default, Help) : field(Name, "", { placeholder: Default, title: `${Help} (${Accepts})` });
      this.#settings.set(Name, input);
      this.#rules.append(label);
    }
    this.#rules.append(listedLabel);
    // This choice goes first and alone, so that a mistake in another field can't hold it back.
    listed.addEventListener("change", () => ask({ Do: "rules", Rules: { ...this.#currentRules, Public: listed.checked } }));
    this.#rules.addEventListener("change", () => this.#sendRules());

    const [sayLabel, line] = field("Say", recall("sessionStorage", "draft"), { maxLength: 160, required: true });
    line.addEventListener("input", () => remember("sessionStorage", "draft", line.value));
    const say = () => {
      ask({ Do: "say", Text: line.value, ToTeam: !this.#toTeam[0].hidden && this.#toTeam[1].checked });
      line.value = "";
      remember("sessionStorage", "draft", "");
    };
    this.element = el("div.cards",
      el("section", this.#title, el("p.dim", "Others join with the code ", this.#code, ", or with this page's link."),
        this.#members, nameLabel, this.#team[0], this.#actions, this.#waitingFor),
      el("section", el("h3", "The host's settings"), this.#rules),
      el("section.wide", el("h3", "Chat"), this.#chat.log, form("Send", say, sayLabel), this.#toTeam[0]));
  }

  /**
   * @param {Room} room
   * @param {View} view
   */
  show(room, { Lines, Unsent, Reconnecting, Problem }) {
    setText(this.#title, room.Rules.Title || "A room");
    setText(this.#code, room.Code);
    this.#showRules(room);
    this.#showTeam(room, Reconnecting);
    if (room.You.Name !== this.#shownName) this.#unconfirmed.delete("name");
    this.#shownName = room.You.Name;
    this.#rows = new Map(room.Members.map((member) => {
      const row = this.#rows.get(member.ID) ?? new MemberRow(() => this.ask({ Do: "kick", Text: member.ID }));
      row.show(member, room.You);
      return [member.ID, row];
    }));
    setChildren(this.#members, [...this.#rows.values()].map((row) => row.element));

    const { label, request, waitingFor = [] } = nextAction(room);
    const shown = request ? this.#main : this.#remark;
    if (this.#request && (JSON.stringify(request) !== JSON.stringify(this.#request) || Problem)) this.#unconfirmed.delete(this.#request.Do);
    this.#request = request;
    // What was sent just before the connection dropped may never have arrived.
    if (this.#reconnecting && !Reconnecting) this.#unconfirmed.forEach((lost) => this.ask(lost));
    this.#reconnecting = this.inputs.listed.disabled = Reconnecting;
    this.#main.disabled = waitingFor.length > 0 || Reconnecting;
    const names = waitingFor.map(({ Name, Seat }) => Name || `seat ${Seat}`).join(", ");
    setText(this.#waitingFor, names && `Waiting for ${names}.`);
    setText(shown, label);
    setChildren(this.#actions, [shown, this.#leave]);
    for (const line of Lines ?? []) this.#chat.add(line);
    this.#chat.showUnsent(Unsent ?? []);
  }

  /**
   * @param {Room} room
   * @param {boolean} reconnecting
   */
  #showTeam({ Rules: { Teams }, You: { Team }, Phase }, reconnecting) {
    const [label, select] = this.#team;
    label.hidden = this.#toTeam[0].hidden = Teams === 0 || Team < 0;
    if (select.length !== Teams) select.replaceChildren(...Array.from({ length: Teams }, (_, team) => new Option(teamName(team))));
    select.selectedIndex = Team;
    select.disabled = Phase !== "gathering" || reconnecting;
  }

  #numbersAreValid() {
    return this.inputs.seats.reportValidity() && this.inputs.teams.reportValidity();
  }

  #act() {
    if (this.#request && this.#numbersAreValid()) this.#change(this.#request);
  }

  /** @param {Request} request */
  #change(request) {
    this.#unconfirmed.set(request.Do, request);
    this.ask(request);
  }

  /** @param {Room} room */
  #showRules({ Rules: rules, You: you, Phase: phase }) {
    this.#rules.disabled = !you.Host || phase !== "gathering";
    this.#currentRules = rules;
    this.inputs.listed.checked = rules.Public;
    if (JSON.stringify(rules) === this.#shownRules) return;
    this.#shownRules = JSON.stringify(rules);
    this.#unconfirmed.delete("rules");
    const fill = (/** @type {HTMLInputElement | HTMLSelectElement} */ input, /** @type {string} */ value) => {
      // A field that the change leaves alone may hold a mistake, which its owner has yet to mend.
      if (input !== document.activeElement && input.dataset.agreed !== value) input.value = value;
      input.dataset.agreed = value;
    };
    fill(this.inputs.title, rules.Title);
    fill(this.inputs.seats, String(rules.Seats));
    fill(this.inputs.teams, String(rules.Teams || ""));
    const chosen = new Map(Object.entries(rules.Settings ?? {}));
    this.#settings.forEach((input, name) => fill(input, chosen.get(name) ?? input.dataset.default ?? ""));
  }

  #sendRules() {
    const { title, seats, teams, listed } = this.inputs;
    if (!this.#numbersAreValid()) return;
    const chosen = [...this.#settings].map(([name, input]) => [name, input.value.trim()]).filter(([, value]) => value);
    const [Seats, Teams] = [seats.valueAsNumber || 0, teams.valueAsNumber || 0];
    this.#change({ Do: "rules", Rules: { Title: title.value, Public: listed.checked, Seats, Teams, Settings: Object.fromEntries(chosen) } });
  }
}

const teamName = (/** @type {number} */ team) => `Team ${team + 1}`;

class MemberRow {
  #team = el("span.dim.team");
  #seat = el("span.dim");
  #name = el("span.grow");
  #chip = el("span.chip");

  /** @param {() => void} kick */
  constructor(kick) {
    this.kick = button("Kick", kick);
    this.element = el("li", this.#seat, this.#name, this.#team, this.#chip, this.kick);
  }

  /**
   * @param {Member} member
   * @param {Member} you
   */
  show({ ID, Name, Seat, Team, Ready, Host, Away }, you) {
    this.#team.hidden = Team < 0;
    setText(this.#team, teamName(Team));
    const [state, tone] = Away ? ["away", "bad"] : Host ? ["host", "warn"] : Seat < 0 ? ["watching", ""] : Ready ? ["ready", "good"] : ["not ready", ""];
    setText(this.#seat, Seat < 0 ? "–" : String(Seat));
    setText(this.#name, (Name || "Player") + (ID === you.ID ? " (you)" : ""));
    setText(this.#chip, state);
    this.#chip.dataset.tone = tone;
    this.kick.hidden = !you.Host || ID === you.ID;
  }
}

/**
 * @param {Room} room
 * @returns {Action}
 */
function nextAction({ You: you, Phase: phase, Members: members, Rules: rules }) {
  if (phase === "playing" && you.Seat >= 0 && !rules.PeerToPeer) {
    const asking = members.filter((member) => member.WantsRematch).length;
    if (you.WantsRematch) return { label: "The match ends for a rematch when every player has asked." };
    return { label: asking > 0 ? `Agree to a rematch (${asking} asking)` : "Ask for a rematch", request: { Do: "rematch" } };
  }
  if (phase !== "gathering") {
    if (you.Host) return { label: phase === "playing" ? "End and rematch" : "Rematch", request: { Do: "rematch" } };
    return { label: phase === "playing" ? "The match is on." : "The host may ask for a rematch." };
  }
  if (you.Host) {
    const waitingFor = members.filter((member) => member.Seat >= 0 && !member.Host && (member.Away || !member.Ready));
    return { label: "Start", request: { Do: "start" }, waitingFor };
  }
  if (you.Seat < 0) return { label: "You are watching." };
  return { label: you.Ready ? "Not ready" : "Ready", request: { Do: "ready", Ready: !you.Ready } };
}
