using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Sightline
{
    /// <summary>Each character's settings: an export's, or a linked Sightline's with the changes that it has sent.</summary>
    public sealed class Tuning
    {
        readonly Dictionary<string, JObject> byId = new Dictionary<string, JObject>();
        JObject export = new JObject();

        /// <summary>Is told the id of a character whose settings have changed, or null for all.</summary>
        public event Action<string> Changed;

        public void Load(JObject exported)
        {
            export = exported;
            byId.Clear();
            Changed?.Invoke(null);
        }

        /// <summary>Returns a character's settings, which start as its archetype's if the export lacks its id.</summary>
        public JObject Of(string id, string archetype)
        {
            if (!byId.ContainsKey(id))
                byId[id] = (JObject)(Find("agents", id) ?? Find("characters", id) ?? Archetype(archetype) ?? new JObject()).DeepClone();
            return byId[id];
        }

        public JObject Archetype(string name) => name == null ? null : Find("archetypes", name);

        /// <summary>Returns a setting by its path, such as sensors.eyes.zones.0.range, or null.</summary>
        public static JToken At(JToken settings, string path)
        {
            foreach (string step in path.Split('.'))
            {
                if (settings is JArray list)
                    settings = int.TryParse(step, out int index) ? list.ElementAtOrDefault(index) : null;
                else
                    settings = (settings as JObject)?[step];
            }
            return settings == null || settings.Type == JTokenType.Null ? null : settings;
        }

        /// <summary>Applies changes whose keys are an id, a dot and a path.</summary>
        public void Apply(JObject changes, Func<string, string> archetypeOf)
        {
            var changed = new HashSet<string>();
            foreach (JProperty change in changes.Properties().Where(p => p.Name.Contains(".")))
            {
                string[] steps = change.Name.Split('.');
                JObject group = Of(steps[0], archetypeOf(steps[0]));
                foreach (string step in steps.Skip(1).Take(steps.Length - 2))
                {
                    if (!(group[step] is JObject))
                        group[step] = new JObject();
                    group = (JObject)group[step];
                }
                group[steps.Last()] = change.Value;
                changed.Add(steps[0]);
            }
            foreach (string id in changed)
                Changed?.Invoke(id);
        }

        JObject Find(string section, string name) => (export[section] as JObject)?[name] as JObject;
    }
}
