package detect

import (
	"math"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox"
)

// never is a tick before any other.
const never = math.MinInt32

// player is what the detectors remember of one life of a player.
type player struct {
	sandbox.Object
	life int

	last    geom.Vec // where it was a tick ago
	now     geom.Vec
	spawn   geom.Vec
	spawned int // the tick, or never if the run does not show it
	rash    int // the last tick on which it ran, struck, made a noise or was heard
	struck  int // the last tick on which it struck, taunted or made a noise

	unnoticed int // the last tick on which no agent was aware of it
	noticed   bool
}

// Notice is where a player was first noticed, and by whom.
type Notice struct {
	Player   string   `json:"player"`
	By       string   `json:"by"`
	Sensor   string   `json:"sensor,omitempty"`
	Time     float64  `json:"time"`
	Position geom.Vec `json:"position"`
}

func (w *Watcher) playerOf(id string) *player {
	for _, p := range w.players {
		if p.Spec.ID == id {
			return p
		}
	}
	return nil
}

// playerWithin reports whether the gap from an object to any player is under so many metres.
func (w *Watcher) playerWithin(o sandbox.Object, gap float64) bool {
	for _, p := range w.players {
		if p.InWorld() && p.Body != o.Body && gapBetween(o, p.Object) < gap {
			return true
		}
	}
	return false
}

func gapBetween(a, b sandbox.Object) float64 {
	return a.At.Dist(b.At) - a.Spec.Radius() - b.Spec.Radius()
}

// jumped reports whether it has just been put somewhere, and did not go there.
func (p *player) jumped() bool {
	const fastest = 1.7 // metres a tick
	return p.now.Dist(p.last) > fastest
}

func (w *Watcher) followPlayer(p *player) {
	if !p.InWorld() {
		p.life = -1
		return
	}
	if p.life != p.Life {
		*p = player{Object: p.Object, life: p.Life, now: p.At, spawn: p.At, spawned: never, rash: never, struck: never, unnoticed: never}
		if w.tick == 0 || w.happened(p.Spec.ID, event.Respawned) || w.happened(p.Spec.ID, event.Spawned) {
			p.spawned, p.unnoticed = w.tick, w.tick-1
		}
	}
	p.last, p.now = p.now, p.At
	if w.tick-p.spawned <= 1 {
		p.spawn = p.At // a rule may move it to a checkpoint
	} else if p.jumped() || p.Stance == stealth.Run && p.last != p.now {
		p.rash = w.tick
	}
	for i := range w.events {
		w.followDeed(p, &w.events[i])
	}
}

func (w *Watcher) happened(id string, kind event.Kind) bool {
	for i := range w.events {
		if w.events[i].Kind == kind && w.events[i].Object == id {
			return true
		}
	}
	return false
}

func (w *Watcher) followDeed(p *player, e *sandbox.Event) {
	id := p.Spec.ID
	switch {
	case e.Object == id && (e.Kind == event.Attacked || e.Kind == event.NoiseMade),
		e.Source == id && (e.Kind == event.Damaged || e.Kind == event.Taunted):
		p.rash, p.struck = w.tick, w.tick
	case e.Kind == event.Heard && e.Target == id:
		p.rash = w.tick
	case e.Kind == event.AlertChanged && e.Target == id && !p.noticed && alert.TierNamed(e.Tier) > alert.TierNamed(e.Previous):
		p.noticed = true
		w.Notices = append(w.Notices, Notice{Player: id, By: e.Object, Sensor: e.Sensor, Time: e.Time, Position: rounded(p.At)})
	}
}
