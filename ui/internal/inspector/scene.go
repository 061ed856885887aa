package inspector

import (
	"maps"
	"slices"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/render/draw"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/form"
	"sightline/ui/internal/rename"
)

var sceneLists = []topic{
	{"Lights", imui.IconLight, []string{"lights"}},
	{"Script", imui.IconClock, []string{"script"}},
	{"Rules", imui.IconFork, []string{"on"}},
	{"Expectations", imui.IconCheck, []string{"expect"}},
	{"Notes", imui.IconLabel, []string{"notes"}},
	{"Hunt", imui.IconSearch, []string{"hunt"}},
}

func (in *inspector) scene(whole form.Node) {
	if !in.Slots.Layout.Welcomed && in.form.Search == "" {
		in.welcome()
	}
	apart := []string{"sightline", "layers", "properties", "lights", "script", "on", "expect", "notes", "hunt", "variants", "applied_variant"}
	in.fields(whole, slices.DeleteFunc(whole.Decl.FieldNames(), func(name string) bool { return slices.Contains(apart, name) })...)
	layers := whole.Child("layers")
	in.section("Layers", imui.SectionOptions{Icon: imui.IconOverlays, Closed: true, Detail: countOf(layers)}, []form.Node{layers}, in.layers)
	in.section("Teams", imui.SectionOptions{Icon: imui.IconFlag, Closed: true}, nil, in.teams)
	in.section("Parties", imui.SectionOptions{Icon: imui.IconParty, Closed: true}, nil, in.parties)
	for _, t := range sceneLists {
		in.group(whole, t.name, imui.SectionOptions{Icon: t.icon, Closed: true, Detail: countOf(whole.Child(t.fields[0]))}, t.fields...)
	}
	in.properties(whole)
}

var firstSteps = [][2]string{
	{"Space", "plays, and records as it goes"}, {"W A S D", "walk the intruder past the guards"}, {"Click", "a guard to tune its senses, live"},
	{"Drag", "the timeline to go back"}, {"Ctrl+G", "opens the example scenes"}, {"Ctrl+P", "finds any command"},
}

var firstDrawing = [][2]string{
	{"1", "draws walls and rooms"}, {"6", "cuts a door in a wall"}, {"8", "places a guard, camera or player"},
	{"9", "draws a guard's patrol"}, {"Space", "plays it"}, {"Ctrl+G", "opens the example scenes"},
}

// welcome is the first-run hint. In an empty scene it is about drawing.
func (in *inspector) welcome() {
	c, firstSteps := in.c, firstSteps
	if len(in.Stage.Scene().Objects) == 0 {
		firstSteps = firstDrawing
	}
	const lineHeight, pad = 20, 10
	card := c.Next(0, float64(len(firstSteps))*lineHeight+imui.RowHeight+2*pad+2)
	c.Draw().RoundRect(card, 6, draw.Fade(assets.Accent, 0.1))
	c.Draw().RoundOutline(card, 6, 1, draw.Fade(assets.Accent, 0.35))
	r := card.Grow(-pad)
	c.Area(imui.Cut(&r, imui.Top, imui.RowHeight+2), func() {
		c.Row(func() {
			c.Flex(1)
			c.Label("Getting started", imui.Strong)
			in.Slots.Layout.Welcomed = c.Button("Got it")
		})
	})
	for _, step := range firstSteps {
		line := imui.Cut(&r, imui.Top, lineHeight)
		c.Text(imui.Cut(&line, imui.Left, 62), step[0], imui.Style{Color: assets.Accent, Size: 12, Face: draw.Bold})
		c.Text(line, step[1], imui.Style{Size: 12})
	}
	c.Space(0)
}

func (in *inspector) layers() {
	c, scene := in.c, in.Stage.Scene()
	members := make([][]string, len(scene.Layers))
	for _, o := range scene.Objects {
		if int(o.Layer) < len(members) {
			members[o.Layer] = append(members[o.Layer], o.ID)
		}
	}
	for i, name := range scene.Layers {
		in.gathering(name, members[i], func() {
			in.renameButton(name, rename.Layer)
			if c.IconButton("Remove", imui.IconClose) {
				in.Restructure("Remove the layer "+name, func(doc *scenes.Document, scene *scenes.Scene) error {
					return writeLayers(doc, slices.DeleteFunc(slices.Clone(scene.Layers), func(layer string) bool { return layer == name }))
				})
			}
		})
	}
	if c.Space(0); c.ButtonWith("Add a layer", imui.ButtonStyle{Icon: imui.IconPlus}) {
		in.AskName("New layer", "", func(doc *scenes.Document, scene *scenes.Scene, name string) error {
			return writeLayers(doc, append(slices.Clip(scene.Layers), name))
		})
	}
}

func writeLayers(doc *scenes.Document, names []string) error {
	return doc.Set([]string{"layers"}, setting.Encode(setting.Of[scenes.Settings]().Field("layers"), &names, setting.Names{}))
}

func (in *inspector) teams() {
	in.gatherings(func(o *scenes.Object) string { return o.Team }, func(team string) { in.renameButton(team, rename.Team) },
		"To start a team, select objects and type its name under Team and party.")
}

func (in *inspector) parties() {
	leader := func(o *scenes.Object) string {
		if o.Party == nil {
			return ""
		}
		return o.Party.Leader
	}
	in.gatherings(leader, func(string) {}, "To form a party, select its members, turn on Party under Team and party, and pick the leader.")
}

// gatherings lists the names that objects go by.
func (in *inspector) gatherings(by func(*scenes.Object) string, trailing func(name string), hint string) {
	members := map[string][]string{}
	for _, o := range in.Stage.Scene().Objects {
		if name := by(o); name != "" {
			members[name] = append(members[name], o.ID)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		in.gathering(name, members[name], func() { trailing(name) })
	}
	in.c.Space(0)
	in.c.Paragraph(hint, imui.Small)
}

// gathering shows a row that selects some objects.
func (in *inspector) gathering(name string, members []string, trailing func()) {
	if in.c.Item(name, imui.ItemOptions{Detail: figure.Count(len(members), "object"), Trailing: trailing}).Clicked {
		in.Selection.Set(members...)
	}
}

func (in *inspector) renameButton(from string, change func(*scenes.Document, *scenes.Scene, string, string) error) {
	if in.c.IconButton("Rename", imui.IconEdit) {
		in.AskName("Rename "+from, from, func(doc *scenes.Document, scene *scenes.Scene, to string) error { return change(doc, scene, from, to) })
	}
}
