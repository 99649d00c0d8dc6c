package physics3d

import "github.com/lockstep/lockstep/kit/fixed"

// restart keeps the motion that an impact's impulses have caused, and begins again
// with none, and with every point holding.
func (m *impact) restart(w *World) {
	for i := range m.joints {
		j := &m.joints[i]
		impulses := m.impulses(j)
		w.linkage.borne[j.slot].add(m.load(j, &impulses))
	}
	for i := range m.Equations {
		m.Equations[i].Impulse = 0
	}
	for _, point := range m.points {
		m.Equations[point.equation].Low, m.Equations[point.equation].High = 0, maxImpulse
	}
	for i := range m.Members {
		m.bodies[i].marked = m.Members[i].Motion
	}
}

// chooseBounces begins a wave, and reports whether any point bounces in it.
func (m *impact) chooseBounces(w *World) (bounces bool) {
	m.restart(w)
	for _, point := range m.points {
		switch e := &m.Equations[point.equation]; {
		case point.restitution == 0:
		case -m.Speed(&e.Line) > point.threshold:
			bounces = true
		default:
			e.High = 0
		}
	}
	return bounces
}

// settle solves the equations, adding those of each body that the blow reaches.
func (m *impact) settle(w *World) {
	most, tolerance := maxStopped, m.closing>>7
	if m.restitution > 0 {
		// What is left unsolved costs energy, which matters as far as none is meant to be lost.
		most, tolerance = maxBounced, m.closing>>14+tolerance.Mul(fixed.One-m.restitution)
	}
	for {
		allowed := tolerance
		if len(m.Equations) <= fewEquations {
			allowed = m.closing >> 18
		}
		m.work += len(m.Equations) * m.Solve(m.Equations, max(allowed, fixed.One>>18), impactPasses)
		touches, equations := len(m.touches), len(m.Equations)
		for i := int32(1); int(i) < min(len(m.Members), most) && m.work < maxWork && !m.spent(); i++ {
			if !m.bodies[i].opened && m.reached(i) {
				m.open(w, i)
			}
		}
		m.addTouches(w, touches)
		if len(m.Equations) == equations {
			return
		}
	}
}

func distanceBetween(a, b *sixfold) fixed.Num { return fixed.Hypot(a[0].Dist(b[0]), a[1].Dist(b[1])) }

// reached reports whether a member has taken a noticeable part of the blow's speed or energy.
func (m *impact) reached(member int32) bool {
	change := distanceBetween(&m.Members[member].Motion, &m.started[member])
	speed := change.Mul(m.Members[member].InvRoot)
	return speed > widen(minBounceSpeed) && (speed > m.closing/8 || change > m.intensity/64)
}

// sinceRestart returns the root of twice the energy of the change since the last restart.
func (m *impact) sinceRestart() (total fixed.Num) {
	for i := range m.Members {
		total = fixed.Hypot(total, distanceBetween(&m.Members[i].Motion, &m.bodies[i].marked))
	}
	return total
}

// rebound is the second half of a wave.
func (m *impact) rebound(w *World) {
	var liveliest fixed.Num
	for i := range m.points {
		point := &m.points[i]
		point.rebound = m.Equations[point.equation].Impulse.Mul(point.restitution)
		if point.rebound > 0 {
			liveliest = max(liveliest, point.restitution)
		}
	}
	if liveliest == 0 {
		return
	}
	allowed := m.sinceRestart().Mul(liveliest)
	m.restart(w)
	for _, point := range m.points {
		if e := &m.Equations[point.equation]; point.restitution > 0 {
			e.Low, e.High, e.Impulse = point.rebound, point.rebound, point.rebound
			m.Apply(&e.Line, e.Impulse)
		}
	}
	m.settle(w)
	returned := m.sinceRestart()
	if returned <= allowed {
		return
	}
	for i := range m.Members {
		for half, marked := range m.bodies[i].marked {
			motion := &m.Members[i].Motion[half]
			*motion = marked.Lerp(*motion, allowed.Div(returned))
		}
	}
}
