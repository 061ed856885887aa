package shell_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/shell"
	"sightline/ui/internal/uitest"
)

const appVariable = "SIGHTLINE_TEST_APP"

// TestMain lets the test binary be the program in the window too.
func TestMain(m *testing.M) {
	if os.Getenv(appVariable) == "" {
		os.Exit(m.Run())
	}
	if err := shell.Run(newApp(), shell.Options{}); err != nil {
		fmt.Println(errors.Is(err, shell.ErrNoDisplay), err)
		os.Exit(1)
	}
}

func program() *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = []string{appVariable + "=1"}
	return cmd
}

func newApp() shell.App {
	c, width, sight, name, walked := imui.New(), 240.0, 10.0, "", 0
	sheet := draw.Texture{Image: image.NewNRGBA(image.Rect(2, 2, 10, 6))}
	return func(in shell.Input) shell.Output {
		c.Begin(in.Input)
		if c.KeyHeld("W") {
			walked++
		}
		c.Panel("Side", imui.Right, &width, func() {
			c.Slider("range", &sight, imui.Range{Max: 20, Step: 1})
			c.TextField("name", &name, imui.TextOptions{})
			c.Scroll("", func() {
				c.Space(700)
				if c.Button("Paint") || sheet.Version == 0 {
					sheet.Version++
					for i, pix := 0, sheet.Image.(*image.NRGBA).Pix; i < len(pix); i++ {
						pix[i] = uint8(i * i * 37 * int(sheet.Version))
					}
				}
			})
		})
		c.Canvas("Canvas", func(r geom.Rect, _ imui.Pointer) {
			c.Mark("walked", r, fmt.Sprint(walked))
			paint(c.Draw(), sheet)
		})
		quit := c.Shortcut("Ctrl+Q")
		return shell.Output{Output: c.End(), Title: "Hello " + name, Quit: quit}
	}
}

func paint(l *draw.List, sheet draw.Texture) {
	l.Glow(geom.V(80, 80), 60, assets.Tiers[2], color.NRGBA{})
	l.Dashed([]geom.Vec{geom.V(10, 10), geom.V(390, 120)}, 2, 8, 5, assets.Accent)
	l.Image(sheet, image.Rect(3, 3, 7, 6), draw.Over(draw.XYWH(20, 160, 80, 60)), assets.Text)
	sheet.Smooth = true
	l.Image(sheet, image.Rect(3, 3, 7, 6), draw.Placement{Origin: geom.V(200, 160), Across: geom.V(-80, 0), Down: geom.V(0, 60)}, assets.Tiers[1])
	// Large glyphs overflow the atlas in the middle of the frame.
	l.PushClip(draw.XYWH(230, 160, 160, 200))
	for i, letter := range "ABCDEFGHKMNOPQRSUVWXYZЖШЩЮФД警備員守衛" {
		l.Text(geom.V(150, 100), string(letter), draw.Font{Size: 250 - float64(i)}, draw.Fade(assets.Series[i%6], 0.5))
	}
	l.PopClip()
	l.Text(geom.V(20, 240), "Guard страж 警備 경비", draw.Font{Size: 17}, assets.Text)
}

func use(t *testing.T, d *uitest.Driver) image.Image {
	d.Drag("range", 53, 0)
	d.Enter("name", "Gus Ж")
	d.HoldKey("W", func() { d.Wait("some steps", func() bool { return d.Number("walked") > 3 }) })
	walked := d.Number("walked")
	d.Click("Paint")
	d.MoveTo(geom.V(5, 5))
	if got := fmt.Sprint(d.Value("range"), " ", d.Snapshot().Title, " ", d.Number("walked") == walked); got != "15 Hello Gus Ж true" {
		t.Errorf("range, title and whether walking stopped: %s", got)
	}
	picture := d.Picture()
	d.Key("Ctrl+Q")
	d.WaitExit()
	return picture
}

func TestWindowBehavesAndLooksLikeTheSoftwareRun(t *testing.T) {
	display := uitest.Display{Width: 640, Height: 400, Scale: 2}
	want := use(t, &uitest.New(t, newApp(), display).Driver)
	got := use(t, uitest.Launch(t, program(), display))
	if got.Bounds() != want.Bounds() {
		t.Fatalf("the window is %v, want %v", got.Bounds(), want.Bounds())
	}
	a, b, differing := got.(*image.RGBA).Pix, want.(*image.RGBA).Pix, 0
	for i := range b {
		if max(a[i], b[i])-min(a[i], b[i]) > 4 {
			differing++
		}
	}
	if differing > 0 {
		t.Errorf("%d colour values differ by more than 4 of 255", differing)
	}
}

func TestNoDisplayIsAClearError(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 can lack a display")
	}
	for _, display := range []string{"", "nonsense"} {
		cmd := program()
		cmd.Env = append(cmd.Env, "DISPLAY="+display)
		if out, _ := cmd.CombinedOutput(); !strings.HasPrefix(string(out), "true no display") {
			t.Errorf("DISPLAY=%s: got %q", display, out)
		}
	}
}
