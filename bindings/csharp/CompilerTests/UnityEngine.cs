// A stand-in for the few parts of Unity that the package and its sample use, with the signatures in Unity's
// scripting reference. It lets them be compiled, and run through a script's life.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace UnityEngine
{
    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => new Vector2(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
    }

    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

    public class Transform
    {
        public Vector3 position { get; set; }
    }

    public class Object
    {
        public static void Destroy(Object obj, float t = 0.0F) => GameObject.Created.Remove((GameObject)obj);
    }

    public sealed class GameObject : Object
    {
        public static readonly List<GameObject> Created = new List<GameObject>();

        public Transform transform { get; } = new Transform();

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            Created.Add(new GameObject());
            return Created[Created.Count - 1];
        }
    }

    public class MonoBehaviour : Object
    {
        public readonly List<MonoBehaviour> Siblings = new List<MonoBehaviour>();

        public T GetComponent<T>() => (T)(object)Siblings.Find(sibling => sibling is T);

        public void SendMessage(string methodName) => GetType().GetMethod(methodName, BindingFlags.NonPublic | BindingFlags.Instance)?.Invoke(this, null);
    }

    public static class Application
    {
        public static bool runInBackground { get; set; }
    }

    public static class Input
    {
        public static float GetAxisRaw(string axisName) => axisName == "Horizontal" ? 1 : 0;
    }

    public static class Debug
    {
        public static readonly List<string> Lines = new List<string>();

        public static void Log(object message) => Lines.Add(message.ToString());
    }
}
