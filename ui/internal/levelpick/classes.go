package levelpick

import (
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/scenes/level"
	"sightline/ui/imui"
)

const leaveOut, layerPrefix = "Leave out", "Layer: "

// noteClasses lists the classes that are skipped or mapped. One that was listed keeps its place and its count.
func (d *Dialog) noteClasses() {
	link := d.source.Link
	now := slices.Clone(d.preview.report.Skipped)
	for _, name := range slices.Concat(link.Archetypes.Names(), link.Layers.Names()) {
		now = append(now, level.Skipped{Class: name})
	}
	unlisted := map[string]bool{}
	for _, class := range now {
		unlisted[strings.ToLower(class.Class)] = class.Class != ""
	}
	var classes []level.Skipped
	for _, class := range slices.Concat(d.classes, now) {
		if key := strings.ToLower(class.Class); unlisted[key] {
			unlisted[key] = false
			classes = append(classes, class)
		}
	}
	d.classes = classes
}

// showClasses lists what the level's own marks and names do not explain.
func (d *Dialog) showClasses(c *imui.Context) {
	if len(d.classes) == 0 {
		return
	}
	c.Space(4)
	c.Label("Not recognised", imui.Strong)
	c.Paragraph("Give a class an archetype, or make it walls on a layer.", imui.Small)
	archetypes, _ := d.source.Scene.Get("archetypes")
	all, outlined := d.preview.report.Targets(archetypes)
	layers := d.layerOptions()
	for _, class := range d.classes {
		targets := all
		if class.Kind == "cells" {
			targets = outlined
		}
		c.Scope("class "+strings.ReplaceAll(class.Class, "/", " "), func() { d.showClass(c, class, slices.Concat([]string{leaveOut}, targets, layers)) })
	}
}

func (d *Dialog) layerOptions() []string {
	options := []string{layerPrefix + "wall", layerPrefix + "glass"}
	listed, _ := d.source.Scene.Get("layers")
	for _, layer := range listed.List {
		if name, _ := layer.Word(); !slices.Contains(options, layerPrefix+name) {
			options = append(options, layerPrefix+name)
		}
	}
	return options
}

func (d *Dialog) showClass(c *imui.Context, class level.Skipped, options []string) {
	link := &d.source.Link
	isClass := func(e setting.Named[string]) bool { return strings.EqualFold(e.Name, class.Class) }
	current := leaveOut
	if i := slices.IndexFunc(link.Archetypes, isClass); i >= 0 && link.Archetypes[i].Value != "none" {
		current = link.Archetypes[i].Value
	} else if i := slices.IndexFunc(link.Layers, isClass); i >= 0 {
		current = layerPrefix + link.Layers[i].Value
	}
	if !slices.Contains(options, current) {
		options = append(options, current)
	}
	chosen := slices.Index(options, current)
	c.Row(func() {
		c.Flex(1)
		c.Label(class.Class, imui.Plain)
		if class.Count > 0 {
			c.Label(figure.Count(class.Count, strings.TrimSuffix(class.Kind, "s")), imui.Small)
		}
		c.Width(130)
		if c.Dropdown("Becomes", &chosen, options).Changed {
			d.mapClass(class, options[chosen])
		}
	})
	isSkipped := func(s level.Skipped) bool { return strings.EqualFold(s.Class, class.Class) }
	if current != leaveOut && !d.job.Running() && slices.ContainsFunc(d.preview.report.Skipped, isSkipped) {
		c.Paragraph("Some are still left out. A point can't be a wall.", imui.Style{Color: assets.Warning, Size: 12})
	}
}

func (d *Dialog) mapClass(class level.Skipped, option string) {
	link := &d.source.Link
	isClass := func(e setting.Named[string]) bool { return strings.EqualFold(e.Name, class.Class) }
	link.Archetypes = slices.DeleteFunc(slices.Clone(link.Archetypes), isClass)
	link.Layers = slices.DeleteFunc(slices.Clone(link.Layers), isClass)
	layer, isLayer := strings.CutPrefix(option, layerPrefix)
	switch {
	case isLayer:
		link.Layers = append(link.Layers, setting.Named[string]{Name: class.Class, Value: layer})
	case option != leaveOut:
		link.Archetypes = append(link.Archetypes, setting.Named[string]{Name: class.Class, Value: option})
	case class.Count == 0: // it came mapped, so its own name may mean something too
		link.Archetypes = append(link.Archetypes, setting.Named[string]{Name: class.Class, Value: "none"})
	}
	d.refresh()
}
