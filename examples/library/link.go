package main

// This file links the game to Sightline, which can then show it, record it and tune it while it plays.

import (
	"encoding/json"
	"log"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/agent"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox/link"
)

// debugLink is the game's end of the link. A nil one does nothing.
type debugLink struct {
	*game
	client   *link.Client
	settings setting.Value // of each character, by id, as Sightline has sent them
}

func (g *game) linkUp(address string) error {
	scene, err := g.scene()
	if err == nil {
		greeting := link.Greeting{Game: "Steal the gem", Scene: scene}
		g.link = &debugLink{game: g, client: link.Dial(link.Options{Address: address, Greeting: greeting})}
	}
	return err
}

func (g *game) characters() []*agent.Agent { return append(slices.Clip(g.guards), g.player) }

// scene describes the level to Sightline, with the archetypes that the game was built with.
func (g *game) scene() (json.RawMessage, error) {
	type shape struct {
		Box *geom.Vec `json:"box"`
	}
	type object struct {
		ID        string        `json:"id"`
		Archetype string        `json:"archetype,omitempty"`
		At        geom.Vec      `json:"at"`
		Shape     *shape        `json:"shape,omitempty"`
		Layer     string        `json:"layer,omitempty"`
		Patrol    setting.Value `json:"patrol,omitzero"`
		Pan       setting.Value `json:"pan,omitzero"`
		Party     setting.Value `json:"party,omitzero"`
	}
	var scene struct {
		Archetypes setting.Value `json:"archetypes"`
		Objects    []object      `json:"objects"`
	}
	if err := json.Unmarshal(export, &scene); err != nil {
		return nil, err
	}
	for _, name := range []string{"guard", "thief"} {
		scene.Archetypes = scene.Archetypes.With([]string{name, "shape"}, setting.ShapeValue(geom.NewCircle(radius)))
	}
	for _, t := range g.things[1:] {
		if t.isWall() {
			scene.Objects = append(scene.Objects, object{ID: t.name, At: geom.Vec(t.body.Position()), Shape: &shape{new(geom.Vec(t.size))}, Layer: "wall"})
		}
	}
	scene.Objects = append(scene.Objects, object{ID: g.player.ID, Archetype: "thief", At: g.player.At})
	for _, guard := range g.guards {
		o := object{ID: guard.ID, Archetype: "guard", At: guard.At}
		settings := setting.Encode(setting.Of[agent.Settings](), &guard.Settings, setting.Names{})
		o.Patrol, _ = settings.Get("patrol")
		o.Pan, _ = settings.Get("pan")
		o.Party, _ = settings.Get("party")
		scene.Objects = append(scene.Objects, o)
	}
	return json.Marshal(scene)
}

// beginFrame takes in what the designer has changed, and reports whether the game is to play this frame.
func (l *debugLink) beginFrame() (play bool) {
	if l == nil {
		return true
	}
	if changes := l.client.Changes(); len(changes) > 0 {
		if err := l.tune(changes); err != nil {
			log.Println("the tuned values can't be used:", err)
		}
	}
	if l.client.Paused() {
		l.client.EndFrame(ai.Seconds(l.squad.Tick))
		return false
	}
	return true
}

// tune reads the changed settings as the export was read. A game with guards of its own sets their fields instead.
func (l *debugLink) tune(changes []link.Change) error {
	for _, change := range changes {
		var value setting.Value
		if err := json.Unmarshal(change.Value, &value); err != nil {
			return err
		}
		l.settings = l.settings.With(strings.Split(change.Object+"."+change.Path, "."), value)
	}
	var file setting.Value
	if err := json.Unmarshal(export, &file); err != nil {
		return err
	}
	// Masks name the layers of the open scene, and a new scene has glass too.
	layers := setting.ListValue(setting.TextValue("wall"), setting.TextValue("character"), setting.TextValue("glass"))
	text, err := json.Marshal(file.With([]string{"agents"}, l.settings).With([]string{"layers"}, layers))
	if err != nil {
		return err
	}
	tuned, err := agent.ReadExport(text)
	if err != nil {
		return err
	}
	for _, a := range l.characters() {
		if slices.ContainsFunc(changes, func(c link.Change) bool { return c.Object == a.ID }) {
			l.squad.Tune(a, tuned.Agents[a.ID])
		}
	}
	return nil
}

// notify passes on what Sightline can't work out from the poses.
func (l *debugLink) notify(e event.Event) {
	type damage struct {
		Object string  `json:"object"`
		Amount float64 `json:"amount"`
		Source string  `json:"source"`
	}
	switch {
	case l == nil:
	case e.Kind == event.NoiseMade && e.Object == "":
		l.client.Event("", link.Point("position", e.Position.X, e.Position.Y), link.Number("noise", e.Amount))
	case e.Kind == event.Damaged:
		l.client.Event("", link.JSON("command", map[string]damage{"damage": {e.Object, e.Amount, e.Source}}))
	case e.Kind == event.ModeChanged:
		l.client.Event(e.Object, link.Text("log", "starts to "+e.Detail))
	}
}

// endFrame says where everyone is, and what the game's guards make of it.
func (l *debugLink) endFrame(bugKey bool) {
	if l == nil {
		return
	}
	c, player := l.client, l.player
	c.Pose(player.ID, player.At.X, player.At.Y, player.Facing)
	c.State(player.ID, link.Number("health", player.Health), link.Text("stance", player.Stance.String()))
	for _, guard := range l.guards {
		c.Pose(guard.ID, guard.At.X, guard.At.Y, guard.Facing, link.Text("tier", guard.Alert.Tier.String()), link.Bool("eyes.found", sees(guard.Sensing())))
		c.State(guard.ID, link.Bool("returning", guard.Leash.Returning))
		if order := guard.Mind.Order; order.Walk && guard.Alert.Enabled {
			c.Event(guard.ID, link.JSON("draw", map[string][]geom.Vec{"line": {guard.At, order.Goal}}))
		}
	}
	if bugKey {
		c.Event("", link.Text("mark", "The tester pressed B"))
	}
	c.EndFrame(ai.Seconds(l.squad.Tick))
}

func sees(guard sensor.Agent) bool {
	if guard.Rig == nil {
		return false
	}
	eyes, ok := guard.Rig.Index("eyes")
	return ok && len(guard.State.Sensors[eyes].Signals) > 0
}
