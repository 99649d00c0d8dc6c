using System;
using System.Collections.Generic;
using System.ComponentModel;
using Lockstep.CompilerServices;

namespace Lockstep
{
    /// <summary>What every game has, whatever its state and input. Derive from <see cref="Game{TState,TInput}"/>.</summary>
    public abstract unsafe class Game
    {
        private Description? description;

        private protected Game(string name, int tickRate)
        {
            Name = name;
            TickRate = tickRate;
        }

        /// <summary>
        /// Peers play together only if the name, <see cref="Version"/>, <see cref="Content"/> and the fields of all types
        /// are equal.
        /// </summary>
        public string Name { get; }

        /// <summary>Raise it when the rules change.</summary>
        public string Version { get; set; } = "1";

        /// <summary>A fingerprint of whatever data the game's code relies on.</summary>
        public ulong Content { get; set; }

        /// <summary>The ticks per second.</summary>
        public int TickRate { get; }

        /// <summary>Setting it opts in to a rate that changes during a match.</summary>
        public int MinTickRate { get; set; }

        /// <inheritdoc cref="MinTickRate"/>
        public int MaxTickRate { get; set; }

        /// <summary>The fewest seats that a match may have.</summary>
        public int MinSeats { get; set; } = 1;

        /// <summary>The most seats that a match may have, up to 32.</summary>
        public int MaxSeats { get; set; } = 32;

        /// <summary>Peers compare the hash of every so many ticks.</summary>
        public int HashEvery { get; set; } = 1;

        /// <summary>What the creator of a match may choose.</summary>
        public List<Setting> Settings { get; } = new List<Setting>();

        /// <summary>Supplies each option that is left unset, on the command line too.</summary>
        public Options Defaults { get; } = new Options();

        internal Description Description => description ??= Describe();

        /// <summary>
        /// Runs the command line in this process, and returns its exit status. It has sim, check, torture, serve, join,
        /// replay and more.
        /// </summary>
        /// <example><code>static int Main(string[] args) => new MyGame().Run(args);</code></example>
        public int Run(params string[] args) => Handle.RunCommandLine(this, args);

        internal abstract void Answer(Handle handle, Native.Request* request);

        internal Native.Game* ToNative(Arguments arguments)
        {
            Native.Command[] commands = Description.CommandsToNative(arguments);
            Native.Setting[] settings = Settings.ConvertAll(setting => setting.ToNative(arguments)).ToArray();
            Native.Option[] defaults = Defaults.ToNative(arguments, ("stand_in", Description.BotStandsIn ? "true" : ""));
            var game = new Native.Game
            {
                Size = (nuint)sizeof(Native.Game),
                Name = arguments.Text(Name),
                Version = arguments.Text(Version),
                Types = arguments.Text(Description.Schema),
                State = new Native.Type { Name = arguments.Text(Description.State), Size = (nuint)Sizes.State },
                Input = new Native.Type { Name = arguments.Text(Description.Input), Size = (nuint)Sizes.Input },
                TickRate = TickRate,
                MinTickRate = MinTickRate,
                MaxTickRate = MaxTickRate,
                MinSeats = MinSeats,
                MaxSeats = MaxSeats,
                HashEvery = HashEvery,
                Answers = Description.Answers,
                Content = Content,
                Commands = arguments.Copy<Native.Command>(commands),
                CommandCount = (nuint)commands.Length,
                Settings = arguments.Copy<Native.Setting>(settings),
                SettingCount = (nuint)settings.Length,
                Defaults = arguments.Copy<Native.Option>(defaults),
                DefaultCount = (nuint)defaults.Length,
            };
            return arguments.Copy<Native.Game>(new[] { game });
        }

        private protected abstract (int State, int Input) Sizes { get; }

        /// <summary>The source generator writes this method, if the game's class is partial.</summary>
        [EditorBrowsable(EditorBrowsableState.Never)]
        protected abstract Description Describe();
    }

    /// <summary>
    /// The rules of a game. Derive a partial class, and override <see cref="New"/> and <see cref="Step"/>. They and the
    /// commands must depend on their arguments alone, so one object can serve any number of matches.
    /// </summary>
    /// <remarks>Its methods run on the thread that called into the session. An exception in one ends the match.</remarks>
    /// <typeparam name="TState">All that is simulated. The library copies, hashes and saves it.</typeparam>
    /// <typeparam name="TInput">One seat's controls for one tick. Its default value is neutral.</typeparam>
    public abstract unsafe class Game<TState, TInput> : Game where TState : unmanaged where TInput : unmanaged
    {
        /// <summary>Names the game, and sets its ticks per second.</summary>
        protected Game(string name, int tickRate = 60) : base(name, tickRate)
        {
        }

        private protected sealed override (int State, int Input) Sizes => (sizeof(TState), sizeof(TInput));

        /// <inheritdoc cref="BuiltInGame.Host"/>
        public Peer<TState, TInput> Host(Options? options = null) => Open(Native.Role.Host, options, "");

        /// <inheritdoc cref="BuiltInGame.Serve"/>
        public Peer<TState, TInput> Serve(Options? options = null) => Open(Native.Role.Serve, options, "");

        /// <inheritdoc cref="BuiltInGame.Join"/>
        public Peer<TState, TInput> Join(string invite, Options? options = null) => Open(Native.Role.Join, options, invite);

        /// <inheritdoc cref="BuiltInGame.Visit"/>
        public Peer<TState, TInput> Visit(string invite, Options? options = null) => Open(Native.Role.Lobby, options, invite);

        /// <inheritdoc cref="BuiltInGame.OpenReplay"/>
        public Replay<TState> OpenReplay(string path) => new Replay<TState>(Handle.Open(this, Native.Role.Replay, null, ("file", path)));

        internal sealed override void Answer(Handle handle, Native.Request* request)
        {
            ref TState state = ref *(TState*)request->State;
            switch (request->Kind)
            {
                case RequestKinds.New:
                    New(ref state, new Setup(handle, request));
                    break;
                case RequestKinds.Step:
                    Step(ref state, new Frame<TInput>(handle, request));
                    break;
                case RequestKinds.Command:
                    string? refusal = RunCommand(ref state, new Frame<TInput>(handle, request), new CommandCall(request));
                    if (refusal != null)
                    {
                        handle.Fail(refusal, fatal: false);
                    }
                    break;
                case RequestKinds.Over:
                    *(bool*)request->Answer = Over(in state);
                    break;
                case RequestKinds.Bot:
                    Bot(in state, new Pilot<TInput>(handle, request));
                    break;
                case RequestKinds.Direct:
                    Direct(in state, new Director(handle, request));
                    break;
                case RequestKinds.Predict:
                    *(TInput*)request->Answer = Predict(*(TInput*)request->Answer);
                    break;
                case RequestKinds.MergeInput:
                    *(TInput*)request->Answer = MergeInput(*(TInput*)request->Answer, *(TInput*)request->Value);
                    break;
                case RequestKinds.Upgrade:
                    Upgrade(ref state, handle.Get("SavedVersion").AsString());
                    break;
                case RequestKinds.Report:
                    Report(in state, new Figures(handle));
                    break;
                case RequestKinds.WriteResult:
                    var result = new ResultWriter();
                    WriteResult(in state, result);
                    result.CopyTo(new Span<byte>(request->Answer, Native.ResultBytes));
                    break;
            }
        }

        /// <summary>Fills the state before the first tick. It starts as zero.</summary>
        protected abstract void New(ref TState state, Setup setup);

        /// <summary>Advances the state by one tick, after that tick's commands. A rollback runs a tick again.</summary>
        protected abstract void Step(ref TState state, Frame<TInput> frame);

        /// <summary>Ends the match on the first tick for which it is true. It must depend on the state alone.</summary>
        protected virtual bool Over(in TState state) => false;

        /// <summary>Says how a match ended, from its last state alone. A relay passes that on to your backend.</summary>
        protected virtual void WriteResult(in TState state, ResultWriter result)
        {
        }

        /// <summary>
        /// Completes a state that another version saved, after its fields have been loaded by name. It must be
        /// deterministic.
        /// </summary>
        protected virtual void Upgrade(ref TState state, string savedVersion)
        {
        }

        /// <summary>
        /// Plays a seat: on the command line, for <see cref="Options.Bot"/>, and for an absent player. It must not
        /// change the state. It may use floats and clocks, unless it is marked with <see cref="StandInAttribute"/>.
        /// </summary>
        protected virtual void Bot(in TState state, Pilot<TInput> pilot)
        {
        }

        /// <summary>Runs on the authority alone, after each confirmed tick. It acts by sending commands.</summary>
        protected virtual void Direct(in TState state, Director director)
        {
        }

        /// <summary>
        /// Guesses a remote seat's input from its previous one. Unless it is overridden, the input repeats.
        /// </summary>
        protected virtual TInput Predict(TInput previous) => previous;

        /// <summary>
        /// Joins two samples that were taken between ticks. Unless it is overridden, each field takes its latest value,
        /// but a press or a release that this would hide gets a tick of its own.
        /// </summary>
        protected virtual TInput MergeInput(TInput earlier, TInput later) => later;

        /// <summary>Gives figures about a state, for the command line's reports.</summary>
        protected virtual void Report(in TState state, Figures figures)
        {
        }

        /// <summary>The source generator writes this method, from those marked with <see cref="CommandAttribute"/>.</summary>
        [EditorBrowsable(EditorBrowsableState.Never)]
        protected virtual string? RunCommand(ref TState state, Frame<TInput> frame, CommandCall call) => null;

        private Peer<TState, TInput> Open(Native.Role role, Options? options, string invite) =>
            new Peer<TState, TInput>(Handle.Open(this, role, options, ("invite", invite)), options?.Transport, options?.OnTick ?? false);
    }
}
