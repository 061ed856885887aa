package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"sightline/sandbox/replay"
)

const gameGreeting = `{"sightline_link": 1, "game": "Castle", "units_per_metre": 32, "scene": {"objects": [` +
	`{"id": "gus", "team": "guards", "sensors": {"eyes": {"type": "optical", "range": 8}}}, ` +
	`{"id": "thief", "team": "thieves", "shape": {"circle": 0.4}, "layer": "character"}]}}` + "\n"

// gameLines are two seconds of a game whose guard says that it sees the thief, who is some units away.
func gameLines(distance int) string {
	text := gameGreeting
	for frame := range 61 {
		text += fmt.Sprintf(`{"time": %v, "id": "thief", "position": [%d, %d]}`+"\n", float64(frame)/30, distance, frame)
		text += fmt.Sprintf(`{"time": %v, "id": "gus", "position": [0, 0], "eyes": {"found": true}}`+"\n", float64(frame)/30)
	}
	return text
}

// program is the real command, in a folder of its own.
type program struct {
	t   *testing.T
	dir string
}

func (p program) command(args string) *exec.Cmd {
	cmd := exec.Command("sightline", strings.Fields(args)...)
	cmd.Dir = p.dir
	return cmd
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

func (p program) run(code int, args string, pieces ...string) {
	p.t.Helper()
	out, err := p.command(args).CombinedOutput()
	p.expect(args, string(out), exitCode(err), code, pieces)
}

func (p program) expect(args, out string, code, wanted int, pieces []string) {
	p.t.Helper()
	for _, piece := range append(pieces, "") {
		if code != wanted || !strings.Contains(out, piece) {
			p.t.Fatalf("sightline %s exits %d, want %d and %q:\n%s", args, code, wanted, piece, out)
		}
	}
}

// listen starts a listener, and connects to it. end waits for it to exit.
func (p program) listen(args string) (game *net.TCPConn, listener *os.Process, end func(code int, pieces ...string)) {
	p.t.Helper()
	var messages bytes.Buffer
	cmd := p.command("listen --port 0 " + args)
	cmd.Stderr = &messages
	pipe, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = cmd.Process.Kill() })
	out := bufio.NewReader(pipe)
	address, _ := out.ReadString('\n')
	conn, err := net.Dial("tcp", strings.TrimSpace(address))
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = conn.Close() })
	return conn.(*net.TCPConn), cmd.Process, func(code int, pieces ...string) {
		p.t.Helper()
		rest, _ := io.ReadAll(out)
		got := exitCode(cmd.Wait())
		p.expect("listen "+args, string(rest)+messages.String(), got, code, pieces)
	}
}

func (p program) read(name string) []byte {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.t.Fatal(err)
	}
	return data
}

func TestListenRecordsWhatImportDoes(t *testing.T) {
	p := program{t, t.TempDir()}
	lines := gameLines(128) + "nonsense\n" + gameLines(999)
	if err := os.WriteFile(filepath.Join(p.dir, "log.jsonl"), []byte(lines), 0o600); err != nil {
		t.Fatal(err)
	}
	game, _, end := p.listen("--once --strict --record link.slr")
	_, _ = io.WriteString(game, lines)
	_ = game.CloseWrite()
	verdicts := []string{"agrees with all that the game logged (1 series)", "at 0 s, gus eyes.found: the game logged true, and Sightline has false", "line 124: "}
	end(1, append(verdicts, "Wrote link.slr: 2 s from 122 rows", "Wrote link-2.slr", "Castle has gone")...)
	p.run(1, "import log.jsonl --strict -o file.slr", verdicts...)
	p.run(0, "import log.jsonl -o other.slr --json", `"later_runs"`)
	for _, suffix := range []string{".slr", "-2.slr"} {
		p.run(0, "verify link"+suffix)
		p.run(0, "diff link"+suffix+" file"+suffix)
	}
	p.run(1, "diff link.slr --set gus.sensors.eyes.range=1", "gus")
	p.run(0, "explain link.slr --agent gus --target thief --at 1", "gus sees thief")
	p.run(0, "check link.slr --save-as seen.yaml --agent gus --target thief --at 1")
	p.run(0, "check seen.yaml")

	game, _, end = p.listen("--once --strict")
	_, _ = io.WriteString(game, gameGreeting+`{"time": 0, "id": "ogre", "position": [0, 0]}`+"\n")
	_ = game.CloseWrite()
	end(2, "every row was refused")

	// A second session replaces the file that was named, and no other.
	second := p.read("link-2.slr")
	game, _, end = p.listen("--once --strict --record link.slr")
	_, _ = io.WriteString(game, gameLines(64))
	_ = game.CloseWrite()
	end(0, "Wrote link.slr")
	p.run(1, "diff link.slr file.slr")
	if left, _ := filepath.Glob(filepath.Join(p.dir, "link*")); len(left) != 2 || !bytes.Equal(second, p.read("link-2.slr")) {
		t.Errorf("the folder has %q", left)
	}
}

func TestAListenerThatIsStoppedOrKilledKeepsTheRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows can't send Ctrl-C to one process")
	}
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		p := program{t, t.TempDir()}
		game, listener, end := p.listen("--record link.slr")
		_, _ = io.WriteString(game, gameLines(128)+`{"time": 2}`+"\n")
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
			r, err := replay.Open(filepath.Join(p.dir, "link.slr"), replay.Options{})
			if err == nil && r.Last() == 120 && len(r.Logged()) == 1 && len(r.Logged()[0].Ticks) == 61 {
				break
			}
			if time.Now().After(deadline) {
				t.Fatal("the run never reaches its file", err)
			}
		}
		_ = listener.Signal(signal)
		if signal == os.Interrupt {
			end(0, "Wrote link.slr: 2 s")
			p.run(0, "verify link.slr")
		} else {
			end(-1)
		}
		p.run(0, "explain link.slr --agent gus --target thief --at 2", "gus sees thief")
	}
}
