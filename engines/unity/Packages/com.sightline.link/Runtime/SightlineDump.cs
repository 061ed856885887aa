using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using Sightline;
using UnityEngine;
using UnityEngine.SceneManagement;

/// <summary>
/// Writes a level as a Sightline scene: its 2D colliders, and each SightlineObject.
/// <code>File.WriteAllText("level.json", new SightlineDump().Scene(levelRoot));</code>
/// </summary>
public sealed class SightlineDump
{
    public float UnitsPerMetre = 1;
    /// <summary>The game is seen from the side. Gravity is then Physics2D's, and platform effectors and ladders count.</summary>
    public bool SideView;

    internal Ids Ids;

    List<string> layers;
    JObject archetypes;

    public string Scene(GameObject level) => Scene(level.name, new[] { level }).ToString();

    internal JObject LoadedScenes()
    {
        IEnumerable<GameObject> roots = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt)
            .Where(scene => scene.isLoaded).SelectMany(scene => scene.GetRootGameObjects());
        // Objects that outlive their scene are in none of those.
        return Scene(SceneManager.GetActiveScene().name, roots.Union(SightlineObject.Active.Select(who => who.transform.root.gameObject)));
    }

    /// <summary>A layer's name in Sightline: Unity's in lower case, with Default as wall.</summary>
    public static string LayerName(int layer)
    {
        string name = LayerMask.LayerToName(layer).ToLowerInvariant();
        return name == "default" ? "wall" : name == "" ? "layer-" + layer : name;
    }

    JObject Scene(string name, IEnumerable<GameObject> roots)
    {
        Ids ids = Ids ?? new Ids();
        layers = new List<string> { "wall", "glass", "character" };
        archetypes = new JObject();
        var objects = new JArray();
        foreach (GameObject root in roots.Where(root => root.activeInHierarchy))
        {
            foreach (SightlineObject who in root.GetComponentsInChildren<SightlineObject>())
                objects.Add(Named(ids.Of(who.gameObject.GetInstanceID(), who.id != "" ? who.id : who.name), Followed(who)));
            foreach (IGrouping<GameObject, Collider2D> wall in root.GetComponentsInChildren<Collider2D>().Where(IsWall).GroupBy(c => c.gameObject))
            {
                JObject body = Body(wall, wall.Key.transform.position, 0);
                if (SideView && IsLadder(wall.Key) && body.Remove("layer"))
                    body["ladder"] = true;
                if (body.Count > 0)
                    objects.Add(Named(ids.Of(wall.Key.GetInstanceID(), wall.Key.name), Placed(body, wall.Key.transform, 0)));
            }
        }
        var scene = new JObject { ["sightline"] = 1, ["name"] = name, ["layers"] = new JArray(layers), ["archetypes"] = archetypes, ["objects"] = objects };
        if (SideView)
            scene["view"] = "side";
        if (SideView && Physics2D.gravity.y < 0)
            scene["gravity"] = Math.Round(-Physics2D.gravity.y / UnitsPerMetre, 4);
        return scene;
    }

    static bool IsLadder(GameObject thing) => new[] { thing.tag, LayerName(thing.layer), Ids.Plain(thing.name).TrimEnd("0123456789-".ToCharArray()) }
        .Any(word => word.ToLowerInvariant().TrimEnd('s') == "ladder");

    // An effector holds from its own up, and Sightline's platforms only from above.
    bool IsOneWay(Collider2D collider)
    {
        PlatformEffector2D effector = collider.GetComponent<PlatformEffector2D>();
        if (!collider.usedByEffector || effector == null || !effector.enabled || !effector.useOneWay)
            return false;
        if (SideView && Mathf.Abs(Mathf.DeltaAngle(SightlineObject.FacingOf(effector.transform, 90 + effector.rotationalOffset), 90)) < 45)
            return true;
        Debug.LogWarning("Sightline takes " + collider.name + " for a plain wall, as " + (SideView ? "its effector does not face up." : "the side view is off."));
        return false;
    }

    static bool IsMerged(Collider2D collider) => collider.composite != null && !(collider is CompositeCollider2D);

    // A composite brings a dynamic body with it, which is often left so, or made kinematic, on a tile map that never moves.
    bool IsWall(Collider2D collider)
    {
        if (!collider.enabled || collider.isTrigger && !(SideView && IsLadder(collider.gameObject)) || IsMerged(collider) || collider.GetComponentInParent<SightlineObject>() != null)
            return false;
        if (collider is CompositeCollider2D || collider.attachedRigidbody == null || collider.attachedRigidbody.bodyType == RigidbodyType2D.Static)
            return true;
        Debug.LogWarning("Sightline leaves out " + collider.name + ", which moves. Give it a SightlineObject to have it followed.");
        return false;
    }

    // The first character of an archetype defines it, unless Sightline has one of that name to start from.
    JObject Followed(SightlineObject who)
    {
        IEnumerable<Collider2D> colliders = who.GetComponentsInChildren<Collider2D>(who.door)
            .Where(c => !IsMerged(c) && (who.door || c.enabled && !c.isTrigger));
        JObject body = Body(colliders, who.transform.position, who.Facing, SideView && who.IsCharacter && Mathf.Abs(who.Facing) > 90);
        if (who.door)
        {
            body["door"] = new JObject { ["open"] = who.IsOpen };
            return Placed(body, who.transform, who.Facing);
        }
        if (who.platform)
        {
            body["body"] = "kinematic";
            return Placed(body, who.transform, who.Facing);
        }
        if ((string)body["layer"] == "wall")
            body["layer"] = "character";
        if (SideView && body.Count > 0)
            body["turn"] = "mirror";
        if (who.team != "")
            body["team"] = who.team;
        if (archetypes[who.Archetype] == null && !new[] { "guard", "enemy", "player", "npc" }.Contains(who.Archetype))
            archetypes[who.Archetype] = body.DeepClone();
        body["shape"] = body["shape"] ?? "none";
        body["colliders"] = body["colliders"] ?? new JArray();
        body["archetype"] = who.Archetype;
        return Placed(body, who.transform, who.Facing);
    }

    // Returns the layer and the shapes of some colliders, as seen from a place.
    JObject Body(IEnumerable<Collider2D> colliders, Vector2 origin, float facing, bool mirrored = false)
    {
        var frame = new SightlineShapes(origin, facing, UnitsPerMetre, mirrored);
        var parts = new List<JObject>();
        foreach (Collider2D collider in colliders)
        {
            bool oneWay = IsOneWay(collider);
            foreach (JObject part in frame.Of(collider))
            {
                if (oneWay)
                    part["one_way"] = true;
                parts.Add(part);
            }
        }
        if (parts.Count == 0)
            return new JObject();
        string layer = LayerName(colliders.First().gameObject.layer);
        if (!layers.Contains(layer))
            layers.Add(layer);
        if (parts.Count == 1 && parts[0].Count == 1)
            return new JObject { ["layer"] = layer, ["shape"] = parts[0]["shape"] };
        return new JObject { ["layer"] = layer, ["colliders"] = new JArray(parts) };
    }

    JObject Placed(JObject body, Transform where, float facing)
    {
        body["at"] = Client.Point(where.position.x / UnitsPerMetre, where.position.y / UnitsPerMetre);
        body["facing"] = Math.Round(facing, 3);
        return body;
    }

    static JObject Named(string id, JObject body)
    {
        body.AddFirst(new JProperty("id", id));
        return body;
    }
}
