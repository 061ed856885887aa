package imui_test

import (
	"strings"
	"testing"

	"sightline/ui/imui"
)

func TestEditingKeys(t *testing.T) {
	// A step in quotes is typed; any other is a chord.
	for script, want := range map[string]string{
		`End Backspace`:                                      "big страж 警",
		`End Ctrl+Backspace Ctrl+Backspace 'x'`:              "big x",
		`Home Ctrl+Right Ctrl+Shift+Right Ctrl+X End Ctrl+V`: "big 警備 страж",
		"End 'e\u0301' Left Backspace End Backspace":         "big страж 警",
		`Ctrl+A 'one' Ctrl+Z`:                                "big страж 警備",
		`Ctrl+A 'one' Left 'x' Ctrl+Z Ctrl+Z Ctrl+Shift+Z`:   "one",
		`Home Shift+Right Shift+Right Right Delete`:          "bi страж 警備",
		`Ctrl+A 'lost' Escape`:                               "big страж 警備",
	} {
		text := "big страж 警備"
		d := show(t, func(c *imui.Context) { c.TextField("name", &text, imui.TextOptions{}) })
		d.Click("name")
		for step := range strings.FieldsSeq(script) {
			if step[0] == '\'' {
				d.Type(strings.Trim(step, "'"))
			} else {
				d.Key(step)
			}
		}
		d.Key("Enter")
		equal(t, script, text, want)
	}
}

func TestMouseSelectsText(t *testing.T) {
	text := "guard post"
	d := show(t, func(c *imui.Context) { c.TextField("name", &text, imui.TextOptions{}) })
	d.DoubleClickAt(d.At("name", 0.03, 0.5))
	equal(t, "cursor", d.Cursor(), imui.CursorText)
	d.Type("x")
	equal(t, "after a double click", d.Value("name"), "x post")
	d.DragAt(imui.LeftButton, d.At("name", 0.5, 0.5), d.At("name", 0, 0.5))
	d.Type("y")
	equal(t, "after a drag", d.Value("name"), "y")
}

func TestTypingCommitsBeforeAClickChangesTheSelection(t *testing.T) {
	names, selected := []string{"gus", "olga"}, 0
	d := show(t, func(c *imui.Context) {
		if c.Item("other", imui.ItemOptions{}).Pressed {
			selected = 1
		}
		c.TextField("name", &names[selected], imui.TextOptions{})
	})
	d.Click("name")
	d.Type("!")
	equal(t, "before committing", names[0], "gus")
	d.Click("other")
	equal(t, "names", names, []string{"gus!", "olga"})
}

func TestSearchIsLive(t *testing.T) {
	var query string
	d := show(t, func(c *imui.Context) { c.Search("find", &query, "") })
	d.Click("find")
	d.Type("gu")
	equal(t, "query", query, "gu")
	d.Click("find/Clear")
	equal(t, "cleared", query, "")
}
