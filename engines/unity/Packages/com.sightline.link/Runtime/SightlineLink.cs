using System.IO;
using System.Linq;
using System.Net;
using Newtonsoft.Json.Linq;
using Sightline;
using UnityEngine;
using UnityEngine.SceneManagement;

/// <summary>Links the game to Sightline, or logs it to a file. Add one to a scene, and a SightlineObject to each character and door.</summary>
[DefaultExecutionOrder(-1000)]
public sealed class SightlineLink : MonoBehaviour
{
    public enum Mode { Link, File, Off }

    public float unitsPerMetre = 1;
    [Tooltip("The game is seen from the side: characters mirror, and platform effectors and ladders count.")]
    public bool sideView;
    [Tooltip("The output of sightline export --engine unity. A linked Sightline's values take its place.")]
    public TextAsset export;
    public Mode mode = Mode.Link;
    [Tooltip("Off, only the editor and development builds link or log.")]
    public bool inRelease;
    [Tooltip("An IP address, since looking up a name would hold up the game.")]
    public string address = "127.0.0.1";
    public int port = 7447;
    public string token = "";
    [Tooltip("Under Application.persistentDataPath.")]
    public string logFile = "sightline.jsonl";

    readonly Tuning tuning = new Tuning();
    Ids ids = new Ids();
    Client client;
    JObject scene;
    double time;
    float heldScale; // the game's own time scale, while Sightline holds it
    bool holding;
    float reported = float.NegativeInfinity; // when a pause was last reported

    public static SightlineLink Current { get; private set; }

    public bool IsLinked => client != null && client.IsLinked;

    /// <summary>Sends the level again, as a new run. Call it after building or changing walls.</summary>
    public void SendLevel() => client?.Restart();

    public string IdOf(SightlineObject who) => ids.Of(who.gameObject.GetInstanceID(), who.id != "" ? who.id : who.name);

    public JObject SettingsOf(SightlineObject who) => tuning.Of(IdOf(who), who.Archetype);

    /// <summary>Logs a noise that carries some units. With no source it is an unknown enemy's.</summary>
    public void Noise(Vector2 at, float radius, SightlineObject source = null) =>
        Command("noise", new JObject { ["position"] = Point(at), ["radius"] = radius }, source);

    public void Damage(SightlineObject victim, float amount, SightlineObject source = null) =>
        Command("damage", new JObject { ["object"] = IdOf(victim), ["amount"] = amount }, source);

    /// <summary>Puts a line of text on Sightline's timeline. The object may be null.</summary>
    public void Log(SightlineObject about, string text) => Event(about, "log", text);

    /// <summary>Shows shapes in Sightline for half a second. Make them with Line, Circle and Label.</summary>
    public void Draw(SightlineObject about, params JObject[] shapes) => Event(about, "draw", new JArray(shapes));

    public void Mark(string text) => Event(null, "mark", text);

    public static JObject Line(Vector2 from, Vector2 to) => new JObject { ["line"] = new JArray { Point(from), Point(to) } };

    public static JObject Circle(Vector2 at, float radius) => new JObject { ["circle"] = new JObject { ["at"] = Point(at), ["radius"] = radius } };

    public static JObject Label(Vector2 at, string text) => new JObject { ["text"] = new JObject { ["at"] = Point(at), ["text"] = text } };

    static JArray Point(Vector2 at) => Client.Point(at.x, at.y);

    internal void Leave(SightlineObject who)
    {
        if (who.Announced)
            client?.Set(IdOf(who), "present", false);
    }

    void Awake()
    {
        tuning.Changed += PassOn;
        if (export == null)
            return;
        JObject data = new SightlineExport(export.text).Data;
        if (Mathf.Approximately((float)data["conventions"]["units_per_metre"], unitsPerMetre))
            tuning.Load(data);
        else
            Warn(export.name + " has another scale than the game; export it with --scale " + unitsPerMetre);
    }

    void OnEnable()
    {
        Current = this;
        SceneManager.sceneLoaded += OnSceneLoaded;
        PassOn(null);
        ILines lines = mode != Mode.Off && (inRelease || Debug.isDebugBuild) ? Open() : null;
        if (lines == null)
            return;
        client = new Client(lines, Greeting, tuning);
        client.Warned += Warn;
    }

    void OnDisable()
    {
        Current = Current == this ? null : Current;
        SceneManager.sceneLoaded -= OnSceneLoaded;
        client?.Dispose();
        client = null;
        Hold();
    }

    // The poses are those that the last step of physics left.
    void FixedUpdate()
    {
        if (client == null)
            return;
        client.Poll();
        foreach (SightlineObject who in SightlineObject.Active)
            Report(who);
        client.EndFrame(time);
        time += Time.fixedDeltaTime;
        Hold();
    }

    // Update goes on while the time scale is 0.
    void Update()
    {
        if (client == null)
            return;
        client.Poll();
        Hold();
        bool paused = Time.timeScale == 0;
        if (paused ? Time.unscaledTime - reported >= 1 : reported > float.NegativeInfinity)
        {
            reported = paused ? Time.unscaledTime : float.NegativeInfinity;
            client.ReportPause(System.Math.Max(time - Time.fixedDeltaTime, 0), paused);
        }
    }

    void Report(SightlineObject who)
    {
        if (!client.IsLinked)
            return;
        if (!who.Announced && NeedsGreeting(who))
        {
            client.Restart();
            return;
        }
        string id = IdOf(who);
        who.Announced = true;
        client.Pose(id, who.IsCharacter ? who.Archetype : null, who.transform.position.x, who.transform.position.y, who.Facing, who.State);
        if (who.door)
            client.Set(id, "open", who.IsOpen);
        else if (who.IsCharacter)
            client.Set(id, "stance", who.stance.ToString().ToLowerInvariant());
    }

    // A door or a platform that has come since the greeting needs another, and so does an archetype that Sightline lacks.
    bool NeedsGreeting(SightlineObject who)
    {
        if (scene["objects"].Any(o => (string)o["id"] == IdOf(who)))
            return false;
        return !who.IsCharacter || mode == Mode.Link && Tuning.At(tuning.Archetype(who.Archetype), "shape") == null && scene["archetypes"][who.Archetype] == null;
    }

    void Hold()
    {
        bool wanted = client != null && client.Holds;
        if (wanted && !holding)
        {
            heldScale = Time.timeScale;
            Time.timeScale = 0;
        }
        else if (holding && !wanted)
            Time.timeScale = heldScale;
        holding = wanted;
    }

    ILines Open()
    {
        if (mode == Mode.File)
            return new LogFile(Path.Combine(Application.persistentDataPath, logFile), Warn);
        if (IPAddress.TryParse(address, out IPAddress ip) && port > 0 && port <= IPEndPoint.MaxPort)
            return new Connection(new IPEndPoint(ip, port));
        Warn("the address must be an IP address and a port, such as 127.0.0.1 and 7447");
        return null;
    }

    JObject Greeting()
    {
        scene = new SightlineDump { UnitsPerMetre = unitsPerMetre, SideView = sideView, Ids = ids }.LoadedScenes();
        return new JObject
        {
            ["game"] = Application.productName,
            ["level"] = scene["name"],
            ["units_per_metre"] = unitsPerMetre,
            ["token"] = mode == Mode.Link ? token : "",
            ["scene"] = scene,
        };
    }

    void OnSceneLoaded(Scene loaded, LoadSceneMode how)
    {
        if (how == LoadSceneMode.Single && scene != null)
            ids = new Ids();
        SendLevel();
    }

    void PassOn(string id)
    {
        foreach (SightlineObject who in SightlineObject.Active.ToArray())
        {
            if (id == null || id == IdOf(who))
                who.Tune(SettingsOf(who));
        }
    }

    void Command(string verb, JObject fields, SightlineObject source)
    {
        if (source != null)
            fields["source"] = IdOf(source);
        client?.Event(new JObject { ["command"] = new JObject { [verb] = fields } });
    }

    void Event(SightlineObject about, string field, JToken value)
    {
        var row = new JObject { [field] = value };
        if (about != null)
            row["id"] = IdOf(about);
        client?.Event(row);
    }

    static void Warn(string message) => Debug.LogWarning("Sightline: " + message);
}
