package uitest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"sightline/ui/imui"
)

var keysyms = map[string]string{
	"Enter": "Return", "Space": "space", "Backspace": "BackSpace", "PageUp": "Prior", "PageDown": "Next",
	"`": "grave", "-": "minus", "=": "equal", "[": "bracketleft", "]": "bracketright", `\`: "backslash",
	";": "semicolon", "'": "apostrophe", ",": "comma", ".": "period", "/": "slash",
}

func keysym(key string) string {
	if name, ok := keysyms[key]; ok {
		return name
	}
	if len(key) == 1 {
		return strings.ToLower(key)
	}
	return key
}

func (s *windowScreen) xdotool(args ...string) error {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = s.env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("xdotool %s: %w: %s", strings.Join(args, " "), err, out)
	}
	return nil
}

// send waits for two frames after the server has the events: the first may have
// polled just before they came.
func (s *windowScreen) send(events ...imui.Event) error {
	var args []string
	if len(events) > 0 && events[0].Kind == imui.TypeChar {
		return s.typeText(events)
	}
	before := s.mods
	for _, e := range events {
		args = append(s.appendMods(args, e.Mods), command(e)...)
	}
	if len(args) == 0 {
		return nil
	}
	if err := s.xdotool(args...); err != nil {
		return err
	}
	// A released modifier still counts in the frame that sees its release.
	if before != 0 || events[0].Mods != 0 {
		return s.waitFrames(3)
	}
	return s.waitFrames(2)
}

// typeText types runs of ASCII at full speed. For any other character xdotool
// borrows a spare key for a moment, and a busy program can miss that moment, so
// it is typed again, more slowly, until the program has counted it.
func (s *windowScreen) typeText(events []imui.Event) error {
	for len(events) > 0 {
		text, delay := string(events[0].Char), 200
		for events = events[1:]; text[0] < utf8.RuneSelf && len(events) > 0 && events[0].Char < utf8.RuneSelf; events = events[1:] {
			text += string(events[0].Char)
		}
		if text[0] < utf8.RuneSelf {
			delay = 1
		}
		for before := s.latest.Typed; s.latest.Typed == before && !s.exited(); delay *= 4 {
			if delay > 20_000 {
				return fmt.Errorf("the program did not receive %q", text)
			}
			if err := errors.Join(s.xdotool("type", "--delay", fmt.Sprint(delay), "--", text), s.waitFrames(3)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *windowScreen) appendMods(args []string, mods imui.Mods) []string {
	for bit, name := range []string{"Control_L", "Shift_L", "Alt_L"} {
		if mod := imui.Mods(1 << bit); mods&mod > s.mods&mod {
			args = append(args, "keydown", "--delay", "0", name)
		} else if mods&mod < s.mods&mod {
			args = append(args, "keyup", "--delay", "0", name)
		}
	}
	s.mods = mods
	return args
}

func command(e imui.Event) []string {
	button := [...]string{imui.LeftButton: "1", imui.MiddleButton: "2", imui.RightButton: "3"}[e.Button]
	switch {
	case e.Kind == imui.MouseMove:
		return []string{"mousemove", fmt.Sprint(int(max(e.At.X, 0))), fmt.Sprint(int(max(e.At.Y, 0)))}
	case e.Kind == imui.MouseDown:
		return []string{"mousedown", button}
	case e.Kind == imui.MouseUp:
		return []string{"mouseup", button}
	case e.Kind == imui.MouseWheel:
		if button = "4"; e.Wheel.Y < 0 {
			button = "5"
		}
		return []string{"click", "--repeat", fmt.Sprint(math.Ceil(math.Abs(e.Wheel.Y))), "--delay", "0", button}
	case e.Kind == imui.KeyDown:
		return []string{"keydown", "--delay", "0", keysym(e.Place)}
	case e.Kind == imui.KeyUp && e.Place != "":
		return []string{"keyup", "--delay", "0", keysym(e.Place)}
	}
	return nil
}

// picture reads the server's frame buffer, which Xvfb keeps in XWD format.
func (s *windowScreen) picture() (image.Image, error) {
	// Drawing runs a little behind the list of controls.
	if err := s.waitFrames(3); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(filepath.Join(s.dir, "Xvfb_screen0"))
	if err != nil {
		return nil, err
	}
	field := func(i int) int { return int(binary.BigEndian.Uint32(data[4*i:])) }
	const headerSize, width, height, bitsPerPixel, bytesPerLine, colours = 0, 4, 5, 11, 12, 19
	if len(data) < 100 || field(bitsPerPixel) != 32 {
		return nil, errors.New("the frame buffer of Xvfb is not 32 bits a pixel")
	}
	pixels := data[field(headerSize)+12*field(colours):]
	for i := 0; i+3 < len(pixels); i += 4 {
		pixels[i], pixels[i+2], pixels[i+3] = pixels[i+2], pixels[i], 255
	}
	return &image.RGBA{Pix: pixels, Stride: field(bytesPerLine), Rect: image.Rect(0, 0, field(width), field(height))}, nil
}
