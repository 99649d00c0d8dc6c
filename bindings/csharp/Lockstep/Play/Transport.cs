using System;
using System.Collections.Generic;
using System.Text;

namespace Lockstep
{
    /// <summary>
    /// A network of your own, such as Steam's or a console's. The peer calls it only from <see cref="Session.Update()"/>
    /// and <see cref="Session.Dispose"/>.
    /// </summary>
    /// <remarks>
    /// The peer numbers the connections that it opens with positive numbers. Give negative ones to those that you
    /// accept. The connections must be encrypted, and an address must lead only to its owner.
    /// </remarks>
    public interface ITransport
    {
        /// <summary>The text by which others reach this machine, such as a user id. It must not be empty.</summary>
        string Address { get; }

        /// <summary>
        /// Starts to connect. An empty address means the match's host. Any other came from a player, so check it. Keep
        /// the reliable bytes that are sent before the connection opens.
        /// </summary>
        void Connect(long connection, string address);

        /// <summary>
        /// Sends bytes, which last only for this call. Reliable ones must arrive once and in order, but may be split or
        /// joined. The others are a datagram of up to 1,100 bytes, which may be lost.
        /// </summary>
        void Send(long connection, ReadOnlySpan<byte> data, bool reliable);

        /// <summary>Ends a connection, after delivering its reliable bytes. Pass the reason to the other side.</summary>
        void Close(long connection, string reason);

        /// <summary>
        /// Gives the next news from the network, or returns false. Its bytes must last until the next call of this
        /// method.
        /// </summary>
        bool TryReceive(out Packet packet);
    }

    /// <summary>News from an <see cref="ITransport"/>.</summary>
    public readonly struct Packet
    {
        internal readonly Native.PacketKind Kind;
        internal readonly long Connection;
        internal readonly ReadOnlyMemory<byte> Data;

        private Packet(Native.PacketKind kind, long connection, ReadOnlyMemory<byte> data)
        {
            Kind = kind;
            Connection = connection;
            Data = data;
        }

        /// <summary>Another machine has connected. Give the connection a negative number.</summary>
        public static Packet Accepted(long connection, string address) => new Packet(Native.PacketKind.Open, connection, Encoding.UTF8.GetBytes(address));

        /// <summary>Bytes have arrived.</summary>
        public static Packet Received(long connection, ReadOnlyMemory<byte> data, bool reliable) =>
            new Packet(reliable ? Native.PacketKind.Reliable : Native.PacketKind.Datagram, connection, data);

        /// <summary>A connection has ended, or could not be opened.</summary>
        public static Packet Closed(long connection, string reason) => new Packet(Native.PacketKind.Closed, connection, Encoding.UTF8.GetBytes(reason));
    }

    /// <summary>Carries packets between the library and an <see cref="ITransport"/>.</summary>
    internal sealed unsafe class TransportLink
    {
        private readonly Handle handle;
        private readonly ITransport transport;
        private readonly HashSet<long> open = new HashSet<long>();
        private Packet? waiting; // one for which the library had no room

        public TransportLink(Handle handle, ITransport transport)
        {
            this.handle = handle;
            this.transport = transport;
        }

        public void Receive()
        {
            Packet packet = waiting.GetValueOrDefault();
            while (waiting != null || transport.TryReceive(out packet))
            {
                waiting = null;
                if (!TryGive(packet))
                {
                    waiting = packet;
                    return;
                }
            }
        }

        public void Send()
        {
            Native.Packet packet = default;
            packet.Size = (nuint)sizeof(Native.Packet);
            while (Native.Check(Native.ls_take_packet(handle.Id, &packet)) > 0)
            {
                var data = new ReadOnlySpan<byte>(packet.Data, (int)packet.Length);
                Track(packet.Kind, packet.Connection);
                switch (packet.Kind)
                {
                    case Native.PacketKind.Open:
                        transport.Connect(packet.Connection, Encoding.UTF8.GetString(data));
                        break;
                    case Native.PacketKind.Closed:
                        transport.Close(packet.Connection, Encoding.UTF8.GetString(data));
                        break;
                    default:
                        transport.Send(packet.Connection, data, packet.Kind == Native.PacketKind.Reliable);
                        break;
                }
            }
        }

        public void Close()
        {
            Send();
            foreach (long connection in open)
            {
                transport.Close(connection, "the peer has closed");
            }
        }

        private bool TryGive(in Packet packet)
        {
            fixed (byte* data = packet.Data.Span)
            {
                var native = new Native.Packet
                {
                    Size = (nuint)sizeof(Native.Packet),
                    Kind = packet.Kind,
                    Connection = packet.Connection,
                    Data = data,
                    Length = (nuint)packet.Data.Length,
                };
                int result = Native.ls_give_packet(handle.Id, &native);
                if (result == (int)ErrorKind.Busy)
                {
                    return false;
                }
                Native.Check(result);
                Track(packet.Kind, packet.Connection);
                return true;
            }
        }

        private void Track(Native.PacketKind kind, long connection)
        {
            if (kind == Native.PacketKind.Open)
            {
                open.Add(connection);
            }
            else if (kind == Native.PacketKind.Closed)
            {
                open.Remove(connection);
            }
        }
    }
}
