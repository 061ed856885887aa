package uitest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sightline/ui/imui"
	"sightline/ui/internal/shell"
)

// timeout is generous, because software rendering on a busy machine is slow.
const timeout = time.Minute

// windowScreen is a real program in an X server of its own.
type windowScreen struct {
	env     []string // for X clients
	dir     string
	log     string // the program's output
	program *process
	latest  shell.Snapshot
	mods    imui.Mods
}

// process is a running child.
type process struct {
	done chan struct{}
	err  error // valid once done is closed
}

// start runs a command until the test ends.
func start(t T, cmd *exec.Cmd) *process {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v", err)
	}
	p := &process{done: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.done)
	}()
	t.Cleanup(func() {
		// An interrupt lets the X server remove its socket. Errors here only mean
		// that the process has gone already.
		_ = cmd.Process.Signal(os.Interrupt)
		select {
		case <-p.done:
		case <-time.After(2 * time.Second):
			_ = cmd.Process.Kill()
			<-p.done
		}
	})
	return p
}

// Launch runs a program, not yet started, in a private Xvfb that its window
// fills, and waits for its first frames. Its home folder is new and empty unless
// cmd.Env sets HOME; cmd.Env adds to this process's environment. Both
// are stopped when the test ends. With no Xvfb or xdotool the test is skipped,
// or fails if the variable CI is set.
func Launch(t T, cmd *exec.Cmd, display Display) *Driver {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "" {
			t.Fatalf("window tests need %s: %v", tool, err)
		} else if err != nil {
			t.Skipf("window tests need %s; on Debian, install xvfb and xdotool", tool)
		}
	}
	s := &windowScreen{dir: t.TempDir()}
	d := &Driver{t: t, screen: s}
	s.log = filepath.Join(s.dir, "output.txt")
	s.env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "XDG_") })
	s.env = append(s.env, "DISPLAY="+startServer(t, s.dir, display), "WAYLAND_DISPLAY=", "LC_ALL=C.UTF-8")
	d.check(setScale(s.env, display.scale()))

	output, err := os.Create(s.log)
	d.check(err)
	cmd.Env = slices.Concat(s.env, []string{"HOME=" + s.dir, shell.ControlsVariable + "=" + s.controls()}, cmd.Env)
	if cmd.Stdout == nil {
		cmd.Stdout = output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = output
	}
	s.program = start(t, cmd)
	d.check(output.Close())
	d.check(s.waitFrames(3))
	if !s.exited() {
		width, height := display.pixels()
		d.check(s.xdotool("search", "--sync", "--onlyvisible", "--class", "Sightline", "windowmove", "0", "0",
			"windowsize", fmt.Sprint(width), fmt.Sprint(height), "windowfocus", "mousemove", "0", "0"))
		d.check(s.waitFrames(4))
	}
	return d
}

// startServer returns the name of a new display, once it accepts clients.
func startServer(t T, dir string, display Display) string {
	t.Helper()
	width, height := display.pixels()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-r",
		"-fbdir", dir, "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	ready, err := server.StdoutPipe()
	if err != nil {
		t.Fatalf("%v", err)
	}
	start(t, server)
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

// setScale sets the resource that desktops use to announce their scale.
func setScale(env []string, scale float64) error {
	if scale == 1 {
		return nil
	}
	cmd := exec.Command("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %g", 96*scale))
	cmd.Env = env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("setting the scale with xprop (Debian's x11-utils): %w: %s", err, out)
	}
	return nil
}

func (s *windowScreen) controls() string { return filepath.Join(s.dir, "controls.json") }

func (s *windowScreen) read() error {
	data, err := os.ReadFile(s.controls())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	s.latest = shell.Snapshot{}
	if err := json.Unmarshal(data, &s.latest); err != nil || s.latest.Fault == "" {
		return err
	}
	return errors.New("the program caught a panic: " + s.latest.Fault)
}

// waitFrames waits until n frames have been made from now and no input is queued.
func (s *windowScreen) waitFrames(n int) error {
	err := s.read()
	target, more := s.latest.Frame+n, s.patience()
	for ; err == nil && (s.latest.Frame < target || s.latest.Pending); err = s.read() {
		select {
		case <-s.program.done:
			return s.failure(s.program.err)
		case <-time.After(8 * time.Millisecond):
		}
		if !more() {
			return s.failure(errors.New("it stopped making frames"))
		}
	}
	return err
}

func (s *windowScreen) failure(err error) error {
	if err == nil {
		return nil
	}
	output, _ := os.ReadFile(s.log) // the message is useful without it too
	return fmt.Errorf("the program failed: %w\n%s", err, output)
}

func (s *windowScreen) tick() error { return s.waitFrames(1) }

func (s *windowScreen) patience() func() bool {
	deadline := time.Now().Add(timeout)
	return func() bool { return time.Now().Before(deadline) }
}

func (s *windowScreen) snapshot() shell.Snapshot { return s.latest }

func (s *windowScreen) exited() bool {
	select {
	case <-s.program.done:
		return s.program.err == nil
	default:
		return false
	}
}
