using System;
using System.Linq;
using System.Reflection;
using System.Threading;
using CoinRace;
using Lockstep;
using UnityEngine;

// Plays two copies of the Unity sample against each other, with the key for right held down.
public static class PlayMode
{
    public static void Main()
    {
        MonoBehaviour[] host = Start(""), guest = Start(Debug.Lines[0]);
        MonoBehaviour[] scripts = host.Concat(guest).ToArray();
        for (int frame = 0; ((LockstepRunner)guest[0]).Session.Tick < 240; frame++)
        {
            Expect(frame < 6000, "the guest reaches tick 240");
            Array.ForEach(scripts, script => script.SendMessage("Update"));
            Thread.Sleep(10);
        }
        Expect(GameObject.Created.Count == 2 * (4 + 5), "each copy shows four seats and five coins");
        Expect(GameObject.Created[0].transform.position.x > 6, "the host's cube has run to the right");
        Array.ForEach(scripts, script => script.SendMessage("OnDisable"));
        Expect(((LockstepRunner)host[0]).Session == null, "disabling stops the runner");
        Expect(GameObject.Created.Count == 0, "disabling removes the shapes");
        AWrongInviteIsReportedOnce();
        Console.WriteLine("ok   the Unity sample, on a stand-in for Unity");
    }

    private static void AWrongInviteIsReportedOnce()
    {
        MonoBehaviour[] scripts = Start("nonsense");
        Array.ForEach(scripts, script => script.SendMessage("Update"));
        Expect(Debug.Lines.Last().Contains("invite"), "the console names the invite");
    }

    private static MonoBehaviour[] Start(string invite)
    {
        MonoBehaviour[] scripts = { new LockstepRunner(), new CoinsView { Invite = invite } };
        scripts[1].Siblings.AddRange(scripts);
        try
        {
            scripts[1].SendMessage("OnEnable");
        }
        catch (TargetInvocationException thrown) // Unity logs it, and goes on calling the script
        {
            Debug.Log(thrown.InnerException.Message);
        }
        return scripts;
    }

    private static void Expect(bool holds, string what)
    {
        if (!holds)
        {
            throw new Exception($"expected that {what}");
        }
    }
}
