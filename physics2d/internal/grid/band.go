package grid

import (
	"math"
	"math/bits"

	"sightline/physics2d/geom"
)

// rounding bounds the error of a band's test, as a share of the sizes and coordinates in it.
const rounding = 1e-6

// band is the turned rectangle that a query covers, in single precision and grown by the error of that.
type band struct {
	centre, dir [2]float32
	absDir      [2]float32
	half        [2]float32 // along and across dir
	tags        Tags       // that it looks for
}

// aim turns the band along a unit vector.
func (b *band) aim(dir geom.Vec) {
	b.dir[0], b.dir[1] = float32(dir.X), float32(dir.Y)
	b.absDir[0], b.absDir[1] = float32(math.Abs(dir.X)+rounding), float32(math.Abs(dir.Y)+rounding)
}

// place sets the band's centre and its half size.
func (b *band) place(centre, half geom.Vec) {
	margin := float64(rounding * (math.Abs(centre.X) + math.Abs(centre.Y) + half.X + half.Y))
	b.centre = [2]float32{float32(centre.X), float32(centre.Y)}
	b.half = [2]float32{float32(half.X + margin), float32(half.Y + margin)}
}

// cover makes the band cover the first length of s.
func (b *band) cover(s *Sweep, length float64) {
	half := float64(length * 0.5)
	b.place(s.From.AddScaled(s.Dir, half), geom.V(half+s.Half.X, s.Half.Y))
}

// nearest returns which of some entries, given as bits, has its centre farthest back along the band.
func (b *band) nearest(some packs, met uint64) uint {
	least := uint64(math.MaxUint64)
	for ; met != 0; met &= met - 1 {
		i := uint(bits.TrailingZeros64(met))
		p, lane := &some[i/lanes], i%lanes
		ahead := math.Float32bits(float32(b.dir[0]*p.centre[0][lane]) + float32(b.dir[1]*p.centre[1][lane]))
		ahead ^= uint32(int32(ahead)>>31) | 1<<31 // so that it sorts as a whole number, with no branch
		least = min(least, uint64(ahead)<<32|uint64(i))
	}
	return uint(least & 63)
}

// siftMost is the most packs that are sifted at once.
const siftMost = 64 / lanes

// siftEach returns a bit for each entry of some packs, which is set if it has one of the band's tags and is not clear of it.
func siftEach(b *band, some packs) (met uint64) {
	for i := range some {
		p := &some[i]
		for lane := 0; lane < lanes && p.tags[lane] != 0; lane++ {
			x, y, w, h := p.centre[0][lane]-b.centre[0], p.centre[1][lane]-b.centre[1], p.half[0][lane], p.half[1][lane]
			aside, across := float32(b.dir[0]*y)-float32(b.dir[1]*x), float32(b.absDir[1]*w)+float32(b.absDir[0]*h)+b.half[1]
			if aside*aside > across*across || p.tags[lane]&b.tags == 0 {
				continue
			}
			ahead, along := float32(b.dir[0]*x)+float32(b.dir[1]*y), float32(b.absDir[0]*w)+float32(b.absDir[1]*h)+b.half[0]
			if !(ahead*ahead > along*along) {
				met |= 1 << ((i*lanes + lane) & 63)
			}
		}
	}
	return met
}
