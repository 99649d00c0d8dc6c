using System;
using System.Collections.Generic;
using System.ComponentModel;

namespace Lockstep.CompilerServices
{
    /// <summary>
    /// The kinds of request that a game answers. Each is named after a method of <see cref="Game{TState,TInput}"/>.
    /// </summary>
    [Flags]
    [EditorBrowsable(EditorBrowsableState.Never)]
    public enum RequestKinds : uint
    {
#pragma warning disable CS1591
        None = 0,
        New = 1,
        Step = 2,
        Command = 4,
        Over = 8,
        Bot = 16,
        Direct = 32,
        Predict = 64,
        MergeInput = 128,
        Upgrade = 256,
        Report = 512,
        WriteResult = 1024,
        TickConfirmed = 2048,
#pragma warning restore CS1591
    }

    /// <summary>What the source generator found out about a game.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class Description
    {
        private readonly List<(Type Type, string Name, string Struct, int Size, bool ServerOnly)> commands =
            new List<(Type, string, string, int, bool)>();

        /// <summary>
        /// Takes the schema, the names in it of the state and the input, and the methods that the game overrides.
        /// </summary>
        public Description(string schema, string state, string input, RequestKinds answers)
        {
            Schema = schema;
            State = state;
            Input = input;
            Answers = answers;
        }

        /// <summary>Whether the game's bot is marked with <see cref="StandInAttribute"/>.</summary>
        public bool BotStandsIn { get; set; }

        internal string Schema { get; }

        internal string State { get; }

        internal string Input { get; }

        internal RequestKinds Answers { get; }

        /// <summary>Adds the next command, with its struct's name in the schema.</summary>
        public void AddCommand<T>(string name, string structName, bool serverOnly) where T : unmanaged =>
            commands.Add((typeof(T), name, structName, Storage.SizeOf<T>(), serverOnly));

        internal string NameOfCommand(Type type)
        {
            foreach (var command in commands)
            {
                if (command.Type == type)
                {
                    return command.Name;
                }
            }
            throw new ArgumentException($"{type.Name} is not a command of this game. Give the game a [Command] method that takes one.");
        }

        internal unsafe Native.Command[] CommandsToNative(Arguments arguments) => commands.ConvertAll(command => new Native.Command
        {
            Name = arguments.Text(command.Name),
            Type = new Native.Type { Name = arguments.Text(command.Struct), Size = (nuint)command.Size },
            ServerOnly = command.ServerOnly ? (byte)1 : (byte)0,
        }).ToArray();
    }
}
