// Package scenes is the scene file: reading it, checking it, resolving
// archetypes and overrides, and saving it with its comments.
//
// A [Document] is the text and its undoable edits. A [Scene] is what the text
// means; it never changes, so a run and the window can share one.
//
//   - Open a scene: [Load], [OpenDocument], [ParseDocument], [Shipped], [OpenShipped].
//   - Give it meaning: [Document.Resolve], [Resolve].
//   - Read or change a setting by path: [Scene.Lookup], [Scene.Set].
//   - Edit the text: [Document.SetPath], [Document.Set], [Document.Begin], [Document.Undo].
//   - Change many settings: [Scene.ParseChange], [Scene.SetAll], [Scene.Edit], [Document.SetPaths].
//   - Share a cast: [Document.Includes], [Document.EditLocally].
//   - Vary a scene: [Scene.WithVariant], [Document.SetInVariant].
//   - Save: [Document.Save], [Document.SaveAs], [Document.ChangedOnDisk].
//   - Command a run: [Command], [Scene.ParseCommand].
//   - Follow edits to scripts: [Document.Reloads], [Scene.Reload].
//   - Carry a scene in a recording: [Scene.Bundle], [Bundle.Open].
//   - Describe the format: [Schema], [Reference].
package scenes

import (
	"sightline/ai/faction"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/scenes/level"
)

// Version is the newest scene format that this build reads, and the one it writes.
const Version = 1

// Settings are the top-level settings of a scene, apart from its archetypes and
// objects.
type Settings struct {
	Sightline    int                        `required:"true" min:"1" help:"The version of the scene format."`
	Name         string                     `help:"The scene's title."`
	Caption      string                     `help:"A sentence or two, shown with the scene, on what to look for."`
	Seed         int                        `min:"0" soft:"0,100" help:"Chooses where searching agents look."`
	Duration     float64                    `unit:"s" above:"0" max:"86400" soft:"1,120" default:"20" help:"How long run and check play."`
	Pinned       bool                       `help:"Objects only follow their paths: steering, contacts and leashes are off. Saved checks and imported traces use it."`
	Layers       []string                   `default:"[wall, glass, character]" help:"The names of up to 64 layers."`
	AmbientLight float64                    `min:"0" max:"1" default:"1" help:"The light everywhere. Lights add to it."`
	Lights       []stealth.Light            `help:"Lamps and spotlights. They cast shadows."`
	Properties   setting.Map[setting.Value] `help:"Bools, numbers, texts and vectors that sensors can read. set changes them, but not their type."`
	Notes        []Note                     `help:"Text drawn on the canvas."`

	Variants       setting.Map[Variant] `help:"Named sets of changes, such as difficulties. --variant picks one."`
	AppliedVariant string               `help:"The variant that the values already have in them, as in a recording or a saved check. It changes no value itself."`

	// Script is in file order, which need not be the order of time.
	Script []Line   `help:"Commands that run at set times."`
	On     []Rule   `help:"Commands that run when an event fires."`
	Expect []Expect `help:"What check verifies."`

	Attitudes faction.Attitudes `keys:"team" help:"For a team, how it regards each other team: hostile, neutral or friendly. It holds both ways unless the reverse is given."`

	View    View    `default:"top" help:"From above, or from the side, where dynamic bodies fall and walk on surfaces."`
	Gravity float64 `unit:"m/s²" above:"0" max:"1000" soft:"5,80" default:"30" help:"In a side view, how fast a fall gains speed."`

	Hunt Hunt `help:"What a hunt takes for a fault, and the findings that are intended."`
}

// Scene is a resolved scene. Do not change it or anything that it points to.
type Scene struct {
	Settings
	Objects []*Object // sorted by id, then those that were spawned; an object's body id is its index plus 1
	// Warnings are about the scene as it was loaded. [Scene.Set] does not renew them.
	Warnings setting.Problems
	// Files holds the text of each file that the scene names, by that name.
	Files map[string]string
	// Absent lists the kinds of sensor that cannot run here. Only [Bundle.Open] gives any.
	Absent []string
	// Overlooked is why this build would refuse the scene, were it not a recording's. Such a scene is only to be viewed.
	Overlooked error
	// Level is the linked level, and Art what to draw under the scene. Either may be nil, and a bundle has neither.
	// A level's objects have entries after the file's own; to change one, add an object with its id to the file.
	Level *level.Level
	Art   *level.Art

	source     setting.Value // the top level of the file, less archetypes and objects
	archetypes archetypes
	kinds      map[string]*sensor.Kind // those in use, by kindKey
	attitudes  *faction.Table
	size       size
	spawned    []int           // the places in Objects of those that were spawned, by id
	announced  map[string]bool // the ids that the script and the rules spawn
	lastNumber map[string]int  // by archetype: the highest N of the ids ARCHETYPE-N that their spawns with no id may get
	recorded   *recorded       // set if it comes from a bundle
	unvaried   *Scene          // that WithVariant made it from, if nothing has changed since
}

// Factions returns the attitudes between the scene's teams.
func (s *Scene) Factions() *faction.Table { return s.attitudes }

// Attitude returns how one object regards another.
func (s *Scene) Attitude(own, other *Object) faction.Attitude {
	return s.attitudes.Between(own.Team, other.Team)
}
