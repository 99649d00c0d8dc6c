using System;

namespace Lockstep
{
    /// <summary>Makes an empty partial struct an array of a fixed length, held inside the state.</summary>
    /// <example><code>[FixedArray(typeof(Player), 4)] public partial struct Players { }</code></example>
    [AttributeUsage(AttributeTargets.Struct)]
    public sealed class FixedArrayAttribute : Attribute
    {
        /// <summary>Names the type of the elements, and how many there are.</summary>
        public FixedArrayAttribute(Type element, int length)
        {
        }
    }

    /// <summary>Makes an empty partial struct a list with a fixed capacity, held inside the state.</summary>
    /// <example><code>[FixedList(typeof(Vec2), 16)] public partial struct Waypoints { }</code></example>
    [AttributeUsage(AttributeTargets.Struct)]
    public sealed class FixedListAttribute : Attribute
    {
        /// <summary>Names the type of the elements, and the most that there can be.</summary>
        public FixedListAttribute(Type element, int capacity)
        {
        }
    }

    /// <summary>
    /// Makes an empty partial struct a pool with a fixed capacity, whose items are found by <see cref="Id"/>.
    /// </summary>
    /// <example><code>[Pool(typeof(Bullet), 256)] public partial struct Bullets { }</code></example>
    [AttributeUsage(AttributeTargets.Struct)]
    public sealed class PoolAttribute : Attribute
    {
        /// <summary>Names the type of the items, and the most that there can be.</summary>
        public PoolAttribute(Type element, int capacity)
        {
        }
    }

    /// <summary>Loads a field from saved games that hold it under another name.</summary>
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class WasAttribute : Attribute
    {
        /// <summary>Gives the field's earlier name.</summary>
        public WasAttribute(string name)
        {
        }
    }

    /// <summary>
    /// Marks a field that is not saved, hashed or rolled back. No result may depend on what it held before the tick.
    /// </summary>
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class ScratchAttribute : Attribute
    {
    }
}
