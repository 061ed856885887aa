package track

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/blackboard"
	"sightline/ai/faction"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Channel is a number that an agent has on every tick.
type Channel struct {
	Agent string
	// Name is one of the constants, or a blackboard key. A vector's key is followed by ":x" or ":y".
	Name string
}

// The channels that every agent has. A colon keeps them apart from keys.
const (
	Awareness  = ":awareness"
	Confidence = ":confidence" // in its surest memory of an enemy
	Tier       = ":tier"
)

// The starts of the channels about a fight. Each is followed by an object's id.
const (
	threatOf = ":threat:" // in the agent's table
	healthOf = ":health:"
)

// FightChannels returns the names of the channels about those whom an agent may fight, and its own health.
func FightChannels(scene *scenes.Scene, agent *scenes.Object) []string {
	const most = 32 // others
	names, others := []string{healthOf + agent.ID}, 0
	for _, o := range scene.Objects {
		if o.Team != "" && agent.Team != "" && others < most && scene.Attitude(agent, o) != faction.Friendly {
			names = append(names, threatOf+o.ID, healthOf+o.ID)
			others++
		}
	}
	return names
}

// Channels returns the names of an agent's channels.
func Channels(o *scenes.Object) []string {
	names := []string{Awareness, Confidence}
	if o.Rig == nil {
		return names
	}
	for _, key := range o.Rig.Keys {
		switch key.Type {
		case blackboard.Bool, blackboard.Int, blackboard.Float:
			names = append(names, key.Name)
		case blackboard.Vector:
			names = append(names, key.Name+":x", key.Name+":y")
		}
	}
	return names
}

// Label returns a channel's name for showing.
func Label(name string) string { return strings.TrimSpace(strings.ReplaceAll(name, ":", " ")) }

// Read returns the channel's value on a frame, or NaN if it has none.
func (c Channel) Read(f sandbox.Frame) float64 {
	if id, is := strings.CutPrefix(c.Name, healthOf); is {
		if o, ok := f.Find(id); ok && o.FullHealth() > 0 && (o.Present || o.Health == 0) {
			return o.Health
		}
		return math.NaN()
	}
	o, ok := f.Find(c.Agent)
	if !ok || !o.Present || o.Spec.Rig == nil {
		return math.NaN()
	}
	if id, is := strings.CutPrefix(c.Name, threatOf); is {
		most := 0.0
		for _, e := range o.Threat {
			if f.Name(e.Enemy) == id {
				most = max(most, o.Spec.Threat.Of(e, f.Tick()))
			}
		}
		return most
	}
	switch c.Name {
	case Awareness:
		return o.Alert.Awareness
	case Tier:
		return float64(o.Alert.Tier)
	case Confidence:
		best := 0.0
		for _, e := range o.Contacts {
			best = max(best, o.Spec.Memory.Confidence(e, f.Tick()))
		}
		return best
	}
	key, y := strings.CutSuffix(strings.TrimSuffix(c.Name, ":x"), ":y")
	slot, ok := o.Spec.Rig.Keys.Index(key)
	switch {
	case !ok || o.Senses.Board[slot].Writer == blackboard.Nobody:
		return math.NaN()
	case y:
		return o.Senses.Board[slot].Value.Vector().Y
	}
	return o.Senses.Board[slot].Value.Number()
}

// Format writes one of the channel's values.
func (c Channel) Format(y float64) string {
	switch {
	case math.IsNaN(y):
		return "none"
	case c.Name == Tier:
		return alert.Tier(min(max(y, 0), float64(alert.Combat))).String()
	}
	return strconv.FormatFloat(y, 'f', 2, 64)
}

// PageTicks is how many ticks are sampled at a time.
const PageTicks = 10 * ai.TickRate

// Page holds the points of some channels, as (seconds, value), for part of a recording.
type Page struct {
	Number  int
	Through int          // the last tick in it
	Points  [][]geom.Vec // by channel; those on a straight line are left out
	Lo, Hi  []float64    // by channel, with 0 always in range
}

// Samples holds the pages of some channels that have been asked for so far.
type Samples struct {
	Recording *replay.Recording
	Channels  []Channel
	Pages     map[int]Page

	player *replay.Player
	noted  []sighting
}

// NewSamples returns samples with no pages.
func NewSamples(r *replay.Recording, channels []Channel) *Samples {
	return &Samples{Recording: r, Channels: channels, Pages: map[int]Page{}}
}

// Missing returns the pages between two ticks that are absent or behind the
// recording, those nearest to a tick first.
func (s *Samples) Missing(from, to, near int) []Page {
	var pages []Page
	first, last := s.Recording.First(), s.Recording.Last()
	for n := max(from, first) / PageTicks; n <= min(to, last)/PageTicks; n++ {
		page, ok := s.Pages[n]
		if !ok {
			page = Page{Number: n, Through: max(n*PageTicks, first) - 1}
		}
		// A page shares its last tick with the next, so that their lines meet.
		if page.Through < min((n+1)*PageTicks, last) {
			pages = append(pages, page)
		}
	}
	distance := func(p Page) int { return max(p.Number-near/PageTicks, near/PageTicks-p.Number) }
	slices.SortStableFunc(pages, func(a, b Page) int { return distance(a) - distance(b) })
	return pages
}

// Fill returns a copy of a page that reaches as far as it can. It touches
// nothing that drawing reads, so one goroutine at a time may call it beside the window's.
func (s *Samples) Fill(ctx context.Context, old Page) (Page, error) {
	if s.player == nil {
		s.player = s.Recording.NewPlayer()
	}
	page := s.emptyPage(old.Number, min((old.Number+1)*PageTicks, s.Recording.Last()))
	for i := range old.Points {
		page.Points[i], page.Lo[i], page.Hi[i] = slices.Clone(old.Points[i]), old.Lo[i], old.Hi[i]
	}
	for tick := old.Through + 1; tick <= page.Through && ctx.Err() == nil; tick++ {
		if err := s.player.Seek(tick); err != nil {
			return page, err
		}
		for i, c := range s.Channels {
			page.add(i, tick, c.Read(s.player.Frame()))
		}
	}
	return page, ctx.Err()
}

func (s *Samples) emptyPage(number, through int) Page {
	n := len(s.Channels)
	return Page{Number: number, Through: through, Points: make([][]geom.Vec, n), Lo: make([]float64, n), Hi: make([]float64, n)}
}

func (p *Page) add(channel, tick int, y float64) {
	p.Points[channel] = extend(p.Points[channel], geom.V(ai.Seconds(tick), y))
	if !math.IsNaN(y) {
		p.Lo[channel], p.Hi[channel] = min(p.Lo[channel], y), max(p.Hi[channel], y)
	}
}

// sighting is every channel's value on one tick.
type sighting struct {
	tick   int
	values []float64
}

// Note reads a tick of the recording that the window has on stage anyway, which
// spares decoding it. [Samples.Settle] adds it to the pages.
func (s *Samples) Note(f sandbox.Frame) {
	seen := sighting{tick: f.Tick()}
	for _, c := range s.Channels {
		seen.values = append(seen.values, c.Read(f))
	}
	s.noted = append(s.noted[max(0, len(s.noted)-PageTicks):], seen)
}

// Settle adds the noted ticks that carry on from where a page ends. Do not call
// it while a Fill is under way.
func (s *Samples) Settle() {
	for _, seen := range s.noted {
		// The first tick of a page is also the last of the one before.
		for number := max(seen.tick-1, 0) / PageTicks; number <= seen.tick/PageTicks; number++ {
			page, ok := s.Pages[number]
			if !ok {
				page = s.emptyPage(number, number*PageTicks-1)
			}
			if page.Through+1 != seen.tick {
				continue
			}
			for i, y := range seen.values {
				page.add(i, seen.tick, y)
			}
			page.Through = seen.tick
			s.Pages[number] = page
		}
	}
	s.noted = s.noted[:0]
}

// extend adds a point, in place of the last if that lies on the line to it.
func extend(points []geom.Vec, p geom.Vec) []geom.Vec {
	n := len(points)
	if n < 2 {
		return append(points, p)
	}
	a, b := points[n-2], points[n-1]
	straight := math.Abs(b.Y+(b.Y-a.Y)/(b.X-a.X)*(p.X-b.X)-p.Y) < 1e-9
	if straight || (math.IsNaN(b.Y) && math.IsNaN(p.Y)) {
		points = points[:n-1]
	}
	return append(points, p)
}
