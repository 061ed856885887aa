// Package problems lists what is wrong with the scene, or probably not meant.
package problems

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

const tabName = "Problems"

// Install adds the Problems tab, and banners while the scene's file does not load or the run has other rules.
func Install(d *desk.Desk) {
	label := func() string {
		if n := len(list(d)); n > 0 {
			return fmt.Sprintf("%s (%d)", tabName, n)
		}
		return tabName
	}
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: tabName, Dock: desk.Bottom, Label: label, Show: func(c *imui.Context) { show(c, d) }})
	d.Slots.Banners = append(d.Slots.Banners, func() []desk.Banner { return otherRules(d.Stage.Run()) })
	d.Slots.Banners = append(d.Slots.Banners, func() []desk.Banner {
		err := cmp.Or(d.Stage.Draft().Unreadable, d.Stage.Draft().Problem())
		if err == nil || d.Stage.Draft().Untrusted || d.Stage.Run() != nil && d.Stage.Run().Session() == nil {
			return nil
		}
		first := asProblems(err)[0]
		return []desk.Banner{{Name: "Broken", Severity: imui.Error, Text: "Showing the last good scene. " + placed(first),
			Choices: []desk.Choice{{Name: "Show problems", Run: func() { d.Slots.ShowTab(tabName) }}}}}
	})
}

func asProblems(err error) setting.Problems {
	if problems, ok := errors.AsType[setting.Problems](err); ok && len(problems) > 0 {
		return problems
	}
	return setting.Problems{{Message: err.Error()}}
}

// where is a problem's place, with no folder.
func where(p setting.Problem) string {
	if p.Pos.File != "" {
		p.Pos.File = filepath.Base(strings.TrimPrefix(p.Pos.File, "shipped:"))
	}
	return p.Pos.String()
}

func placed(p setting.Problem) string { return strings.TrimPrefix(where(p)+": "+p.Message, ": ") }

func list(d *desk.Desk) setting.Problems {
	if err := cmp.Or(d.Stage.Draft().Unreadable, d.Stage.Draft().Problem()); err != nil {
		return asProblems(err)
	}
	all := d.Stage.Draft().Scene().Warnings
	f := d.Stage.Frame()
	for o := range f.Actors() {
		for i := 0; o.Spec.Rig != nil && i < len(o.Senses.Sensors); i++ {
			if fault := o.Senses.Sensors[i].Fault; fault != "" {
				all = append(all[:len(all):len(all)], setting.Problem{Object: o.Spec.ID,
					Message: fmt.Sprintf("%s.%s failed: %s", o.Spec.ID, o.Spec.Rig.Sensors[i].Name, fault)})
			}
		}
	}
	return all
}

func show(c *imui.Context, d *desk.Desk) {
	all := list(d)
	if len(all) == 0 {
		c.Row(func() {
			c.Icon(imui.IconCheck, assets.Success)
			c.Label("Nothing looks wrong with this scene.", imui.Dim)
		})
		return
	}
	c.List("", len(all), -1, func(i int) {
		p := all[i]
		o := imui.ItemOptions{Label: strings.Join(strings.Fields(p.Message), " "), Detail: where(p), Icon: imui.IconError, Tint: assets.Error}
		if p.Warning {
			o.Icon, o.Tint = imui.IconWarning, assets.Warning
		}
		if !c.Item("problem", o).Clicked {
			return
		}
		d.Slots.ShowTab("Inspector")
		if culprit, ok := d.Stage.Frame().Find(p.Object); ok {
			d.Selection.Set(p.Object)
			d.View.Reveal(culprit.At)
		} else {
			d.Selection.Set()
		}
	})
}
