using UnityEngine;

namespace Lockstep
{
    /// <summary>Converts the state's values to Unity's, for drawing. The coordinates are kept as they are.</summary>
    public static class UnityConversions
    {
        /// <summary>The nearest vector of floats.</summary>
        public static Vector2 ToUnity(this Vec2 v) => new Vector2((float)v.X, (float)v.Y);

        /// <summary>The nearest vector of floats.</summary>
        public static Vector3 ToUnity(this Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        /// <summary>The nearest quaternion of floats.</summary>
        public static Quaternion ToUnity(this Quat q) => q == default ? Quaternion.identity : new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
    }
}
