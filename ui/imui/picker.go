package imui

import (
	"slices"
	"strings"
	"unicode"

	"sightline/physics2d/geom"
)

// picker is a list that is filtered by typing and walked with the arrow keys.
type picker struct {
	query   string
	current int // among the matches
}

// choices describes what a picker offers.
type choices struct {
	count       int
	text        func(i int) string // what the query is matched against
	name        func(i int) string
	row         func(i int, r geom.Rect)
	start       int
	placeholder string // of the search box; there is none when it is empty
	maxRows     int
}

// pick shows a picker, and returns the choice that was clicked or entered, or -1.
func (c *Context) pick(o choices) int {
	state, fresh := c.pickers.get(c.scope)
	if fresh {
		state.current = o.start
	}
	var enter bool
	if c.onTop() && !c.layer.hidden {
		state.current += c.takeStep("Up", "Down") + o.maxRows*c.takeStep("PageUp", "PageDown")
		enter = c.take("Enter") || o.placeholder == "" && c.take("Space")
	}
	if o.placeholder != "" {
		// Escape closes the whole picker, not only the search.
		escape := c.input.key
		hide := c.take("Escape")
		if c.TextField("search", &state.query, TextOptions{Placeholder: o.placeholder, Icon: IconSearch, Live: true, AutoFocus: true}).Changed {
			state.current = 0
		}
		if hide {
			c.input.key = escape
		}
	}
	matches := rank(state.query, o.count, o.text)
	if len(matches) == 0 {
		c.Height(RowHeight + 8)
		c.Label("No matches", Style{Color: faint.Color, Align: 0.5})
		return -1
	}
	state.current = clamp(state.current, 0, len(matches)-1)
	picked := choose(enter, matches[state.current], -1)
	c.Height(float64(min(len(matches), o.maxRows)) * RowHeight)
	c.List("", len(matches), state.current, func(k int) {
		r := c.Remaining()
		_, p := c.control("option", o.name(matches[k]), r, senseButton)
		if p.Hovered && !c.input.moved.IsZero() {
			state.current, c.layer.view.current, c.again = k, k+1, c.again || state.current != k
		}
		if p.Clicked {
			picked = matches[k]
		}
		c.highlight(r, k == state.current, false)
		o.row(matches[k], r)
	})
	return picked
}

// rank returns the indices of the texts that match a query, best first.
func rank(query string, count int, text func(int) string) []int {
	words := strings.Fields(strings.ToLower(query))
	matches, scores := make([]int, 0, count), make([]int, count)
candidates:
	for i := range count {
		for _, word := range words {
			score, ok := fuzzy(word, strings.ToLower(text(i)))
			if !ok {
				continue candidates
			}
			scores[i] += score
		}
		matches = append(matches, i)
	}
	slices.SortStableFunc(matches, func(a, b int) int { return scores[b] - scores[a] })
	return matches
}

// fuzzy reports whether text holds the letters of word in order. The score
// favours the whole word, then runs and initials, then short texts.
func fuzzy(word, text string) (score int, ok bool) {
	if i := strings.Index(text, word); i >= 0 {
		score = 1000 + choose(i == 0, 400, choose(strings.Contains(text, " "+word), 300, 0))
		return score - min(len(text), 99), true
	}
	letters, before, run := []rune(word), ' ', false
	for _, r := range text {
		found := len(letters) > 0 && r == letters[0]
		if found {
			letters, score = letters[1:], score+choose(!unicode.IsLetter(before), 30, choose(run, 20, 0))
		}
		before, run = r, found
	}
	return score - min(len(text), 99)/4, len(letters) == 0
}

// Palette shows a searchable list of the commands that are not disabled while
// *open is true, and runs the one that is chosen. Its scope is "Palette".
func (c *Context) Palette(open *bool, commands []Command) {
	if !*open {
		return
	}
	commands = slices.DeleteFunc(slices.Clone(commands), func(command Command) bool { return command.Disabled })
	picked := -1
	c.modal("Palette", open, surface{
		width: 520, pad: geom.V(8, 8), gap: itemGap,
		place: func(size geom.Vec) geom.Vec { return geom.V((c.window.Max.X-size.X)/2, c.window.Max.Y/8) },
	}, func() {
		c.Height(32)
		picked = c.pick(choices{
			count: len(commands), placeholder: "Type a command", maxRows: 14,
			text: func(i int) string { return commands[i].Name + " " + commands[i].Group },
			name: func(i int) string { return commands[i].Name },
			row: func(i int, r geom.Rect) {
				c.Text(Cut(&r, Right, 110), chordLabel(commands[i].Chord)+"  ", Style{Color: Dim.Color, Size: 12, Align: 1})
				c.commandCaption(r, commands[i], commands[i].Group)
			},
		})
		if c.mouse.pressed && !c.layer.clip.Contains(c.input.at) {
			*open = false
		}
	})
	if picked >= 0 {
		*open = false
		commands[picked].run()
	}
}
