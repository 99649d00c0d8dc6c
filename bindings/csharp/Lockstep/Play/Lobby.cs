using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Lockstep
{
    /// <summary>
    /// A relay's rooms, as one visitor sees them. Each request is answered during a later <see cref="Session.Update()"/>, by
    /// <see cref="Changed"/> or <see cref="Denied"/>.
    /// </summary>
    public sealed class Lobby
    {
        private readonly Handle handle;

        internal Lobby(Handle handle) => this.handle = handle;

        /// <summary>Raised when the room, or the list of rooms, has changed.</summary>
        public event Action? Changed;

        /// <summary>Raised with a member's name and what it said. Show both as plain text.</summary>
        public event Action<string, string>? ChatReceived;

        /// <summary>Raised with a member's name and what it said to this visitor's team alone.</summary>
        public event Action<string, string>? TeamChatReceived;

        /// <summary>Raised with the reason for which a request was denied, or a match was not joined.</summary>
        public event Action<string>? Denied;

        /// <summary>A snapshot of the room that this visitor is in, or null.</summary>
        public Room? GetRoom() => handle.Get("Room.Code").AsString() == "" ? null : new Room(handle);

        /// <summary>The public rooms that the last <see cref="RequestRooms"/> found.</summary>
        public IReadOnlyList<RoomListing> GetRooms() => handle.List("Rooms", path => new RoomListing(handle, path));

        /// <summary>Asks for the public rooms that have a free seat.</summary>
        public void RequestRooms() => handle.Do("list");

        /// <summary>Makes a room, and becomes its host.</summary>
        public void Create(RoomRules rules) => handle.Do("create", rules.ToJson());

        /// <summary>Enters the fullest open room that fits the rules, or else makes a public one with them.</summary>
        public void QuickMatch(RoomRules rules) => handle.Do("quick", rules.ToJson());

        /// <summary>Enters the room with a code.</summary>
        public void Enter(string code) => handle.Do("enter", code);

        /// <summary>Leaves the room.</summary>
        public void Exit() => handle.Do("exit");

        /// <summary>Changes this member's name.</summary>
        public void SetName(string name) => handle.Do("name", name);

        /// <summary>Says whether this member is ready to start.</summary>
        public void SetReady(bool ready) => handle.Do("ready", Json.Bool(ready));

        /// <summary>Says something to the room.</summary>
        public void Say(string text) => handle.Do("say", text);

        /// <summary>Says something to this member's team.</summary>
        public void SayToTeam(string text) => handle.Do("team_say", text);

        /// <summary>Moves to a team, from 0, while the room is gathering.</summary>
        public void SetTeam(int team) => handle.Do("team", team.ToString(CultureInfo.InvariantCulture));

        /// <summary>Replaces the rules. Only the room's host may.</summary>
        public void SetRules(RoomRules rules) => handle.Do("rules", rules.ToJson());

        /// <summary>Removes the member with a <see cref="RoomMember.Id"/>. Only the room's host may.</summary>
        public void Kick(string memberId) => handle.Do("kick", memberId);

        /// <summary>Starts the match, once the others are ready. Only the room's host may.</summary>
        public void Start() => handle.Do("start");

        /// <summary>Asks to play again.</summary>
        public void Rematch() => handle.Do("rematch");

        internal void Raise(in MatchEvent e)
        {
            switch (e.Kind)
            {
                case EventKind.Room:
                    Changed?.Invoke();
                    break;
                case EventKind.RoomChat:
                    (e.ToTeam ? TeamChatReceived : ChatReceived)?.Invoke(e.Path, e.Text);
                    break;
                case EventKind.RoomDenied:
                    Denied?.Invoke(e.Text);
                    break;
            }
        }
    }

    /// <summary>The choices of a room's host.</summary>
    public sealed class RoomRules
    {
        /// <summary>The room's name in the list. It has at most 64 characters.</summary>
        public string Title { get; set; } = "";

        /// <summary>Whether the room is listed. Any room can be entered by its code.</summary>
        public bool Public { get; set; }

        /// <summary>The most players, up to 32.</summary>
        public int Seats { get; set; } = 4;

        /// <summary>How many teams the players are shared among, or 0. A newcomer joins the smallest.</summary>
        public int Teams { get; set; }

        /// <summary>Whether the players run the match themselves, over WebRTC.</summary>
        public bool PeerToPeer { get; set; }

        /// <summary>Values for the game's settings, by name.</summary>
        public Dictionary<string, string> Settings { get; } = new Dictionary<string, string>();

        internal string ToJson()
        {
            string settings = string.Join(", ", Settings.Select(setting => $"{Json.Text(setting.Key)}: {Json.Text(setting.Value)}"));
            return FormattableString.Invariant(
                $"{{\"Title\": {Json.Text(Title)}, \"Public\": {Json.Bool(Public)}, \"Seats\": {Seats}, \"Teams\": {Teams}, \"PeerToPeer\": {Json.Bool(PeerToPeer)}, \"Settings\": {{{settings}}}}}");
        }
    }

    /// <summary>What a room is doing.</summary>
    public enum RoomPhase
    {
        /// <summary>It waits for its host to start.</summary>
        Gathering,

        /// <summary>Its match is on.</summary>
        Playing,

        /// <summary>It waits for a rematch.</summary>
        Finished,
    }

    /// <summary>
    /// A snapshot of a room. One of its settings is at "Room.Rules.Settings[name]" in <see cref="Source.Info"/>.
    /// </summary>
    public sealed class Room
    {
        internal Room(Handle handle)
        {
            Code = handle.Get("Room.Code").AsString();
            Title = handle.Get("Room.Rules.Title").AsString();
            Seats = handle.Get("Room.Rules.Seats").AsInt32();
            Teams = handle.Get("Room.Rules.Teams").AsInt32();
            Phase = Enum.Parse<RoomPhase>(handle.Get("Room.Phase").AsString(), ignoreCase: true);
            Problem = handle.Get("Room.Problem").AsString();
            Members = handle.List("Room.Members", path => new RoomMember(handle, path));
            You = new RoomMember(handle, "Room.You");
        }

        /// <summary>What others type to enter.</summary>
        public string Code { get; }

        /// <summary>The room's name.</summary>
        public string Title { get; }

        /// <summary>The most players.</summary>
        public int Seats { get; }

        /// <summary>How many teams there are, or 0.</summary>
        public int Teams { get; }

        /// <summary>What the room is doing.</summary>
        public RoomPhase Phase { get; }

        /// <summary>Why the latest match was called off before it began, or empty.</summary>
        public string Problem { get; }

        /// <summary>The players by seat, and then the spectators.</summary>
        public IReadOnlyList<RoomMember> Members { get; }

        /// <summary>This visitor's own entry.</summary>
        public RoomMember You { get; }
    }

    /// <summary>Someone in a room.</summary>
    public sealed class RoomMember
    {
        internal RoomMember(Handle handle, string path)
        {
            Id = handle.Get(path + ".ID").AsString();
            Name = handle.Get(path + ".Name").AsString();
            Seat = handle.Get(path + ".Seat").AsInt32();
            Team = handle.Get(path + ".Team").AsInt32();
            IsReady = handle.Get(path + ".Ready").AsBool();
            IsHost = handle.Get(path + ".Host").AsBool();
            IsAway = handle.Get(path + ".Away").AsBool();
        }

        /// <summary>What <see cref="Lobby.Kick"/> takes.</summary>
        public string Id { get; }

        /// <summary>The member's own choice of name. Show it as plain text.</summary>
        public string Name { get; }

        /// <summary>The seat, or <see cref="Peer.NoSeat"/> for a spectator.</summary>
        public int Seat { get; }

        /// <summary>The team, or <see cref="Peer.NoTeam"/>.</summary>
        public int Team { get; }

        /// <summary>Whether the member is ready to start.</summary>
        public bool IsReady { get; }

        /// <summary>Whether the member may change the rules, kick and start.</summary>
        public bool IsHost { get; }

        /// <summary>Whether the member's connection has dropped.</summary>
        public bool IsAway { get; }
    }

    /// <summary>A public room that has a free seat.</summary>
    public sealed class RoomListing
    {
        internal RoomListing(Handle handle, string path)
        {
            Code = handle.Get(path + ".Code").AsString();
            Title = handle.Get(path + ".Title").AsString();
            Players = handle.Get(path + ".Players").AsInt32();
            Seats = handle.Get(path + ".Seats").AsInt32();
        }

        /// <summary>What <see cref="Lobby.Enter"/> takes.</summary>
        public string Code { get; }

        /// <summary>The room's name. Show it as plain text.</summary>
        public string Title { get; }

        /// <summary>How many seats are taken.</summary>
        public int Players { get; }

        /// <summary>How many there are.</summary>
        public int Seats { get; }
    }
}
