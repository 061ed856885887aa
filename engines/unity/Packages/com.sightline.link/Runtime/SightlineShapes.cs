using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;

/// <summary>Turns 2D colliders into the colliders of a scene's object, which stands at an origin with a facing.</summary>
sealed class SightlineShapes
{
    readonly Vector2 origin;
    readonly float facing;
    readonly float unitsPerMetre;
    readonly float up; // -1 for an object that is mirrored

    public SightlineShapes(Vector2 origin, float facing, float unitsPerMetre, bool mirrored)
    {
        up = mirrored ? -1 : 1;
        this.origin = origin;
        this.facing = facing;
        this.unitsPerMetre = unitsPerMetre;
    }

    public IEnumerable<JObject> Of(Collider2D collider)
    {
        Vector3 scale = collider.transform.lossyScale;
        float wide = Mathf.Abs(scale.x), tall = Mathf.Abs(scale.y);
        Func<Vector2, Vector2> inWorld = local => collider.transform.TransformPoint(local + collider.offset);
        Vector2 centre = inWorld(Vector2.zero);
        float turn = SightlineObject.FacingOf(collider.transform);
        if (collider is BoxCollider2D box)
        {
            float x = box.size.x / 2, y = box.size.y / 2;
            Vector2[] rim = new[] { new Vector2(-x, -y), new Vector2(x, -y), new Vector2(x, y), new Vector2(-x, y), new Vector2(-x, -y) };
            JObject core = Placed(centre, turn, "box", new JArray(Metres(box.size.x * wide), Metres(box.size.y * tall)));
            return new[] { core }.Concat(box.edgeRadius > 0 ? Line(rim.Select(inWorld), box.edgeRadius) : new JObject[0]);
        }
        if (collider is CircleCollider2D circle)
            return new[] { Placed(centre, facing, "circle", Metres(circle.radius * Mathf.Max(wide, tall))) };
        if (collider is CapsuleCollider2D capsule)
        {
            bool upright = capsule.direction == CapsuleDirection2D.Vertical;
            float across = upright ? capsule.size.x * wide : capsule.size.y * tall;
            float along = upright ? capsule.size.y * tall : capsule.size.x * wide;
            return new[] { Capsule(centre, upright ? turn + 90 : turn, across / 2, Mathf.Max(along - across, 0)) };
        }
        if (collider is EdgeCollider2D edge)
            return Line(edge.points.Select(inWorld), edge.edgeRadius);
        if (collider is PolygonCollider2D polygon)
            return Solid(Enumerable.Range(0, polygon.pathCount).Select(i => polygon.GetPath(i).Select(inWorld).ToArray()).ToList());
        if (collider is CompositeCollider2D composite)
            return Composite(composite);
        Debug.LogWarning("Sightline leaves out the " + collider.GetType().Name + " of " + collider.name + ". A tile map needs a CompositeCollider2D.");
        return new JObject[0];
    }

    // A composite's paths are already scaled, so they are only turned and moved.
    IEnumerable<JObject> Composite(CompositeCollider2D composite)
    {
        var paths = new List<Vector2[]>();
        for (int i = 0; i < composite.pathCount; i++)
        {
            var path = new Vector2[composite.GetPathPointCount(i)];
            composite.GetPath(i, path);
            paths.Add(path.Select(p => (Vector2)(composite.transform.position + composite.transform.TransformDirection(p + composite.offset))).ToArray());
        }
        IEnumerable<JObject> outlines = paths.SelectMany(path => Line(path.Concat(path.Take(1)), composite.edgeRadius));
        return composite.geometryType == CompositeCollider2D.GeometryType.Polygons ? Solid(paths) : outlines;
    }

    // A scene's polygon has no holes. A path that holds another, or lies in one, is written as an outline, so that a room is not filled in.
    IEnumerable<JObject> Solid(List<Vector2[]> paths)
    {
        paths = paths.Where(path => path.Length > 2).ToList();
        return paths.Select(path => paths.Any(other => other != path && (Holds(other, path) || Holds(path, other)))
            ? Points("polyline", path.Concat(path.Take(1)))
            : Points("polygon", path));
    }

    // The middle of a side is tested, since paths may share a corner.
    static bool Holds(Vector2[] outer, Vector2[] inner)
    {
        Vector2 point = (inner[0] + inner[1]) * 0.5f;
        bool inside = false;
        for (int i = 0; i < outer.Length; i++)
        {
            Vector2 a = outer[i], b = outer[(i + 1) % outer.Length];
            if (a.y > point.y != b.y > point.y && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
                inside = !inside;
        }
        return inside;
    }

    // An edge radius is in world units, and makes each side a capsule.
    IEnumerable<JObject> Line(IEnumerable<Vector2> points, float radius)
    {
        if (radius <= 0)
            return new[] { Points("polyline", points) };
        return points.Zip(points.Skip(1), (a, b) =>
            Capsule((a + b) * 0.5f, Mathf.Atan2(b.y - a.y, b.x - a.x) * Mathf.Rad2Deg, radius, Vector2.Distance(a, b)));
    }

    JObject Capsule(Vector2 centre, float turn, float radius, float length) =>
        Placed(centre, turn, "capsule", new JObject { ["radius"] = Metres(radius), ["length"] = Metres(length) });

    JObject Points(string kind, IEnumerable<Vector2> points) => new JObject { ["shape"] = new JObject { [kind] = new JArray(points.Select(Local)) } };

    JObject Placed(Vector2 centre, float turn, string kind, JToken size)
    {
        var collider = new JObject { ["shape"] = new JObject { [kind] = size } };
        if (Metres(Vector2.Distance(centre, origin)) != 0)
            collider["at"] = Local(centre);
        if (Math.Round(turn - facing, 3) != 0)
            collider["facing"] = Math.Round(up * (turn - facing), 3);
        return collider;
    }

    JArray Local(Vector2 point)
    {
        Vector2 local = SightlineExport.Turned(point - origin, -facing);
        return new JArray(Metres(local.x), Metres(up * local.y));
    }

    double Metres(float units) => Math.Round(units / unitsPerMetre, 4);
}
