// Package threat ranks an agent's enemies. Perception and damage add threat,
// time takes it away, and the top entry is the agent's target.
//
//   - Feed: [Table.Watch], [Table.Notice], [Table.Suffer], or [Table.Add] for any amount.
//   - Choose a target: [Table.Top], [Settings.Of].
//   - Forget: [Table.Fade], [Table.Forget], [Trail.Cold].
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
	Limit      float64 `above:"0" max:"1000000000" soft:"10,500" default:"100" help:"The most threat that one enemy can hold."`
}

// maxEntries is the most enemies that a table holds.
const maxEntries = 32

// Entry is the threat of one enemy when it was last fed.
type Entry struct {
	Enemy  ai.Entity
	Amount float64
	Tick   int
}

// Table lists enemies in the order they were met. It holds at most 32.
type Table []Entry

// Of returns an entry's threat at a tick. Decay starts a tick after the feed.
func (s *Settings) Of(e Entry, tick int) float64 {
	return max(0, e.Amount-float64(s.Decay*ai.Seconds(max(0, tick-e.Tick-1))))
}

// Add raises a known enemy's threat.
func (t *Table) Add(s *Settings, enemy ai.Entity, amount float64, tick int) {
	if enemy == ai.Unknown || amount <= 0 {
		return
	}
	least := 0
	for i, e := range *t {
		if e.Enemy == enemy {
			(*t)[i] = Entry{enemy, min(s.Of(e, tick)+amount, s.Limit), tick}
			return
		}
		if s.Of(e, tick) < s.Of((*t)[least], tick) {
			least = i
		}
	}
	if entry := (Entry{enemy, min(amount, s.Limit), tick}); len(*t) < maxEntries {
		*t = append(*t, entry)
	} else if s.Of((*t)[least], tick) < amount {
		(*t)[least] = entry
	}
}

// Watch adds one tick's threat from an enemy that is perceived at a strength, by a sensor of a weight.
func (t *Table) Watch(s *Settings, enemy ai.Entity, strength, weight float64, tick int) {
	t.Add(s, enemy, geom.Snap(s.Perception*strength*weight/ai.TickRate), tick)
}

// Notice adds the threat of one noise or report, which is worth a second of watching.
func (t *Table) Notice(s *Settings, enemy ai.Entity, strength, weight float64, tick int) {
	t.Add(s, enemy, s.Perception*strength*weight, tick)
}

// Suffer adds the threat of damage.
func (t *Table) Suffer(s *Settings, enemy ai.Entity, damage float64, tick int) {
	t.Add(s, enemy, s.Damage*damage, tick)
}

// Fade drops the enemies whose threat has decayed to nothing.
func (t *Table) Fade(s *Settings, tick int) {
	*t = slices.DeleteFunc(*t, func(e Entry) bool { return s.Of(e, tick) == 0 })
}

// Forget drops one enemy.
func (t *Table) Forget(enemy ai.Entity) {
	*t = slices.DeleteFunc(*t, func(e Entry) bool { return e.Enemy == enemy })
}

// Top returns the enemy with the most threat. The first met wins a tie.
func (t Table) Top(s *Settings, tick int) (ai.Entity, bool) {
	top, most := ai.Unknown, 0.0
	for _, e := range t {
		if amount := s.Of(e, tick); amount > most {
			top, most = e.Enemy, amount
		}
	}
	return top, most > 0
}
