package physics2d

// This file is how a body moves in a side view: it stands, walks, jumps, falls and climbs. cp has no part in it.
// A move only reads the world, so a planner can try the very moves that a run will make.

import (
	"math"

	"sightline/physics2d/geom"
)

// topFallSpeed is the fastest that a [Figure] falls, in metres a second.
const topFallSpeed = 100

// Figure is a body in a side view, which moves as an upright box.
type Figure struct {
	Body       BodyID    // its own, which it ignores; it need not be in the world
	Box        geom.Rect // round its position; its feet are at Min.Y
	Gravity    float64   // m/s², downward
	MaxSlope   float64   // degrees, below 90; it slides down anything steeper
	StepHeight float64   // metres; it walks up and down a step this high
	JumpHeight float64   // metres; 0 if it cannot jump
	StaticOnly bool      // it ignores moving platforms and crates
	// Ignores, if it is not nil, names more bodies to pass through, such as doors that it would open.
	Ignores func(BodyID) bool
}

// Stride is what a figure is asked to do in one step.
type Stride struct {
	Run   float64 // m/s along X, at once, on the ground or off it
	Climb float64 // m/s along Y; at a ladder, anything but 0 takes hold of it
	Jump  bool    // from the ground or a ladder
	Drop  bool    // through a one-way platform, or off a ladder
}

// Foothold is what a figure keeps from one step to the next. It is plain data. The zero value is for one that has
// just been put somewhere.
type Foothold struct {
	Ground   BodyID  // what it stands on or climbs
	Ladder   bool    // it climbs
	Airborne bool    // it has jumped or fallen, and not yet landed
	Rise     float64 // m/s along Y, while it is airborne
}

// Grounded reports whether it stands on something.
func (h Foothold) Grounded() bool { return h.Ground != 0 && !h.Ladder }

// Walked is the outcome of a step.
type Walked struct {
	At geom.Vec
	Foothold
	Carried geom.Vec // the part of its move that platforms made
	Blocker BodyID   // what cut its run short, or 0

	Jumped bool
	Fell   bool // it left the ground or a ladder with no jump
	Landed bool // it was airborne, and now stands or climbs
}

// Walk returns where a figure is after dt seconds, and changes nothing. Bodies that move must have made their own
// step already: their velocity says how far they carry or push it. A figure that is in a wall comes out first.
func (w *World) Walk(f *Figure, at geom.Vec, hold Foothold, in Stride, dt float64) Walked {
	m := walk{terrain: newTerrain(w, f, at), dt: dt, Walked: Walked{Foothold: hold}}
	defer m.release()
	vertical := max(math.Abs(hold.Rise)+float64(f.Gravity*dt), math.Abs(in.Climb))
	if in.Jump {
		vertical = max(vertical, f.TakeOff())
	}
	run, fall := float64(math.Abs(in.Run)*dt), float64(vertical*dt)
	rise, strides := max(f.StepHeight, float64(min(run, longestStride)*m.steepest)), 2+math.Floor(run/m.stride())
	reach := geom.V(run+float64(2*fall)+m.kerbWidth(), float64(rise*strides)+fall)
	if m.gather(reach, dt); m.buried() {
		m.unbury()
		m.gather(reach, dt)
	}
	if len(m.movers) > 0 {
		before := m.feet
		m.ride()
		m.Carried = m.feet.Sub(before)
	}
	m.act(in)
	m.At = at
	if m.feet != f.feetAt(at) {
		m.At = m.position(at)
	}
	return m.Walked
}

// Fits reports whether a figure at a position is clear of all that would stop it.
func (w *World) Fits(f *Figure, at geom.Vec) bool {
	t := newTerrain(w, f, at)
	defer t.release()
	return t.fits(t.feet, !f.StaticOnly)
}

// Ground returns where a figure would stand if it came straight down from a position by at most so many metres, and
// on what. One that is in a wall comes out first. The body is 0 if there is nothing there, or it is too steep.
func (w *World) Ground(f *Figure, at geom.Vec, within float64) (geom.Vec, BodyID) {
	t := newTerrain(w, f, at)
	defer t.release()
	if !t.fits(t.feet, false) {
		t.unbury()
	}
	t.gather(geom.V(t.kerbWidth(), within+f.StepHeight), 0)
	t.ignoreOverlapped()
	body := t.settle(within)
	if body == 0 {
		return at, 0
	}
	return t.position(at), body
}

// Shove returns where a figure ends up if it is pushed by so much at once. It slides along what stops it, and goes up ramps.
func (w *World) Shove(f *Figure, at, by geom.Vec) geom.Vec {
	t := newTerrain(w, f, at)
	defer t.release()
	parts := max(1, math.Ceil(by.Len()/t.stride()))
	each := by.Scale(1 / parts)
	for range int(parts) {
		t.gather(geom.V(longestStride+t.kerbWidth(), float64(longestStride*(1+t.steepest))+f.StepHeight), 0)
		t.ignoreOverlapped()
		t.shove(0, each, t.settle(skin) != 0)
	}
	return t.position(at)
}

// TakeOff returns how fast the figure leaves the ground when it jumps, in metres a second.
func (f *Figure) TakeOff() float64 { return math.Sqrt(2 * f.Gravity * f.JumpHeight) }

func (f *Figure) feetAt(at geom.Vec) geom.Vec { return at.Add(f.feet()) }

// feet returns the middle of the box's bottom.
func (f *Figure) feet() geom.Vec { return geom.V(f.Box.Center().X, f.Box.Min.Y) }

// walk is one call of [World.Walk].
type walk struct {
	*terrain
	dt float64
	Walked
}

func (m *walk) act(in Stride) {
	if m.Ground == 0 && !m.Airborne {
		m.Ground = m.settle(skin)
		m.Airborne = m.Ground == 0
	}
	switch {
	case in.Jump && !m.Airborne && m.figure.JumpHeight > 0:
		m.Foothold, m.Jumped = Foothold{Airborne: true, Rise: m.figure.TakeOff()}, true
		m.fly(in.Run)
	case in.Drop && (m.Ladder || m.Grounded() && !m.onSolid(m.feet.X)):
		m.oneWaysBelow = m.feet.Y - float64(3*skin)
		m.descend(3 * skin)
		m.letGo()
		m.fly(in.Run)
	case m.climb(in):
	case m.Airborne:
		m.fly(in.Run)
	default:
		m.run(float64(in.Run * m.dt))
	}
}

func (m *walk) letGo() { m.Foothold, m.Fell = Foothold{Airborne: true}, true }

// run walks along the ground, in strides so short that it passes over nothing.
func (m *walk) run(dx float64) {
	strides := max(1, math.Ceil(math.Abs(dx)/m.stride()))
	each := dx / strides
	for left := strides - 1; left >= 0; left-- {
		m.Ground, m.Blocker = m.step(each)
		if m.Ground == 0 {
			m.letGo()
			m.Blocker = m.sidle(float64(each * left))
			return
		}
		if m.Blocker != 0 {
			return
		}
	}
}

// fly follows the parabola exactly. The tick nearest to its top is put at the very top, so that a jump is seen to
// reach its height, and gets onto a ledge of that height.
func (m *walk) fly(run float64) {
	gravity := m.figure.Gravity
	change := float64(gravity * m.dt)
	belowTop := func(rise float64) float64 {
		if rise > change/2 || rise <= -change/2 {
			return 0
		}
		return rise * rise / (2 * gravity)
	}
	next := max(m.Rise-change, -topFallSpeed)
	dy := float64(float64((m.Rise+next)/2)*m.dt) + belowTop(next) - belowTop(m.Rise)
	m.Rise = next
	if dy > 0 && !m.ascend(dy) {
		m.Rise = 0
	}
	m.Blocker = m.sidle(float64(run * m.dt))
	if dy > 0 {
		return
	}
	if ground := m.fall(-dy); ground != 0 {
		m.Foothold, m.Landed = Foothold{Ground: ground}, true
	}
}

// climb takes hold of a ladder, or moves on one. It is false if the figure does neither.
func (m *walk) climb(in Stride) bool {
	if !m.Ladder && (in.Climb == 0 || m.Rise > 0) {
		return false
	}
	l, found := m.ladderHere()
	if !m.Ladder {
		leadsOn := m.feet.Y < l.Max.Y-skin
		if in.Climb < 0 {
			leadsOn = m.feet.Y > l.Min.Y+skin && !m.onSolid(m.inLineWith(l))
		}
		if !found || !leadsOn {
			return false
		}
		m.Landed = m.Airborne
	}
	dx, dy := float64(in.Run*m.dt), float64(in.Climb*m.dt)
	if found && dx == 0 {
		dx = min(max(m.inLineWith(l)-m.feet.X, -math.Abs(dy)), math.Abs(dy))
	}
	if blocker := m.sidle(dx); in.Run != 0 {
		m.Blocker = blocker
	}
	ground := BodyID(0)
	switch l, found = m.ladderHere(); {
	case !found:
		ground = m.settle(m.figure.StepHeight + skin)
	case dy > 0:
		if m.ascend(min(dy, l.Max.Y-m.feet.Y)); m.feet.Y >= l.Max.Y-grain {
			ground = m.settle(skin)
		}
	case dy < 0:
		m.oneWaysBelow = l.Min.Y + skin
		ground = m.fall(-dy)
	}
	switch {
	case ground != 0:
		m.Foothold = Foothold{Ground: ground}
	case found:
		m.Foothold = Foothold{Ground: l.body, Ladder: true}
	default:
		m.letGo()
	}
	return true
}

// ride has moving bodies carry and push the figure, the one that it is on first. Walls have the last word: a body that
// would crush it passes through it.
func (m *walk) ride() {
	for _, id := range m.movers {
		if m.Foothold == (Foothold{}) && m.stoodOn(id, m.world.shiftAt(id, m.feet, m.dt)) {
			m.Ground = id
		}
		if id == m.Ground {
			m.shove(id, m.world.shiftAt(id, m.feet, m.dt), false)
			if m.world.bodies[id].Spin != 0 && !m.Ladder {
				m.mount(id)
			}
		}
	}
	for _, id := range m.movers {
		if shift := m.world.shiftAt(id, m.feet, m.dt); id != m.Ground && !shift.IsZero() {
			m.shove(id, m.pushOf(id, shift), m.Grounded())
		}
	}
	m.ignoreOverlapped()
}

// shiftAt returns how far a body's last step has moved a point that is fixed to it.
func (w *World) shiftAt(id BodyID, p geom.Vec, dt float64) geom.Vec {
	b := &w.bodies[id]
	shift := b.Velocity.Scale(dt)
	if b.Spin == 0 || math.Abs(b.Spin*dt) > 45 { // that is a flip, and carries nothing round
		return shift
	}
	return b.At.Add(p.Sub(b.At.Sub(shift)).Rotate(float64(b.Spin * dt))).Sub(p)
}
