// Package threat ranks an agent's enemies. Perception, damage and healing add threat, time takes it away, and the
// agent keeps its target until a rival leads by a margin.
//
//   - Feed: [Table.Watch], [Table.Notice], [Table.Suffer], [Table.Resent], [Table.Taunt].
//   - Choose a target: [Table.Choose], [Table.Top], [Settings.Of], [Table.CutOff].
//   - Forget: [Table.Fade], [Table.Forget], [Trail.Cold], [Table.SetAside].
package threat

import (
	"slices"

	"sightline/ai"
	"sightline/physics2d/geom"
)

// Settings tune a threat table.
type Settings struct {
	Perception float64 `unit:"/s" min:"0" max:"1000000" soft:"0,50" default:"10" help:"Threat gained each second from an enemy in full view, and once from a noise or a report at full strength."`
	Damage     float64 `min:"0" max:"1000000" soft:"0,10" default:"2" help:"Threat gained for each point of damage."`
	Decay      float64 `unit:"/s" min:"0" max:"1000000" soft:"0,20" default:"2" help:"Threat lost each second by an enemy that is not adding to it."`
	Limit      float64 `above:"0" max:"1000000000" soft:"10,500" default:"100" help:"The most threat that an enemy earns by being perceived. Damage and healing count beyond it."`

	Healing      float64 `min:"0" max:"1000000" soft:"0,10" default:"1" help:"Threat gained for each point of health that is given to an enemy whom the agent is fighting."`
	SwitchMargin float64 `min:"0" max:"100" soft:"0,0.5" default:"0.1" help:"A rival becomes the target only when its threat leads by this share."`
}

// maxEntries is the most enemies that a table holds.
const maxEntries = 32

// Entry is the threat of one enemy when it was last fed.
type Entry struct {
	Enemy  ai.Entity
	Amount float64
	Tick   int

	Perceived float64 // the part of Amount that the limit bounds
	CutOff    bool    // there is no way to the enemy
	Cold      bool    // the agent has given up looking for the enemy, and there has been no word of him since
}

// Table lists enemies in the order they were met. It holds at most 32.
type Table []Entry

// Source is an enemy, with what multiplies all the threat that it earns.
type Source struct {
	Enemy  ai.Entity
	Factor float64
}

// Of returns an entry's threat at a tick. Decay starts a tick after the feed.
func (s *Settings) Of(e Entry, tick int) float64 {
	return max(0, e.Amount-float64(s.Decay*ai.Seconds(max(0, tick-e.Tick-1))))
}

// Find returns an enemy's entry, or nil.
func (t Table) Find(enemy ai.Entity) *Entry {
	for i := range t {
		if t[i].Enemy == enemy {
			return &t[i]
		}
	}
	return nil
}

// Add raises a known enemy's threat as perceiving it does: no further than the limit.
func (t *Table) Add(s *Settings, enemy ai.Entity, amount float64, tick int) {
	t.perceive(s, Source{enemy, 1}, amount, tick)
}

func (t *Table) perceive(s *Settings, from Source, amount float64, tick int) {
	amount, limit := float64(amount*from.Factor), float64(s.Limit*from.Factor)
	if e := t.refresh(s, from.Enemy, amount, tick); e != nil {
		rest := e.Amount - e.Perceived
		e.Perceived = min(e.Perceived+amount, limit)
		e.Amount = rest + e.Perceived
	}
}

// earn raises an enemy's threat with no limit.
func (t *Table) earn(s *Settings, from Source, amount float64, tick int) {
	amount = float64(amount * from.Factor)
	if e := t.refresh(s, from.Enemy, amount, tick); e != nil {
		e.Amount += amount
	}
}

// refresh takes word of an enemy that is about to gain an amount, and returns its entry with the decay so far taken
// off. In a full table the weakest makes way. It is nil if there is nothing to add, or no room.
func (t *Table) refresh(s *Settings, enemy ai.Entity, amount float64, tick int) *Entry {
	e := t.Find(enemy)
	if e != nil {
		e.Cold = false
	}
	if enemy == ai.Unknown || amount <= 0 {
		return nil
	}
	if e != nil {
		left := s.Of(*e, tick)
		// What was earned by being perceived goes first, since it comes back by itself.
		e.Perceived = max(0, e.Perceived-(e.Amount-left))
		e.Amount, e.Tick = left, tick
		return e
	}
	if len(*t) < maxEntries {
		*t = append(*t, Entry{Enemy: enemy, Tick: tick})
		return &(*t)[len(*t)-1]
	}
	weakest, least := &(*t)[0], s.Of((*t)[0], tick)
	for i := range *t {
		if threat := s.Of((*t)[i], tick); threat < least {
			weakest, least = &(*t)[i], threat
		}
	}
	if least >= amount {
		return nil
	}
	*weakest = Entry{Enemy: enemy, Tick: tick}
	return weakest
}

// Watch adds one tick's threat from an enemy that is perceived at a strength, by a sensor of a weight.
func (t *Table) Watch(s *Settings, from Source, strength, weight float64, tick int) {
	t.perceive(s, from, geom.Snap(s.Perception*strength*weight/ai.TickRate), tick)
}

// Notice adds the threat of one noise or report, which is worth a second of watching.
func (t *Table) Notice(s *Settings, from Source, strength, weight float64, tick int) {
	t.perceive(s, from, s.Perception*strength*weight, tick)
}

// Suffer adds the threat of damage.
func (t *Table) Suffer(s *Settings, from Source, damage float64, tick int) {
	t.makeRoom(from.Enemy)
	t.earn(s, from, s.Damage*damage, tick)
}

// Resent adds the threat of healing an enemy.
func (t *Table) Resent(s *Settings, from Source, healed float64, tick int) {
	t.makeRoom(from.Enemy)
	t.earn(s, from, s.Healing*healed, tick)
}

// Taunt raises an enemy to the top of the table, so that it keeps the agent when the taunt is over.
func (t *Table) Taunt(s *Settings, enemy ai.Entity, tick int) {
	const least = 1
	top, own := float64(least), 0.0
	for _, e := range *t {
		top = max(top, s.Of(e, tick))
	}
	if e := t.Find(enemy); e != nil {
		own = s.Of(*e, tick)
	}
	t.makeRoom(enemy)
	t.earn(s, Source{enemy, 1}, top-own, tick)
}

// makeRoom drops, from a full table, the last met of those who have only been perceived. A crowd in view must not
// keep damage from counting.
func (t *Table) makeRoom(enemy ai.Entity) {
	if len(*t) < maxEntries || enemy == ai.Unknown || t.Find(enemy) != nil {
		return
	}
	for i, e := range slices.Backward(*t) {
		if e.Perceived >= e.Amount {
			*t = slices.Delete(*t, i, i+1)
			return
		}
	}
}

// Fade drops the enemies whose threat has decayed to nothing.
func (t *Table) Fade(s *Settings, tick int) {
	*t = slices.DeleteFunc(*t, func(e Entry) bool { return s.Of(e, tick) == 0 })
}

// Forget drops one enemy.
func (t *Table) Forget(enemy ai.Entity) {
	*t = slices.DeleteFunc(*t, func(e Entry) bool { return e.Enemy == enemy })
}

// SetAside gives up looking for an enemy. What he earned by being perceived goes. The rest goes on decaying, and
// counts again with the next word of him, so that a moment out of sight does not wipe out damage.
func (t *Table) SetAside(s *Settings, enemy ai.Entity, tick int) {
	e := t.Find(enemy)
	if e == nil || e.Cold {
		return
	}
	earned := min(e.Amount-e.Perceived, s.Of(*e, tick))
	if earned <= 0 {
		t.Forget(enemy)
		return
	}
	*e = Entry{Enemy: enemy, Amount: earned, Tick: tick, Cold: true}
}

// CutOff reports whether an enemy is known to be out of reach.
func (t Table) CutOff(enemy ai.Entity) bool {
	e := t.Find(enemy)
	return e != nil && e.CutOff
}

// Top returns the enemy with the most threat, of those who can be reached if any can. The first met wins a tie.
// Those who are set aside do not count.
func (t Table) Top(s *Settings, tick int) (ai.Entity, bool) {
	top, most, cutOff := ai.Unknown, 0.0, true
	for _, e := range t {
		amount := s.Of(e, tick)
		if amount > 0 && !e.Cold && ((cutOff && !e.CutOff) || (cutOff == e.CutOff && amount > most)) {
			top, most, cutOff = e.Enemy, amount, e.CutOff
		}
	}
	return top, most > 0
}

// Choose returns the next target of an agent that has one. It keeps that one until a rival leads by the margin, or
// can be reached when it cannot.
func (t Table) Choose(s *Settings, target ai.Entity, tick int) ai.Entity {
	top, found := t.Top(s, tick)
	if !found || top == target {
		return top
	}
	held, rival := t.Find(target), t.Find(top)
	if held != nil && !held.Cold && held.CutOff == rival.CutOff && s.Of(*rival, tick) <= s.ToOvertake(*held, tick) {
		return target
	}
	return top
}

// ToOvertake returns the threat that a rival must pass to take over from a target.
func (s *Settings) ToOvertake(target Entry, tick int) float64 {
	return s.Of(target, tick) * (1 + s.SwitchMargin)
}
