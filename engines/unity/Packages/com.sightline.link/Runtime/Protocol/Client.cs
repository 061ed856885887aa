using System;
using System.Collections.Generic;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Sightline
{
    /// <summary>
    /// The game's end of the link, in plain C#. On each frame call <see cref="Poll"/>, then give the frame's rows,
    /// then call <see cref="EndFrame"/>. Lengths are the game's, angles are degrees, and Y is up.
    /// </summary>
    public sealed class Client : IDisposable
    {
        const int MostEvents = 10000; // in a frame

        readonly ILines lines;
        readonly Func<JObject> greeting;
        readonly List<JObject> events = new List<JObject>();
        readonly List<JObject> poses = new List<JObject>();
        readonly Dictionary<string, string> archetypes = new Dictionary<string, string>();
        readonly Dictionary<string, Dictionary<string, JToken>> sent = new Dictionary<string, Dictionary<string, JToken>>();
        bool greeted;
        int unanswered;
        bool paused;
        int steps;

        /// <param name="greeting">Returns the fields of each greeting, such as game, units_per_metre and scene.</param>
        public Client(ILines lines, Func<JObject> greeting, Tuning tuning)
        {
            this.lines = lines;
            this.greeting = greeting;
            Tuning = tuning;
        }

        public Tuning Tuning { get; }
        /// <summary>Whether rows are wanted. Until then they are dropped.</summary>
        public bool IsLinked { get; private set; }
        /// <summary>Whether Sightline wants the game's clock stopped now.</summary>
        public bool Holds => paused && steps == 0;

        public event Action Linked;
        public event Action<string> Warned;

        /// <summary>Greets again, as a new run. Call it when the level changes.</summary>
        public void Restart()
        {
            greeted = false;
            IsLinked = false;
            events.Clear();
            poses.Clear();
            sent.Clear();
        }

        /// <summary>Connects, greets and takes in what Sightline has sent. Call it while the game is paused too.</summary>
        public void Poll()
        {
            foreach (string line in lines.Poll())
                Obey(line);
            if (!lines.IsOpen)
            {
                Restart();
                unanswered = 0;
                paused = false;
                steps = 0;
            }
            else if (!greeted)
                Greet();
        }

        /// <summary>Gives a pose, with the game's own tier and outputs if it has any. It is dropped if Sightline is behind.</summary>
        public void Pose(string id, string archetype, double x, double y, double facing, JObject state = null)
        {
            archetypes[id] = archetype;
            if (!IsLinked || !IsFinite(x + y + facing))
                return;
            var row = new JObject { ["id"] = id, ["position"] = Point(x, y), ["facing"] = Math.Round(facing, 3) };
            if (archetype != null && IsNews(id, "archetype", archetype))
                Event(new JObject(row) { ["archetype"] = archetype });
            Set(id, "present", true);
            foreach (JProperty field in state?.Properties() ?? new JProperty[0])
                row[field.Name] = field.Value;
            poses.Add(row);
        }

        /// <summary>Gives a field that lasts, such as open, on, stance, health or present. It is sent when it changes.</summary>
        public void Set(string id, string field, JToken value)
        {
            if (IsLinked && IsNews(id, field, value))
                Event(new JObject { ["id"] = id, [field] = value });
        }

        /// <summary>Gives any row of the protocol. It is never dropped while the link lasts.</summary>
        public void Event(JObject row)
        {
            if (IsLinked && events.Count < MostEvents)
                events.Add(row);
        }

        /// <summary>Sends the rows of a frame that the game has played, at a time on its clock.</summary>
        public void EndFrame(double time)
        {
            steps = Math.Max(steps - 1, 0);
            Send(time);
        }

        /// <summary>Says whether the game is paused. While it is, call this about once a second.</summary>
        public void ReportPause(double time, bool isPaused)
        {
            Event(new JObject { ["paused"] = isPaused });
            Send(time);
        }

        public void Dispose() => lines.Dispose();

        public static JArray Point(double x, double y) => new JArray(Math.Round(x, 5), Math.Round(y, 5));

        static bool IsFinite(double x) => !double.IsNaN(x) && !double.IsInfinity(x);

        void Send(double time)
        {
            if (!IsLinked)
                return;
            if (lines.HasRoomForPoses)
                events.AddRange(poses);
            if (lines.HasRoomForPoses || events.Count > 0)
                events.Add(new JObject());
            var text = new StringBuilder();
            foreach (JObject row in events)
            {
                row["time"] = Math.Round(time, 6);
                text.Append(row.ToString(Formatting.None)).Append('\n');
            }
            events.Clear();
            poses.Clear();
            if (text.Length > 0)
                lines.Send(text.ToString());
        }

        bool IsNews(string id, string field, JToken value)
        {
            if (!sent.ContainsKey(id))
                sent[id] = new Dictionary<string, JToken>();
            bool same = sent[id].TryGetValue(field, out JToken old) && JToken.DeepEquals(old, value);
            sent[id][field] = value;
            return !same;
        }

        void Greet()
        {
            greeted = true;
            var line = new JObject { ["sightline_link"] = 1, ["cone_angles"] = "half" };
            foreach (JProperty field in greeting().Properties())
                line[field.Name] = field.Value;
            lines.Greet(line.ToString(Formatting.None) + "\n");
            if (lines.Answers)
                unanswered++;
            else
                Begin();
        }

        void Begin()
        {
            IsLinked = true;
            Linked?.Invoke();
        }

        void Obey(string line)
        {
            JObject message;
            try
            {
                message = JObject.Parse(line);
            }
            catch (JsonException e)
            {
                Warned?.Invoke("a line that is not JSON has come: " + e.Message);
                return;
            }
            if (message["tuning"] is JObject tuning)
                TakeAnswer(tuning);
            else if (message["set"] is JObject changes)
                Tuning.Apply(changes, id => archetypes.TryGetValue(id, out string archetype) ? archetype : null);
            else if (message["error"] != null)
                Warned?.Invoke(message["error"].ToString());
            else if (message["pause"]?.Type == JTokenType.Boolean)
            {
                paused = (bool)message["pause"];
                steps = 0;
            }
            else if (message["step"]?.Type == JTokenType.Integer && int.TryParse(message["step"].ToString(), out int count))
            {
                paused = true;
                steps = (int)Math.Min((long)steps + Math.Max(count, 0), int.MaxValue);
            }
        }

        // Only the answer to the last greeting is of the level that is being played.
        void TakeAnswer(JObject tuning)
        {
            unanswered = Math.Max(unanswered - 1, 0);
            if (unanswered > 0 || !greeted)
                return;
            Tuning.Load(tuning);
            Begin();
        }
    }
}
