package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/alert"
	"sightline/assets"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
)

// The conditions that a breakpoint can have.
const (
	tierReached    = "reaches a tier"
	targetDetected = "detects a target"
	leashBroken    = "breaks its leash"
	keyChanged     = "has a key change"
	gameDiffers    = "differs in the game"
)

// anyone stands for every object in a breakpoint.
const anyone = "anyone"

// breakpoint pauses play when something happens to an agent.
type breakpoint struct {
	agent, condition string
	operand          string // the tier, target or key
	off              bool
}

func (b breakpoint) String() string {
	switch b.condition {
	case tierReached:
		return b.agent + " reaches " + b.operand
	case targetDetected:
		return b.agent + " detects " + b.operand
	case keyChanged:
		return b.agent + "'s " + b.operand + " changes"
	}
	return b.agent + " " + b.condition
}

// test returns the agent, and its target if there is one, for whom the condition came true on a tick.
func (b breakpoint) test(f sandbox.Frame, events []sandbox.Event) (agent, target string, hit bool) {
	if b.condition == keyChanged {
		for o := range f.Actors() {
			if o.Spec.Rig == nil || (b.agent != anyone && b.agent != o.Spec.ID) {
				continue
			}
			if slot, ok := o.Spec.Rig.Keys.Index(b.operand); ok && o.Senses.Board[slot].Changed == f.Tick() {
				return o.Spec.ID, "", true
			}
		}
	}
	for _, e := range events {
		whole, _, _ := strings.Cut(e.Target, "/")
		switch tier := alert.TierNamed(b.operand); b.condition {
		case tierReached:
			hit = e.Kind == scenes.AlertChanged && (e.Tier == b.operand && tier == alert.Unaware || alert.TierNamed(e.Previous) < tier && alert.TierNamed(e.Tier) >= tier)
		case targetDetected:
			hit = e.Kind == scenes.Detected && (b.operand == anyone || b.operand == whole)
		case leashBroken:
			hit = e.Kind == scenes.LeashBroken
		}
		if hit && (b.agent == anyone || b.agent == e.Object) {
			return e.Object, whole, true
		}
	}
	return "", "", false
}

// breakpoints is the list of them, and the form that adds one.
type breakpoints struct {
	*session
	logged  *logged
	list    []breakpoint
	next    breakpoint
	opening bool
	draft   *model.Draft // that they were set in
}

// follow forgets the breakpoints of another file.
func (bs *breakpoints) follow() {
	if bs.draft != bs.Stage.Draft() {
		bs.draft, bs.list = bs.Stage.Draft(), nil
	}
}

// hit reports whether play should pause after a tick.
func (bs *breakpoints) hit(f sandbox.Frame, events []sandbox.Event) bool {
	for _, b := range bs.list {
		if b.off {
			continue
		}
		if b.condition == gameDiffers {
			if d, hit := bs.logged.disagreed(b.agent, f.Tick()); hit {
				bs.Stage.Run().Seek(d.Tick)
				bs.focus(d.Object, "")
				bs.Dialogs.Toast(imui.Info, "Paused "+d.String())
				return true
			}
		}
		if agent, target, hit := b.test(f, events); hit {
			b.agent = agent
			bs.focus(agent, target)
			bs.Dialogs.Toast(imui.Info, fmt.Sprintf("Paused at %s: %s", seconds(f.Tick()), b))
			return true
		}
	}
	return false
}

func (bs *breakpoints) command() imui.Command {
	return imui.Command{Name: "Breakpoints…", Group: "Debug", Chord: "F9", Icon: imui.IconBreakpoint, Run: func() {
		bs.Slots.ShowTab(timelineTab)
		bs.opening = true
	}}
}

func (bs *breakpoints) menu(c *imui.Context) {
	style := imui.ButtonStyle{Icon: imui.IconBreakpoint, IconOnly: true, Flat: true}
	style.On = slices.ContainsFunc(bs.list, func(b breakpoint) bool { return !b.off })
	if style.On {
		style.Tint = assets.Error
	}
	if c.ButtonWith("Breakpoints", style) || bs.opening {
		bs.opening, bs.next.agent = false, cmp.Or(bs.agent, anyone)
		c.OpenPopup("Pause when")
	}
	c.Tip("Breakpoints (F9)\nPause when something happens.")
	c.Popup("Pause when", 440, func() {
		c.Label("Pause when", imui.Strong)
		for i, b := range bs.list {
			c.Scope(fmt.Sprint(i), func() { c.Row(func() { bs.row(c, i, b) }) })
		}
		c.Row(func() { bs.form(c) })
	})
}

// row keeps to the left, since it may take the form's place under a second click on Add.
func (bs *breakpoints) row(c *imui.Context, i int, b breakpoint) {
	if c.IconButton("Remove", imui.IconClose) {
		bs.list = slices.Delete(slices.Clone(bs.list), i, i+1)
		return
	}
	if on := !b.off; c.Checkbox(b.String(), &on).Changed {
		bs.list[i].off = !on
	}
}

func (bs *breakpoints) form(c *imui.Context) {
	b := &bs.next
	b.condition = cmp.Or(b.condition, tierReached)
	choose(c, "Who", &b.agent, append([]string{anyone}, bs.cast.agents...))
	c.Width(140)
	choose(c, "Condition", &b.condition, []string{tierReached, targetDetected, leashBroken, keyChanged, gameDiffers})
	operands := bs.operands(*b)
	if !slices.Contains(operands, b.operand) {
		b.operand = ""
		if len(operands) > 0 {
			b.operand = operands[0]
		}
	}
	if len(operands) > 0 {
		choose(c, "What", &b.operand, operands)
	}
	c.Disabled(slices.Contains(bs.list, *b) || (b.operand == "" && b.condition != leashBroken && b.condition != gameDiffers), func() {
		if c.ButtonWith("Add", imui.ButtonStyle{Primary: true}) {
			bs.list = append(bs.list, *b)
		}
	})
}

// operands returns what a breakpoint's condition may be about.
func (bs *breakpoints) operands(b breakpoint) (names []string) {
	switch b.condition {
	case tierReached:
		names = slices.Clone(alert.Unaware.Options())
		slices.Reverse(names)
	case targetDetected:
		names = append([]string{anyone}, bs.cast.objects...)
	case keyChanged:
		if b.agent == anyone {
			b.agent = bs.agent
		}
		if o, ok := bs.Stage.Frame().Find(b.agent); ok && o.Spec.Rig != nil {
			for _, key := range o.Spec.Rig.Keys {
				names = append(names, key.Name)
			}
		}
	}
	return names
}
