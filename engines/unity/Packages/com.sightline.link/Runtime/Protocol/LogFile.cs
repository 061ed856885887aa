using System;
using System.Collections.Generic;
using System.IO;

namespace Sightline
{
    /// <summary>The link's lines in a file. Each run has its own file, and none is replaced.</summary>
    public sealed class LogFile : ILines
    {
        const int Flush = 1000; // milliseconds of a run that a crash may lose

        readonly string wanted;
        readonly Action<string> warn;
        StreamWriter file;
        int flushed = Environment.TickCount;

        public LogFile(string path, Action<string> warn)
        {
            wanted = path;
            this.warn = warn;
        }

        public bool IsOpen { get; private set; } = true;
        public bool Answers => false;
        public bool HasRoomForPoses => true;

        /// <summary>Returns a path, with a number added if a file is there.</summary>
        public static string Unused(string path)
        {
            string found = path;
            for (int n = 2; File.Exists(found); n++)
                found = Path.ChangeExtension(path, null) + "-" + n + Path.GetExtension(path);
            return found;
        }

        public void Greet(string line)
        {
            Dispose();
            Attempt(() => file = new StreamWriter(Unused(wanted)));
            Send(line);
        }

        public void Send(string lines) => Attempt(() => file?.Write(lines));

        public List<string> Poll()
        {
            if (Environment.TickCount - flushed > Flush)
            {
                flushed = Environment.TickCount;
                Attempt(() => file?.Flush());
            }
            return new List<string>();
        }

        public void Dispose()
        {
            Attempt(() => file?.Dispose());
            file = null;
        }

        // A full disk ends the log, and not the game.
        void Attempt(Action write)
        {
            try
            {
                write();
            }
            catch (Exception e) when (e is IOException || e is UnauthorizedAccessException)
            {
                file = null;
                IsOpen = false;
                warn("cannot write " + wanted + ": " + e.Message);
            }
        }
    }
}
