package sensor

import (
	"math"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Sound is what made a noise.
type Sound uint8

// The sounds.
const (
	Made     Sound = iota // scripted or placed
	Footstep              // by a moving body
	Thrown                // a coin landing
	Shout                 // carries news for allies
)

func (s Sound) String() string {
	return [...]string{"noise", "footstep", "coin", "shout"}[min(s, Shout)]
}

// Noise is a sound at one tick. Its loudness falls from 1 at its position to 0
// at its radius.
type Noise struct {
	Sound    Sound
	Position geom.Vec
	Radius   float64
	Source   ai.Entity // Unknown if it has none
	Tick     int
	News     News     // for a Shout
	From     geom.Vec // where a Thrown coin left the hand
	Flight   int      // the ticks that it spends in the air, before Tick
	// In a side view, a coin leaves the hand with the velocity Launch, and after Reach ticks it only falls.
	Launch geom.Vec
	Reach  int
}

// News is what a shout tells.
type News struct {
	About    ai.Entity
	Position geom.Vec
	Strength float64
	Tick     int // of the first stimulus
	Tier     alert.Tier
	Evidence ai.Entity // the body or door that it is about, if it is not about an enemy
}

// Noises holds the noises of one tick, bucketed so that a listener checks only
// those near it.
type Noises struct {
	all     []Noise
	buckets [][]int32 // indexes into all, ascending
	used    []int32
}

const noiseCell = 16 // metres

// Set replaces the noises. The slice is kept, not copied.
func (n *Noises) Set(noises []Noise) {
	for _, b := range n.used {
		n.buckets[b] = n.buckets[b][:0]
	}
	n.all, n.used = noises, n.used[:0]
	for len(n.buckets) < 16*len(noises) {
		n.buckets = append(n.buckets, make([][]int32, max(16, len(n.buckets)))...)
	}
	for i, noise := range noises {
		area := geom.Around(noise.Position, noise.Radius)
		x0, y0, x1, y1 := cellOf(area.Min.X), cellOf(area.Min.Y), cellOf(area.Max.X), cellOf(area.Max.Y)
		if (x1-x0+1)*(y1-y0+1) > int64(len(n.buckets)) {
			for b := range n.buckets {
				n.add(b, i)
			}
			continue
		}
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				n.add(n.bucket(x, y), i)
			}
		}
	}
}

func (n *Noises) add(bucket, noise int) {
	list := n.buckets[bucket]
	if len(list) == 0 {
		n.used = append(n.used, int32(bucket))
	} else if list[len(list)-1] == int32(noise) {
		return
	}
	n.buckets[bucket] = append(list, int32(noise))
}

func cellOf(x float64) int64 { return int64(math.Floor(x / noiseCell)) }

// bucket hashes a cell, keeping those of a row together. The number of buckets is a power of two.
func (n *Noises) bucket(x, y int64) int {
	return int(uint64(x)+uint64(y)*0x9e3779b97f4a7c15>>33) & (len(n.buckets) - 1)
}

// near returns the indexes of the noises that may reach a point, in order.
func (n *Noises) near(at geom.Vec) []int32 {
	if len(n.all) == 0 {
		return nil
	}
	return n.buckets[n.bucket(cellOf(at.X), cellOf(at.Y))]
}

// reaches reports whether the noise carries to a body other than its maker.
func (n *Noise) reaches(body physics2d.BodyID, at geom.Vec) bool {
	return n.Source.Body() != body && n.Position.DistSq(at) < n.Radius*n.Radius
}
