package agent

import (
	"runtime"
	"sync"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/evidence"
	"sightline/ai/faction"
	"sightline/ai/nav"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/internal/surface"
	"sightline/physics2d"
)

// Host is the world that a squad lives in.
type Host interface {
	// Space answers casts and overlaps, and says where bodies are. It is asked for once. A game returns
	// [sensor.NewSpace] of its own physics.
	Space() sensor.Space
	// Notify is told each event, in order, on the goroutine that called the squad. When an agent dies, the host
	// takes its body out of the world.
	Notify(event.Event)
}

// Level is what a squad's agents have in common. It may change between ticks; call [Squad.Regroup] afterwards.
type Level struct {
	Layers       []string // their names, by number
	Attitudes    *faction.Table
	Seed         int // chooses where searching agents look
	AmbientLight float64
	Lights       []stealth.Light
	Properties   setting.Map[setting.Value] // that sensors can read
	Held         bool                       // behaviour moves nobody, and so nobody attacks
	Gravity      float64                    // m/s², in a side view
}

// Squad is all the agents of one level, on every team.
type Squad struct {
	Level
	Shared
	// Now is the tick that is being run, or the next one between ticks.
	Now int

	host    Host
	space   sensor.Space
	agents  []*Agent // by body; nil where there is none
	roster  roster
	waiting []*Agent // in a lay-by
	tuned   []*Agent // since the last Settle

	// walls is where paths, shadows and room to stand are found. It is the host's own world if that is a
	// physics2d.World, and otherwise a copy of the agents' bodies.
	walls   *physics2d.World
	copied  bool
	paths   *nav.Map
	queue   *nav.Queue // of walkers who need a path
	detours sync.Map   // physics2d.Mask to *nav.Detours
	senses  sensor.World
	clues   []evidence.Clue // as of this tick

	throughDoors  *nav.Map // for those who open doors; nil if there are none to open
	unlockedDoors []physics2d.BodyID

	surfaces, surfacesThroughDoors *surface.Atlas // the same, for those who fall

	audible []sensor.Noise // made on this tick

	workers workers
	unspent float64 // ticks of frame time that Update has not played yet
}

// NewSquad returns an empty squad in full light, whose layers have these names.
func NewSquad(host Host, layers []string) *Squad {
	s := &Squad{Level: Level{Layers: layers, AmbientLight: 1}, Shared: Shared{Tick: -1}, host: host, space: host.Space()}
	s.senses = sensor.World{Layers: layers, Exposure: s.Exposure, Property: s.property, Waypoint: s.waypoint, Detours: s.detoursRound}
	s.senses.Giveaway = s.giveaway
	if world, ours := s.space.(*physics2d.World); ours {
		s.walls, s.senses.Physics = world, world
	} else {
		s.walls, s.copied, s.senses.Space = physics2d.NewWorld(), true, s.space
	}
	s.paths, s.queue = nav.NewMap(s.walls), new(nav.Queue)
	s.surfaces = surface.NewAtlas(s.walls, nil)
	s.workers.prepare(s)
	return s
}

// SetWorkers says how many goroutines share a tick; 0 is one for each CPU. It never changes a result. A new squad
// has one, since with more the host's Space is asked from several goroutines at once.
func (s *Squad) SetWorkers(n int) {
	if n <= 0 {
		n = runtime.GOMAXPROCS(0)
	}
	s.workers.allocate(n)
}

// Agent returns the agent of a body, or nil.
func (s *Squad) Agent(body physics2d.BodyID) *Agent {
	if int(body) >= len(s.agents) {
		return nil
	}
	return s.agents[body]
}

// Name returns the id of an entity, or "" for an unknown one.
func (s *Squad) Name(e ai.Entity) string {
	if a := s.Agent(e.Body()); a != nil {
		return a.ID
	}
	return ""
}

// SignalName returns what a signal is of: OBJECT, OBJECT/PART, or "" if it is unknown.
func (s *Squad) SignalName(signal sensor.Signal) string {
	if body := signal.Entity.Body(); signal.AsPart && s.Agent(body) != nil {
		return s.senses.Objects[body].PartID(signal.Collider)
	}
	return s.Name(signal.Entity)
}

// Senses returns what the sensors read, for previews and drawing.
func (s *Squad) Senses() *sensor.World { return &s.senses }

// Paths returns the map that agents walk by.
func (s *Squad) Paths() *nav.Map { return s.paths }

// Begin starts the tick Now, once the host has run its commands.
func (s *Squad) Begin() { s.Tick, s.senses.Tick = s.Now, s.Now }

// End finishes the tick.
func (s *Squad) End() { s.Now++ }

// Rewind follows a change to Shared, as when a saved state is loaded. The next tick is the one after its Tick.
func (s *Squad) Rewind() {
	s.Now, s.senses.Tick = s.Tick+1, s.Tick
	s.queue.Reset()
}

// Note tells the host of an event of this tick. The agent may be nil.
func (s *Squad) Note(a *Agent, kind event.Kind, e event.Event) { s.host.Notify(s.stamp(a, kind, e)) }

func (s *Squad) stamp(a *Agent, kind event.Kind, e event.Event) event.Event {
	e.Tick, e.Time, e.Kind = s.Now, ai.Seconds(s.Now), kind
	if a != nil {
		e.Object = a.ID
	}
	return e
}

// emit adds an event to the outcome of a parallel job. With none, it tells the host at once.
func (s *Squad) emit(out *outcome, a *Agent, kind event.Kind, e event.Event) {
	if out == nil {
		s.Note(a, kind, e)
		return
	}
	out.events = append(out.events, s.stamp(a, kind, e))
}

func (s *Squad) allied(a, b *Agent) bool {
	return s.Attitudes.Between(a.Settings.Team, b.Settings.Team) == faction.Friendly
}
