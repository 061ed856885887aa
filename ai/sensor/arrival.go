package sensor

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/physics2d/geom"
)

// arrival is a noise as it reached the ear. Recordings hold a sensor's own state
// as words with no names, so these fields never change, even when [Noise] does.
type arrival struct {
	Sound    Sound
	Position geom.Vec
	Radius   float64
	Source   ai.Entity
	Tick     int
	News     struct {
		About    ai.Entity
		Position geom.Vec
		Strength float64
		Tick     int
		Tier     alert.Tier
	}
	From     geom.Vec
	Detail   int64 // a shout's News.Evidence, or else the noise's Flight
	Loudness float64
	Distance float64 // that the sound travelled
	Enemy    bool
	Ear      geom.Vec
	Way      []geom.Vec // the corners it came round
}

// arrive returns a noise as it would reach an ear in a straight line, with no loudness yet.
func arrive(n Noise, ear geom.Vec) arrival {
	a := arrival{Sound: n.Sound, Position: n.Position, Radius: n.Radius, Source: n.Source, Tick: n.Tick, From: n.From}
	a.News.About, a.News.Position, a.News.Strength = n.News.About, n.News.Position, n.News.Strength
	a.News.Tick, a.News.Tier = n.News.Tick, n.News.Tier
	a.Ear, a.Distance = ear, n.Position.Dist(ear)
	a.Detail = int64(n.Flight)
	if n.Sound == Shout {
		a.Detail = int64(n.News.Evidence)
	}
	return a
}

// noise returns the noise that arrived.
func (a *arrival) noise() Noise {
	n := Noise{Sound: a.Sound, Position: a.Position, Radius: a.Radius, Source: a.Source, Tick: a.Tick, From: a.From}
	n.News = News{About: a.News.About, Position: a.News.Position, Strength: a.News.Strength, Tick: a.News.Tick, Tier: a.News.Tier}
	if a.Sound == Shout {
		n.News.Evidence = ai.Entity(a.Detail)
	} else {
		n.Flight = int(a.Detail)
	}
	return n
}
