using System;
using System.Collections.Generic;
using System.Linq;

namespace Lockstep
{
    /// <summary>Owns one handle of the library, and answers the requests that its calls make.</summary>
    internal sealed unsafe class Handle : IDisposable
    {
        private static readonly HashSet<Handle> Unclosed = new HashSet<Handle>();
        private static readonly string[] TeamPaths = Enumerable.Range(0, 32).Select(seat => $"Teams[{seat}]").ToArray();

        private ulong id;
        private Native.Status status;
        private Exception? thrown; // the last that the game's code threw

        // The library outlives a script domain, and would go on holding its seats and ports. At exit,
        // closing finishes the recordings. There is no finalizer, since references to the state may outlive a peer.
        static Handle()
        {
            AppDomain.CurrentDomain.DomainUnload += (_, _) => CloseAll();
            AppDomain.CurrentDomain.ProcessExit += (_, _) => CloseAll();
        }

        private Handle(ulong id, Game? game)
        {
            this.id = id;
            Game = game;
            lock (Unclosed)
            {
                Unclosed.Add(this);
            }
        }

        public delegate void RequestHandler(Native.Request* request);

        /// <summary>The game, or null for the one that is built into the library.</summary>
        public Game? Game { get; }

        /// <summary>Takes the requests of the option "on_tick".</summary>
        public RequestHandler? ShowTick { get; set; }

        public bool IsClosed => id == 0;

        public ulong Id => IsClosed ? throw new ObjectDisposedException("Lockstep.Session") : id;

        public ref readonly Native.Status Status
        {
            get
            {
                _ = Id;
                return ref status;
            }
        }

        public static Handle Open(Game? game, Native.Role role, Options? options, params (string Name, string Value)[] more)
        {
            using var arguments = new Arguments();
            Native.Option[] list = (options ?? new Options()).ToNative(arguments, more);
            ulong id;
            Native.Check(Native.ls_open(game == null ? null : game.ToNative(arguments), role, arguments.Copy<Native.Option>(list), (nuint)list.Length, &id));
            return Start(id, game);
        }

        public static int RunCommandLine(Game? game, string[] args)
        {
            using var arguments = new Arguments();
            var argv = new IntPtr[args.Length + 1];
            for (int i = 0; i < argv.Length; i++)
            {
                argv[i] = (IntPtr)arguments.Text(i == 0 ? game?.Name ?? "lockstep" : args[i - 1]);
            }
            ulong id;
            Native.Check(Native.ls_main(game == null ? null : game.ToNative(arguments), argv.Length, (byte**)arguments.Copy<IntPtr>(argv), &id));
            using Handle handle = Start(id, game);
            return handle.Status.ExitStatus;
        }

        /// <summary>Sees a call through: it answers each request, and throws if the call failed.</summary>
        public void Finish(int result)
        {
            Native.Request request = default;
            request.Size = (nuint)sizeof(Native.Request);
            Native.Check(result);
            while ((result = Native.ls_next(Id, &request)) > 0)
            {
                Kit.KitCalls.Enter(id);
                Answer(&request);
            }
            Kit.KitCalls.Enter(id);
            LockstepException? failure = result < 0 ? Failure((ErrorKind)result, Utf8.Decode(Native.ls_error())) : null;

            // A failed call may have moved the states too.
            status.Size = (nuint)sizeof(Native.Status);
            fixed (Native.Status* into = &status)
            {
                result = Native.ls_get_status(id, into);
            }
            if (failure != null)
            {
                throw failure;
            }
            Native.Check(result);
        }

        /// <summary>Makes an error, with the game's exception inside if that is what it is about.</summary>
        public LockstepException Failure(ErrorKind kind, string reason) => thrown != null && reason.Contains(thrown.GetType().Name)
            ? new LockstepException(kind, reason.Split('\n')[0].TrimEnd(), thrown) // which has the stack
            : new LockstepException(kind, reason, null);

        public void Do(string action, string text = "")
        {
            fixed (byte* name = Utf8.Encode(action, stackalloc byte[Utf8.StackBytes]), value = Utf8.Encode(text, stackalloc byte[Utf8.StackBytes]))
            {
                Finish(Native.ls_do(Id, name, value));
            }
        }

        public Value Get(string path, Source from = Source.Info)
        {
            Native.Value value = default;
            value.Size = (nuint)sizeof(Native.Value);
            fixed (byte* text = Utf8.Encode(path, stackalloc byte[Utf8.StackBytes]))
            {
                Native.Check(Native.ls_get(Id, from, text, &value));
            }
            return new Value(path, value);
        }

        public int TeamOf(int seat) => Get(TeamPaths[seat]).AsInt32();

        /// <summary>Reads each element of a list in <see cref="Source.Info"/>, given its path.</summary>
        public T[] List<T>(string path, Func<string, T> read)
        {
            var items = new T[Get(path).Count];
            for (int i = 0; i < items.Length; i++)
            {
                items[i] = read($"{path}[{i}]");
            }
            return items;
        }

        public ulong Send<T>(int seat, in T command, long delay) where T : unmanaged
        {
            string name = Game?.Description.NameOfCommand(typeof(T))
                ?? throw new InvalidOperationException("A game that is built into the library takes commands by name.");
            fixed (T* value = &command)
            {
                return Send(seat, name, value, (nuint)sizeof(T), delay);
            }
        }

        /// <summary>
        /// Sends for a bot or the director, where an exception would end the match over one refused command.
        /// </summary>
        public bool TrySend<T>(int seat, in T command, long delay) where T : unmanaged
        {
            try
            {
                Send(seat, command, delay);
                return true;
            }
            catch (LockstepException refusal) when (refusal.Kind == ErrorKind.Busy || refusal.Kind == ErrorKind.Failed)
            {
                return false;
            }
        }

        public ulong Send(int seat, string name, void* value, nuint size, long delay)
        {
            ulong command;
            fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.StackBytes]))
            {
                Native.Check(Native.ls_send(Id, seat, text, value, size, delay, &command));
            }
            return command;
        }

        public void Fail(string reason, bool fatal)
        {
            fixed (byte* text = Utf8.Encode(reason.Replace('\0', ' '), stackalloc byte[Utf8.StackBytes]))
            {
                Native.Check(Native.ls_fail(Id, text, fatal ? (byte)1 : (byte)0));
            }
        }

        public void Dispose()
        {
            ulong closing;
            lock (Unclosed)
            {
                Unclosed.Remove(this);
                closing = id;
                id = 0;
            }
            if (closing != 0)
            {
                Native.Check(Native.ls_close(closing));
            }
        }

        private static Handle Start(ulong id, Game? game)
        {
            var handle = new Handle(id, game);
            try
            {
                handle.Finish(0);
                return handle;
            }
            catch
            {
                handle.Abandon();
                throw;
            }
        }

        private static void CloseAll()
        {
            lock (Unclosed)
            {
                new List<Handle>(Unclosed).ForEach(handle => handle.Abandon());
            }
        }

        // Closes the handle where an error would hide another, or has nobody to go to.
        private void Abandon()
        {
            lock (Unclosed)
            {
                Unclosed.Remove(this);
                _ = Native.ls_close(id);
                id = 0;
            }
        }

        private void Answer(Native.Request* request)
        {
            try
            {
                if (request->Kind == CompilerServices.RequestKinds.TickConfirmed)
                {
                    ShowTick?.Invoke(request);
                    return;
                }
                Game!.Answer(this, request);
            }
            catch (Exception exception)
            {
                thrown = exception;
                Fail(exception.ToString(), fatal: true);
            }
        }
    }
}
