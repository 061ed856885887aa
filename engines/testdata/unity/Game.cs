// Small games that use the package. The first argument names one.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Threading;
using Newtonsoft.Json.Linq;
using UnityEngine;

static class Game
{
    static void Main(string[] args) => typeof(Game).GetMethod(args[0]).Invoke(null, args.Skip(1).ToArray<object>());

    static GameObject Put(string name, float x, float y, Component part = null, GameObject parent = null)
    {
        var made = new GameObject(name);
        made.transform.position = new Vector3(x, y, 0);
        made.transform.parent = parent?.transform;
        if (part != null)
            made.Add(part);
        return made;
    }

    static Vector2[] Square(float half) => new[] { new Vector2(-half, -half), new Vector2(half, -half), new Vector2(half, half), new Vector2(-half, half) };

    public static void Dump()
    {
        GameObject level = Put("Level", 0, 0);
        var moving = new Rigidbody2D { bodyType = RigidbodyType2D.Kinematic };
        // A ring of wall round a room, on a map that is scaled, with a body that is not static.
        var ring = new CompositeCollider2D { Paths = new[] { Square(4), Square(3) }, geometryType = CompositeCollider2D.GeometryType.Polygons, attachedRigidbody = moving };
        Put("Tilemap", 0, 0, ring, level).transform.lossyScale = new Vector3(2, 2, 1);
        Put("Rounded", 20, 0, new BoxCollider2D { size = new Vector2(2, 2), edgeRadius = 0.5f }, level);
        Put("Rail", 40, 0, new EdgeCollider2D { points = new[] { new Vector2(0, -1), new Vector2(0, 1) }, edgeRadius = 0.25f }, level);
        Put("Pill", 60, 0, new CapsuleCollider2D { size = new Vector2(1, 4), offset = new Vector2(0, 1) }, level).transform.Degrees = 90;
        GameObject wedge = Put("Wedge", 80, 0, new PolygonCollider2D { Paths = new[] { new[] { new Vector2(0, -1), new Vector2(1, 0), new Vector2(0, 1) } } }, level);
        wedge.transform.lossyScale = new Vector3(-2, 1, 1);
        Put("Trigger", 100, 0, new CircleCollider2D { radius = 1, isTrigger = true }, level);
        Put("Crate", 120, 0, new CircleCollider2D { radius = 1, attachedRigidbody = moving }, level);
        File.WriteAllText("level.json", new SightlineDump().Scene(level));
    }

    public static void Side()
    {
        GameObject level = Put("Level", 0, 0);
        Func<Collider2D> plank = () => new BoxCollider2D { size = new Vector2(4, 0.5f), usedByEffector = true };
        Put("Shelf", 0, 4, plank(), level).Add(new PlatformEffector2D());
        Put("Slippery", 10, 4, plank(), level).Add(new PlatformEffector2D { useOneWay = false });
        Put("Valve", 20, 4, plank(), level).Add(new PlatformEffector2D { rotationalOffset = 90 });
        GameObject lift = Put("Lift", 30, 4, plank(), level);
        lift.Add(new PlatformEffector2D());
        lift.Add(new SightlineObject { platform = true });
        Put("Rungs", 40, 2, new BoxCollider2D { size = new Vector2(2, 4), isTrigger = true }, level).tag = "Ladder";
        Put("Ladder (1)", 50, 2, new BoxCollider2D { size = new Vector2(2, 4), isTrigger = true }, level);
        // Each has its feet at its position, and a nose.
        foreach (string name in new[] { "Right", "Scaled", "Flipped" })
        {
            GameObject who = Put(name, 0, 0, new PolygonCollider2D { Paths = new[] { new[] { new Vector2(0, 0), new Vector2(name == "Flipped" ? -2 : 2, 4), new Vector2(0, 4) } } }, level);
            who.transform.lossyScale = new Vector3(name == "Scaled" ? -1 : 1, 1, 1);
            who.Add(new SightlineObject { archetype = "knight", team = "knights", sprite = new SpriteRenderer { flipX = name == "Flipped" } });
        }
        File.WriteAllText("level.json", new SightlineDump { SideView = true, UnitsPerMetre = 2 }.Scene(level));
    }

    public static void Samples()
    {
        var tuned = new SightlineExport(File.ReadAllText("export.json"));
        Func<JToken, bool?> sees = s => tuned.Sees((string)s["agent"], (string)s["sensor"], SightlineExport.Vector(s["at"]), (float)s["facing"], SightlineExport.Vector(s["target"]));
        var fog = new CircleCollider2D { isTrigger = true };
        Physics2D.InTheWay.Add(fog);
        Put("Fog", 0, 0, fog);
        Console.WriteLine("mask " + SightlineExport.Mask(new JArray("wall", "water", "layer-9")));
        Console.WriteLine("past a trigger " + tuned.CheckSamples(sees).Count);
        Console.WriteLine("blind " + (tuned.CheckSamples(s => false).Count > 0));
        Console.WriteLine("no code " + (tuned.CheckSamples(s => null).Count > 0));
        fog.isTrigger = false;
        Console.WriteLine("behind a wall " + (tuned.CheckSamples(sees).Count > 0));
    }

    public static void Trace()
    {
        var trace = new SightlineTrace();
        trace.tracked.AddRange(new[] { Put("Guard(Clone)", 0, 0).transform, Put("Guard(Clone)", 5, 0).transform });
        trace.tracked[1].lossyScale = new Vector3(-1, 1, 1);
        Put("Trace", 0, 0, trace);
        foreach (string message in "FixedUpdate FixedUpdate OnDisable OnEnable FixedUpdate OnDisable".Split())
            trace.Call(message);
    }

    // Plays the story that link_test.go describes.
    public static void Castle(string port, string story)
    {
        const float unit = 2;
        var link = new SightlineLink { unitsPerMetre = unit, mode = port == "file" ? SightlineLink.Mode.File : SightlineLink.Mode.Link };
        int.TryParse(port, out link.port);
        Put("Link", 0, 0, link);
        Put("Wall", 3 * unit, 3 * unit, new BoxCollider2D { size = new Vector2(1, 4) * unit });
        var leaf = new BoxCollider2D { size = new Vector2(1, 2) * unit };
        Put("Door", 3 * unit, 0, leaf).Add(new SightlineObject { door = true });
        SightlineObject thief = Put("Thief", 6 * unit, 0, new CircleCollider2D { radius = 0.3f * unit }).Add(new SightlineObject { team = "thieves" });
        SightlineObject gus = Put("Gus", 0, 0, new CircleCollider2D { radius = 0.4f * unit }).Add(new SightlineObject { archetype = "sentry" });
        float range = 4 * unit;
        bool done = false;
        gus.Bind("sensors.eyes.range", value => range = (float)value);
        gus.Bind("speed", value => done = (float)value > 0);
        for (int frame = 0; !done && (story == "tuned" || frame < 90);)
        {
            Time.unscaledTime += 0.001f;
            Thread.Sleep(1);
            link.Call("Update");
            if (frame == 60 && range > 4 * unit)
            {
                Console.WriteLine("the range is " + range);
                Time.timeScale = 1;
            }
            if (Time.timeScale == 0 || !link.IsLinked)
                continue;
            leaf.enabled = frame < 20;
            gus.State["eyes.found"] = !leaf.enabled && (story == "wrong" || range > 6 * unit);
            if (frame == 30)
            {
                Put("Sentry(Clone)", 0, -2 * unit, new CircleCollider2D { radius = 0.4f * unit }).Add(new SightlineObject());
                link.Log(gus, "señor \"gus\" waits");
                link.Draw(gus, SightlineLink.Line(Vector2.zero, Vector2.right), SightlineLink.Circle(Vector2.zero, 1), SightlineLink.Label(Vector2.zero, "here"));
                link.Noise(new Vector2(50, 0), 2, thief);
                link.Mark("ready");
            }
            link.Call("FixedUpdate");
            if (++frame == 60 && story == "tuned")
                Time.timeScale = 0;
        }
        link.Call("OnDisable");
    }

    // Floods a listener that answers and then reads nothing, and says how much was ever queued.
    public static void Flood(string port)
    {
        var connection = new Sightline.Connection(new IPEndPoint(IPAddress.Loopback, int.Parse(port)));
        var client = new Sightline.Client(connection, () => new JObject(), new Sightline.Tuning());
        int links = 0, most = 0;
        client.Linked += () => links++;
        var state = new JObject { ["tier"] = new string('x', 20000) };
        for (int frame = 0; frame < 1000; frame += client.IsLinked ? 1 : 0)
        {
            client.Poll();
            client.Pose("gus", null, 0, 0, 0, state);
            client.EndFrame(frame);
            most = Math.Max(most, connection.Queued);
        }
        Console.WriteLine("poses are dropped " + (links == 1 && most > 100000 && most < 300000));
        while (links < 2)
        {
            client.Poll();
            client.Event(new JObject { ["log"] = state["tier"] });
            client.EndFrame(1000);
            most = Math.Max(most, connection.Queued);
            Thread.Sleep(1);
        }
        Console.WriteLine("it links again " + (most < 5000000));
    }
}
