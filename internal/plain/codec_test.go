package plain

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

type signal struct {
	Object   uint32
	Strength float64
}

type sensor struct {
	Name    string
	Signals []signal
	Phase   int16
}

type Pose struct{ X, Y float64 }

type agent struct {
	Pose
	Tags  [2]string
	Alert struct {
		Tier      uint8
		Awareness float64
		Found     bool
	}
	Sensors []sensor
	Grid    [][]int8
	BodyIDs [3]int32
	Tick    int
	Seed    uint64
}

var (
	agents    = For[agent]()
	someAgent = rapid.Make[agent]()
)

func wantSame[T any](t rapid.TB, want, got T) {
	t.Helper()
	if d := cmp.Diff(want, got, cmpopts.EquateEmpty()); d != "" {
		t.Fatal(d)
	}
}

func TestReadAndCopyReproduceAnyValueOverAnyOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := someAgent.Draw(t, "a"), someAgent.Draw(t, "b"), someAgent.Draw(t, "c")
		_, differ := agents.Diff(&a, &b)
		wantSame(t, !cmp.Equal(a, b, cmpopts.EquateEmpty()), differ)

		words := agents.Append(nil, &a)
		rest, err := agents.Read(append(words, 42), &b)
		if err != nil {
			t.Fatal(err)
		}
		wantSame(t, []uint64{42}, rest)
		wantSame(t, a, b)
		agents.Copy(&c, &a)
		wantSame(t, a, c)
		if d, differ := agents.Diff(&a, &c); differ {
			t.Fatalf("a copy differs: %v", d)
		}
		if _, err := agents.Read(words[:rapid.IntRange(0, len(words)-1).Draw(t, "cut")], &b); err == nil {
			t.Fatal("read truncated words")
		}
	})
}

func TestWordsHoldNumbersFirst(t *testing.T) {
	type inner struct {
		list []uint8
		n    int8
	}
	type value struct {
		name  string
		inner inner
		cache map[int]int `plain:"-"`
		zero  float64
		on    bool
	}
	v := value{"abcdefghi", inner{[]uint8{7}, -1}, map[int]int{}, math.Copysign(0, -1), true}
	want := []uint64{math.MaxUint64, 0, 1, 9, 0x6867666564636261, 'i', 1, 7}
	wantSame(t, want, For[value]().Append(nil, &v))

	c, err := NewCodec(reflect.TypeOf(v))
	if err != nil {
		t.Fatal(err)
	}
	back := value{cache: map[int]int{1: 2}}
	if _, err := c.Read(want, reflect.ValueOf(&back).Elem()); err != nil {
		t.Fatal(err)
	}
	wantSame(t, want, c.Append(nil, reflect.ValueOf(&back).Elem()))
	wantSame(t, 2, back.cache[1])
}

func TestSharedSlicesAreSeparated(t *testing.T) {
	src := agent{Grid: [][]int8{{1}, {2}}}
	shallow := src
	agents.Copy(&shallow, &src)
	shallow.Grid[0][0] = 9
	wantSame(t, [][]int8{{1}, {2}}, src.Grid)

	shifted := agent{Grid: [][]int8{{5}, {6}}}
	shifted.Grid = append(shifted.Grid[:0], shifted.Grid[1:]...)
	agents.Copy(&shifted, &src)
	wantSame(t, src, shifted)
}

func TestUnsupportedTypesNameTheField(t *testing.T) {
	type tree struct{ Kids []tree }
	for want, v := range map[string]any{
		".A[].Seen: map[int]bool is not plain": struct{ A []struct{ Seen map[int]bool } }{},
		".next: *int is not plain":             struct{ next *int }{},
		".Err: error is not plain":             struct{ Err error }{},
		".Kids[]: plain.tree contains itself":  tree{},
		`slice "marks" hold nothing`:           struct{ Marks []struct{} }{},
	} {
		if _, err := NewCodec(reflect.TypeOf(v)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func sample() agent {
	return agent{Tags: [2]string{"guard"}, Sensors: []sensor{{Name: "ears"}, {Name: "eyes", Signals: []signal{{3, 0.5}}}}}
}

func TestDiffNamesTheField(t *testing.T) {
	for want, change := range map[Difference]func(*agent){
		{"y", "0", "2"}:                                     func(a *agent) { a.Y, a.Tick = 2, 1 },
		{"alert.awareness", "0", "0.4"}:                     func(a *agent) { a.Alert.Awareness = 0.4 },
		{"tags[0]", `"guard"`, `""`}:                        func(a *agent) { a.Tags[0] = "" },
		{"body_ids[2]", "0", "-4"}:                          func(a *agent) { a.BodyIDs[2] = -4 },
		{"sensors[1].signals", "a list of 1 item", "empty"}: func(a *agent) { a.Sensors[1].Signals = nil },
		{"sensors[1].signals[0].strength", "0.5", "NaN"}:    func(a *agent) { a.Sensors[1].Signals[0].Strength = math.NaN() },
		{}: func(a *agent) { a.X = math.Copysign(0, -1) },
	} {
		a, b := sample(), sample()
		change(&b)
		if got, ok := agents.Diff(&a, &b); got != want || ok != (want != Difference{}) {
			t.Errorf("got %v, %v; want %v", got, ok, want)
		}
	}
}

func TestReaderMatchesFieldsByName(t *testing.T) {
	type later struct {
		Tick    int32
		Added   []int
		Alert   string
		BodyIDs [4]int
		Tags    [1]string
		Sensors []struct {
			Gain    float64
			Signals []struct{ Strength float64 }
		}
	}
	text, err := json.Marshal(agents.Layout())
	if err != nil {
		t.Fatal(err)
	}
	var old Layout
	if err := json.Unmarshal(text, &old); err != nil {
		t.Fatal(err)
	}
	read, err := For[later]().Reader(old)
	if err != nil {
		t.Fatal(err)
	}
	a := sample()
	a.Tick, a.BodyIDs, a.Grid = -7, [3]int32{1, 2, 3}, [][]int8{{1, 2}, {3}}
	got := later{Added: []int{1}, Alert: "stale", BodyIDs: [4]int{3: 9}}
	if rest, err := read(agents.Append(nil, &a), &got); err != nil || len(rest) > 0 {
		t.Fatal(rest, err)
	}
	text, _ = json.Marshal(got)
	wantSame(t, `{"Tick":-7,"Added":null,"Alert":"","BodyIDs":[1,2,3,0],"Tags":["guard"],`+
		`"Sensors":[{"Gain":0,"Signals":null},{"Gain":0,"Signals":[{"Strength":0.5}]}]}`, string(text))

	a.Tick = math.MaxInt32 + 1
	if _, err := read(agents.Append(nil, &a), &got); err == nil {
		t.Error("a value too large for the narrower field was read")
	}
}

func TestMalformedLayoutsAreRefused(t *testing.T) {
	endless := &Layout{Kind: kindSlice}
	endless.Elem = endless
	empty := &Layout{Kind: kindStruct}
	for _, l := range []Layout{
		{}, *endless, {Kind: kindSlice}, {Kind: kindSlice, Elem: empty},
		{Kind: kindArray, Len: -1, Elem: empty}, {Kind: kindArray, Len: math.MaxInt, Elem: empty},
	} {
		if _, err := agents.Reader(l); err == nil {
			t.Errorf("accepted a %q of length %d", l.Kind, l.Len)
		}
	}
}

func TestDamagedWordsNeverYieldMoreThanWasStored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := someAgent.Draw(t, "a")
		words := agents.Append(nil, &a)
		words[rapid.IntRange(0, len(words)-1).Draw(t, "at")] = rapid.Uint64().Draw(t, "word")
		var b agent
		rest, err := agents.Read(words, &b)
		if cap(b.Sensors) > len(words) || cap(b.Grid) > len(words) {
			t.Fatal("allocated more elements than there are words")
		}
		if err == nil {
			wantSame(t, len(words)-len(rest), len(agents.Append(nil, &b)))
		}
	})
}

func TestSteadyUseDoesNotAllocate(t *testing.T) {
	a, b := sample(), sample()
	words := slices.Clip(agents.Append(nil, &a))
	if n := testing.AllocsPerRun(10, func() {
		words = agents.Append(words[:0], &a)
		_, _ = agents.Read(words, &b)
		agents.Copy(&b, &a)
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkAppendAndHash(b *testing.B) {
	a := sample()
	a.Sensors[0].Signals = make([]signal, 36)
	var words []uint64
	for b.Loop() {
		words = agents.Append(words[:0], &a)
		Hash(0, words)
	}
	b.ReportMetric(float64(len(words)), "words")
}
