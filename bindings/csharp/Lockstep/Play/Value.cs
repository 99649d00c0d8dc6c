using System;

namespace Lockstep
{
    /// <summary>The type of a <see cref="Value"/>.</summary>
    public enum ValueKind
    {
        /// <summary>True or false.</summary>
        Bool = 1,

        /// <summary>A signed integer.</summary>
        Int,

        /// <summary>An unsigned integer.</summary>
        UInt,

        /// <summary>A floating-point number.</summary>
        Float,

        /// <summary>A fixed-point number.</summary>
        Fixed,

        /// <summary>Text.</summary>
        String,

        /// <summary>An array, a slice or a map.</summary>
        List,

        /// <summary>A struct.</summary>
        Struct,
    }

    /// <summary>What a path leads to. Convert it at once: its text lasts only until the session's next call.</summary>
    public readonly unsafe ref struct Value
    {
        private readonly string path;
        private readonly Native.Value value;

        internal Value(string path, Native.Value value)
        {
            this.path = path;
            this.value = value;
        }

        /// <summary>Its type.</summary>
        public ValueKind Kind => value.Type;

        /// <summary>The length of a list.</summary>
        public int Count => Kind == ValueKind.List || IsColumn ? (int)value.Count : throw Mismatch("a list");

        internal ReadOnlySpan<byte> Bytes => new ReadOnlySpan<byte>(value.Data, (int)value.Count);

        private bool IsColumn => path.IndexOf("[*]", StringComparison.Ordinal) >= 0;

        /// <summary>A bool.</summary>
        public bool AsBool() => Is(ValueKind.Bool) ? value.Integer != 0 : throw Mismatch("a bool");

        /// <summary>An integer that fits 32 bits.</summary>
        public int AsInt32() => checked((int)AsInt64());

        /// <summary>An integer that fits 64 bits with a sign.</summary>
        public long AsInt64() => Is(ValueKind.Int) ? value.Integer : checked((long)AsUInt64());

        /// <summary>An integer that is not negative.</summary>
        public ulong AsUInt64() => Is(ValueKind.UInt) ? (ulong)value.Integer
            : Is(ValueKind.Int) ? checked((ulong)value.Integer)
            : throw Mismatch("an integer");

        /// <summary>Any number, with fixed point converted.</summary>
        public double AsDouble() => Kind >= ValueKind.Int && Kind <= ValueKind.Fixed && !IsColumn ? value.Number : throw Mismatch("a number");

        /// <inheritdoc cref="AsDouble"/>
        public float AsSingle() => (float)AsDouble();

        /// <summary>A fixed-point number, exactly.</summary>
        public Fixed AsFixed() => Is(ValueKind.Fixed) ? Fixed.FromRaw(value.Integer << (32 - value.FractionBits)) : throw Mismatch("a fixed-point number");

        /// <summary>A string, or any other value as reports print it.</summary>
        public string AsString() => Utf8.Decode(value.Text);

        /// <summary>A copy of a value with the same layout as T, such as a <see cref="Vec2"/>.</summary>
        public T As<T>() where T : unmanaged
        {
            CheckLayout<T>();
            return IsColumn || value.Data == null ? throw Mismatch("one value") : *(T*)value.Data;
        }

        /// <inheritdoc cref="AsString"/>
        public override string ToString() => AsString();

        internal Column<T> AsColumn<T>() where T : unmanaged
        {
            if (!IsColumn)
            {
                throw new ArgumentException($"{path} is not a column. Put [*] in place of one index.");
            }
            CheckLayout<T>();
            return new Column<T>(value.Data, (int)value.Count, (int)value.Stride);
        }

        private bool Is(ValueKind kind) => Kind == kind && !IsColumn;

        private void CheckLayout<T>() where T : unmanaged
        {
            // Bits of the right size can still be the wrong sort of number. Integers may stand for raw fixed point.
            bool wantsFloat = typeof(T) == typeof(float) || typeof(T) == typeof(double);
            bool wantsFixed = typeof(T) == typeof(Fixed) || typeof(T) == typeof(Fixed32);
            bool wrongKind = Kind == ValueKind.String || wantsFloat != (Kind == ValueKind.Float) || (wantsFixed && Kind != ValueKind.Fixed);
            if (wrongKind || (int)value.Bytes != sizeof(T))
            {
                throw new InvalidCastException($"{path} is a {Kind} of {value.Bytes} bytes, which is not a {typeof(T).Name} of {sizeof(T)}.");
            }
        }

        private Exception Mismatch(string wanted) => new InvalidCastException($"{path} is a {(IsColumn ? "column" : Kind.ToString())}, and not {wanted}.");
    }

    /// <summary>
    /// One field of every row of a list, read in place. It lasts until the session next updates, steps or seeks.
    /// </summary>
    /// <typeparam name="T">A type with the field's layout.</typeparam>
    public readonly unsafe ref struct Column<T> where T : unmanaged
    {
        private readonly byte* first;
        private readonly int stride;

        internal Column(byte* first, int length, int stride)
        {
            this.first = first;
            this.stride = stride;
            Length = length;
        }

        /// <summary>The number of rows.</summary>
        public int Length { get; }

        /// <summary>Whether the rows lie side by side, so that <see cref="AsSpan"/> works.</summary>
        public bool IsContiguous => stride == sizeof(T) || Length <= 1;

        /// <summary>One row.</summary>
        public ref readonly T this[int row]
        {
            get
            {
                if ((uint)row >= (uint)Length)
                {
                    throw new IndexOutOfRangeException();
                }
                return ref *(T*)(first + (long)row * stride);
            }
        }

        /// <summary>The rows as a span, without a copy.</summary>
        public ReadOnlySpan<T> AsSpan() => IsContiguous
            ? new ReadOnlySpan<T>(first, Length)
            : throw new InvalidOperationException("The column's rows have other fields between them. Index it, or use CopyTo.");

        /// <summary>Copies the rows to the start of a span.</summary>
        public void CopyTo(Span<T> destination)
        {
            if (IsContiguous)
            {
                AsSpan().CopyTo(destination);
                return;
            }
            byte* row = first;
            foreach (ref T item in destination.Slice(0, Length))
            {
                item = *(T*)row;
                row += stride;
            }
        }

        /// <summary>Lets foreach visit the rows.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        /// <summary>Visits the rows in order.</summary>
        public ref struct Enumerator
        {
            private readonly Column<T> column;
            private int row;

            internal Enumerator(Column<T> column)
            {
                this.column = column;
                row = -1;
            }

            /// <summary>The present row.</summary>
            public ref readonly T Current => ref column[row];

            /// <summary>Moves to the next row, and returns false if there is none.</summary>
            public bool MoveNext() => ++row < column.Length;
        }
    }
}
