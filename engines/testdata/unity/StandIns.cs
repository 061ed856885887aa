// Just enough of Unity's API to compile the package and drive it. Transforms turn only about Z, and are scaled only at their own level.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 zero => new Vector2(0, 0);
        public static Vector2 right => new Vector2(1, 0);
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, float k) => new Vector2(a.x * k, a.y * k);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
        public static float Distance(Vector2 a, Vector2 b) => (float)Math.Sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
        public static float Angle(Vector2 a, Vector2 b) => Math.Abs(Mathf.Atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y)) * Mathf.Rad2Deg;
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    }

    public struct Ray2D
    {
        public Vector2 origin, direction;
        public Ray2D(Vector2 origin, Vector2 direction) { this.origin = origin; this.direction = direction; }
    }

    public static class Mathf
    {
        public const float Deg2Rad = (float)(Math.PI / 180), Rad2Deg = (float)(180 / Math.PI);
        public static float Abs(float x) => Math.Abs(x);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Cos(float x) => (float)Math.Cos(x);
        public static float Sin(float x) => (float)Math.Sin(x);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static float Lerp(float a, float b, float t) => a + (b - a) * t;
        public static float InverseLerp(float a, float b, float x) => a == b ? 0 : Math.Min(Math.Max((x - a) / (b - a), 0), 1);
        public static float DeltaAngle(float a, float b) => (float)Math.IEEERemainder(b - a, 360);
        public static bool Approximately(float a, float b) => Math.Abs(a - b) < 1e-6;
    }

    public class Object
    {
        static int count;
        readonly int instance = ++count;
        public virtual string name { get; set; }
        public int GetInstanceID() => instance;
    }

    public class GameObject : Object
    {
        public static readonly List<GameObject> All = new List<GameObject>();
        public readonly List<Component> Components = new List<Component>();
        public readonly Transform transform;
        public int layer;
        public string tag = "Untagged";
        public bool activeInHierarchy = true;

        public GameObject(string name)
        {
            this.name = name;
            transform = Add(new Transform());
            All.Add(this);
        }

        public T Add<T>(T component) where T : Component
        {
            component.gameObject = this;
            Components.Add(component);
            component.Call("Awake");
            component.Call("OnEnable");
            component.Call("Start");
            return component;
        }

        public T[] GetComponentsInChildren<T>(bool inactive = false) => !activeInHierarchy && !inactive ? new T[0] :
            Components.OfType<T>().Concat(All.Where(o => o.transform.parent == transform).SelectMany(o => o.GetComponentsInChildren<T>(inactive))).ToArray();
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;
        public T[] GetComponentsInChildren<T>(bool inactive = false) => gameObject.GetComponentsInChildren<T>(inactive);
        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();
        public T GetComponentInParent<T>() where T : class => gameObject.Components.OfType<T>().FirstOrDefault() ?? transform.parent?.GetComponentInParent<T>();
        public void Call(string message) => GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(this, null);
    }

    public class Transform : Component
    {
        public Transform parent;
        public Vector3 position, lossyScale = new Vector3(1, 1, 1);
        public float Degrees;
        public Transform root => parent?.root ?? this;
        public Vector3 TransformPoint(Vector3 v) => position + TransformVector(v);
        public Vector3 TransformVector(Vector3 v) => TransformDirection(new Vector3(v.x * lossyScale.x, v.y * lossyScale.y, 0));
        public Vector3 TransformDirection(Vector3 v)
        {
            float cos = Mathf.Cos(Degrees * Mathf.Deg2Rad), sin = Mathf.Sin(Degrees * Mathf.Deg2Rad);
            return new Vector3(v.x * cos - v.y * sin, v.x * sin + v.y * cos, 0);
        }
    }

    public class MonoBehaviour : Component { }
    public class TextAsset : Object { public string text; }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }

    public enum RigidbodyType2D { Dynamic, Kinematic, Static }
    public enum CapsuleDirection2D { Vertical, Horizontal }
    public class Rigidbody2D : Component { public RigidbodyType2D bodyType; }
    public class Collider2D : Component
    {
        public bool enabled = true, isTrigger, usedByEffector;
        public Vector2 offset;
        public Rigidbody2D attachedRigidbody;
        public CompositeCollider2D composite;
    }
    public class PlatformEffector2D : Component { public bool enabled = true, useOneWay = true; public float rotationalOffset; }
    public class SpriteRenderer : Component { public bool flipX; }
    public class BoxCollider2D : Collider2D { public Vector2 size; public float edgeRadius; }
    public class CircleCollider2D : Collider2D { public float radius; }
    public class CapsuleCollider2D : Collider2D { public Vector2 size; public CapsuleDirection2D direction; }
    public class EdgeCollider2D : Collider2D { public Vector2[] points; public float edgeRadius; }
    public class PolygonCollider2D : Collider2D
    {
        public Vector2[][] Paths;
        public int pathCount => Paths.Length;
        public Vector2[] GetPath(int i) => Paths[i];
    }
    public class CompositeCollider2D : Collider2D
    {
        public enum GeometryType { Outlines, Polygons }
        public GeometryType geometryType;
        public float edgeRadius;
        public Vector2[][] Paths;
        public int pathCount => Paths.Length;
        public int GetPathPointCount(int i) => Paths[i].Length;
        public int GetPath(int i, Vector2[] into) { Paths[i].CopyTo(into, 0); return into.Length; }
    }

    public struct RaycastHit2D { public Collider2D collider; }
    public static class Physics2D
    {
        public static Vector2 gravity = new Vector2(0, -9.81f);
        // Every line hits all of these that are in its mask.
        public static readonly List<Collider2D> InTheWay = new List<Collider2D>();
        public static RaycastHit2D[] LinecastAll(Vector2 from, Vector2 to, int mask) =>
            InTheWay.Where(c => (mask >> c.gameObject.layer & 1) != 0).Select(c => new RaycastHit2D { collider = c }).ToArray();
    }

    public static class LayerMask { public static string LayerToName(int layer) => layer == 0 ? "Default" : layer == 4 ? "Water" : ""; }
    public static class Time { public static float timeScale = 1, fixedDeltaTime = 0.02f, unscaledTime; }
    public static class Application { public static string productName = "Castle", persistentDataPath = "."; }
    public static class Debug
    {
        public static bool isDebugBuild = true;
        public static void LogWarning(string text) => Console.WriteLine("warning: " + text);
    }
}

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode { Single, Additive }
    public struct Scene
    {
        public string name => "Cellar";
        public bool isLoaded => true;
        public GameObject[] GetRootGameObjects() => GameObject.All.Where(o => o.transform.parent == null).ToArray();
    }
    public static class SceneManager
    {
        public static event Action<Scene, LoadSceneMode> sceneLoaded;
        public static int sceneCount => 1;
        public static Scene GetSceneAt(int i) => new Scene();
        public static Scene GetActiveScene() => new Scene();
        public static void Load() => sceneLoaded?.Invoke(new Scene(), LoadSceneMode.Single);
    }
}
