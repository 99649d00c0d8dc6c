package engine

// AcceptedCallers returns how many callers have proved who they are, and wait for a half to take them.
func (n *Node) AcceptedCallers() (count int) {
	for _, c := range n.callers.list {
		if c.stage == callAccepted {
			count++
		}
	}
	return count
}

func (n *Node) Callers() int { return len(n.callers.list) }

func (n *Node) ForgetInvites() { clear(n.callers.verifier.invited) }
