using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Lockstep.Tests
{
    public static partial class ContainerTests
    {
        public static void AListActsAsListOfTDoesAndClearsWhatItRemoves()
        {
            var dice = new Rng(1);
            var lists = new Shorts[1];
            ref Shorts list = ref lists[0];
            var model = new List<short>();
            for (short next = 1; next < 5000; next++)
            {
                int index = dice.Next(model.Count), choice = dice.Next(model.Count == 0 ? 3 : 5);
                if (choice < 2 && list.TryAdd(next))
                {
                    model.Add(next);
                }
                else if (choice == 2 && !list.IsFull)
                {
                    list.Insert(index, next);
                    model.Insert(index, next);
                }
                else if (choice == 3)
                {
                    list.RemoveAt(index);
                    model.RemoveAt(index);
                }
                else if (choice == 4)
                {
                    list.RemoveAtSwapBack(index);
                    model[index] = model.Last();
                    model.RemoveAt(model.Count - 1);
                }
                Check.True(list.AsSpan().ToArray().SequenceEqual(model) && model.Count <= 11, "the list is its model");
            }
            while (list.Count > 0)
            {
                list.RemoveAt(0);
            }
            Check.True(MemoryMarshal.AsBytes(lists.AsSpan()).ToArray().All(b => b == 0), "an emptied list is all zero");
        }

        public static void AListRefusesWhatDoesNotFitAndStaysWhole()
        {
            var list = default(Shorts);
            list.Add(1);
            Check.Throws<IndexOutOfRangeException>(() => _ = list[1]);
            Check.Throws<ArgumentOutOfRangeException>(() => list.RemoveAt(1));
            Check.Throws<IndexOutOfRangeException>(() => list.RemoveAtSwapBack(1));
            Check.Throws<ArgumentOutOfRangeException>(() => list.Insert(2, 0));
            Check.Equal((1, 1), (list.Count, (int)list[0]));
            while (!list.IsFull)
            {
                list.Add(2);
            }
            Check.Throws<InvalidOperationException>(() => list.Add(3), "Shorts is full at 11");
        }

        public static void APoolsOldIdsFindNothing()
        {
            var dice = new Rng(2);
            var pool = default(Bullets);
            var model = new Dictionary<Id, int>();
            var ids = new List<Id> { Id.None, new Id(ulong.MaxValue), new Id(1UL << 32 | 75) };
            for (int next = 0; next < 5000; next++)
            {
                if (dice.NextBool() && pool.TryAdd(new Bullet { TicksLeft = next }, out Id added))
                {
                    Check.Equal(Enumerable.Range(0, 75).Except(model.Keys.Select(id => id.Slot)).First(), added.Slot);
                    Check.True(!ids.Contains(added), "an id is new");
                    model.Add(added, next);
                    ids.Add(added);
                }
                Id some = dice.Next(3) == 0 ? model.Keys.ElementAtOrDefault(dice.Next(model.Count)) : ids[dice.Next(ids.Count)];
                Check.Equal(model.Remove(some), pool.Remove(some));
                var visited = new List<(Id, int)>();
                foreach (Id id in pool)
                {
                    visited.Add((id, pool[id].TicksLeft));
                }
                Check.True(visited.SequenceEqual(model.OrderBy(item => item.Key.Slot).Select(item => (item.Key, item.Value))), "the pool is its model");
                Check.Equal(model.Count, pool.Count);
            }
            pool.Clear();
            pool.Add(default);
            Check.True(pool.Count == 1 && !ids.Any(id => pool.Contains(id)), "no id outlives Clear");
            Check.Throws<KeyNotFoundException>(() => _ = pool[ids[3]], "Bullets has no item 0v1");
        }

        public static void ASpanIntoAnObjectSurvivesACompactingCollection()
        {
            var garbage = Enumerable.Range(0, 1000).Select(_ => new byte[100]).ToList();
            var lists = new Shorts[1];
            lists[0].Add(1);
            Span<short> items = lists[0].AsSpan();
            garbage.Clear();
            GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
            items[0] = 2;
            Check.Equal(2, lists[0][0]);
        }

        [FixedList(typeof(short), 11)]
        private partial struct Shorts
        {
        }
    }
}
