package debugger

import (
	"fmt"

	"sightline/internal/figure"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/debugger/track"
)

// events is the tab that lists what happened.
type events struct {
	*session
	search       string
	kinds        []bool // shown, by kind
	selectedOnly bool
	filter       track.Filter
	clicked      int32 // so that, of one tick's events, the one clicked stays the current one
}

func newEvents(s *session) *events {
	e := &events{session: s, kinds: make([]bool, len(scenes.Detected.Options()))}
	for kind := range e.kinds {
		e.kinds[kind] = true
	}
	e.kinds[scenes.Obstructed], e.kinds[scenes.Cleared] = false, false
	return e
}

func (e *events) rows() []int32 {
	if e.log == nil {
		return nil
	}
	q := track.Query{Text: e.search}
	for kind, shown := range e.kinds {
		if !shown {
			q.Hidden |= 1 << kind
		}
	}
	if e.Stage.Scene().View == scenes.SideView {
		q.Heeded = e.Selection.Objects()
	}
	if e.selectedOnly {
		q.Objects = e.Selection.Objects()
	}
	return e.filter.Rows(e.log, q)
}

func (e *events) show(c *imui.Context) {
	var rows []int32
	c.Row(func() {
		c.Flex(3)
		c.Search("Search", &e.search, "Search events, such as: gus alert")
		c.Flex(2)
		c.MultiPick("Kinds", e.kinds, scenes.Detected.Options())
		c.Tip("The kinds of event to list")
		c.Checkbox("Selected only", &e.selectedOnly)
		e.alliesButton(c)
		count := ""
		rows = e.rows()
		if e.log != nil {
			count = fmt.Sprint(len(rows), " of ", figure.Count(e.log.Len(), "event"))
		}
		c.Width(150)
		c.Label(count, imui.Style{Color: hint.Color, Size: hint.Size, Align: 1})
		c.Mark("Count", c.Last(), fmt.Sprint(len(rows)))
	})
	run := e.Stage.Run()
	switch {
	case run == nil || e.log == nil:
		c.Paragraph("Play the scene or open a recording, and what happens is listed here.", hint)
		return
	case len(rows) == 0 && e.log.Len() > 0:
		c.Paragraph("No event matches.", hint)
		return
	}
	current := e.log.Before(rows, run.Tick()+1) - 1
	for i := current; i >= 0 && e.log.Tick(rows[i]) == run.Tick(); i-- {
		if rows[i] == e.clicked {
			current = i
		}
	}
	c.List("log", len(rows), current, func(i int) {
		event := e.log.Event(rows[i])
		item := imui.ItemOptions{
			Label:    seconds(event.Tick) + "    " + event.String(),
			Detail:   event.Kind.String(),
			Selected: i == current,
			Dim:      event.Tick > run.Tick(),
		}
		item.Icon, item.Tint = look(event.Kind, event.Tier)
		p := c.Item("event", item)
		if p.Hovered {
			e.highlight(event)
		}
		if p.Clicked && e.selectedOnly {
			e.clicked = rows[i]
			e.seek(event.Tick) // another selection would change the list
		} else if p.Clicked {
			e.clicked = rows[i]
			e.visit(event)
		}
	})
}
