using System.Collections.Generic;
using Lockstep;
using UnityEngine;

namespace CoinRace
{
    // Shows the game in Coins.cs. With no invite it hosts, and logs the invite for a second copy to join by.
    [RequireComponent(typeof(LockstepRunner))]
    public sealed class CoinsView : MonoBehaviour
    {
        public string Invite = "";

        private readonly List<GameObject> players = new List<GameObject>(), coins = new List<GameObject>();
        private LockstepRunner runner;
        private Peer<World, Controls> peer;

        private void OnEnable()
        {
            runner = GetComponent<LockstepRunner>();
            if (Invite == "")
            {
                // An empty address admits only this machine. ":7777" would admit others.
                peer = runner.Run(new Coins().Host(new Options { Listen = "", Players = 1, MatchSeats = 4 }));
                Debug.Log(peer.Invite);
            }
            else
            {
                peer = runner.Run(new Coins().Join(Invite));
            }
            peer.EffectEmitted += effect => Debug.Log($"Seat {effect.Key} took a coin.");
            peer.Stopped += error => Debug.Log(error?.ToString() ?? "The match is over.");
            runner.Sampling += Sample;
        }

        private void OnDisable()
        {
            runner.Sampling -= Sample;
            runner.Stop();
            Remove(players);
            Remove(coins);
        }

        private void Sample()
        {
#if ENABLE_INPUT_SYSTEM
            var keys = UnityEngine.InputSystem.Keyboard.current;
            float x = keys == null ? 0 : keys.dKey.ReadValue() - keys.aKey.ReadValue();
            float y = keys == null ? 0 : keys.wKey.ReadValue() - keys.sKey.ReadValue();
#else
            float x = Input.GetAxisRaw("Horizontal"), y = Input.GetAxisRaw("Vertical");
#endif
            peer.SetInput(new Controls { X = (sbyte)(100 * x), Y = (sbyte)(100 * y) });
        }

        private void Update()
        {
            if (peer == null || runner.Session != peer || !peer.HasState)
            {
                return;
            }
            ref readonly World now = ref peer.State, before = ref peer.Previous;
            for (int seat = 0; seat < now.Players.Count; seat++)
            {
                Place(players, seat, PrimitiveType.Cube, Vector2.Lerp(before.Players[seat].At.ToUnity(), now.Players[seat].At.ToUnity(), peer.Alpha));
            }
            for (int i = 0; i < Places.Length; i++)
            {
                Place(coins, i, PrimitiveType.Sphere, now.Coins[i].ToUnity());
            }
        }

        // The field stands upright, where a new scene's camera sees all of it.
        private static void Place(List<GameObject> shapes, int index, PrimitiveType type, Vector2 at)
        {
            if (index == shapes.Count)
            {
                shapes.Add(GameObject.CreatePrimitive(type));
            }
            shapes[index].transform.position = new Vector3(at.x, at.y, 8);
        }

        private static void Remove(List<GameObject> shapes)
        {
            shapes.ForEach(shape => Destroy(shape));
            shapes.Clear();
        }
    }
}
