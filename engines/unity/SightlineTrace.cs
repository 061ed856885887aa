// Logs some transforms for `sightline import`. The trace is in metres and degrees
// with Y up, so importing it needs no flags. An id is a GameObject's name, and its
// facing is that of transform.right.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;

public sealed class SightlineTrace : MonoBehaviour
{
    public string fileName = "trace.csv"; // under Application.persistentDataPath
    public float unitsPerMetre = 1;
    public List<Transform> tracked = new List<Transform>();
    public List<string> outputs = new List<string>(); // more columns, each named SENSOR.OUTPUT

    readonly Dictionary<Transform, Dictionary<string, IConvertible>> states = new Dictionary<Transform, Dictionary<string, IConvertible>>();
    StreamWriter file;
    string[] columns;
    double time;

    /// <summary>Sets stance, tier or one of the outputs, from now on.</summary>
    public void Set(Transform who, string column, IConvertible value) => StateOf(who)[column] = value;

    /// <summary>Logs one noise that carries some units.</summary>
    public void Noise(Transform who, float radius) => Set(who, "noise", radius / unitsPerMetre);

    Dictionary<string, IConvertible> StateOf(Transform who)
    {
        if (!states.ContainsKey(who))
            states[who] = new Dictionary<string, IConvertible>();
        return states[who];
    }

    void OnEnable()
    {
        time = 0;
        columns = new[] { "stance", "noise", "tier" }.Concat(outputs).ToArray();
        file = new StreamWriter(Path.Combine(Application.persistentDataPath, fileName));
        file.WriteLine("time,id,x,y,facing," + string.Join(",", columns.Select(column => Cell(column))));
    }

    void OnDisable()
    {
        if (file != null)
            file.Dispose();
        file = null;
    }

    void FixedUpdate()
    {
        foreach (Transform who in tracked.Where(t => file != null && t != null && t.gameObject.activeInHierarchy))
        {
            Dictionary<string, IConvertible> state = StateOf(who);
            float facing = Mathf.Atan2(who.right.y, who.right.x) * Mathf.Rad2Deg;
            var row = new List<IConvertible> { Math.Round(time, 5), who.name, who.position.x / unitsPerMetre, who.position.y / unitsPerMetre, facing };
            row.AddRange(columns.Select(column => state.ContainsKey(column) ? state[column] : null));
            file.WriteLine(string.Join(",", row.Select(Cell)));
            state.Remove("noise");
        }
        time += Time.fixedDeltaTime;
    }

    static string Cell(IConvertible value)
    {
        string text = value == null ? "" : value.ToString(CultureInfo.InvariantCulture);
        if (value is bool)
            return text.ToLowerInvariant();
        return text.IndexOfAny(new[] { ',', '"', '\n' }) < 0 ? text : "\"" + text.Replace("\"", "\"\"") + "\"";
    }
}
