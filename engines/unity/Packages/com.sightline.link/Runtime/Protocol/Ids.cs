using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Sightline
{
    /// <summary>Gives each object of a game an id of its own, so that two Guard(Clone) are Guard and Guard-2.</summary>
    public sealed class Ids
    {
        readonly Dictionary<int, string> byInstance = new Dictionary<int, string>();
        readonly Dictionary<string, int> uses = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase);

        /// <summary>Returns a name in a form that a scene accepts.</summary>
        public static string Plain(string name)
        {
            string plain = Regex.Replace(name.Replace("(Clone)", ""), @"[^\w-]+", "-").Trim('-');
            return plain == "" ? "object" : plain.Substring(0, Math.Min(plain.Length, 48));
        }

        public string Of(int instance, string name)
        {
            if (byInstance.TryGetValue(instance, out string id))
                return id;
            string wanted = Plain(name);
            for (id = wanted; uses.ContainsKey(id); id = wanted + "-" + uses[wanted])
                uses[wanted]++;
            uses[id] = 1;
            byInstance[instance] = id;
            return id;
        }
    }
}
