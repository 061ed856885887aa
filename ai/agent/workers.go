package agent

import (
	"time"

	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/internal/batch"
)

// workers run the parallel phases. A job reads the frozen world and changes only its own agent. Whatever else it
// causes goes in its batch's outcome.
type workers struct {
	all      []*worker
	outcomes []outcome // by batch

	treading, perceiving, deciding batch.Job[*Agent]
	attackers                      []*Agent // as the last decisions chose
	choosers                       []chooser
}

// worker is one goroutine's scratch memory.
type worker struct {
	sensors sensor.Controller
	sights  []alert.Sight
	noises  []alert.Noise

	// A decision that asks to choose a place is refused, and taken back.
	mind   behavior.Mind // as it was before
	asked  bool
	metres float64
}

// Affords implements [behavior.Budget].
func (w *worker) Affords(metres float64) bool {
	w.asked, w.metres = true, metres
	return false
}

type outcome struct {
	events    []event.Event
	shouts    []sensor.Noise
	footsteps []sensor.Noise
	attackers []*Agent
	choosers  []chooser
}

func (ws *workers) prepare(s *Squad) {
	ws.allocate(1)
	ws.treading = batch.Job[*Agent]{Fetch: fetchToTread, Do: func(t batch.Turn, a *Agent) {
		if a.InWorld() {
			s.tread(&ws.outcomes[t.Batch], a)
		}
	}}
	ws.perceiving = batch.Job[*Agent]{Fetch: s.fetchToPerceive, Do: func(t batch.Turn, a *Agent) {
		if a.InWorld() {
			s.perceive(ws.all[t.Worker], &ws.outcomes[t.Batch], a)
		}
	}}
	ws.deciding = batch.Job[*Agent]{Fetch: fetchToDecide, Do: func(t batch.Turn, a *Agent) {
		if a.InWorld() {
			w := ws.all[t.Worker]
			s.decide(w, &ws.outcomes[t.Batch], a, w)
		}
	}}
}

func (ws *workers) allocate(n int) {
	const most = 256
	ws.all = ws.all[:0]
	for range min(n, most) {
		ws.all = append(ws.all, &worker{})
	}
}

// Workers returns how many goroutines share a tick.
func (s *Squad) Workers() int { return len(s.workers.all) }

// Profile has a function told the cost of each pulse, from any worker. Nil ends it.
func (s *Squad) Profile(count func(a sensor.Agent, sensor int, took time.Duration, casts int)) {
	for _, w := range s.workers.all {
		w.sensors.Profile = count
	}
}

// inParallel does a job for each agent of a list, and then applies the outcomes in order.
func (s *Squad) inParallel(list []*Agent, job batch.Job[*Agent]) {
	ws := &s.workers
	ws.outcomes = batch.Each(ws.outcomes, len(list))
	job.Run(list, len(ws.all), s.Crowded())
	for i := range ws.outcomes {
		out := &ws.outcomes[i]
		for _, e := range out.events {
			s.host.Notify(e)
		}
		s.Noises = append(s.Noises, out.shouts...)
		ws.attackers = append(ws.attackers, out.attackers...)
		ws.choosers = append(ws.choosers, out.choosers...)
		s.audible = append(s.audible, out.footsteps...)
		*out = outcome{out.events[:0], out.shouts[:0], out.footsteps[:0], out.attackers[:0], out.choosers[:0]}
	}
}
