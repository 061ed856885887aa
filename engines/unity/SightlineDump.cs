// Writes the static 2D colliders under an object as a Sightline scene. It needs
// the package com.unity.nuget.newtonsoft-json.
//
//     File.WriteAllText("level.json", new SightlineDump().Scene(levelRoot));
//
// A collider's layer is its GameObject's, in lower case; Default becomes wall.
// Give a TilemapCollider2D a CompositeCollider2D to have it included.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json.Linq;
using UnityEngine;

public sealed class SightlineDump
{
    public float UnitsPerMetre = 1;

    List<string> layers;
    HashSet<string> ids;
    JArray objects;

    public string Scene(GameObject level)
    {
        layers = new List<string> { "wall", "glass", "character" };
        ids = new HashSet<string>();
        objects = new JArray();
        foreach (Collider2D collider in level.GetComponentsInChildren<Collider2D>())
        {
            bool moves = collider.attachedRigidbody != null && collider.attachedRigidbody.bodyType != RigidbodyType2D.Static;
            bool merged = collider.composite != null && !(collider is CompositeCollider2D);
            if (collider.enabled && !collider.isTrigger && !moves && !merged)
                Add(collider);
        }
        return new JObject { ["sightline"] = 1, ["name"] = level.name, ["layers"] = new JArray(layers), ["objects"] = objects }.ToString();
    }

    void Add(Collider2D collider)
    {
        Vector3 scale = collider.transform.lossyScale;
        float wide = Mathf.Abs(scale.x), tall = Mathf.Abs(scale.y);
        var box = collider as BoxCollider2D;
        var circle = collider as CircleCollider2D;
        var capsule = collider as CapsuleCollider2D;
        var polygon = collider as PolygonCollider2D;
        var edge = collider as EdgeCollider2D;
        var composite = collider as CompositeCollider2D;
        if (box != null)
            AddPlaced(collider, 0, "box", new JArray(Metres(box.size.x * wide), Metres(box.size.y * tall)));
        else if (circle != null)
            AddPlaced(collider, 0, "circle", Metres(circle.radius * Mathf.Max(wide, tall)));
        else if (capsule != null)
        {
            bool upright = capsule.direction == CapsuleDirection2D.Vertical;
            float across = upright ? capsule.size.x * wide : capsule.size.y * tall, along = upright ? capsule.size.y * tall : capsule.size.x * wide;
            AddPlaced(collider, upright ? 90 : 0, "capsule", new JObject { ["radius"] = Metres(across / 2), ["length"] = Metres(Mathf.Max(along - across, 0)) });
        }
        else if (edge != null)
            AddPoints(collider, "polyline", edge.points);
        else if (polygon != null)
        {
            for (int i = 0; i < polygon.pathCount; i++)
                AddLoop(collider, polygon.GetPath(i), polygon.pathCount == 1);
        }
        else if (composite != null)
        {
            for (int i = 0; i < composite.pathCount; i++)
            {
                var path = new Vector2[composite.GetPathPointCount(i)];
                composite.GetPath(i, path);
                AddLoop(collider, path, composite.geometryType == CompositeCollider2D.GeometryType.Polygons);
            }
        }
        else
            Debug.LogWarning("Sightline leaves out the " + collider.GetType().Name + " of " + collider.name);
    }

    // A path that may be a hole is written as an outline, so that a room is not filled in.
    void AddLoop(Collider2D collider, Vector2[] path, bool solid) =>
        AddPoints(collider, solid ? "polygon" : "polyline", solid ? path : path.Concat(path.Take(1)));

    void AddPoints(Collider2D collider, string kind, IEnumerable<Vector2> points) =>
        AddObject(collider, new JObject { ["shape"] = new JObject { [kind] = new JArray(points.Select(p => Point(collider, p))) } });

    void AddPlaced(Collider2D collider, float turn, string kind, JToken size)
    {
        Vector3 right = collider.transform.right;
        double facing = Math.Round(Mathf.Atan2(right.y, right.x) * Mathf.Rad2Deg + turn, 3);
        AddObject(collider, new JObject { ["at"] = Point(collider, Vector2.zero), ["facing"] = facing, ["shape"] = new JObject { [kind] = size } });
    }

    void AddObject(Collider2D collider, JObject entry)
    {
        string wanted = Regex.Replace(collider.name, @"[^\w-]+", "-"), id = wanted;
        for (int n = 2; !ids.Add(id); n++)
            id = wanted + "-" + n;
        string layer = LayerMask.LayerToName(collider.gameObject.layer).ToLowerInvariant();
        if (layer == "" || layer == "default")
            layer = "wall";
        if (!layers.Contains(layer))
            layers.Add(layer);
        entry.AddFirst(new JProperty("id", id));
        entry["layer"] = layer;
        objects.Add(entry);
    }

    double Metres(float units) => Math.Round(units / UnitsPerMetre, 4);

    JArray Point(Collider2D collider, Vector2 local)
    {
        Vector3 at = collider.transform.TransformPoint(local + collider.offset);
        return new JArray(Metres(at.x), Metres(at.y));
    }
}
