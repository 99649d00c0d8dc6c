// The generator must report each line that ends in a rule and a part of its message, and no other line.
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Lockstep;

public abstract class Base<T> : Game<T, int> where T : unmanaged
{
    protected Base() : base("game") { }

    protected override void New(ref T state, Setup setup) { }

    protected override void Step(ref T state, Frame<int> frame) { }
}

public class Whole : Base<int> { } // LS0001 Whole must be partial

public class Outer // LS0001 Outer must be partial
{
    [Pool(typeof(int), 4)] public partial struct Inner { }
}

[FixedList(typeof(int), 0)] public partial struct Empty { } // LS0001 must hold from 1
[FixedList(typeof(string), 2)] public partial struct Names { } // LS0001 structs without references
[FixedArray(typeof(int), 2)] public partial struct Extra { public int Field; } // LS0001 have fields of its own

public struct Unit { public List<int> Path; } // LS0002 Army.Leader.Path is of type System.Collections.Generic.List<int>
public struct Army { public Unit Leader; }
public partial class War : Base<Army> { }

public struct Board { public int[] Cells; } // LS0002 declare a partial struct with [FixedArray]
public partial class Chess : Base<Board> { }

public struct Diary { public System.DateTime Day; } // LS0002 Diary.Day is of type System.DateTime
public partial class Life : Base<Diary> { }

[StructLayout(LayoutKind.Sequential, Pack = 1)]
public struct Packed { private byte hidden; } // LS0002 must be a public field
public partial class Tight : Base<Packed> { }

public struct Node { public Children Children; } // LS0002 holds itself
[FixedList(typeof(Node), 2)] public partial struct Children { }
public partial class Tree : Base<Node> { }

public partial class ByValue : Base<int>
{
    [Command] private void Move(int state, Frame<int> frame, int seat, long to) { } // LS0003 must take (ref Int32
}

public partial class Misplaced : Base<int>
{
    [StandIn] private void Think() { } // LS0001 mark the override of Bot
}

public partial class Twice : Base<int>
{
    [Command] private void Move(ref int state, Frame<int> frame, int seat, long to) { }
    [Command] private void Jump(ref int state, Frame<int> frame, int seat, long to) { } // LS0003 the type of an earlier command
}
