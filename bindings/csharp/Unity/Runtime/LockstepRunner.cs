using System;
using UnityEngine;

namespace Lockstep
{
    /// <summary>
    /// Updates one peer or replay on every frame, before other scripts' Update. It disposes it when it is disabled, which
    /// also happens when play mode ends and before scripts reload.
    /// </summary>
    [DefaultExecutionOrder(-100)]
    public sealed class LockstepRunner : MonoBehaviour
    {
        /// <summary>Raised just before each update. Set the input here, so that it can reach this frame's tick.</summary>
        public event Action? Sampling;

        /// <summary>What is running, or null.</summary>
        public Session? Session { get; private set; }

        /// <summary>Takes over a session, in place of any earlier one, and returns it.</summary>
        public T Run<T>(T session) where T : Session
        {
            Stop();
            Session = session;

            // A peer that is not updated while its window lacks the focus loses its connection.
            Application.runInBackground = true;
            return session;
        }

        /// <summary>Disposes the session, which leaves its match.</summary>
        public void Stop()
        {
            Session? stopping = Session;
            Session = null;
            stopping?.Dispose();
        }

        private void Update()
        {
            if (Session != null)
            {
                Sampling?.Invoke();
                Session?.Update();
            }
        }

        private void OnDisable() => Stop();
    }
}
