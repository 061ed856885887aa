// Reads the output of `sightline export --engine unity`, and checks its samples
// against Unity's own 2D physics. It needs the package com.unity.nuget.newtonsoft-json.
//
//     var tuned = new SightlineExport(textAsset.text);
//     float range = (float)tuned.Data["archetypes"]["guard"]["sensors"]["eyes"]["range"];

using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;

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

    /// <summary>The mask of the project's layers that have these names, in any letter case.</summary>
    public static int Mask(JToken names) => Enumerable.Range(0, 32)
        .Where(layer => names.Any(name => string.Equals((string)name, LayerMask.LayerToName(layer), StringComparison.OrdinalIgnoreCase)))
        .Aggregate(0, (mask, layer) => mask | 1 << layer);

    static Vector2 Turned(Vector2 v, float degrees)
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
    /// Repeats the samples of optical sensors in the loaded level, and describes each that differs.
    /// An object is known by the name of its GameObject.
    /// </summary>
    public List<string> CheckSamples()
    {
        var failures = new List<string>();
        foreach (JToken sample in Data["samples"])
        {
            JToken agent = Data["agents"][(string)sample["agent"]], sensor = agent["sensors"][(string)sample["sensor"]];
            if ((string)sensor["type"] != "optical")
                continue;
            Ray2D eye = Aim(agent, sensor, Vector(sample["at"]), (float)sample["facing"]);
            Vector2 target = Vector(sample["target"]);
            float strength = Strength(sensor, eye, target);
            bool clear = Physics2D.LinecastAll(eye.origin, target, Mask(sensor["obstructed_by"])).All(hit => Overlooks(sample, sensor, hit.collider.name));
            bool seen = clear && strength > 0 && strength >= (float)sensor["min_visibility"] - 1e-6f;
            if (seen != (bool)sample["detected"] || seen && Mathf.Abs(strength - (float)sample["strength"]) > 0.01f)
                failures.Add("Unity finds " + (seen ? strength : 0) + " for " + sample.ToString(Newtonsoft.Json.Formatting.None));
        }
        return failures;
    }

    // An agent sees past itself, what it ignores, and cover that is lower than its target.
    bool Overlooks(JToken sample, JToken sensor, string id) =>
        id == (string)sample["agent"] || sensor["ignore"].Any(ignored => (string)ignored == id) ||
        Data["colliders"].Any(c => (string)c["object"] == id && (float)c["height"] > 0 && (float)c["height"] < (float)sample["target_height"]);
}
