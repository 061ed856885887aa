using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;

/// <summary>
/// Reads the output of sightline export --engine unity, and checks its samples against the game's own sensing.
/// <code>float range = (float)new SightlineExport(textAsset.text).Data["archetypes"]["guard"]["sensors"]["eyes"]["range"];</code>
/// </summary>
public sealed class SightlineExport
{
    const int Version = 1;

    public JObject Data { get; private set; }

    public SightlineExport(string json)
    {
        Data = JObject.Parse(json);
        if (Data["sightline_export"] == null)
            throw new FormatException("This is not a Sightline export.");
        if ((int)Data["sightline_export"] > Version)
            throw new FormatException("The export is newer than this script.");
        if ((string)Data["engine"] != "unity")
            throw new FormatException("The export is for " + Data["engine"] + "; export it with --engine unity.");
    }

    public static Vector2 Vector(JToken pair) => new Vector2((float)pair[0], (float)pair[1]);

    /// <summary>The mask of the project's layers that have these names, or that a dump would give them.</summary>
    public static int Mask(JToken names) => Enumerable.Range(0, 32)
        .Where(layer => names.Any(name => IsNamed(layer, (string)name)))
        .Aggregate(0, (mask, layer) => mask | 1 << layer);

    static bool IsNamed(int layer, string name) =>
        name == SightlineDump.LayerName(layer) || string.Equals(name, LayerMask.LayerToName(layer), StringComparison.OrdinalIgnoreCase);

    internal static Vector2 Turned(Vector2 v, float degrees)
    {
        float cos = Mathf.Cos(degrees * Mathf.Deg2Rad), sin = Mathf.Sin(degrees * Mathf.Deg2Rad);
        return new Vector2(v.x * cos - v.y * sin, v.x * sin + v.y * cos);
    }

    /// <summary>Where a sensor is and which way it points, for an agent at a place.</summary>
    public static Ray2D Aim(JToken agent, JToken sensor, Vector2 at, float facing)
    {
        float side = (string)agent["turn"] == "mirror" && Mathf.Abs(Mathf.DeltaAngle(0, facing)) > 90 ? -1 : 1;
        Vector2 offset = Vector(sensor["offset"]);
        float direction = (float?)sensor["direction"] ?? 0;
        if ((bool?)sensor["world_space"] != true)
            direction = facing + direction * side;
        return new Ray2D(at + Turned(new Vector2(offset.x, offset.y * side), facing), Turned(Vector2.right, direction));
    }

    /// <summary>How strongly an optical sensor sees a point that nothing hides.</summary>
    public static float Strength(JToken sensor, Ray2D eye, Vector2 point)
    {
        IEnumerable<JToken> zones = sensor["zones"].Any() ? sensor["zones"].ToArray() : new[] { sensor };
        float distance = Vector2.Distance(eye.origin, point), angle = Vector2.Angle(eye.direction, point - eye.origin);
        JToken zone = zones.FirstOrDefault(z => distance <= (float)z["range"] && angle <= (float)z["half_fov"]);
        if (zone == null)
            return 0;
        return ((float?)zone["gain"] ?? 1)
            * Along(sensor["distance_falloff"], distance / zones.Max(z => (float)z["range"]))
            * Along(sensor["angle_falloff"], angle / zones.Max(z => (float)z["half_fov"]));
    }

    static float Along(JToken curve, float x)
    {
        if (!curve.Any())
            return 1;
        Vector2 last = Vector(curve[0]);
        foreach (Vector2 point in curve.Select(Vector))
        {
            if (x <= point.x)
                return Mathf.Lerp(last.y, point.y, Mathf.InverseLerp(last.x, point.x, x));
            last = point;
        }
        return last.y;
    }

    /// <summary>
    /// Reports whether an agent's optical sensor sees a point, by Unity's physics. Triggers hide nothing, and an object
    /// is known by the name of its GameObject. A game may use this as its sight.
    /// </summary>
    public bool Sees(string agentId, string sensorName, Vector2 at, float facing, Vector2 target, float targetHeight = 0)
    {
        JToken agent = Data["agents"][agentId], sensor = agent["sensors"][sensorName];
        Ray2D eye = Aim(agent, sensor, at, facing);
        float strength = Strength(sensor, eye, target);
        return strength > 0 && strength >= (float)sensor["min_visibility"] - 1e-6f &&
            Physics2D.LinecastAll(eye.origin, target, Mask(sensor["obstructed_by"]))
                .All(hit => hit.collider.isTrigger || Overlooks(agentId, sensor, hit.collider.name, targetHeight));
    }

    /// <summary>Puts each sample to the game's own sensing code, and describes each answer that differs.</summary>
    /// <param name="detects">Answers a sample, or returns null for a sensor that the game does not have.</param>
    public List<string> CheckSamples(Func<JToken, bool?> detects)
    {
        var failures = new List<string>();
        int asked = 0;
        foreach (JToken sample in Data["samples"])
        {
            bool? answer = detects(sample);
            asked += answer == null ? 0 : 1;
            if (answer != null && answer != (bool)sample["detected"])
                failures.Add("The game " + (answer.Value ? "detects " : "does not detect ") + sample.ToString(Newtonsoft.Json.Formatting.None));
        }
        if (asked == 0)
            failures.Add("No sample was checked.");
        return failures;
    }

    /// <summary>Checks the samples of optical sensors with <see cref="Sees"/>. That tests the level and its layers, and none of the game's code.</summary>
    [Obsolete("Give CheckSamples the game's own sensing code.")]
    public List<string> CheckSamples() => CheckSamples(sample =>
    {
        string agent = (string)sample["agent"], sensor = (string)sample["sensor"];
        if ((string)Data["agents"][agent]["sensors"][sensor]["type"] != "optical")
            return null;
        return Sees(agent, sensor, Vector(sample["at"]), (float)sample["facing"], Vector(sample["target"]), (float)sample["target_height"]);
    });

    // An agent sees past itself, what it ignores, and cover that is lower than its target.
    bool Overlooks(string agentId, JToken sensor, string name, float targetHeight)
    {
        string id = Sightline.Ids.Plain(name);
        return id == agentId || sensor["ignore"].Any(ignored => (string)ignored == id) ||
            Data["colliders"].Any(c => (string)c["object"] == id && (float)c["height"] > 0 && (float)c["height"] < targetHeight);
    }
}
