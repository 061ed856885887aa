package track

import (
	"math"
	"reflect"
	"slices"
	"sort"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/sandbox/replay"
)

// grow runs a scene, and calls between at uneven moments and at the end.
func grow(t *testing.T, between func(*replay.Recording)) *replay.Recording {
	t.Helper()
	source, err := replay.Load("../../../../examples/through-the-wall/storeroom.yaml", replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	session := replay.Start(source.Scene, replay.Options{Workers: 1})
	for tick := 1; tick <= 2*PageTicks+100; tick++ {
		if session.Step(); tick%131 == 0 {
			between(session.Recording())
		}
	}
	between(session.Recording())
	return session.Recording()
}

func TestAGrowingLogEqualsTheRecording(t *testing.T) {
	var log *Log
	var filter Filter
	query := Query{Text: "GOES Suspicious"}
	r := grow(t, func(r *replay.Recording) {
		if log == nil {
			log = NewLog(r)
		}
		for log.Through() < r.Last() {
			log.CatchUp(0)
			filter.Rows(log, query)
		}
	})
	var want []int32
	events := r.AppendEvents(nil, 0, r.Last())
	for i, e := range events {
		if got := log.Event(int32(i)); got.Tick != e.Tick || got.Kind != e.Kind || got.Object != e.Object || got.Target != e.Target || got.Cause != e.Cause {
			t.Fatalf("event %d is %v, want %v", i, got, e)
		}
		if strings.Contains(e.String(), " goes ") && strings.Contains(e.String(), "suspicious") {
			want = append(want, int32(i))
		}
	}
	if got := filter.Rows(log, query); len(want) == 0 || log.Len() != len(events) || !slices.Equal(got, want) {
		t.Errorf("the search finds %v, want %v", got, want)
	}
	player := r.NewPlayer()
	for tick := range r.Last() {
		if err := player.Seek(tick); err != nil {
			t.Fatal(err)
		}
		for _, lane := range log.Lanes {
			if o, _ := player.Frame().Find(lane.ID); lane.Bands[lane.BandAt(tick)].Tier != o.Alert.Tier {
				t.Fatalf("%s's band is wrong at tick %d", lane.ID, tick)
			}
		}
	}
}

func TestSamplesGiveEveryTicksValue(t *testing.T) {
	var samples *Samples
	r := grow(t, func(r *replay.Recording) {
		if samples == nil {
			var channels []Channel
			for _, o := range r.Scene().Objects {
				for _, name := range Channels(o) {
					if o.IsAgent() {
						channels = append(channels, Channel{o.ID, name})
					}
				}
			}
			samples = NewSamples(r, channels)
		}
		for _, page := range samples.Missing(0, r.Last(), 0) {
			filled, err := samples.Fill(t.Context(), page)
			if err != nil {
				t.Fatal(err)
			}
			samples.Pages[page.Number] = filled
		}
	})
	player, varied := r.NewPlayer(), false
	for tick := range r.Last() {
		if err := player.Seek(tick); err != nil {
			t.Fatal(err)
		}
		for i, channel := range samples.Channels {
			points, x := samples.Pages[tick/PageTicks].Points[i], ai.Seconds(tick)
			n := sort.Search(len(points), func(n int) bool { return points[n].X >= x })
			got, want := points[n].Y, channel.Read(player.Frame())
			if points[n].X > x {
				a := points[n-1]
				got = a.Y + (got-a.Y)*(x-a.X)/(points[n].X-a.X)
			}
			if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-5 {
				t.Fatalf("%v is %v at tick %d, want %v", channel, got, tick, want)
			}
			varied = varied || (channel.Name == Awareness && want > 0.25)
		}
	}
	if !varied {
		t.Error("nobody was alerted")
	}
}

func TestNotedTicksGiveThePagesThatDecodingDoes(t *testing.T) {
	r := grow(t, func(*replay.Recording) {})
	var channels []Channel
	for _, o := range r.Scene().Objects {
		if o.IsAgent() {
			channels = append(channels, Channel{o.ID, Awareness})
		}
	}
	decoded, noted, player := NewSamples(r, channels), NewSamples(r, channels), r.NewPlayer()
	for tick := 0; tick <= r.Last(); tick++ {
		if err := player.Seek(tick); err != nil {
			t.Fatal(err)
		}
		if noted.Note(player.Frame()); tick%7 == 0 {
			noted.Note(player.Frame()) // a tick that is shown twice counts once
			noted.Settle()
		}
	}
	noted.Settle()
	if missing := noted.Missing(0, r.Last(), 0); len(missing) > 0 || r.Last() <= PageTicks {
		t.Fatalf("%d pages are still missing from %d ticks", len(missing), r.Last())
	}
	for _, page := range decoded.Missing(0, r.Last(), 0) {
		if want, err := decoded.Fill(t.Context(), page); err != nil || !reflect.DeepEqual(noted.Pages[page.Number], want) {
			t.Errorf("page %d differs (%v)", page.Number, err)
		}
	}
}

func TestTriggersComeAfterEveryAgent(t *testing.T) {
	source, err := replay.Load("manor", replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := source.Record(t.Context(), replay.Change{}, ai.Ticks(12), replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	log := NewLog(r)
	for log.Through() < r.Last() {
		log.CatchUp(0)
	}
	var ids []string
	for _, lane := range log.Ordered() {
		ids = append(ids, lane.ID)
	}
	if want := []string{"latch", "boat", "key", "keyhole", "ledger", "wire"}; !slices.Equal(ids[len(ids)-len(want):], want) {
		t.Errorf("the lanes are %v, and should end with %v", ids, want)
	}
}
