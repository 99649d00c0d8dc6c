using System;
using System.IO;
using System.Net;
using System.Net.Sockets;

namespace Lockstep.Tests
{
    /// <summary>Unloads and loads script domains in one process, as Unity's editor does. Only Mono can.</summary>
    public static class Reload
    {
        public static int RunTestsAfterReloads()
        {
            using var folder = new Folder();
            string address = FreeAddress();
            for (int i = 0; i < 3; i++)
            {
                // Each domain can listen only if the last one's port was given back.
                string recording = folder.File($"{i}.replay");
                Check.Equal(0, InNewDomain("--abandon", address, recording));
                using Replay replay = new Arena().OpenReplay(recording);
                Check.True(!replay.Verify(out string verdict) && replay.LastTick >= 30, "the recording holds the abandoned match");

                // A file that was not finished would be reported as cut off.
                Check.Equal($"the log stops on tick {replay.LastTick}, before the match's end", verdict);
            }
            return InNewDomain();
        }

        public static int AbandonAMatch(string address, string recording)
        {
            Peer peer = new Arena().Host(new Options { Listen = address, Record = recording, Players = 1, Bot = true });
            RealTime.Until(() => peer.ConfirmedTick >= 30, peer);
            return 0;
        }

        private static int InNewDomain(params string[] args)
        {
            var domain = AppDomain.CreateDomain("scripts");
            int status = domain.ExecuteAssembly(Path.GetFullPath(typeof(Reload).Assembly.Location), args);
            AppDomain.Unload(domain);
            return status;
        }

        private static string FreeAddress()
        {
            using var socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
            socket.Bind(new IPEndPoint(IPAddress.Loopback, 0));
            return socket.LocalEndPoint.ToString();
        }
    }
}
