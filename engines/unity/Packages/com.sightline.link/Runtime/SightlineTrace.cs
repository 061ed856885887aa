using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Sightline;
using UnityEngine;

/// <summary>
/// Logs some transforms as CSV for sightline import, in metres and degrees with Y up. An id is a GameObject's name, with
/// a number if another has it. A file that is already there is kept, and the trace takes a numbered name.
/// </summary>
public sealed class SightlineTrace : MonoBehaviour
{
    public string fileName = "trace.csv"; // under Application.persistentDataPath
    public float unitsPerMetre = 1;
    public List<Transform> tracked = new List<Transform>();
    public List<string> outputs = new List<string>(); // more columns, each named SENSOR.OUTPUT

    readonly Dictionary<Transform, Dictionary<string, IConvertible>> states = new Dictionary<Transform, Dictionary<string, IConvertible>>();
    readonly Ids ids = new Ids();
    StreamWriter file;
    string path; // chosen when it is first enabled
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

    // Enabled again, it goes on with the same file, columns and clock.
    void OnEnable()
    {
        bool resumes = path != null;
        path = path ?? LogFile.Unused(Path.Combine(Application.persistentDataPath, fileName));
        file = new StreamWriter(path, append: true);
        if (resumes)
            return;
        columns = new[] { "stance", "noise", "tier" }.Concat(outputs).ToArray();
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
            string id = ids.Of(who.gameObject.GetInstanceID(), who.name);
            Vector3 at = who.position;
            var row = new List<IConvertible> { Math.Round(time, 5), id, at.x / unitsPerMetre, at.y / unitsPerMetre, SightlineObject.FacingOf(who) };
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
