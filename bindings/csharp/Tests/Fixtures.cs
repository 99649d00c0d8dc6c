using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

namespace Lockstep.Tests
{
    public sealed class Folder : IDisposable
    {
        private readonly string path = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), "lockstep-é-" + Guid.NewGuid())).FullName;

        public string File(string name) => Path.Combine(path, name);

        public void Dispose() => Directory.Delete(path, recursive: true);
    }

    public static class RealTime
    {
        public static void Until(Func<bool> done, params Peer[] peers)
        {
            for (var watch = Stopwatch.StartNew(); !done(); Thread.Sleep(2))
            {
                if (watch.Elapsed.TotalSeconds > 60)
                {
                    throw new TimeoutException(VirtualWorld.Describe(peers));
                }
                Array.ForEach(peers, peer => peer.Update());
            }
        }
    }

    public sealed class RelayProcess : IDisposable
    {
        private readonly Folder folder = new Folder();
        private readonly Process process;

        public RelayProcess()
        {
            string file = folder.File("invite");
            var start = new ProcessStartInfo(Environment.GetEnvironmentVariable("LOCKSTEP"), $"relay --listen 127.0.0.1:0 --invite-file \"{file}\"")
            {
                UseShellExecute = false,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            };
            process = Process.Start(start);
            RealTime.Until(() => process.HasExited || (File.Exists(file) && File.ReadAllText(file).EndsWith('\n')));
            Invite = process.HasExited ? throw new IOException(process.StandardError.ReadToEnd()) : File.ReadAllText(file).Trim();
        }

        public string Invite { get; }

        public void Dispose()
        {
            process.Kill();
            process.WaitForExit();
            process.Dispose();
            folder.Dispose();
        }
    }

    /// <summary>
    /// A clock that moves a tick at a time, and a network of the host's own on which each packet takes 50 ms.
    /// </summary>
    public sealed class VirtualWorld : IDisposable
    {
        private static readonly TimeSpan Step = new TimeSpan(TimeSpan.TicksPerSecond / 60 + 1), Latency = TimeSpan.FromMilliseconds(50);

        private readonly List<Peer> peers = new List<Peer>();
        private readonly List<Machine> machines = new List<Machine>();
        private TimeSpan now = TimeSpan.FromSeconds(1);

        public static string Describe(IEnumerable<Peer> peers) => string.Join("; ", peers.Select(peer => $"{peer.Phase} at {peer.Tick} {peer.Error?.Message}"));

        public T Add<T>(T peer) where T : Peer
        {
            peers.Add(peer);
            return peer;
        }

        /// <summary>Puts a peer on the network. The first is the host.</summary>
        public Options Connected(Options options)
        {
            machines.Add(new Machine(this, $"machine-{machines.Count}"));
            options.Transport = machines.Last();
            options.Token = options.Transport.Address;
            options.Virtual = true;
            return options;
        }

        public void Remove(Peer peer)
        {
            peers.Remove(peer);
            peer.Dispose();
        }

        public void Advance(int ticks = 1)
        {
            for (int i = 0; i < ticks; i++)
            {
                now += Step;
                foreach (Peer peer in peers)
                {
                    peer.Update(now);
                }
            }
        }

        public void Until(Func<bool> done, int mostTicks = 1000)
        {
            for (int i = 0; !done(); i++)
            {
                if (i == mostTicks)
                {
                    throw new TimeoutException(Describe(peers));
                }
                Advance();
            }
        }

        public void UntilStopped(int mostTicks = 1000) => Until(() => peers.All(peer => peer.Phase == Phase.Stopped), mostTicks);

        public void Dispose() => peers.ForEach(peer => peer.Dispose());

        private sealed class Machine : ITransport
        {
            private readonly VirtualWorld world;
            private readonly Queue<(TimeSpan Due, Packet Packet, byte[]? Buffer)> inbox = new Queue<(TimeSpan, Packet, byte[]?)>(4096);
            private readonly Dictionary<long, (Machine Other, long Connection)> links = new Dictionary<long, (Machine, long)>();
            private readonly Stack<byte[]> spare = new Stack<byte[]>(Enumerable.Range(0, 256).Select(_ => new byte[2048]));
            private long lastAccepted;

            public Machine(VirtualWorld world, string address)
            {
                this.world = world;
                Address = address;
            }

            public string Address { get; }

            public void Connect(long connection, string address)
            {
                Machine other = world.machines.First(machine => address == "" || machine.Address == address);
                links[connection] = (other, --other.lastAccepted);
                other.links[other.lastAccepted] = (this, connection);
                other.Deliver(Packet.Accepted(other.lastAccepted, Address));
            }

            public void Send(long connection, ReadOnlySpan<byte> data, bool reliable)
            {
                while (!data.IsEmpty && links.TryGetValue(connection, out var link))
                {
                    byte[] buffer = link.Other.spare.Count > 0 ? link.Other.spare.Pop() : new byte[2048];
                    int length = Math.Min(data.Length, buffer.Length);
                    data.Slice(0, length).CopyTo(buffer);
                    data = data.Slice(length);
                    link.Other.Deliver(Packet.Received(link.Connection, buffer.AsMemory(0, length), reliable), buffer);
                }
            }

            public void Close(long connection, string reason)
            {
                if (links.Remove(connection, out var link))
                {
                    link.Other.links.Remove(link.Connection);
                    link.Other.Deliver(Packet.Closed(link.Connection, reason));
                }
            }

            public bool TryReceive(out Packet packet)
            {
                packet = default;
                if (inbox.Count == 0 || inbox.Peek().Due > world.now)
                {
                    return false;
                }
                byte[]? buffer;
                (_, packet, buffer) = inbox.Dequeue();
                if (buffer != null)
                {
                    spare.Push(buffer);
                }
                return true;
            }

            private void Deliver(Packet packet, byte[]? buffer = null) => inbox.Enqueue((world.now + Latency, packet, buffer));
        }
    }
}
