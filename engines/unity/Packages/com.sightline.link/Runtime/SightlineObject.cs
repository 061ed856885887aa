using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using Sightline;
using UnityEngine;

/// <summary>A character, a door or a moving platform that the link follows.</summary>
public sealed class SightlineObject : MonoBehaviour
{
    public enum Stance { Walk, Crouch, Run }

    [Tooltip("Empty, it is the GameObject's name.")]
    public string id = "";
    [Tooltip("Empty, it is the GameObject's name in lower case, without a number.")]
    public string archetype = "";
    [Tooltip("Characters on two different teams are enemies.")]
    public string team = "";
    public Stance stance;
    [Tooltip("A door is open while its colliders are off, or are triggers.")]
    public bool door;
    [Tooltip("It is a part of the level that moves, such as a lift.")]
    public bool platform;
    [Tooltip("A sprite whose flipX turns the character round.")]
    public SpriteRenderer sprite;
    [Tooltip("The way that the sprite faces when it is not turned, in degrees: 90 for one that is drawn facing up.")]
    public float forward;

    internal static readonly List<SightlineObject> Active = new List<SightlineObject>();

    readonly Dictionary<string, Action<JToken>> bindings = new Dictionary<string, Action<JToken>>();
    JObject settings = new JObject();

    /// <summary>The game's own tier and outputs, as in State["tier"] = "alert" and State["eyes.found"] = true.</summary>
    public JObject State { get; } = new JObject();

    internal bool Announced { get; set; }
    internal string Archetype => Ids.Plain(archetype != "" ? archetype : Ids.Plain(name).TrimEnd("0123456789-".ToCharArray()).ToLowerInvariant());
    internal bool IsOpen => !GetComponentsInChildren<Collider2D>().Any(c => c.enabled && !c.isTrigger);
    internal bool IsCharacter => !door && !platform;
    internal float Facing => FacingOf(transform, sprite != null && sprite.flipX ? 180 - forward : forward);

    /// <summary>Keeps a value equal to a setting, as in Bind("sensors.eyes.range", range => viewDistance = (float)range).</summary>
    public void Bind(string setting, Action<JToken> take)
    {
        bindings[setting] = take;
        Tune(settings);
    }

    /// <summary>The direction of a transform's X axis, or of one turned from it. A negative scale flips it.</summary>
    public static float FacingOf(Transform who, float degrees = 0)
    {
        Vector3 ahead = who.TransformVector(new Vector3(Mathf.Cos(degrees * Mathf.Deg2Rad), Mathf.Sin(degrees * Mathf.Deg2Rad), 0));
        return Mathf.Atan2(ahead.y, ahead.x) * Mathf.Rad2Deg;
    }

    internal void Tune(JObject tuned)
    {
        settings = tuned;
        foreach (KeyValuePair<string, Action<JToken>> binding in bindings.ToArray())
        {
            JToken value = Tuning.At(settings, binding.Key);
            if (value != null)
                binding.Value(value);
        }
    }

    void OnEnable() => Active.Add(this);

    // By now a game has had time to name what it has instantiated.
    void Start()
    {
        if (SightlineLink.Current != null)
            Tune(SightlineLink.Current.SettingsOf(this));
    }

    void OnDisable()
    {
        Active.Remove(this);
        if (SightlineLink.Current != null)
            SightlineLink.Current.Leave(this);
    }
}
