using System;
using System.Collections.Generic;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Sightline
{
    /// <summary>Where the link's lines go. No call waits, and none throws.</summary>
    public interface ILines : IDisposable
    {
        bool IsOpen { get; }
        /// <summary>Whether a greeting gets an answer.</summary>
        bool Answers { get; }
        bool HasRoomForPoses { get; }
        void Greet(string line);
        void Send(string lines);
        /// <summary>Does what is due, and returns the lines that have come.</summary>
        List<string> Poll();
    }

    /// <summary>Lines to and from Sightline over TCP. What is queued is bounded, and a lost connection is tried again.</summary>
    public sealed class Connection : ILines
    {
        const int Retry = 1000; // milliseconds between tries
        const int Patience = 5000; // milliseconds that a try may take
        const int PoseBytes = 256 << 10; // with more than this queued, poses are dropped
        const int MostBytes = 4 << 20; // with more than this, the connection is, and the next starts afresh
        const int MostIncoming = 64 << 20;

        readonly IPEndPoint address;
        readonly Queue<byte[]> queue = new Queue<byte[]>();
        readonly MemoryStream incoming = new MemoryStream();
        readonly byte[] buffer = new byte[64 << 10];
        Socket socket;
        int tried = Environment.TickCount - Retry;
        int sentOfFirst;

        public Connection(IPEndPoint address)
        {
            this.address = address;
        }

        public bool IsOpen { get; private set; }
        public bool Answers => true;
        public bool HasRoomForPoses => Queued < PoseBytes;
        /// <summary>The bytes that wait to be sent.</summary>
        public int Queued { get; private set; }

        public void Greet(string line) => Enqueue(line);

        public void Send(string lines)
        {
            if (Queued > MostBytes)
                Dispose();
            if (!IsOpen)
                return;
            Enqueue(lines);
            Write();
        }

        public List<string> Poll()
        {
            var lines = new List<string>();
            try
            {
                if (socket == null)
                    Try();
                else if (!IsOpen)
                    FinishTry();
                else
                    Read(lines);
                Write();
            }
            catch (SocketException)
            {
                Dispose();
            }
            return lines;
        }

        public void Dispose()
        {
            socket?.Close();
            socket = null;
            IsOpen = false;
            queue.Clear();
            Queued = 0;
            sentOfFirst = 0;
            incoming.SetLength(0);
        }

        void Try()
        {
            if (Environment.TickCount - tried < Retry)
                return;
            tried = Environment.TickCount;
            socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp) { Blocking = false, NoDelay = true };
            try
            {
                socket.Connect(address);
            }
            catch (SocketException e) when (e.SocketErrorCode == SocketError.WouldBlock || e.SocketErrorCode == SocketError.InProgress)
            {
                // FinishTry finds out how it went.
            }
        }

        void FinishTry()
        {
            bool ready = socket.Poll(0, SelectMode.SelectWrite);
            bool refused = (int)socket.GetSocketOption(SocketOptionLevel.Socket, SocketOptionName.Error) != 0;
            IsOpen = ready && !refused;
            if (refused || !ready && Environment.TickCount - tried > Patience)
                Dispose();
        }

        void Enqueue(string lines)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(lines);
            queue.Enqueue(bytes);
            Queued += bytes.Length;
        }

        // Mono's Send goes on until all is sent, even on a socket that does not block. So it is given no more than a
        // socket that is ready always has room for.
        void Write()
        {
            const int chunk = 2048;
            try
            {
                while (IsOpen && queue.Count > 0 && socket.Poll(0, SelectMode.SelectWrite))
                {
                    byte[] first = queue.Peek();
                    int sent = socket.Send(first, sentOfFirst, Math.Min(first.Length - sentOfFirst, chunk), SocketFlags.None);
                    sentOfFirst += sent;
                    Queued -= sent;
                    if (sentOfFirst == first.Length)
                    {
                        queue.Dequeue();
                        sentOfFirst = 0;
                    }
                }
            }
            catch (SocketException e)
            {
                if (e.SocketErrorCode != SocketError.WouldBlock)
                    Dispose();
            }
        }

        // A frame reads a bounded amount, however much is sent.
        void Read(List<string> lines)
        {
            const int mostReads = 16;
            for (int i = 0; i < mostReads && socket.Poll(0, SelectMode.SelectRead); i++)
            {
                int count = socket.Receive(buffer);
                if (count == 0 || incoming.Length > MostIncoming)
                {
                    Dispose();
                    return;
                }
                for (int at = 0; at < count; at++)
                {
                    incoming.WriteByte(buffer[at]);
                    if (buffer[at] == '\n')
                    {
                        lines.Add(Encoding.UTF8.GetString(incoming.GetBuffer(), 0, (int)incoming.Length));
                        incoming.SetLength(0);
                    }
                }
            }
        }
    }
}
