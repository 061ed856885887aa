package link

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Change is a value from Sightline, in the game's units.
type Change struct {
	Object string          // its id
	Path   string          // such as sensors.eyes.range
	Value  json.RawMessage // as in an export. A list comes whole, and a group that is off or gone is null.
}

// Number returns the value, or 0 if it is not a number.
func (c Change) Number() (x float64) {
	_ = json.Unmarshal(c.Value, &x) // which leaves the 0
	return x
}

// message is a line that carries values, made ready for the game's goroutine.
type message struct {
	changes []Change
	// These are set for the answer to a greeting.
	described  map[string]bool     // the ids in changes
	archetypes map[string][]Change // by name, with no Object
}

type settingsByName = map[string]json.RawMessage

// receive takes in a line from Sightline. One that makes no sense is ignored.
func (c *Client) receive(line []byte) {
	// A game that never asks for its changes must not pay for them without end.
	const most = 10_000
	var said struct {
		Tuning *struct{ Archetypes, Agents, Characters settingsByName }
		Set    settingsByName
		Pause  *bool
		Step   int
		Error  string
	}
	if json.Unmarshal(line, &said) != nil {
		return
	}
	// A greeting that is refused is refused again each second.
	if said.Error != "" && said.Error != c.lastError {
		c.lastError = said.Error
		c.options.Report(said.Error)
	}
	var m message
	if said.Tuning != nil {
		m = answer(said.Tuning.Archetypes, said.Tuning.Agents, said.Tuning.Characters)
	}
	for _, key := range slices.Sorted(maps.Keys(said.Set)) {
		id, path, _ := strings.Cut(key, ".")
		m.changes = appendLeaves(m.changes, id, path, said.Set[key])
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if said.Tuning != nil {
		c.inbox = nil
	}
	if (said.Tuning != nil || said.Set != nil) && len(c.inbox) < most {
		c.inbox = append(c.inbox, m)
	}
	if said.Pause != nil {
		c.paused, c.steps = *said.Pause, 0
	}
	if said.Step > 0 {
		c.paused, c.steps = true, c.steps+said.Step
	}
}

func answer(archetypes settingsByName, objects ...settingsByName) message {
	m := message{described: map[string]bool{}, archetypes: map[string][]Change{}}
	for name, settings := range archetypes {
		m.archetypes[name] = appendLeaves(nil, "", "", settings)
	}
	for _, byID := range objects {
		for _, id := range slices.Sorted(maps.Keys(byID)) {
			m.described[id] = true
			m.changes = appendLeaves(m.changes, id, "", byID[id])
		}
	}
	return m
}

// appendLeaves appends a change for each value in a group, however deep.
func appendLeaves(changes []Change, id, path string, value json.RawMessage) []Change {
	if len(value) == 0 || value[0] != '{' {
		return append(changes, Change{id, path, value})
	}
	// A decoder keeps the order, which is that of the sensors. The line was valid JSON, so it can't fail.
	group := json.NewDecoder(bytes.NewReader(value))
	for _, _ = group.Token(); group.More(); {
		name, _ := group.Token()
		var inner json.RawMessage
		_ = group.Decode(&inner)
		changes = appendLeaves(changes, id, strings.TrimPrefix(fmt.Sprint(path, ".", name), "."), inner)
	}
	return changes
}

// tuning is what the game's goroutine keeps of the last answer, to give a spawned object its archetype's values.
type tuning struct {
	answer  message
	spawned map[string]string // archetypes, by id
	waiting []string          // ids that have not had those values
}

func (t *tuning) noteSpawn(id, archetype string) {
	if _, known := t.spawned[id]; !known {
		t.spawned[id] = archetype
		t.waiting = append(t.waiting, id)
	}
}

func (t *tuning) appendWaiting(changes []Change) []Change {
	for _, id := range t.waiting {
		if t.answer.described[id] {
			continue
		}
		for _, change := range t.answer.archetypes[t.spawned[id]] {
			change.Object = id
			changes = append(changes, change)
		}
	}
	t.waiting = t.waiting[:0]
	return changes
}

// Changes returns the values that Sightline has sent since the last call, in order. On connecting and for each spawn,
// that is every setting of the object; after that, it is what the designer changes.
func (c *Client) Changes() []Change {
	c.mu.Lock()
	inbox := c.inbox
	c.inbox = nil
	c.mu.Unlock()
	var changes []Change
	if len(inbox) > 0 && inbox[0].archetypes != nil {
		changes, c.tuning.answer, inbox = inbox[0].changes, inbox[0], inbox[1:]
		c.tuning.answer.changes = nil
		c.tuning.waiting = slices.Sorted(maps.Keys(c.tuning.spawned))
	}
	changes = c.tuning.appendWaiting(changes)
	for _, m := range inbox {
		changes = append(changes, m.changes...)
	}
	return changes
}
